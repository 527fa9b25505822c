// Runs on the browser's sound thread, and passes the microphone's samples to the page.

/** @type {{ AudioWorkletProcessor: new () => { port: MessagePort }, registerProcessor: Function }} */
const { AudioWorkletProcessor, registerProcessor } = /** @type {any} */ (globalThis);

class Microphone extends AudioWorkletProcessor {
    /** @param {Float32Array[][]} inputs */
    process([[samples]]) {
        if (samples) this.port.postMessage(samples);
        // It lives for as long as something is connected to it.
        return Boolean(samples);
    }
}

registerProcessor("microphone", Microphone);

export {};
