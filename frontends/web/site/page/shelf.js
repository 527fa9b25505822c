// The files that the user has dropped or chosen. They stay in this tab, and go with it.

import { Absent, isPicture, readText } from "../lib/files.js";

/** @import { Engine } from "../lib/engine.js" */

/** @type {Map<string, File>} */
const files = new Map();

/** A model names its textures with folders, and in any letter case. @param {string} name */
function keyOf(name) {
    return name.replace(/^.*\//s, "").toLowerCase();
}

/** @param {string} name */
export function isShelved(name) {
    return files.has(keyOf(name));
}

/** @param {string} name */
export async function fromShelf(name) {
    const file = files.get(keyOf(name));
    if (!file) throw new Absent("a link holds no files, so drop this one on the page or choose it");
    return file;
}

/**
 * Takes files in. Returns each that a scene can open, with that scene and its setting. A model
 * comes first, since pictures that come with one are its textures.
 * @param {File[]} given @param {Engine} engine
 */
export async function shelve(given, engine) {
    const openers = [];
    for (const file of given) {
        const head = await readText(file.slice(0, 1 << 16), Infinity).catch(() => {
            throw new Error(`${file.name}: it cannot be read; in place of a folder, drop its files`);
        });
        if (!file.size) throw new Error(`${file.name}: it is empty`);
        files.set(keyOf(file.name), file);
        engine.call("forget", file.name);
        const isShown = file.type.startsWith("image/") || (await isPicture(file));
        const opener = engine.call("opener", [file.name, isShown], head);
        // A bare word would be taken for something built in.
        const name = file.name.includes(".") ? file.name : `./${file.name}`;
        if (opener) openers.push({ name, scene: opener[0], key: opener[1], isShown });
    }
    return openers.sort((a, b) => Number(a.isShown) - Number(b.isShown));
}

/** @param {(files: File[]) => void} take */
export function acceptDrops(take) {
    const { classList } = document.body;
    addEventListener("dragover", (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        classList.add("dropping");
    });
    addEventListener("dragleave", () => classList.remove("dropping"));
    addEventListener("drop", (event) => {
        classList.remove("dropping");
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        take([...event.dataTransfer.files]);
    });
}
