// A run, as the address spells it.

/** @import { Pairs, Run, Size } from "../lib/calls.js" */

/** What other sites add to a link. */
const TRACKING = /^(utm_.*|.*clid|ref|igshid|mc_.id)$/i;

/** @returns {Pairs} */
export function readAddress() {
    // A colour typed as `shirt=#f00` is taken by the browser for the start of a fragment.
    const query = location.search + (location.search.endsWith("=") ? location.hash : "");
    return [...new URLSearchParams(query)]
        .map(([name, value]) => /** @type {[string, string]} */ ([name.trim().toLowerCase(), value]))
        .filter(([name]) => !TRACKING.test(name));
}

/** @param {Pairs} pairs */
export function toAddress(pairs) {
    return new URL(`?${new URLSearchParams(pairs)}`, location.href).href;
}

/** All that was chosen for a run, in its standard spelling. @param {Run} run @returns {Pairs} */
export function pairsOf({ scene, seed, settings, size, isShaped }) {
    /** @type {[string, string | null][]} */
    const pairs = [
        ["scene", scene],
        ["seed", seed],
    ];
    for (const { key, chosen } of settings) pairs.push([key, chosen]);
    pairs.push(["size", isShaped && size ? size.join("x") : null]);
    return pairs.flatMap(([name, value]) => (value === null ? [] : [[name, value]]));
}

/**
 * The `size` of a run in a box of this shape, or none if the usual one is near enough.
 * @param {Size} box @returns {Pairs}
 */
export function sizeFor([width, height]) {
    if (Math.abs(width / height / (16 / 9) - 1) < 0.02) return [];
    const sides = [width, height].map((side) => 16 * Math.max(8, Math.round((80 * side) / Math.max(width, height))));
    return [["size", sides.join("x")]];
}

/** The HTML that embeds a run. @param {Pairs} pairs */
export function snippet(pairs) {
    const scene = document.createElement("template").content.ownerDocument.createElement("idlewild-scene");
    pairs.forEach(([name, value]) => scene.setAttribute(name, value));
    return `<script type="module" src="idlewild.js"></script>\n${scene.outerHTML}`;
}
