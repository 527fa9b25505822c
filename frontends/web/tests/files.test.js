// Photos, tunes, figures and models, dropped or chosen.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { FROZEN, hashAfter, native, runsFor, startRig } from "./rig.js";

/** @import { Page } from "playwright-core" */

const rig = await startRig(["--use-fake-device-for-media-stream"]);
after(rig.stop);
const SCREEN = { viewport: { width: 640, height: 360 } };

/** @param {string} name */
function frozen(name) {
    return {
        name: path.basename(name),
        buffer: fs.readFileSync(path.resolve(FROZEN, name)),
        mimeType: "application/octet-stream",
    };
}

/** Drops files, and waits until they have been dealt with. @param {Page} page @param {{ name: string, buffer: Buffer }[]} files */
async function drop(page, ...files) {
    await page.evaluate(
        (files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files)
                dataTransfer.items.add(new File([Uint8Array.from(atob(text), (it) => it.charCodeAt(0))], name));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        },
        files.map(({ name, buffer }) => [name, buffer.toString("base64")]),
    );
    await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
    return page.locator("#messages span").allTextContents();
}

/** The harness's hash for the run on show, with a file. @param {Page} page @param {string} key @param {string} file @param {number} ticks */
function hashWith(page, key, file, ticks) {
    return native(`${new URL(page.url()).search}&${key}=${path.resolve(FROZEN, file)}`, ticks).hash;
}

test("a photo, a figure, a route and a model each open in their scene as in the harness, and stay in the browser", async () => {
    const photo = path.join(rig.scratch, "holiday snap.png");
    native("scene=climber&seed=1&size=500x700", 0, "--png", photo);
    await rig.visit("?scene=climber&seed=7&paused", SCREEN, async (page) => {
        const asked = rig.asked.length;
        for (const [key, ...files] of [
            ["picture", photo],
            ["figure", "figure-v1.ron"],
            ["route", "recordings/wall.csv"],
            ["model", "recordings/tunnel.obj", "recordings/tunnel.mtl", "recordings/photos/nested/4.png"],
        ]) {
            assert.deepEqual(await drop(page, ...files.map(frozen).reverse()), []);
            assert.equal(await hashAfter(page, 200), hashWith(page, key, files[0], 200), key);
            assert.ok(!page.url().includes(key));
        }
        await page.evaluate(() => history.go(-2));
        await page.waitForFunction(() => document.title.startsWith("BlitzMan"));
        assert.equal(await hashAfter(page, 50), hashWith(page, "figure", "figure-v1.ron", 50));
        assert.deepEqual(
            rig.asked.slice(asked).filter((address) => !address.endsWith("icon.svg")),
            [],
        );
    });
});

test("a model finds its textures among the files that come with it, or says which are missing", async () => {
    const model = path.join(rig.scratch, "cave.obj");
    native("scene=cave&seed=1&edition=standard&length=30", 0, "--obj", model);
    const names = fs.readdirSync(rig.scratch).filter((name) => name.startsWith("cave"));
    const files = names.map((name) => ({
        name: name.toUpperCase(),
        buffer: fs.readFileSync(path.join(rig.scratch, name)),
    }));
    await rig.visit("?scene=climber&seed=7&paused", SCREEN, async (page) => {
        const [warning] = await drop(page, ...files.filter(({ name }) => !name.endsWith("PNG")));
        assert.match(warning, /cannot find "cave-\d.png", so plain rock is used/);
        assert.deepEqual(await drop(page, ...files), []);
        assert.equal(await hashAfter(page, 50), hashWith(page, "model", model, 50));
    });
});

test("a route is chosen for its setting, as a spreadsheet saves it", async () => {
    await rig.visit("?scene=climber&seed=7&paused", {}, async (page) => {
        await page.locator("#show-settings").click();
        await page.getByText("More settings").click();
        const [chooser] = await Promise.all([
            page.waitForEvent("filechooser"),
            page.getByText("Choose a file").click(),
        ]);
        const route = frozen("recordings/wall.csv");
        await chooser.setFiles({
            ...route,
            buffer: Buffer.from(`\ufeff${route.buffer}`.replaceAll("\n", "\r\n"), "utf16le"),
        });
        await page.locator("[name=route] option", { hasText: "wall.csv" }).waitFor({ state: "attached" });
        assert.equal(await hashAfter(page, 200), hashWith(page, "route", "recordings/wall.csv", 200));
    });
});

test("a bad file gets a message that names it, and the run goes on", async () => {
    await rig.visit("?scene=climber&seed=7&paused", SCREEN, async (page) => {
        for (const [name, text, message] of [
            ["empty.jpg", "", "it is empty"],
            ["noise.bin", "\0\x01\x02\x03", "this browser cannot play it"],
            ["photo.heic", "\0\x01\x02\x03", "this browser cannot read it as a picture"],
            ["<b>.obj", "v 1 2 3\nf 1 2 9", "line 2"],
            ["ship.glb", "glTF\x02\0\0\0", "this is a glTF model"],
            ["alone.mtl", "newmtl rock", "together with their OBJ"],
            ["half.ron", "(version: 1, tempo: ", "line 1"],
        ]) {
            const said = (await drop(page, { name, buffer: Buffer.from(text) })).at(-1) ?? "";
            assert.ok(said.startsWith(name) && said.includes(message), `${name}: ${said}`);
        }
        assert.equal(await hashAfter(page, 50), native("scene=climber&seed=7", 50).hash);
    });
});

test("a photo of 24 megapixels is eaten, and drawing goes on", async () => {
    await rig.visit("?scene=climber&seed=7", SCREEN, async (page) => {
        const svg =
            '<svg xmlns="http://www.w3.org/2000/svg" width="6000" height="4000"><rect width="100%" height="100%" fill="#c04000"/></svg>';
        await page.locator("#bar").hover();
        const [chooser] = await Promise.all([
            page.waitForEvent("filechooser"),
            page.getByLabel("Open a photo").click(),
        ]);
        await chooser.setFiles({ name: "large.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
        await page.waitForURL(/scene=bugs/);
        await runsFor(page, 3);
        const [red, green, blue] = await page
            .locator("canvas")
            .evaluate((/** @type {HTMLCanvasElement} */ canvas) => [
                ...(canvas.getContext("2d")?.getImageData(20, 20, 1, 1).data ?? []),
            ]);
        assert.ok(red > 100 && green < red / 2 && blue < green, `${[red, green, blue]}`);
    });
});

test("a tune is played while the dance goes on, and the microphone is open only so long", async () => {
    const before = () => {
        const sounding = new Set();
        Object.assign(window, { sounding });
        /** @param {any} owner @param {string} name @param {(it: any) => void} note */
        const watch = (owner, name, note) => {
            const method = owner.prototype[name];
            owner.prototype[name] = function (/** @type {unknown[]} */ ...given) {
                note(given[0] instanceof MediaStream ? given[0].getTracks()[0].id : (this.id ?? this));
                return method.apply(this, given);
            };
        };
        watch(AudioBufferSourceNode, "start", (it) => sounding.add(it));
        watch(AudioContext, "createMediaStreamSource", (it) => sounding.add(it));
        for (const owner of [AudioScheduledSourceNode, MediaStreamTrack])
            watch(owner, "stop", (it) => sounding.delete(it));
    };
    /** @param {Page} page */
    const isOpenWhilePlaying = async (page) => {
        for (const count of [1, 0]) {
            await page.locator("#pause").click();
            await page.waitForFunction((count) => Reflect.get(window, "sounding").size === count, count);
            if (count) await runsFor(page, 150);
        }
    };
    await rig.visit("?scene=blitzman&seed=7&paused", { ...SCREEN, before }, async (page) => {
        await page.mouse.click(10, 10);
        assert.deepEqual(await drop(page, frozen("recordings/drums.flac")), []);
        const query = new URL(page.url()).search;
        assert.notEqual(await hashAfter(page, 300), native(query, 300).hash);
        await isOpenWhilePlaying(page);
    });
    await rig.visit(
        "?scene=blitzman&seed=7&listen&paused",
        { ...SCREEN, before, permissions: ["microphone"] },
        async (page) => {
            await isOpenWhilePlaying(page);
            const tick = await page.evaluate(() => document.querySelector("idlewild-scene")?.tick ?? 0);
            assert.notEqual(await hashAfter(page, 0), native("scene=blitzman&seed=7", tick).hash);
        },
    );
});
