// Keys, mouse and fingers, on their way to a scene.

/** @import { RunCalls } from "./calls.js" */
/** @import { Screen } from "./screen.js" */

/**
 * Makes a call if the scene is running, and returns its answer.
 * @typedef {<Name extends keyof RunCalls>(name: Name, argument: RunCalls[Name][0]) => RunCalls[Name][1] | undefined} Send
 */

/** Keys that switch something, and so would flicker if they repeated. */
const SWITCHES = [" ", "Enter", "Escape", "?"];

/** The pixels of scrolling that count as a notch of the wheel. */
const NOTCH = 50;

export class Input {
    /** Whether the pointer turns a view, so that only its motion counts and not its place. */
    isRelative = false;
    takesWheel = false;
    /** Whether the pointer counts only from its first press, so that a passing one leaves a shared run as it is. */
    awaitsPress = false;
    /** How far the wheel has turned since its last notch. A touchpad moves it a little at a time. */
    #turned = 0;
    #screen;
    #send;
    /** The last key that the scene took. */
    #took = "";
    /** The pointer that holds the button. @type {number | null} */
    #holder = null;
    /** What is added to a place, so that a finger which lands elsewhere does not swing the view. */
    #offset = [0, 0];
    /** @type {[number, number]} */
    #last = [0, 0];

    /** @param {Screen} screen @param {Send} send */
    constructor(screen, send) {
        this.#screen = screen;
        this.#send = send;
        const { canvas } = screen;
        canvas.addEventListener("keydown", (event) => this.key(event));
        canvas.addEventListener("keyup", (event) => this.key(event));
        canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
        canvas.addEventListener("blur", () => this.release());
        canvas.addEventListener("pointerenter", (event) => this.#arrive(event));
        canvas.addEventListener("pointermove", (event) => this.#move(event));
        canvas.addEventListener("pointerdown", (event) => this.#down(event));
        canvas.addEventListener("pointerup", (event) => this.#up(event));
        canvas.addEventListener("pointercancel", (event) => this.#up(event));
    }

    /** Offers a key to the scene. If that takes it, the browser does not. @param {KeyboardEvent} event */
    key(event) {
        const { code, key, repeat } = event;
        const down = event.type === "keydown";
        this.#modifiers(event);
        // With Alt, only a sign that needs it is ours: Alt+Left is Back, and Alt+D the address.
        const isShortcut = down && event.altKey && /^(\w|..+)$/.test(key);
        if (!key || key === "Shift" || isShortcut) return;
        if ((repeat && SWITCHES.includes(key) && this.#took === code) || this.#send("key", { code, key, down })) {
            this.#took = code;
            event.preventDefault();
        }
    }

    /** Works a key that is drawn on the page. @param {string} key @param {boolean} down */
    press(key, down) {
        this.#send("key", { code: `drawn ${key}`, key, down });
    }

    /** Lets go of everything. */
    release() {
        this.#send("release", null);
        if (this.#holder !== null) this.#send("button", false);
        [this.#holder, this.#took] = [null, ""];
    }

    /** With Ctrl it zooms the page, as ever. @param {WheelEvent} event */
    #wheel(event) {
        if (!this.takesWheel || event.ctrlKey) return;
        event.preventDefault();
        this.#turned += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH);
        if (Math.abs(this.#turned) < NOTCH) return;
        this.#modifiers(event);
        for (const down of [true, false]) this.press(this.#turned < 0 ? "wheelup" : "wheeldown", down);
        this.#turned = 0;
    }

    /** @param {KeyboardEvent | MouseEvent} event */
    #modifiers(event) {
        const ctrl = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        this.#send("modifiers", [ctrl, event.shiftKey]);
    }

    /** @param {PointerEvent} event */
    #arrive(event) {
        if (this.#holder === null) this.#offset = this.#screen.place(event).map((at, axis) => this.#last[axis] - at);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        if (this.awaitsPress || event.pointerId !== (this.#holder ?? event.pointerId)) return;
        const [x, y] = this.#screen.place(event);
        this.#last = this.isRelative ? [x + this.#offset[0], y + this.#offset[1]] : [x, y];
        this.#send("point", this.#last);
    }

    /** @param {PointerEvent} event */
    #down(event) {
        if (event.button !== 0 || this.#holder !== null) return;
        [this.#holder, this.awaitsPress] = [event.pointerId, false];
        if (event.isTrusted) this.#screen.canvas.setPointerCapture(event.pointerId);
        this.#modifiers(event);
        this.#move(event);
        this.#send("button", true);
    }

    /** @param {PointerEvent} event */
    #up(event) {
        if (event.pointerId !== this.#holder) return;
        this.#holder = null;
        this.#send("button", false);
    }
}
