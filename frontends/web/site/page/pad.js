// A stick and buttons, for a scene that is steered with keys, on a screen that has none.

import { byId, make } from "./dom.js";

/** @import { Run } from "../lib/calls.js" */
/** @import { Input } from "../lib/input.js" */

/** How far the stick must lean along an axis to press a key, as a share of its radius. */
const LEAN = 0.35;

/**
 * Tells of a finger on an element for as long as it is down, and then of none.
 * @param {HTMLElement} element @param {(event: PointerEvent | null) => void} follow
 */
function hold(element, follow) {
    element.onpointerdown = (event) => {
        // Taking the focus would let go of the other keys.
        event.preventDefault();
        element.setPointerCapture(event.pointerId);
        follow(event);
    };
    element.onpointermove = (event) => element.hasPointerCapture(event.pointerId) && follow(event);
    element.onlostpointercapture = () => follow(null);
    element.oncontextmenu = (event) => event.preventDefault();
}

/** @param {Run} run @param {Input} input */
export function showPad(run, input) {
    byId("pad").hidden = !run.isSteered || !matchMedia("(pointer: coarse)").matches;
    const held = new Set();
    /** @param {string} key @param {boolean} down */
    const press = (key, down) => {
        if (held.has(key) !== down) input.press(key, down);
        held[down ? "add" : "delete"](key);
    };

    const stick = byId("stick");
    hold(stick, (event) => {
        const { left, top, width } = stick.getBoundingClientRect();
        const lean = event ? [event.clientX - left, event.clientY - top].map((at) => (2 * at) / width - 1) : [0, 0];
        const [x, y] = lean.map((share) => share / Math.max(1, Math.hypot(...lean)));
        Object.entries({ left: -x, right: x, up: -y, down: y }).forEach(([key, share]) => press(key, share > LEAN));
        /** @type {HTMLElement} */ (stick.firstElementChild).style.translate = `${38 * x}px ${38 * y}px`;
    });

    const buttons = run.keys.flatMap(([, does, key]) => {
        if (!key) return [];
        const button = make("button", {}, does);
        hold(button, (event) => press(key, event !== null));
        return [button];
    });
    byId("actions").replaceChildren(...buttons);
}
