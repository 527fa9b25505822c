// The canvas: how many pixels it has, and getting a frame's changes on it.

/** @import { Size } from "./calls.js" */
/** @import { Engine } from "./engine.js" */

/** The harness's frame, and that of an element which has no size on the page. @type {Size} */
export const USUAL_SIZE = [1280, 720];

const MOST_PIXELS = 2560 * 1440;
/** An editor's text must be sharp, and it seldom draws. */
const MOST_EDITOR_PIXELS = 3840 * 2160;
const FEWEST_PIXELS = 960 * 540;
/** If most of some frames in a row take longer than this to draw, later ones get fewer pixels. */
const SLOW_MILLISECONDS = 20;
const FRAMES_JUDGED = 40;
/** A frame whose shape is this near to the box's is cropped a little, in place of having bars. */
const CROPPED_UP_TO = 1.2;

export class Screen {
    canvas = document.createElement("canvas");
    /** Whether the canvas has lost its picture. */
    isBlank = true;
    #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d", { alpha: false }));
    #affordable = MOST_PIXELS;
    /** @type {number[]} */
    #costs = [];

    /** Tells a screen reader what is on it. @param {string} label @param {boolean} takesKeys */
    introduce(label, takesKeys) {
        this.canvas.setAttribute("role", takesKeys ? "application" : "img");
        this.canvas.setAttribute("aria-label", label);
        this.canvas.tabIndex = takesKeys ? 0 : -1;
    }

    /** Its box in CSS pixels. Style alone sets that, so the canvas's own size never feeds back. */
    box() {
        const { width, height } = getComputedStyle(this.canvas);
        const box = /** @type {Size} */ ([parseFloat(width), parseFloat(height)]);
        return this.canvas.clientWidth && this.canvas.clientHeight ? box : null;
    }

    /** Whether a frame of this shape would leave bars in the box. @param {Size} shape */
    hasBars([across, down]) {
        const [width, height] = this.box() ?? [across, down];
        const ratio = (width * down) / (height * across);
        return Math.max(ratio, 1 / ratio) > CROPPED_UP_TO;
    }

    /**
     * The size of frame that suits the box, and has this shape if one is given.
     * @param {Size | null} shape @param {boolean} isEditor @returns {Size}
     */
    suitedSize(shape, isEditor) {
        const density = isEditor ? devicePixelRatio : Math.min(devicePixelRatio, 2);
        let size = this.box()?.map((side) => side * density) ?? USUAL_SIZE;
        if (shape) {
            const pick = this.hasBars(shape) ? Math.min : Math.max;
            const zoom = pick(size[0] / shape[0], size[1] / shape[1]);
            size = shape.map((side) => side * zoom);
        }
        const most = isEditor ? MOST_EDITOR_PIXELS : this.#affordable;
        const shrink = Math.min(1, Math.sqrt(most / (size[0] * size[1])), 8192 / Math.max(...size));
        return /** @type {Size} */ (size.map((side) => Math.max(1, Math.round(side * shrink))));
    }

    /** The pixel of the frame that is under the pointer. @param {MouseEvent} event @returns {[number, number]} */
    place({ clientX, clientY }) {
        const { canvas } = this;
        const { left, top, width, height } = canvas.getBoundingClientRect();
        const pick = canvas.style.objectFit === "cover" ? Math.max : Math.min;
        const zoom = pick(width / canvas.width, height / canvas.height) || 1;
        return [
            (clientX - left - width / 2) / zoom + canvas.width / 2,
            (clientY - top - height / 2) / zoom + canvas.height / 2,
        ];
    }

    /** @param {Engine} engine */
    draw(engine) {
        const { image, patches: sides } = engine.draw(this.isBlank);
        const { width, height } = image;
        this.isBlank = false;
        if (this.canvas.width !== width || this.canvas.height !== height) {
            Object.assign(this.canvas, { width, height });
        }
        for (let at = 0; at < sides.length; at += 4) {
            const [left, top] = [sides[at], sides[at + 1]];
            this.#context.putImageData(image, 0, 0, left, top, sides[at + 2] - left, sides[at + 3] - top);
        }
    }

    /** Notes what a frame took to draw. Returns whether the size must come down. @param {number} milliseconds */
    judge(milliseconds) {
        if (this.#costs.push(milliseconds) < FRAMES_JUDGED) return false;
        const usual = this.#costs.splice(0).sort((a, b) => a - b)[FRAMES_JUDGED / 2];
        const pixels = this.canvas.width * this.canvas.height;
        if (usual < SLOW_MILLISECONDS || pixels < 1.1 * FEWEST_PIXELS) return false;
        this.#affordable = Math.max(FEWEST_PIXELS, (pixels * 0.7 * SLOW_MILLISECONDS) / usual);
        return true;
    }

    /** Another scene has other costs. */
    forgetCosts() {
        [this.#affordable, this.#costs] = [MOST_PIXELS, []];
    }
}
