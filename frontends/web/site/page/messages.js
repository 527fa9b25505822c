// What the page has to tell.

import { byId, make } from "./dom.js";

const MOST_SHOWN = 4;
const LONGEST = 400;

/** @param {string} message @param {string} className */
function show(message, className) {
    const text = message.length > LONGEST ? `${message.slice(0, LONGEST)}…` : message;
    const list = byId("messages");
    [...list.children].find((shown) => shown.firstChild?.textContent === text)?.remove();
    const close = make("button", { className: "close", ariaLabel: "Dismiss", onclick: () => box.remove() }, "×");
    const box = make("div", { className }, make("span", {}, text), close);
    list.append(box);
    if (list.children.length > MOST_SHOWN) list.firstElementChild?.remove();
    return box;
}

/** It stays until it is dismissed, or another run is chosen. @param {string} message */
export function complain(message) {
    show(message, "fault");
}

/** It goes by itself, or sooner if it is removed. @param {string} message */
export function notify(message, seconds = 5) {
    const box = show(message, "");
    setTimeout(() => box.remove(), 1000 * seconds);
    return box;
}

/** One that tells of work under way stays. */
export function clearMessages() {
    [...byId("messages").children].filter((box) => !box.ariaBusy).forEach((box) => box.remove());
}
