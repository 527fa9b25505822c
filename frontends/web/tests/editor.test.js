// The figure editor: its downloads, its chooser and its drafts.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";

import { FROZEN, PHONE, downloaded, harness, native, runsFor, sceneOf, startRig } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

const rig = await startRig();
after(rig.stop);
const EDITOR = "?scene=blitzman&seed=7&mode=edit";

/** @param {Page} page @param {string[]} keys */
async function press(page, ...keys) {
    for (const key of keys) {
        await page.keyboard.press(key);
        await runsFor(page, 2);
    }
}

/** @param {Page} page */
async function saved(page) {
    return (await downloaded(page, () => press(page, "Control+s"))).bytes.toString();
}

/** @param {Page} page */
async function reload(page) {
    await page.reload();
    await sceneOf(page).evaluate((/** @type {IdlewildScene} */ scene) => scene.ready);
}

for (const edition of ["modern", "standard"]) {
    test(`in the ${edition} editor, work outlasts a reload and a visit to another scene, and is saved as a download`, async () => {
        await rig.visit(`${EDITOR}&edition=${edition}`, { reducedMotion: "reduce" }, async (page) => {
            const fresh = await saved(page);
            await press(page, "ArrowDown", ".", ".");
            const edited = await saved(page);
            assert.notEqual(edited, fresh);
            // The reload comes before the editor would have kept this by itself.
            await press(page, ",");
            await page.keyboard.press(",");
            await page.keyboard.press("]");
            await reload(page);
            await press(page, "r");
            await page.getByRole("button", { name: "Climber" }).click();
            await page.waitForURL(/climber/);
            await page.goBack();
            await page.waitForFunction(() => document.title.startsWith("Editor"));
            await press(page, "r");
            const restored = await saved(page);
            assert.notEqual(restored, fresh);
            assert.equal(restored.replace(/tempo: \S+/, ""), fresh.replace(/tempo: \S+/, ""));
            assert.equal(await page.evaluate(() => localStorage.length), 1);
        });
    });
}

test("two tabs keep each their own work", async () => {
    await rig.visit(EDITOR, {}, async (first) => {
        const second = await first.context().newPage();
        await second.goto(first.url());
        await sceneOf(second).evaluate((/** @type {IdlewildScene} */ scene) => scene.ready);
        await press(first, "]");
        const own = await saved(first);
        await press(second, "[");
        assert.notEqual(await saved(second), own);
        await reload(first);
        await press(first, "r");
        assert.equal(await saved(first), own);
    });
});

test("with no room for a draft, it says so and asks before the page is left", async () => {
    const before = () => {
        Storage.prototype.setItem = () => {
            throw new DOMException("full", "QuotaExceededError");
        };
    };
    await rig.visit(EDITOR, { before }, async (page) => {
        await page.mouse.click(20, 300);
        const fresh = await saved(page);
        await press(page, "]");
        await page.getByText("unsaved work is at risk").waitFor();
        // Not by closing the tab: Chromium can abort when a profile ends soon after a refused close.
        const asked = page.waitForEvent("dialog");
        const leaving = page.evaluate(() => location.reload());
        const dialog = await asked;
        assert.equal(dialog.type(), "beforeunload");
        await dialog.dismiss();
        await leaving;
        assert.notEqual(await saved(page), fresh);
    });
});

test("Open uses the browser's chooser, and Export downloads what the harness would write", async () => {
    const [figure, gif] = [path.join(FROZEN, "figure-v2.ron"), path.join(rig.scratch, "loop.gif")];
    harness("export-figure", figure, "--out", gif);
    await rig.visit(EDITOR, {}, async (page) => {
        const chooser = page.waitForEvent("filechooser");
        const fresh = await saved(page);
        await press(page, "Control+o");
        await (await chooser).setFiles(figure);
        await runsFor(page, 30);
        assert.notEqual(await saved(page), fresh);
        const { name, bytes } = await downloaded(page, () => press(page, "Control+e", "Enter"));
        assert.equal(name, "figure-v2.gif");
        assert.ok(bytes.equals(fs.readFileSync(gif)));
    });
});

test("a finger poses the figure and presses the editor's buttons", async () => {
    await rig.visit(EDITOR, PHONE, async (page) => {
        const size = await page
            .locator("canvas")
            .evaluate((/** @type {HTMLCanvasElement} */ it) => `${it.width}x${it.height}`);
        const { buttons, screen_joints: joints } = native(`${EDITOR}&size=${size}`, 1).state;
        const [left, top, width, height] = buttons.save;
        const zoom = PHONE.deviceScaleFactor;
        const save = async () => {
            const tap = () => page.touchscreen.tap((left + width / 2) / zoom, (top + height / 2) / zoom);
            return (await downloaded(page, tap)).bytes.toString();
        };
        const fresh = await save();
        const session = await page.context().newCDPSession(page);
        const [x, y] = joints[3].map((/** @type {number} */ at) => at / zoom);
        for (const [type, lift] of /** @type {const} */ ([
            ["touchStart", 0],
            ["touchMove", 20],
            ["touchMove", 40],
        ])) {
            await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: y - lift }] });
            await runsFor(page, 2);
        }
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
        assert.notEqual(await save(), fresh);
    });
});
