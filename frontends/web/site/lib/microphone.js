// Runs on the browser's sound thread, and passes the microphone's samples to the page.

/** @type {{ AudioWorkletProcessor: new () => { port: MessagePort }, registerProcessor: Function }} */
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);

class Microphone extends AudioWorkletProcessor {
    #isWanted = true;

    constructor() {
        super();
        this.port.onmessage = () => (this.#isWanted = false);
    }

    /** @param {Float32Array[][]} inputs */
    process([[samples]]) {
        if (samples) this.port.postMessage(samples);
        return this.#isWanted;
    }
}

registerProcessor("microphone", Microphone);

export {};
