// What the module answers. `src/calls.rs` is the other side.

export type Size = [width: number, height: number];
export type Pairs = [name: string, value: string][];
export type Form = "text" | "picture" | "tune" | "drafts";
export type Wanted = [name: string, form: Form, limit: number];

export interface Scene {
    name: string;
    title: string;
    /** The setting and value that open its editor. */
    editor: [string, string] | null;
}

export interface Setting {
    key: string;
    label: string;
    unit: string;
    about: string;
    isFirst: boolean;
    kind: "flag" | "whole" | "number" | "choice" | "file" | "colour" | "text";
    choices: [value: string, label: string][];
    range: [least: string, most: string] | null;
    auto: boolean;
    /** Its value if none is chosen. */
    usual: string;
    chosen: string | null;
    value: string;
}

export interface Run {
    scene: string;
    title: string;
    about: string;
    seed: string;
    size: Size | null;
    /** Whether what happens in it depends on the size. */
    isShaped: boolean;
    isEditor: boolean;
    /** Whether somebody is walked about with the keys. */
    isSteered: boolean;
    keys: [names: string, does: string, button: string | null][];
    settings: Setting[];
}

export interface Progress {
    tick: number;
    usesPointer: boolean;
    quits: boolean;
}

export interface Faults {
    errors: string[];
    warnings: string[];
}

export type Errand =
    | ["warn", message: string]
    | ["download", name: string, address: number, length: number]
    | ["keep", figure: string, text: string | null]
    | ["discard", key: string]
    | ["choose", limit: number]
    | ["hush"]
    | ["play", name: string, volume: number]
    | ["listen"];

/** Each call's argument and answer. */
export interface Calls {
    scenes: [null, Scene[]];
    nothing: [null, null];
    check: [Pairs, Faults];
    start: [[Pairs, Size], Wanted[]];
    deliver: [{ name: string; form: Form; measure: number; error: string | null; absent: boolean }, null];
    forget: [string, null];
    choose: [string, null];
    opener: [[name: string, isPicture: boolean], [scene: string, key: string] | null];
    hear: [number, null];
    run: [object, unknown];
}

/** The same, for the run on show. */
export interface RunCalls {
    describe: [null, Run];
    hash: [null, string];
    resize: [[Size, reshapes: boolean], null];
    key: [{ code: string; key: string; down: boolean }, boolean];
    modifiers: [[ctrl: boolean, shift: boolean], null];
    point: [[number, number], null];
    button: [boolean, null];
    release: [null, null];
    photograph: [null, null];
    finish: [null, null];
}
