// <idlewild-scene> on somebody else's page.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { harness, hashAfter, native, runsFor, sceneOf, startRig, tag, tickOf } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

const rig = await startRig();
after(rig.stop);
const SMALL = "scene=climber&seed=7&size=320x180";

/** Puts the frames of a screen in a test's hands, and counts the pixels that are put on canvases. */
function before() {
    /** @type {Map<number, FrameRequestCallback>} */
    const waiting = new Map();
    const screen = { waiting, time: 0, requests: 0, puts: 0, pixels: 0 };
    Object.assign(window, { testScreen: screen });
    window.requestAnimationFrame = (callback) => (waiting.set(++screen.requests, callback), screen.requests);
    window.cancelAnimationFrame = (request) => waiting.delete(request);
    CanvasRenderingContext2D.prototype.putImageData = (/** @type {any[]} */ ...patch) => {
        screen.puts++;
        screen.pixels += patch[5] * patch[6];
    };
}

/** Shows so many frames, and returns the ticks and pixels that they brought. @param {Page} page @param {number} count @param {number} hertz */
function frames(page, count, hertz) {
    return sceneOf(page).evaluate(
        (/** @type {IdlewildScene} */ scene, [count, hertz]) => {
            const screen = Reflect.get(window, "testScreen");
            const [tick, pixels] = [scene.tick, screen.pixels];
            let drawn = 0;
            for (let frame = 0; frame < count; frame++) {
                const [callbacks, puts] = [[...screen.waiting.values()], screen.puts];
                screen.waiting.clear();
                screen.time += 1000 / hertz;
                callbacks.forEach((callback) => callback(screen.time));
                drawn += Number(screen.puts > puts);
            }
            return { ticks: scene.tick - tick, drawn, pixels: screen.pixels - pixels };
        },
        [count, hertz],
    );
}

/** @param {Page} page @param {boolean} wants */
function untilItWantsFrames(page, wants) {
    return page.waitForFunction((wants) => Reflect.get(window, "testScreen").waiting.size === Number(wants), wants, {
        polling: 20,
    });
}

test("it keeps its pace on any screen, and puts only what changed on the canvas", async () => {
    await rig.embed(tag("scene=bugs&seed=7&size=640x360&edition=original"), { before }, async (page) => {
        await untilItWantsFrames(page, true);
        await frames(page, 1, 60);
        for (const hertz of [144, 60, 240]) {
            const { ticks, drawn, pixels } = await frames(page, 5 * hertz, hertz);
            assert.ok(Math.abs(ticks - 300) <= 1, `${ticks} ticks at ${hertz} Hz`);
            assert.ok(
                drawn > 0 && drawn <= ticks && pixels < (ticks * 640 * 360) / 10,
                `${pixels} pixels in ${drawn} frames`,
            );
        }
    });
});

test("it rests while it is scrolled away, hidden or removed, and does not make up the time", async () => {
    await rig.embed(`${tag(SMALL)}<div style="height: 9000px"></div>`, { before }, async (page) => {
        /** @type {((isAway: boolean) => void)[]} */
        const ways = [
            (isAway) => scrollTo(0, isAway ? 4000 : 0),
            (isAway) => {
                Object.defineProperty(document, "hidden", { value: isAway, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            },
            (isAway) => {
                if (isAway) Object.assign(window, { removed: document.body.removeChild(document.body.children[0]) });
                else document.body.prepend(Reflect.get(window, "removed"));
            },
        ];
        for (const way of ways) {
            await untilItWantsFrames(page, true);
            await frames(page, 10, 60);
            const tick = await tickOf(page);
            await page.evaluate(way, true);
            await untilItWantsFrames(page, false);
            await page.evaluate(() => (Reflect.get(window, "testScreen").time += 60_000));
            await page.evaluate(way, false);
            await untilItWantsFrames(page, true);
            await frames(page, 3, 60);
            assert.equal(await tickOf(page), tick + 2);
        }
    });
});

test("paused holds it at tick 0, whatever the pointer does, until it is taken off", async () => {
    const query = "scene=bugs&seed=7&size=320x180&start_bugs=300";
    await rig.embed(tag(`${query}&paused`), {}, async (page) => {
        await page.mouse.click(160, 90);
        await page.waitForTimeout(200);
        assert.equal(await tickOf(page), 0);
        assert.equal(await hashAfter(page, 60), native(query, 60).hash);
        await sceneOf(page).evaluate((scene) => scene.removeAttribute("paused"));
        await runsFor(page, 5);
    });
});

test("for reduced motion it starts paused, with a button to play", async () => {
    await rig.embed(tag(SMALL), { reducedMotion: "reduce" }, async (page) => {
        await page.waitForTimeout(300);
        assert.equal(await tickOf(page), 0);
        await page.getByRole("button", { name: "Play" }).click();
        await runsFor(page, 5);
    });
});

test("a changed attribute starts the run that is now described, and those of HTML do not", async () => {
    await rig.embed(tag(`${SMALL}&paused`), {}, async (page) => {
        const hash = await sceneOf(page).evaluate(async (/** @type {IdlewildScene} */ scene) => {
            scene.setAttribute("seed", "8");
            const overtaken = scene.ready;
            scene.setAttribute("dyno-reach", "20");
            await Promise.all([scene.ready, overtaken]);
            scene.step(5);
            Object.assign(scene, { className: "wide", title: "a climber", tabIndex: 0 }).dataset.mine = "yes";
            await scene.ready;
            scene.step(5);
            return scene.hash;
        });
        assert.equal(hash, native("scene=climber&seed=8&dyno_reach=20", 10).hash);
    });
});

test("a bad value rejects ready and is shown as text, and a slip of a name is warned of", async () => {
    await rig.embed(tag(`${SMALL}&difficulty=<b>hard</b>&paused`), {}, async (page, said) => {
        const message = 'difficulty: expected a number from 0 to 1, but got "<b>hard</b>"';
        await assert.rejects(hashAfter(page, 0), (error) => String(error).includes(message));
        assert.equal(await page.getByRole("alert").textContent(), `idlewild: ${message}`);
        await assert.rejects(
            sceneOf(page).evaluate((/** @type {IdlewildScene} */ scene) => scene.step()),
            /no scene is running/,
        );

        await sceneOf(page).evaluate(
            (scene) => (scene.removeAttribute("difficulty"), scene.setAttribute("dificulty", "1")),
        );
        assert.equal(await hashAfter(page, 0), native(SMALL, 0).hash);
        assert.deepEqual(said.splice(0), [
            'idlewild: climber: there is no setting "dificulty"; did you mean "difficulty"?',
        ]);
        assert.equal(await page.getByRole("alert").count(), 0);
        for (const ticks of [-1, 0.5, NaN]) await assert.rejects(hashAfter(page, ticks), /expected a whole number/);
    });
});

test("every setting of every scene is taken from its attribute", async () => {
    /** @type {{ name: string, settings: { key: string }[] }[]} */
    const scenes = harness("list");
    for (const { name, settings } of scenes) {
        // A space is right for none of them.
        await rig.embed(tag(`scene=${name}&${settings.map(({ key }) => `${key}=+`).join("&")}`), {}, async (page) => {
            const message = String(await page.getByRole("alert").textContent());
            assert.deepEqual(
                settings.filter(({ key }) => !message.includes(` ${key}: expected`)),
                [],
            );
        });
    }
});

test("with no size of its own, at 110% zoom, its size settles", async () => {
    for (const layout of ["block", "flex", "inline-block"]) {
        const body = `<div style="display: ${layout}">${tag("scene=blitzman&seed=7&paused")}</div>`;
        await rig.embed(body, { deviceScaleFactor: 1.1, viewport: { width: 701, height: 500 } }, async (page) => {
            const measure = async () => {
                await page.waitForTimeout(300);
                return page
                    .locator("canvas")
                    .evaluate((/** @type {HTMLCanvasElement} */ it) => [it.clientWidth, it.width, it.height]);
            };
            const [[box, width, height], later] = [await measure(), await measure()];
            assert.deepEqual(later, [box, width, height]);
            assert.ok(
                box >= 640 && Math.abs(width - 1.1 * box) < 1 && Math.abs(height - (width * 9) / 16) < 1,
                `${layout}: ${later}`,
            );
        });
    }
});

test("a file comes from the page's own site, and from no other", async () => {
    const query = "scene=blitzman&seed=7&size=320x180&paused";
    await rig.embed(
        tag(`${query}&figure=${rig.base.replace("127.0.0.1", "localhost")}figure-v1.ron`),
        {},
        async (page) => {
            await assert.rejects(hashAfter(page, 0), /a file must be on the page's own site/);
            await sceneOf(page).evaluate((scene) => scene.setAttribute("figure", "figure-v1.ron"));
            assert.match(String(await hashAfter(page, 0)), /^[0-9a-f]{16}$/);
        },
    );
});
