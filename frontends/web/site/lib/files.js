// Files on their way in, with the browser as the decoder, and on their way out.

/**
 * Finds the file that a setting or a model names. It throws `Absent` if there is none.
 * @typedef {(name: string) => Promise<Blob>} Shelf
 */

export class Absent extends Error {}

const MIB = 1 << 20;
const MOST_MEDIA_BYTES = 512 * MIB;
/** A browser decodes a picture whole before it shrinks it. */
const MOST_SOURCE_PIXELS = 250_000_000;
const TUNE_RATE = 44_100;

/** An embedded scene's files lie beside its page. @type {Shelf} */
export async function besidePage(name) {
    const address = new URL(name, document.baseURI);
    if (address.origin !== location.origin) throw new Error("a file must be on the page's own site");
    const response = await fetch(address, { mode: "same-origin" });
    if (response.status === 404) throw new Absent("there is no such file");
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    return response.blob();
}

/** @param {Blob} file @param {number} limit */
function checkLength(file, limit) {
    if (file.size > limit) throw new Error(`it is longer than the limit of ${limit / MIB} MiB`);
}

/** Text, in UTF-8 with no byte order mark. @param {Blob} file @param {number} limit */
export async function readText(file, limit) {
    checkLength(file, limit);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[String(bytes.subarray(0, 2))];
    try {
        return new TextEncoder().encode(new TextDecoder(marked, { fatal: true }).decode(bytes));
    } catch {
        return new TextEncoder().encode(new TextDecoder(marked ?? "windows-1252").decode(bytes));
    }
}

/**
 * Opens a file in an element far enough to know its size or its length. Returns whether it could.
 * @param {HTMLImageElement | HTMLAudioElement} element @param {Blob} file
 */
async function open(element, file) {
    const address = URL.createObjectURL(file);
    const isOpen = await new Promise((resolve) => {
        element.onload = element.onloadedmetadata = () => resolve(true);
        element.onerror = () => resolve(false);
        element.src = address;
    });
    URL.revokeObjectURL(address);
    return isOpen;
}

/** Whether this browser can show it, whatever it is called. @param {Blob} file */
export function isPicture(file) {
    return file.size <= MOST_MEDIA_BYTES && open(new Image(), file);
}

/** A picture, upright and in sRGB. @param {Blob} file @param {number} mostPixels */
export async function readPicture(file, mostPixels) {
    checkLength(file, MOST_MEDIA_BYTES);
    const image = new Image();
    if (!(await open(image, file))) throw new Error("this browser cannot read it as a picture; try JPEG or PNG");
    const size = [image.naturalWidth || 1280, image.naturalHeight || 720];
    if (size[0] * size[1] > MOST_SOURCE_PIXELS) {
        throw new Error(`it is ${size.join("x")}, and the limit is ${MOST_SOURCE_PIXELS} pixels`);
    }
    const shrink = Math.min(1, Math.sqrt(mostPixels / (size[0] * size[1])), 16_384 / Math.max(...size));
    const [width, height] = size.map((side) => Math.max(1, Math.floor(side * shrink)));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("there is not enough memory for it");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height);
    const pixels = context.getImageData(0, 0, width, height);
    // Safari counts a canvas against a quota until it is collected.
    canvas.width = 0;
    return pixels;
}

/** @param {Blob} file @param {number} mostSeconds */
export async function readTune(file, mostSeconds) {
    checkLength(file, MOST_MEDIA_BYTES);
    /** @param {number} seconds */
    const check = (seconds) => {
        if (!Number.isFinite(seconds) || seconds <= mostSeconds) return;
        throw new Error(`it lasts ${Math.ceil(seconds / 60)} minutes, and the limit is ${mostSeconds / 60}`);
    };
    const audio = Object.assign(new Audio(), { preload: "metadata" });
    // A phone may load nothing until it is told to play.
    await Promise.race([open(audio, file), new Promise((resolve) => setTimeout(resolve, 2000))]);
    check(audio.duration);
    const decoding = new OfflineAudioContext(2, 1, TUNE_RATE).decodeAudioData(await file.arrayBuffer());
    const tune = await decoding.catch(() => {
        throw new Error("this browser cannot play it; try MP3, M4A, FLAC or WAV");
    });
    check(tune.duration);
    return tune;
}

/** Sound as the module takes it. @param {Float32Array} left @param {Float32Array} right */
export function interleave(left, right) {
    const samples = new Int16Array(2 * left.length);
    [left, right].forEach((side, first) => {
        for (let at = 0; at < side.length; at++) {
            samples[2 * at + first] = Math.max(-32768, Math.min(32767, Math.round(side[at] * 32768)));
        }
    });
    return samples;
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Safari forgets a chooser that nothing refers to. @type {HTMLInputElement | undefined} */
let chooser;

/** Opens the browser's file chooser. @param {boolean} multiple @param {(files: File[]) => void} take */
export function choose(multiple, take) {
    chooser = Object.assign(document.createElement("input"), { type: "file", multiple });
    chooser.onchange = () => chooser?.files?.length && take([...chooser.files]);
    chooser.click();
}
