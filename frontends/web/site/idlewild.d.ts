/**
 * `<idlewild-scene scene="bugs" seed="7">`. Its attributes are `scene`, `seed`, `size`, `paused`,
 * and the scene's settings. Changing any but `paused` starts the run again.
 */
export class IdlewildScene extends HTMLElement {
    /**
     * Resolves when the run that the attributes describe shows its first frame. If that run cannot
     * start, it rejects with an `Error` that names the cause.
     */
    readonly ready: Promise<void>;

    /** The hash of the simulation as the harness prints it, or `null` while there is no run. */
    readonly hash: string | null;

    /** The ticks that the run has taken. A second is 60. */
    readonly tick: number;

    /** Whether time stands still, by the attribute or for a reader who asks for reduced motion. */
    paused: boolean;

    /**
     * Takes this many ticks at once, or one, paused or not.
     * @throws if there is no run, or `ticks` is not a whole number from 0 up.
     */
    step(ticks?: number): void;
}

declare global {
    interface HTMLElementTagNameMap {
        "idlewild-scene": IdlewildScene;
    }
}
