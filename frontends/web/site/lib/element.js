// <idlewild-scene>: a viewer that follows its attributes. `idlewild.d.ts` says what it promises.

import { cause } from "./engine.js";
import { Viewer, freshSeed, wantsReducedMotion } from "./viewer.js";

/** @import { IdlewildScene as Offered } from "../idlewild.js" */
/** @import { Pairs } from "./calls.js" */

const TAG = "idlewild-scene";

/** The canvas is out of the flow, so that its pixels can never change the element's size. */
const STYLE = `
:host { display: block; position: relative; overflow: hidden; background: #0b0d14;
        aspect-ratio: 16 / 9; contain: size; contain-intrinsic-width: 640px; }
:host([hidden]), [hidden] { display: none !important; }
canvas { position: absolute; inset: 0; width: 100%; height: 100%; outline-offset: -2px;
         user-select: none; -webkit-user-select: none; -webkit-tap-highlight-color: transparent; }
p, button { position: absolute; inset: 0; color: #e8ecf4; font: 15px/1.4 system-ui, sans-serif; }
p { margin: 0; padding: 1em; display: grid; place-content: center; background: #10131c;
    overflow-wrap: anywhere; }
button { margin: auto; width: 6em; height: 3em; border: 0; border-radius: 2em; cursor: pointer;
         background: #10131cd9; }
`;

/** The attributes that any element may have. */
const GLOBAL =
    `accesskey autocapitalize autocorrect autofocus class contenteditable dir draggable enterkeyhint exportparts
    hidden id inert inputmode is itemid itemprop itemref itemscope itemtype lang nonce part popover role slot spellcheck
    style tabindex title translate writingsuggestions`.split(/\s+/);

/** Whether an attribute belongs to HTML or to a framework. @param {string} name */
function isForeign(name) {
    const isHandler = name.startsWith("on") && name in HTMLElement.prototype;
    return isHandler || GLOBAL.includes(name) || /^((data|aria|x|v|hx|ng)-|[_@:])/.test(name);
}

/** A promise that is settled from outside. Nobody need be waiting for it. */
class Pending {
    /** @type {(outcome?: Promise<void>) => void} */
    settle = () => {};
    /** @type {Promise<void>} */
    promise = new Promise((resolve) => (this.settle = resolve));

    constructor() {
        this.promise.catch(() => {});
    }
}

/** @type {(element: IdlewildScene) => { viewer: Viewer, ready: Pending }} */
let takeOver;

/** @implements {Offered} */
export class IdlewildScene extends HTMLElement {
    static observedAttributes = ["paused"];

    #viewer = new Viewer();
    #message = Object.assign(document.createElement("p"), { hidden: true, role: "alert" });
    #play = Object.assign(document.createElement("button"), { hidden: true, textContent: "Play" });
    #sized = new CSSStyleSheet();
    #ready = new Pending();
    /** The attributes that the last start had. */
    #started = "";
    #seed = freshSeed();
    #followsAttributes = true;
    /** Whether it waits to be played, for the sake of reduced motion. */
    #isHeld = wantsReducedMotion();

    static {
        takeOver = (element) => {
            element.#followsAttributes = element.#isHeld = false;
            element.#showPause();
            element.#viewer.screen.canvas.style.outline = "none";
            return { viewer: element.#viewer, ready: element.#ready };
        };
    }

    constructor() {
        super();
        const [root, style] = [this.attachShadow({ mode: "open", delegatesFocus: true }), new CSSStyleSheet()];
        style.replaceSync(STYLE);
        root.adoptedStyleSheets = [style, this.#sized];
        root.append(this.#viewer.screen.canvas, this.#play, this.#message);
        this.#viewer.onFailure = (message) => this.#say(message);
        this.#play.onclick = () => (this.paused = false);
        new MutationObserver(() => this.#follow()).observe(this, { attributes: true });
        this.#showPause();
    }

    connectedCallback() {
        this.#viewer.attach();
        // A script may yet set attributes, and the parser may not have.
        queueMicrotask(() => this.#follow());
    }

    disconnectedCallback() {
        this.#viewer.detach();
    }

    attributeChangedCallback() {
        // The page's own script, or a button of its own, has decided.
        if (!this.hasAttribute("paused")) this.#isHeld = false;
        this.#showPause();
    }

    get ready() {
        this.#follow();
        return this.#ready.promise;
    }

    get hash() {
        return this.#viewer.hash;
    }

    get tick() {
        return this.#viewer.tick;
    }

    get paused() {
        return this.#viewer.paused;
    }

    set paused(paused) {
        this.#isHeld = false;
        this.toggleAttribute("paused", Boolean(paused));
        this.#showPause();
    }

    step(ticks = 1) {
        this.#viewer.step(ticks);
    }

    #showPause() {
        const [isAsked, { run }] = [this.hasAttribute("paused"), this.#viewer];
        // An editor moves only when it is told to.
        const isHeld = this.#isHeld && !run?.isEditor;
        this.#viewer.paused = isAsked || isHeld;
        this.#play.hidden = isAsked || !isHeld || !run;
    }

    /** Starts again if the attributes now describe another run. */
    #follow() {
        if (!this.isConnected || !this.#followsAttributes) return;
        const own = [...this.attributes].filter(({ name }) => name !== "paused" && !isForeign(name));
        /** @type {Pairs} */
        const pairs = own.map(({ name, value }) => [name, value]);
        const started = JSON.stringify(pairs.sort());
        if (started === this.#started) return;
        const earlier = this.#ready;
        if (this.#started) earlier.settle((this.#ready = new Pending()).promise);
        this.#started = started;
        const ready = this.#ready;
        this.#viewer.stop();
        this.#start([["seed", this.#seed], ...pairs], () => ready === this.#ready).then(
            () => ready.settle(),
            (error) => {
                if (ready !== this.#ready) return;
                this.#say(cause(error));
                ready.settle(Promise.reject(error));
            },
        );
    }

    /** @param {Pairs} pairs @param {() => boolean} isLatest */
    async #start(pairs, isLatest) {
        const viewer = this.#viewer;
        // At once, so that the page does not jump when the module has come.
        const [, width, height] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(this.getAttribute("size") ?? "") ?? [];
        const sized = `:host { width: ${width}px; max-width: 100%; aspect-ratio: ${width} / ${height}; }`;
        this.#sized.replaceSync(width ? sized : "");

        const { errors, warnings } = (await viewer.engine()).call("check", pairs);
        if (!isLatest()) return;
        if (errors.length) throw new Error(errors.join("; "));
        warnings.forEach(viewer.onWarning);
        const run = await viewer.start(pairs);
        if (!run) return;
        this.#message.hidden = true;
        this.#showPause();
    }

    /** @param {string} message */
    #say(message) {
        Object.assign(this.#message, { textContent: `idlewild: ${message}`, hidden: false });
    }
}

/** An element that ignores its attributes, with its viewer, for our own page to drive. */
export function drivenScene() {
    const element = new IdlewildScene();
    return { element, ...takeOver(element) };
}

if (!customElements.get(TAG)) customElements.define(TAG, IdlewildScene);
