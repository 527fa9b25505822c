// The panel of settings, made from their declarations.

import { byId, make } from "./dom.js";

/** @import { Run, Setting } from "../lib/calls.js" */

/**
 * @typedef {object} Actions
 * @property {(key: string, value: string | null) => Promise<string | void>} set Returns why not.
 * @property {(key: string) => void} chooseFile
 */

/** A slider over a wider range than this could not be set to anything useful. */
const WIDEST_SLIDER = 5000;

/** The declared words speak of a general setting, which the page does not have. */
const EDITION = {
    label: "Edition",
    about: "The set of defaults: as first described, as first released, or our best.",
    isFirst: true,
};

/** The seed is typed like a setting. @param {Run} run @returns {Setting} */
function seedOf({ seed }) {
    const about = "Decides everything random.";
    const rest = { unit: "", choices: [], range: null, auto: false, usual: "", chosen: null };
    return { key: "seed", label: "Seed", about, kind: "text", isFirst: true, value: seed, ...rest };
}

/** @param {HTMLSelectElement} select @param {Setting} setting */
export function fillSelect(select, { key, choices, auto, value }) {
    // The edition is always shown by name.
    const all = auto && key !== "edition" ? [["auto", "Automatic"], ...choices] : [...choices];
    if (!all.some((choice) => choice[0] === value)) all.push([value, value]);
    select.replaceChildren(...all.map(([name, label]) => new Option(label, name, false, name === value)));
}

/**
 * A setting's main control, and how to show a value in it.
 * @param {Setting} setting @param {(value: string) => void} set
 * @returns {[HTMLInputElement | HTMLSelectElement, (setting: Setting) => void]}
 */
function controlFor({ kind, auto }, set) {
    if (kind === "flag" && !auto) {
        const box = make("input", { type: "checkbox" });
        box.onchange = () => set(String(box.checked));
        return [box, ({ value }) => (box.checked = value === "true")];
    }
    if (kind === "flag" || kind === "choice" || kind === "file") {
        const select = make("select");
        select.onchange = () => set(select.value);
        return [select, (setting) => fillSelect(select, setting)];
    }
    const input = make("input");
    input.onchange = () => set(input.value.trim());
    if (kind === "colour") {
        input.type = "color";
        return [input, ({ value }) => (input.value = value === "auto" ? "#232838" : value)];
    }
    Object.assign(input, { type: "text", inputMode: "decimal", placeholder: auto ? "Automatic" : "" });
    return [input, ({ value }) => (input.value = value === "auto" ? "" : value)];
}

/** @param {Setting} setting @param {HTMLInputElement | HTMLSelectElement} typed @param {(value: string) => void} set */
function sliderFor({ range, kind, label }, typed, set) {
    const width = range ? Number(range[1]) - Number(range[0]) : Infinity;
    if (!range || width > WIDEST_SLIDER) return null;
    const step = kind === "whole" ? "1" : String(10 ** Math.floor(Math.log10(width / 50)));
    const slider = make("input", {
        type: "range",
        min: range[0],
        max: range[1],
        step,
        ariaLabel: `${label}, as a slider`,
    });
    slider.oninput = () => (typed.value = slider.value);
    slider.onchange = () => set(slider.value);
    return slider;
}

class Field {
    element = make("div", { className: "field" });
    #fault = make("p", { className: "fault", role: "alert", hidden: true });
    #setting;
    #reset;
    #slider;
    #showValue;

    /** @param {Setting} setting @param {Actions} actions */
    constructor(setting, actions) {
        const { key, label, unit, about, kind } = (this.#setting = setting);
        /** @param {string} value */
        const set = async (value) => {
            const fault = await actions.set(key, value === "" || value === this.#setting.usual ? null : value);
            if (fault) Object.assign(this.#fault, { textContent: fault, hidden: false });
        };
        const [control, showValue] = controlFor(setting, set);
        Object.assign(control, { id: `set-${key}`, name: key });
        control.setAttribute("aria-describedby", `about-${key}`);
        this.#showValue = showValue;
        this.#slider = sliderFor(setting, control, set);
        this.#reset = make("button", { className: "reset", title: "Reset", ariaLabel: `Reset ${label}` }, "↺");
        this.#reset.onclick = () => {
            control.focus();
            set("");
        };
        const name = make(
            "label",
            { htmlFor: control.id },
            label,
            make("span", { className: "small" }, unit && ` ${unit}`),
        );
        this.element.append(name, this.#reset, control, this.#slider ?? "");
        if (kind === "file") {
            const onclick = () => actions.chooseFile(key);
            this.element.append(make("button", { className: "choose", onclick }, "Choose a file…"));
        }
        this.element.append(this.#fault, make("p", { className: "small", id: `about-${key}` }, about));
    }

    /** @param {Setting} setting */
    show(setting) {
        this.#showValue((this.#setting = setting));
        if (this.#slider) this.#slider.value = setting.value === "auto" ? this.#slider.min : setting.value;
        this.#reset.disabled = setting.chosen === null;
        this.#fault.hidden = true;
    }
}

export class SettingsPanel {
    #scene = "";
    /** @type {Field[]} */
    #fields = [];
    #actions;

    /** @param {Actions} actions */
    constructor(actions) {
        this.#actions = actions;
    }

    /** The fields last as long as the scene, so that the focus stays where it is. @param {Run} run */
    show(run) {
        const settings = [
            seedOf(run),
            ...run.settings.map((it) => (it.key === "edition" ? { ...it, ...EDITION } : it)),
        ];
        if (this.#scene !== run.scene) {
            this.#scene = run.scene;
            this.#fields = settings.map((setting) => new Field(setting, this.#actions));
            const part = (first = true) =>
                this.#fields.filter((_, at) => settings[at].isFirst === first).map((it) => it.element);
            byId("settings-title").textContent = run.title;
            const more = make("details", {}, make("summary", {}, "More settings"), ...part(false));
            byId("fields").replaceChildren(...part(), more);
        }
        settings.forEach((setting, at) => this.#fields[at].show(setting));
    }
}
