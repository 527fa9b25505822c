// Goes from run to run, and keeps the address and the history in step.

import { cause } from "../lib/engine.js";
import { USUAL_SIZE } from "../lib/screen.js";
import { freshSeed } from "../lib/viewer.js";
import { pairsOf, readAddress, sizeFor, toAddress } from "./address.js";
import { clearMessages, complain, notify } from "./messages.js";
import { isShelved, shelve } from "./shelf.js";

/** @import { Pairs, Run, Scene } from "../lib/calls.js" */
/** @import { Viewer } from "../lib/viewer.js" */

/** @param {Pairs} pairs @param {string[]} names */
function without(pairs, ...names) {
    return pairs.filter(([name]) => !names.includes(name));
}

export class Visit {
    /** All that was chosen for the run on show. @type {Pairs} */
    pairs = [];
    /** The same for each scene, as it was last left. @type {Map<string, Pairs>} */
    #earlier = new Map();
    #viewer;
    #onRun;

    /** @param {Viewer} viewer @param {(run: Run) => void} onRun */
    constructor(viewer, onRun) {
        this.#viewer = viewer;
        this.#onRun = onRun;
    }

    /** The settings that name the user's files. A server would see the address, so they stay out. */
    get files() {
        const settings = this.#viewer.run?.settings ?? [];
        /** @param {string} name @param {string} value */
        const isFile = (name, value) =>
            settings.some(({ key, kind }) => key === name && kind === "file") && /[./]/.test(value);
        return this.pairs.filter(([name, value]) => isFile(name, value));
    }

    /** What a link to this run holds. */
    get shared() {
        return without(this.pairs, ...this.files.map(([name]) => name));
    }

    /** Shows what the address says. Whatever is wrong with it is told of, and left out. */
    async followAddress() {
        clearMessages();
        const typed = without(readAddress(), "paused");
        const has = (wanted = "") => typed.some(([name]) => name === wanted);
        /** @type {Pairs} */
        const files = history.state?.files ?? [];
        const gone = files.filter(([, name]) => !isShelved(name));
        // A seed makes it somebody's run, which must not take the shape of this screen.
        const pairs = [...(has("seed") ? [] : this.#fresh()), ...typed, ...files.filter((it) => !gone.includes(it))];

        const { errors, warnings } = (await this.#viewer.engine()).call("check", pairs);
        const faults = [...errors, ...warnings];
        const run = await this.#start(pairs).catch((error) => {
            faults.push(cause(error));
            return this.#start(pairs.filter(([name]) => ["scene", "seed", "edition"].includes(name)));
        });
        faults.forEach(complain);
        gone.forEach(([, name]) => notify(`${name} is not kept through a reload; choose it again`));
        // A mistake stays in the address, where it can be put right.
        if (run && !faults.length && !(has("scene") && has("seed") && !gone.length)) this.#note("replaceState");
    }

    /** Starts the same seed with one thing changed. Returns why not. @param {string} key @param {string | null} value */
    set(key, value) {
        const chosen = value ?? (key === "seed" ? freshSeed() : null);
        return this.#go([
            ...without(this.pairs, key),
            .../** @type {Pairs} */ (chosen === null ? [] : [[key, chosen]]),
        ]);
    }

    reseed() {
        return this.#go([...without(this.pairs, "seed", "size"), ...this.#fresh()]);
    }

    /** Starts the same seed in the shape of this screen. */
    refit() {
        return this.#go([...without(this.pairs, "size"), ...without(this.#fresh(), "seed")]);
    }

    /** Goes to a scene or its editor, with the settings that it last had. @param {Scene} scene @param {boolean} edits */
    pick(scene, edits) {
        const [key, value] = scene.editor ?? [];
        const pairs = this.#pairsFor(scene.name).filter((pair) => pair[0] !== key || pair[1] !== value);
        return this.#go(edits && scene.editor ? [...pairs, scene.editor] : pairs);
    }

    /**
     * Opens files in the scene that takes their kind, or with a key as that setting of this one.
     * @param {File[]} files @param {string} [key]
     */
    async open(files, key) {
        const reading = notify(`Reading ${files[0].name}…`, 600);
        reading.ariaBusy = "true";
        try {
            const openers = await shelve(files, await this.#viewer.engine());
            if (!openers.length) return `${files[0].name}: these are materials; open them together with their OBJ file`;
            const [first] = openers;
            if (key) return await this.set(key, first.name);
            // A figure and a tune may come together.
            const own = openers.filter(({ scene }) => scene === first.scene).reverse();
            const chosen = new Map(own.map(({ key, name }) => [key, name]));
            const fault = await this.#go([...this.#pairsFor(first.scene), ...chosen]);
            if (!fault && chosen.size < own.length) notify(`Only one opens at a time, and it is ${first.name}`);
            return fault;
        } catch (error) {
            return cause(error);
        } finally {
            reading.remove();
        }
    }

    /** @param {string} scene @returns {Pairs} */
    #pairsFor(scene) {
        const edition = this.pairs.filter(([name]) => name === "edition");
        const kept = without(this.#earlier.get(scene) ?? [], "scene", "seed", "size", "edition");
        return [["scene", scene], ...this.#fresh(), ...edition, ...kept];
    }

    /** A new seed, and this screen's shape. @returns {Pairs} */
    #fresh() {
        // The editor's box is smaller than the one that a scene will get.
        const box = document.body.clientWidth ? [document.body.clientWidth, document.body.clientHeight] : USUAL_SIZE;
        return [["seed", freshSeed()], ...sizeFor([box[0], box[1]])];
    }

    /** Returns why not, in which case the last run goes on. @param {Pairs} pairs */
    async #go(pairs) {
        try {
            const { errors, warnings } = (await this.#viewer.engine()).call("check", pairs);
            if (errors.length) return errors.join("; ");
            clearMessages();
            const before = JSON.stringify(this.pairs);
            if (!(await this.#start(pairs))) return undefined;
            warnings.forEach(complain);
            this.#note(before === JSON.stringify(this.pairs) ? "replaceState" : "pushState");
            return undefined;
        } catch (error) {
            return cause(error);
        }
    }

    /** @param {Pairs} pairs */
    async #start(pairs) {
        const run = await this.#viewer.start(pairs);
        if (!run) return null;
        this.pairs = pairsOf(run);
        this.#earlier.set(run.scene, this.pairs);
        this.#onRun(run);
        return run;
    }

    /** @param {"pushState" | "replaceState"} how */
    #note(how) {
        history[how]({ files: this.files }, "", toAddress(this.shared));
    }
}
