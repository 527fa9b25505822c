// An instance of the WebAssembly module.

/** @import { Calls, Errand, Progress, RunCalls } from "./calls.js" */

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} prepare
 * @property {(isText: boolean, length: number) => number} reserve
 * @property {() => void} call
 * @property {() => number} said
 * @property {(milliseconds: number, most: number) => number} pass
 * @property {(ticks: number) => number} step
 * @property {(whole: boolean) => number} draw
 */

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
    if (!globalThis.WebAssembly) throw new Error("this browser has WebAssembly turned off");
    const response = await fetch(new URL("../idlewild.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answers ${response.status}`);
    // Only a server that knows the type lets it be compiled while it comes.
    return response.headers.get("content-type") === "application/wasm"
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
}

/** What went wrong, in words. @param {unknown} error */
export function cause(error) {
    return error instanceof Error ? error.message : String(error);
}

export class Engine {
    /** Whether it has trapped, after which it is of no more use. */
    isBroken = false;
    #exports;
    #runErrand;
    /** A view of the frame. @type {ImageData | undefined} */
    #image;

    /** @param {(errand: Errand) => void} runErrand */
    static async create(runErrand) {
        try {
            return new Engine(await WebAssembly.instantiate(await (compiled ??= compile())), runErrand);
        } catch (error) {
            compiled = undefined;
            const isRefused = error instanceof Error && error.name === "CompileError";
            const hint = isRefused ? "; it needs a browser with WebAssembly SIMD" : "";
            throw new Error(`idlewild.wasm cannot be loaded: ${cause(error)}${hint}`, { cause: error });
        }
    }

    /** @param {WebAssembly.Instance} instance @param {(errand: Errand) => void} runErrand */
    constructor(instance, runErrand) {
        this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
        this.#runErrand = runErrand;
        this.#exports.prepare();
    }

    /** Its memory. Any call may grow that, which empties every view of the old buffer. */
    get memory() {
        return this.#exports.memory.buffer;
    }

    /**
     * @template {keyof Calls} Name
     * @param {Name} name @param {Calls[Name][0]} argument @param {ArrayBufferView} [bytes]
     * @returns {Calls[Name][1]}
     */
    call(name, argument, bytes) {
        if (bytes) this.#write(false, bytes);
        // Half of a surrogate pair is not text to Rust.
        const text = JSON.stringify({ [name]: argument }).replace(/\\\\|\\ud[89a-f]../g, (found) =>
            found.length > 2 ? "\ufffd" : found,
        );
        this.#write(true, encoder.encode(text));
        this.#enter(() => this.#exports.call());
        const { value, error, errands } = JSON.parse(this.#said());
        errands.forEach(this.#runErrand);
        if (error) throw new Error(error);
        return value;
    }

    /**
     * @template {keyof RunCalls} Name
     * @param {Name} name @param {RunCalls[Name][0]} argument
     */
    run(name, argument) {
        return /** @type {RunCalls[Name][1]} */ (this.call("run", { [name]: argument }));
    }

    /** Lets real time pass, in so many ticks at most. @param {number} milliseconds @param {number} most */
    pass(milliseconds, most) {
        return this.#advance(() => this.#exports.pass(milliseconds, most));
    }

    /** @param {number} ticks */
    step(ticks) {
        return this.#advance(() => this.#exports.step(ticks));
    }

    /** Brings the frame up to date. The patches are left, top, right and bottom. @param {boolean} whole */
    draw(whole) {
        const [width, height, address, first, count] = this.#numbers(() => this.#exports.draw(whole));
        const { memory } = this;
        const last = this.#image?.data;
        if (
            last?.buffer !== memory ||
            last.byteOffset !== address ||
            this.#image?.width !== width ||
            last.length !== 4 * width * height
        ) {
            this.#image = new ImageData(new Uint8ClampedArray(memory, address, 4 * width * height), width);
        }
        return { image: this.#image, patches: new Int32Array(memory, first, 4 * count) };
    }

    /** @param {() => number} work @returns {Progress} */
    #advance(work) {
        const [tick, usesPointer, quits, errands] = this.#numbers(work);
        if (errands) this.call("nothing", null);
        return { tick, usesPointer: usesPointer > 0, quits: quits > 0 };
    }

    /** @param {() => number} work */
    #numbers(work) {
        const address = this.#enter(work) >>> 0;
        return new Float64Array(this.memory, address, 5);
    }

    /** @template T @param {() => T} work */
    #enter(work) {
        try {
            return work();
        } catch (error) {
            this.isBroken = true;
            // Only a failed allocation stops it without a word.
            throw new Error(`the scene has stopped: ${this.#said() || "memory ran out"}`, { cause: error });
        }
    }

    /** @param {boolean} isText @param {ArrayBufferView} view */
    #write(isText, { buffer, byteOffset, byteLength }) {
        const address = this.#exports.reserve(isText, byteLength) >>> 0;
        if (!address) throw new Error("there is not enough memory for it");
        new Uint8Array(this.memory, address).set(new Uint8Array(buffer, byteOffset, byteLength));
    }

    #said() {
        const bytes = new Uint8Array(this.memory, this.#exports.said() >>> 0);
        return decoder.decode(bytes.subarray(0, bytes.indexOf(0)));
    }
}
