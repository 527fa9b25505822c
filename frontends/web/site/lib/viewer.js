// Shows one run after another on a canvas, in real time, while anyone can see it.

import { Draft, listDrafts } from "./drafts.js";
import { Engine, cause } from "./engine.js";
import { Absent, besidePage, choose, download, interleave, readText, readPicture, readTune } from "./files.js";
import { Input } from "./input.js";
import { Screen, USUAL_SIZE } from "./screen.js";
import { Sound } from "./sound.js";

/** @import { Errand, Pairs, Progress, Run, Size, Wanted } from "./calls.js" */
/** @import { Shelf } from "./files.js" */
/** @import { Send } from "./input.js" */

/** A heavy run slows down, and leaves the page usable, rather than step for longer than this. */
const STEPPING_MILLISECONDS = 40;
/** While a window's edge is dragged, the old picture is stretched. */
const SETTLING_MILLISECONDS = 120;

/** A seed short enough to type. */
export function freshSeed() {
    return String(Math.floor(Math.random() * 1e9));
}

export function wantsReducedMotion() {
    return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export class Viewer {
    /** The run on show. @type {Run | null} */
    run = null;
    tick = 0;
    /**
     * Whether the size of a run's frame only shapes its rules, and is the usual one unless chosen.
     * The picture then has as many pixels as suit the screen, and the run is the same on all.
     */
    isPortable = false;
    /** @type {Shelf} */
    shelf = besidePage;
    /** @type {(message: string) => void} */
    onWarning = (message) => console.warn(`idlewild: ${message}`);
    /** The run has come to an end, by a fault. @type {(message: string) => void} */
    onFailure = () => {};
    /** It has been paused, let go on or resized. */
    onChange = () => {};
    /** An editor's own Quit was pressed. */
    onQuit = () => {};

    screen = new Screen();
    input = new Input(this.screen, (name, argument) => (this.#isPaused ? undefined : this.#send(name, argument)));
    #sound = new Sound(
        (message) => this.onWarning(message),
        (rate, samples) => this.#guarded((engine) => engine.call("hear", rate, samples)),
    );
    #draft = new Draft();
    /** @type {Engine | null} */
    #engine = null;
    /** @type {Promise<Engine> | null} */
    #loading = null;
    /** Counts the starts, so that one which is still reading files can give way to a later one. */
    #starts = 0;
    #isPaused = false;
    #isInSight = false;
    #isStale = false;
    #hasQuit = false;
    #touch = "";
    #request = 0;
    /** @type {number | null} */
    #lastTime = null;
    #tickCost = 0;
    #settling = 0;
    /** @type {Size} */
    #size = USUAL_SIZE;
    /** @type {(() => void) | null} */
    #detach = null;

    constructor() {
        this.screen.canvas.addEventListener("contextrestored", () => {
            this.screen.isBlank = true;
            this.#drawSoon();
        });
    }

    /** Starts watching the page, on which the canvas now is. */
    attach() {
        const { canvas } = this.screen;
        const sight = new IntersectionObserver((entries) => {
            this.#isInSight = entries[entries.length - 1].isIntersecting;
            this.#schedule();
        });
        sight.observe(canvas);
        const box = new ResizeObserver(() => {
            clearTimeout(this.#settling);
            this.#settling = setTimeout(() => this.refit(), SETTLING_MILLISECONDS);
        });
        try {
            // This also tells of a zoom, or of a move to another monitor.
            box.observe(canvas, { box: "device-pixel-content-box" });
        } catch {
            box.observe(canvas);
        }
        const listening = new AbortController();
        const leave = () => {
            this.#send("finish", null);
            this.#schedule();
        };
        document.addEventListener("visibilitychange", leave, { signal: listening.signal });
        addEventListener("pagehide", leave, { signal: listening.signal });
        this.#detach = () => {
            [sight, box].forEach((observer) => observer.disconnect());
            listening.abort();
            this.#isInSight = false;
            leave();
        };
    }

    detach() {
        this.#detach?.();
    }

    /** The module, which is loaded anew if it has broken. */
    async engine() {
        if (this.#engine?.isBroken) this.#engine = this.#loading = this.run = null;
        this.#loading ??= Engine.create((errand) => this.#runErrand(errand));
        try {
            return (this.#engine = await this.#loading);
        } catch (error) {
            this.#loading = null;
            throw error;
        }
    }

    /**
     * Starts a run, and shows its first frame. If it throws, the last run goes on. It returns
     * nothing if a later start has overtaken it.
     * @param {Pairs} pairs
     */
    async start(pairs) {
        const turn = ++this.#starts;
        const engine = await this.engine();
        this.screen.forgetCosts();
        const size = this.isPortable ? USUAL_SIZE : this.screen.suitedSize(null, false);
        for (;;) {
            if (turn !== this.#starts) return null;
            const wanted = engine.call("start", [pairs, size]);
            if (!wanted.length) break;
            for (const file of wanted) await this.#deliver(engine, file);
        }
        const run = (this.run = engine.run("describe", null));
        [this.#size, this.#tickCost, this.#lastTime, this.#draft] = [run.size ?? size, 0, null, new Draft()];
        this.#sound.tidy();
        Object.assign(this.input, {
            isRelative: run.isSteered,
            takesWheel: run.isEditor,
            awaitsPress: run.isShaped && this.shape !== null,
        });
        this.screen.introduce(`${run.title}. ${run.about}`, run.isEditor || run.keys.length > 0);
        this.#note(engine.step(0));
        this.#fit(engine, run);
        this.screen.draw(engine);
        this.#schedule();
        return run;
    }

    /** Ends the run, and any start that is under way. */
    stop() {
        this.#send("finish", null);
        this.#starts++;
        [this.run, this.tick] = [null, 0];
        this.#schedule();
    }

    get hash() {
        return this.#send("hash", null) ?? null;
    }

    get paused() {
        return this.#isPaused;
    }

    set paused(paused) {
        if (paused === this.#isPaused) return;
        this.input.release();
        this.#isPaused = paused;
        this.#schedule();
        this.onChange();
    }

    /** @param {number} ticks */
    step(ticks) {
        if (!Number.isSafeInteger(ticks) || ticks < 0) {
            throw new RangeError(`step: expected a whole number from 0 up, but got ${ticks}`);
        }
        const progress = this.#guarded((engine) => engine.step(ticks));
        if (!progress) throw new Error("step: no scene is running; wait for `ready`");
        this.#note(progress);
        this.#drawSoon();
    }

    /** Downloads the picture. */
    photograph() {
        this.#send("photograph", null);
    }

    /** The shape that the frame must keep, if there is one. */
    get shape() {
        if (!this.isPortable) return this.run?.size ?? null;
        return this.run?.isShaped ? (this.run.size ?? USUAL_SIZE) : null;
    }

    /** Follows a change of the canvas's box. */
    refit() {
        const { run } = this;
        if (run && this.screen.box() && this.#guarded((engine) => this.#fit(engine, run))) this.#drawSoon();
        this.onChange();
    }

    /** Returns whether the frame's size has changed. @param {Engine} engine @param {Run} run */
    #fit(engine, run) {
        const { shape, screen } = this;
        const isExact = shape && !this.isPortable;
        screen.canvas.style.objectFit = isExact || (shape && screen.hasBars(shape)) ? "contain" : "cover";
        const size = isExact ? shape : screen.suitedSize(shape, run.isEditor);
        if (String(size) === String(this.#size)) return false;
        engine.run("resize", [(this.#size = size), !shape]);
        return true;
    }

    /** @param {File} file @param {number} limit */
    async #openInEditor(file, limit) {
        if (!this.#engine || !this.run) return;
        await this.#deliver(this.#engine, [file.name, "text", limit], async () => file);
        this.#guarded((engine) => engine.call("choose", file.name));
    }

    /** @param {Engine} engine @param {Wanted} wanted */
    async #deliver(engine, [name, form, limit], shelf = this.shelf) {
        /** @param {ArrayBufferView} bytes */
        const deliver = (bytes, measure = 0) =>
            engine.call("deliver", { name, form, measure, error: null, absent: false }, bytes);
        try {
            if (form === "drafts") return deliver(new TextEncoder().encode(JSON.stringify(listDrafts())));
            const file = await shelf(name);
            if (form === "text") return deliver(await readText(file, limit));
            if (form === "picture") {
                const { data, width } = await readPicture(file, limit);
                return deliver(data, width);
            }
            const tune = await readTune(file, limit);
            this.#sound.tunes.set(name, tune);
            const right = Math.min(1, tune.numberOfChannels - 1);
            return deliver(interleave(tune.getChannelData(0), tune.getChannelData(right)), tune.sampleRate);
        } catch (error) {
            if (engine.isBroken) throw error;
            return engine.call("deliver", {
                name,
                form,
                measure: 0,
                error: cause(error),
                absent: error instanceof Absent,
            });
        }
    }

    /** @param {Errand} errand */
    #runErrand(errand) {
        switch (errand[0]) {
            case "warn":
                return this.onWarning(errand[1]);
            case "download": {
                const memory = /** @type {Engine} */ (this.#engine).memory;
                return download(errand[1], new Uint8Array(memory, errand[2], errand[3]));
            }
            case "keep": {
                const warning = this.#draft.keep(errand[1], errand[2]);
                return warning && this.onWarning(warning);
            }
            case "discard":
                return this.#draft.discard(errand[1]);
            case "choose":
                return choose(false, ([file]) => this.#openInEditor(file, errand[1]));
            case "hush":
                return this.#sound.hush();
            case "play":
                return this.#sound.play(errand[1], errand[2]);
            case "listen":
                return this.#sound.listen();
        }
    }

    /**
     * Does something with the run, if there is one, and tells the user if that fails.
     * @template T @param {(engine: Engine) => T} work
     */
    #guarded(work) {
        if (!this.run || !this.#engine || this.#engine.isBroken) return undefined;
        try {
            return work(this.#engine);
        } catch (error) {
            if (this.#engine.isBroken) {
                this.run = null;
                this.#schedule();
            }
            (this.run ? this.onWarning : this.onFailure)(cause(error));
            return undefined;
        }
    }

    /** @type {Send} */
    #send(name, argument) {
        return this.#guarded((engine) => engine.run(name, argument));
    }

    /** @param {Progress} progress */
    #note({ tick, usesPointer, quits }) {
        this.tick = tick;
        // A finger on an embedded scene must still scroll its page.
        const embedded = usesPointer ? "pan-y pinch-zoom" : "auto";
        // Two fingers magnify an editor's buttons.
        const touch = this.run?.isEditor ? "pinch-zoom" : this.isPortable ? "none" : embedded;
        if (this.#touch !== touch) this.screen.canvas.style.touchAction = this.#touch = touch;
        if (quits && !this.#hasQuit) this.onQuit();
        this.#hasQuit = quits;
    }

    /** Draws once the caller is done, so that a loop of steps pays for one picture. */
    #drawSoon() {
        if (this.#isStale) return;
        this.#isStale = true;
        Promise.resolve().then(() => {
            this.#isStale = false;
            this.#guarded((engine) => this.screen.draw(engine));
        });
    }

    /** Asks for the next frame, or else rests. */
    #schedule() {
        if (this.run && !this.#isPaused && this.#isInSight && !document.hidden) {
            this.#request ||= requestAnimationFrame((time) => this.#frame(time));
            return;
        }
        cancelAnimationFrame(this.#request);
        [this.#request, this.#lastTime] = [0, null];
        this.#sound.rest();
    }

    /** @param {number} time */
    #frame(time) {
        const elapsed = time - (this.#lastTime ?? time);
        [this.#request, this.#lastTime] = [0, time];
        this.#guarded((engine) => {
            const [tick, began] = [this.tick, performance.now()];
            const most = Math.max(1, Math.floor(STEPPING_MILLISECONDS / (this.#tickCost + 1)));
            this.#note(engine.pass(elapsed, most));
            // On a fast screen, most frames have no tick.
            if (this.tick === tick) return;
            const stepped = performance.now();
            this.#tickCost = (stepped - began) / (this.tick - tick);
            this.#sound.follow(this.tick);
            this.screen.draw(engine);
            if (this.screen.judge(performance.now() - stepped)) this.refit();
        });
        this.#schedule();
    }
}
