// Speakers and microphone. Both follow the ticks, and are open only while ticks come.

import { cause } from "./engine.js";
import { interleave } from "./files.js";

/** Music that is further than this from the dance, in seconds, jumps to it. */
const MOST_DRIFT = 0.12;

/** A page may make no sound until it has been clicked or touched. */
function maySound() {
    return navigator.userActivation?.hasBeenActive ?? true;
}

export class Sound {
    /** The tunes that the module has too. @type {Map<string, AudioBuffer>} */
    tunes = new Map();
    /** @type {AudioContext | undefined} */
    #context;
    /** @type {{ name: string, volume: number } | null} */
    #tune = null;
    /** With the context's time at tick 0. @type {{ source: AudioBufferSourceNode, began: number } | null} */
    #playing = null;
    #listens = false;
    /** Resolves to a function that shuts it. @type {Promise<(() => void) | void> | null} */
    #microphone = null;
    /** @type {Promise<void> | undefined} */
    #worklet;
    #isAwake = false;
    #warn;
    #hear;

    /** @param {(message: string) => void} warn @param {(rate: number, samples: Int16Array) => void} hear */
    constructor(warn, hear) {
        this.#warn = warn;
        this.#hear = hear;
    }

    /** A new run has no sound until it asks. */
    hush() {
        this.rest();
        [this.#tune, this.#listens] = [null, false];
    }

    /** @param {string} name @param {number} volume */
    play(name, volume) {
        this.#tune = { name, volume };
        if (volume > 0 && !maySound()) this.#warn("click or touch the page to hear the music");
    }

    listen() {
        this.#listens = true;
        if (!maySound()) this.#warn("click or touch the page to let it listen");
    }

    /** Lets go of the tunes that the new run does not play. */
    tidy() {
        for (const name of this.tunes.keys()) if (name !== this.#tune?.name) this.tunes.delete(name);
    }

    /** @param {number} tick */
    follow(tick) {
        const buffer = this.#tune?.volume ? this.tunes.get(this.#tune.name) : undefined;
        if (!(buffer || this.#listens) || !maySound()) return;
        const context = (this.#context ??= new AudioContext());
        if (!this.#isAwake) context.resume();
        this.#isAwake = true;
        if (this.#listens) {
            this.#microphone ??= this.#openMicrophone(context).catch((error) => {
                this.#listens = false;
                this.#warn(`the microphone cannot be opened: ${cause(error)}`);
            });
        }
        const seconds = tick / 60 + (context.outputLatency || 0);
        const drift = context.currentTime - seconds - (this.#playing?.began ?? Infinity);
        if (!buffer || context.state !== "running" || Math.abs(drift) < MOST_DRIFT) return;
        this.#playing?.source.stop();
        const source = new AudioBufferSourceNode(context, { buffer, loop: true });
        source.connect(new GainNode(context, { gain: this.#tune?.volume })).connect(context.destination);
        source.start(0, seconds % buffer.duration);
        this.#playing = { source, began: context.currentTime - seconds };
    }

    rest() {
        this.#playing?.source.stop();
        this.#microphone?.then((shut) => shut?.());
        if (this.#isAwake) this.#context?.suspend();
        [this.#playing, this.#microphone, this.#isAwake] = [null, null, false];
    }

    /** @param {AudioContext} context */
    async #openMicrophone(context) {
        if (!navigator.mediaDevices) throw new Error("the page must come by https");
        await (this.#worklet ??= context.audioWorklet.addModule(new URL("microphone.js", import.meta.url)));
        // What helps speech would take the music out.
        const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
        const stream = await navigator.mediaDevices.getUserMedia({ audio });
        const options = { numberOfOutputs: 0, channelCount: 1, channelCountMode: /** @type {const} */ ("explicit") };
        const node = new AudioWorkletNode(context, "microphone", options);
        node.port.onmessage = ({ data }) => this.#hear(context.sampleRate, interleave(data, data));
        const source = context.createMediaStreamSource(stream);
        source.connect(node);
        return () => {
            stream.getTracks().forEach((track) => track.stop());
            source.disconnect();
            node.port.onmessage = null;
            node.port.postMessage("stop");
        };
    }
}
