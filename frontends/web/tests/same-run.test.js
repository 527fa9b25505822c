// A browser's run is the harness's.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { FROZEN, PHONE, SITE, downloaded, harness, hashAfter, native, sceneOf, startRig, tag } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

const rig = await startRig();
after(rig.stop);
/** @type {string[]} */
const SCENES = harness("list").map((/** @type {{ name: string }} */ scene) => scene.name);

/** How many pixels differ between a PNG file and another, or else the scene's canvas. @param {Page} page @param {Buffer[]} files */
function differing(page, ...files) {
    return page.evaluate(
        async (files) => {
            const shown = document.querySelector("idlewild-scene")?.shadowRoot?.querySelector("canvas");
            const blobs = files.map((file) => new Blob([Uint8Array.from(atob(file), (it) => it.charCodeAt(0))]));
            const [one, other = shown] = await Promise.all(blobs.map((blob) => createImageBitmap(blob)));
            const [ours, theirs] = [one, /** @type {ImageBitmap} */ (other)].map((picture) => {
                const context = /** @type {OffscreenCanvasRenderingContext2D} */ (
                    new OffscreenCanvas(picture.width, picture.height).getContext("2d")
                );
                context.drawImage(picture, 0, 0);
                return new Uint32Array(context.getImageData(0, 0, picture.width, picture.height).data.buffer);
            });
            return ours.length === theirs.length ? ours.filter((pixel, at) => pixel !== theirs[at]).length : Infinity;
        },
        files.map((file) => file.toString("base64")),
    );
}

/** @param {string} query @param {number} ticks */
function nativePicture(query, ticks) {
    const file = path.join(rig.scratch, "native.png");
    native(query, ticks, "--png", file);
    return fs.readFileSync(file);
}

test("the whole site is under 1.5 MB gzipped, and uses SIMD", (context) => {
    const files = fs.readdirSync(SITE, { recursive: true }).map((name) => path.join(SITE, String(name)));
    const sizes = files
        .filter((file) => fs.statSync(file).isFile())
        .map((file) => gzipSync(fs.readFileSync(file)).length);
    const size = sizes.reduce((sum, size) => sum + size);
    context.diagnostic(`${size} bytes`);
    assert.ok(size < 1_500_000, `${size} bytes`);
    // The instruction f32x4.mul.
    const multiplications = fs.readFileSync(path.join(SITE, "idlewild.wasm"), "latin1").split("\xfd\xe6\x01");
    assert.ok(multiplications.length > 200);
});

for (const scene of SCENES) {
    test(`${scene} has the harness's hash in each edition, side by side on one page`, async () => {
        const queries = ["original", "standard", "modern"].map(
            (edition) => `scene=${scene}&seed=7&edition=${edition}&size=480x270`,
        );
        await rig.embed(queries.map((query) => tag(`${query}&paused`)).join(""), {}, async (page) => {
            const hashes = await page
                .locator("idlewild-scene")
                .evaluateAll(async (/** @type {IdlewildScene[]} */ all) => {
                    await Promise.all(all.map((scene) => scene.ready));
                    return [0, 1200].map((ticks) => all.map((scene) => (scene.step(ticks), scene.hash)));
                });
            assert.deepEqual(
                hashes,
                [0, 1200].map((ticks) => queries.map((query) => native(query, ticks).hash)),
            );
        });
    });

    test(`${scene}, drawn a patch at a time, is the harness's picture`, async () => {
        const query = `scene=${scene}&seed=3&size=480x270`;
        await rig.embed(tag(`${query}&paused`), {}, async (page) => {
            await sceneOf(page).evaluate(async (/** @type {IdlewildScene} */ scene) => {
                for (let frame = 0; frame < 40; frame++) await scene.step(3);
            });
            assert.equal(await differing(page, nativePicture(query, 120)), 0);
        });
    });
}

test("a link gives the same run on any screen, through a resize and into the bugs' later rounds", async () => {
    const queries = {
        "scene=bugs&seed=7&speed=300&across=40": 900,
        "scene=escapist&seed=7": 300,
        "scene=escapist&seed=7&size=592x1280": 300,
    };
    for (const [query, ticks] of Object.entries(queries)) {
        const { hash, state } = native(query, ticks);
        assert.notEqual(state.round, 0);
        for (const screen of [{}, PHONE]) {
            await rig.visit(`?${query}&paused`, screen, async (page) => {
                await hashAfter(page, 10);
                await page.setViewportSize({ width: 500, height: 300 });
                await page.waitForTimeout(300);
                assert.equal(await hashAfter(page, ticks - 10), hash, query);
            });
        }
    }
});

test("a browser that adds noise to a canvas's pixels changes no hash and no saved picture", async () => {
    const before = () => {
        const reads = [
            [CanvasRenderingContext2D, "getImageData"],
            [HTMLCanvasElement, "toBlob"],
            [HTMLCanvasElement, "toDataURL"],
        ];
        for (const [owner, name] of /** @type {[Function, string][]} */ (reads))
            owner.prototype[name] = () => console.error(name);
    };
    await rig.visit("?scene=bugs&seed=7&paused", { before, viewport: { width: 1280, height: 720 } }, async (page) => {
        assert.equal(await hashAfter(page, 200), native("scene=bugs&seed=7", 200).hash);
        const { name, bytes } = await downloaded(page, () => page.getByLabel("Save a picture").click());
        assert.equal(name, "idlewild-bugs-7-200.png");
        assert.equal(await differing(page, bytes, nativePicture("scene=bugs&seed=7", 200)), 0);
    });
});

test("drawing goes on when memory has grown", async () => {
    await rig.visit("?scene=climber&seed=7&paused", { viewport: { width: 400, height: 300 } }, async (page) => {
        await page.setViewportSize({ width: 1920, height: 1080 });
        await page.locator("canvas[width='1920']").waitFor();
        await hashAfter(page, 30);
        const { bytes } = await downloaded(page, () => page.getByLabel("Save a picture").click());
        assert.equal(await differing(page, bytes), 0);
    });
});

test("the frozen page and addresses still work", async () => {
    await rig.visit("web/embed.html", {}, async (page) => {
        await page.waitForFunction(() => document.title !== "waiting");
        const queries = [
            "scene=bugs&seed=7&edition=standard&size=960x540&max_bugs=50",
            `scene=climber&seed=7&edition=standard&route=${FROZEN}/recordings/wall.csv`,
            "scene=escapist&seed=18446744073709551615&edition=original&size=320x200",
        ];
        assert.deepEqual(
            JSON.parse(await page.title()),
            queries.map((query) => [native(query, 100).hash, 100, true]),
        );
    });
    for (const query of fs.readFileSync(path.join(FROZEN, "web/addresses.txt"), "utf8").trim().split("\n")) {
        await rig.visit(`?${query}`, {}, async (page) => {
            assert.equal(await hashAfter(page, 100), native(query, 100).hash);
        });
    }
});
