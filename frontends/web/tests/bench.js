// Measures the CPU time of a frame in Chromium, beside the harness's on one thread. They take turns,
// and each counts at its best. Its arguments name the scenes, if not all are wanted. It needs Linux.

import fs from "node:fs";

import { harness, native, sceneOf, startRig, tag } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

const [ROUNDS, WARMING, TICKS, SIZE] = [3, 120, 900, "1280x720"];

/** The CPU time of this process's children, in milliseconds. */
function childrensTime() {
    const fields = fs.readFileSync("/proc/self/stat", "utf8").split(") ")[1].split(" ");
    return 10 * (Number(fields[13]) + Number(fields[14]));
}

/** @param {string} query @param {number} ticks */
function timeNative(query, ticks) {
    const began = childrensTime();
    native(query, ticks, "--draw", "--threads", "1");
    return childrensTime() - began;
}

/** Steps and draws. Returns the share of the time that the canvas took. @param {IdlewildScene} scene @param {number} count */
async function frames(scene, count) {
    const { prototype } = CanvasRenderingContext2D;
    const { putImageData } = prototype;
    let putting = 0;
    prototype.putImageData = function (/** @type {unknown[]} */ ...patch) {
        putting -= performance.now();
        Reflect.apply(putImageData, this, patch);
        putting += performance.now();
    };
    const began = performance.now();
    for (let frame = 0; frame < count; frame++) {
        scene.step();
        // It draws as soon as we let it.
        await null;
    }
    prototype.putImageData = putImageData;
    return putting / (performance.now() - began);
}

/** With the canvas, and without. @param {Page} page */
async function timeBrowser(page) {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const threadTime = async () => {
        const { metrics } = await session.send("Performance.getMetrics");
        return 1000 * (metrics.find(({ name }) => name === "ThreadTime")?.value ?? NaN);
    };
    await sceneOf(page).evaluate(frames, WARMING);
    // Time for the browser to put its optimized code in place.
    await page.waitForTimeout(3000);
    const began = await threadTime();
    const share = await sceneOf(page).evaluate(frames, TICKS);
    const all = (await threadTime()) - began;
    return [all, all * (1 - share)];
}

/** @type {string[]} */
const scenes = process.argv[2]
    ? process.argv.slice(2)
    : harness("list").map((/** @type {{ name: string }} */ it) => it.name);
const rig = await startRig();
console.log(`A frame at ${SIZE}:\nscene    native ms  browser ms  ratio  less the canvas`);
try {
    for (const scene of scenes) {
        const query = `scene=${scene}&seed=7&size=${SIZE}`;
        let best = [Infinity, Infinity, Infinity, Infinity];
        for (let round = 0; round < ROUNDS; round++) {
            await rig.embed(tag(`${query}&paused`), {}, async (page) => {
                const times = [
                    ...(await timeBrowser(page)),
                    timeNative(query, WARMING + TICKS),
                    timeNative(query, WARMING),
                ];
                best = best.map((time, at) => Math.min(time, times[at]));
            });
        }
        const [ours, bare, peer] = [best[0], best[1], best[2] - best[3]];
        const figures = [peer / TICKS, ours / TICKS, ours / peer, bare / peer];
        console.log(scene.padEnd(9) + figures.map((it) => it.toFixed(2).padStart(9)).join(""));
    }
} finally {
    await rig.stop();
}
