// The editor's unsaved work, in the browser's storage. Each run has a key of its own, so that one
// tab never overwrites another's. A value is the figure's name, a line break, and its file.

const PREFIX = "idlewild/draft/";
/** Where a tab notes the key that it last wrote. */
const OWN = "idlewild/own-draft";

/** Each draft's key, name and text: this tab's first, and then the latest. */
export function listDrafts() {
    try {
        const own = sessionStorage.getItem(OWN);
        const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
        keys.sort().reverse();
        keys.sort((a, b) => Number(b === own) - Number(a === own));
        return keys.map((key) => {
            const value = localStorage.getItem(key) ?? "";
            const end = value.indexOf("\n");
            return [key, value.slice(0, end), value.slice(end + 1)];
        });
    } catch {
        // Storage is turned off, which `keep` tells of when it matters.
        return [];
    }
}

/** @param {BeforeUnloadEvent} event */
function askFirst(event) {
    event.preventDefault();
}

export class Draft {
    #key = `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
    #isAtRisk = false;

    /**
     * Keeps a figure, or with no text forgets it. Returns a warning, the first time that it fails.
     * @param {string} name @param {string | null} text
     */
    keep(name, text) {
        const wasAtRisk = this.#isAtRisk;
        try {
            if (text === null) localStorage.removeItem(this.#key);
            else localStorage.setItem(this.#key, `${name.replaceAll("\n", " ")}\n${text}`);
            sessionStorage.setItem(OWN, this.#key);
            this.#isAtRisk = false;
        } catch {
            this.#isAtRisk = text !== null;
        }
        if (this.#isAtRisk) addEventListener("beforeunload", askFirst);
        else removeEventListener("beforeunload", askFirst);
        const warning = "unsaved work is at risk: the browser's storage is full or turned off, so save it";
        return this.#isAtRisk && !wasAtRisk ? warning : null;
    }

    /** Forgets an earlier run's draft, unless it is the only copy. @param {string} key */
    discard(key) {
        if (!this.#isAtRisk) localStorage.removeItem(key);
    }
}
