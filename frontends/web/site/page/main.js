// The page: one scene that fills it, and the controls over that.

import { drivenScene } from "../lib/element.js";
import { cause } from "../lib/engine.js";
import { choose } from "../lib/files.js";
import { USUAL_SIZE } from "../lib/screen.js";
import { wantsReducedMotion } from "../lib/viewer.js";
import { readAddress, snippet, toAddress } from "./address.js";
import { byId, make } from "./dom.js";
import { complain, notify } from "./messages.js";
import { showPad } from "./pad.js";
import { SettingsPanel, fillSelect } from "./settings.js";
import { acceptDrops, fromShelf } from "./shelf.js";
import { Visit } from "./visit.js";

/** @import { Run, Scene } from "../lib/calls.js" */

/** The controls fade when nothing has been touched for this long. */
const IDLE_MILLISECONDS = 4000;
const OWN_KEYS = [
    ["P", "pause"],
    [".", "step one tick"],
    ["?", "this help"],
];

const { classList } = document.body;
const help = /** @type {HTMLDialogElement} */ (byId("help"));
const edition = /** @type {HTMLSelectElement} */ (byId("edition"));
const { element, viewer, ready } = drivenScene();
const visit = new Visit(viewer, showRun);
const settings = new SettingsPanel({
    set: (key, value) => visit.set(key, value),
    chooseFile: (key) => choose(true, (files) => tell(visit.open(files, key))),
});
/** @type {{ scene: Scene, edits: boolean, button: HTMLElement }[]} */
let tabs = [];
/** Whether scenes are to stand still. An editor never does. */
let wantsPause = wantsReducedMotion() || readAddress().some(([name]) => name === "paused");
let idling = 0;

/** @param {Promise<string | void>} outcome */
async function tell(outcome) {
    const fault = await outcome.catch(cause);
    if (fault) complain(fault);
}

/** @param {Run} run */
function showRun(run) {
    document.title = `${run.isEditor ? "Editor" : run.title} · idlewild`;
    classList.toggle("editing", run.isEditor);
    for (const { scene, edits, button } of tabs) {
        button.setAttribute("aria-current", String(scene.name === run.scene && edits === run.isEditor));
    }
    run.settings.filter(({ key }) => key === "edition").forEach((setting) => fillSelect(edition, setting));
    settings.show(run);
    showPad(run, viewer.input);
    viewer.paused = wantsPause && !run.isEditor;
    viewer.refit();
}

function showState() {
    classList.toggle("paused", viewer.paused);
    if (!viewer.run?.isEditor && viewer.run) wantsPause = viewer.paused;
    Object.assign(byId("pause"), {
        title: viewer.paused ? "Play" : "Pause",
        ariaLabel: viewer.paused ? "Play" : "Pause",
    });
    byId("fit").hidden = !viewer.shape || !viewer.screen.hasBars(viewer.shape);
}

/** @param {boolean} isOpen */
function showSettings(isOpen) {
    const hadFocus = byId("settings").contains(document.activeElement);
    byId("settings").hidden = !isOpen;
    byId("show-settings").setAttribute("aria-expanded", String(isOpen));
    classList.toggle("setting", isOpen);
    if (isOpen) byId("close-settings").focus();
    else if (hadFocus) element.focus();
}

function showHelp() {
    const { run } = viewer;
    if (!run) return;
    byId("help-title").textContent = run.isEditor ? "The editor" : run.title;
    byId("about").textContent = run.about;
    const keys = run.isEditor ? [["?", "the editor's keys"]] : [...run.keys, ...OWN_KEYS];
    byId("keys").replaceChildren(
        ...keys.flatMap(([name, does]) => [make("dt", {}, `${name}`), make("dd", {}, `${does}`)]),
    );
    const size = run.isShaped && !run.size ? [/** @type {[string, string]} */ (["size", USUAL_SIZE.join("x")])] : [];
    byId("snippet").textContent = snippet([...visit.shared, ...size]);
    help.showModal();
}

async function copyLink() {
    const [link, files] = [toAddress(visit.shared), visit.files.map(([, name]) => name)];
    try {
        await navigator.clipboard.writeText(link);
        notify(
            files.length
                ? `Copied a link, which does not hold ${files.join(" or ")}`
                : "Copied a link to this very run",
        );
    } catch {
        notify(`The link to this run is ${link}`, 60);
    }
}

/** The scene has the first pick of a key, wherever the focus is, unless a control needs it. @param {KeyboardEvent} event */
function onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const isDown = event.type === "keydown";
    if (isDown && event.key === "Escape" && !help.open && classList.contains("setting")) return showSettings(false);
    const isForControl =
        target.closest("input, select, dialog, aside") || (target.closest("button") && /^( |Enter)$/.test(event.key));
    if (isDown && isForControl) return;
    if (target !== element) viewer.input.key(event);
    if (!isDown || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !viewer.run) return;
    if (event.key === "?") showHelp();
    else if (viewer.run.isEditor) return;
    else if (event.key.toLowerCase() === "p" && !event.repeat) viewer.paused = !viewer.paused;
    else if (event.key === ".") {
        viewer.paused = true;
        viewer.step(1);
    }
}

function wake() {
    classList.remove("idle");
    clearTimeout(idling);
    idling = setTimeout(() => classList.add("idle"), IDLE_MILLISECONDS);
}

/** @param {Scene[]} scenes */
function showControls(scenes) {
    const places = [false, true].flatMap((edits) =>
        scenes.filter((it) => !edits || it.editor).map((scene) => ({ scene, edits })),
    );
    tabs = places.map(({ scene, edits }) => {
        const onclick = () => tell(visit.pick(scene, edits));
        // One word each, so that all fit across a phone.
        return { scene, edits, button: make("button", { onclick }, edits ? "Editor" : scene.title.replace(/.* /, "")) };
    });
    byId("scenes").append(...tabs.map(({ button }) => button));
    viewer.onQuit = () => tabs.find(({ scene }) => scene.name === viewer.run?.scene)?.button.click();

    /** @param {File[]} files */
    const open = (files) => tell(visit.open(files));
    acceptDrops(open);
    /** @type {Record<string, () => unknown>} */
    const clicks = {
        pause: () => (viewer.paused = !viewer.paused),
        reseed: () => tell(visit.reseed()),
        fit: () => tell(visit.refit()),
        link: copyLink,
        open: () => choose(true, open),
        photograph: () => viewer.photograph(),
        "show-settings": () => showSettings(!classList.contains("setting")),
        "close-settings": () => showSettings(false),
        "show-help": showHelp,
        "close-help": () => help.close(),
        "full-screen": () =>
            tell(document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
    };
    for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
    edition.onchange = () => tell(visit.set("edition", edition.value));
    // After a click, Space is for jumping and not for pressing the button again.
    byId("bar").addEventListener("click", ({ detail, target }) => {
        if (detail && target !== edition && byId("bar").contains(document.activeElement)) element.focus();
    });
    byId("full-screen").hidden = !document.fullscreenEnabled;
    byId("bar").hidden = false;

    addEventListener("keydown", onKey);
    addEventListener("keyup", onKey);
    addEventListener("blur", () => viewer.input.release());
    addEventListener("popstate", () => tell(visit.followAddress()));
    // A touch wakes them as it ends, when it can no longer land on one.
    for (const name of ["pointermove", "click", "focusin"]) addEventListener(name, wake);
    byId("pad").addEventListener("pointerdown", wake);
    wake();
}

async function begin() {
    Object.assign(viewer, {
        isPortable: true,
        shelf: fromShelf,
        onWarning: complain,
        onFailure: complain,
        onChange: showState,
    });
    byId("stage").prepend(element);
    try {
        showControls((await viewer.engine()).call("scenes", null));
        await visit.followAddress();
        if (viewer.paused && wantsReducedMotion())
            notify("Paused, since you ask for reduced motion. Press play to start.", 10);
        ready.settle();
    } catch (error) {
        complain(cause(error));
        ready.settle(Promise.reject(error));
    }
    byId("waiting").hidden = true;
}

begin();
