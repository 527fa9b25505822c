// The page: its address, its controls, and the keys and the pointer.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { PHONE, harness, hashAfter, native, runsFor, sceneOf, startRig, tickOf } from "./rig.js";

/** @import { Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

const rig = await startRig();
after(rig.stop);

/** @param {Page} page */
function queryOf(page) {
    return new URL(page.url()).search.slice(1);
}

/** Whether anything has made the run differ from the one that its address spells. @param {Page} page */
async function hasJoinedIn(page) {
    const [tick, hash] = await sceneOf(page).evaluate((/** @type {IdlewildScene} */ scene) => [scene.tick, scene.hash]);
    return hash !== native(queryOf(page), Number(tick)).hash;
}

test("a bare address gains a scene and a seed, and each scene's address gives its run", async () => {
    await rig.visit("", { ...PHONE, reducedMotion: "reduce" }, async (page) => {
        assert.match(queryOf(page), /^scene=\w+&seed=\d+/);
        const scenes = harness("list");
        for (const [index, { name, settings }] of scenes.entries()) {
            const before = page.url();
            await page.locator("#scenes button").nth(index).tap();
            await page.waitForURL((url) => url.href !== before && url.searchParams.get("scene") === name);
            assert.equal(await tickOf(page), 0);
            assert.equal(await hashAfter(page, 60), native(queryOf(page), 60).hash);
            const fields = await page
                .locator("#fields [name]")
                .evaluateAll((all) => all.map((it) => it.getAttribute("name")));
            assert.deepEqual(
                fields.sort(),
                ["seed", ...settings.map((/** @type {{ key: string }} */ it) => it.key)].sort(),
            );
        }
        await page.getByLabel("Play").tap();
        await runsFor(page, 5);
    });
});

test("settings go into the address, and Back and Forward retrace them", async () => {
    await rig.visit("?scene=climber&seed=7&paused", {}, async (page) => {
        await page.getByLabel("Settings", { exact: true }).first().click();
        const difficulty = page.locator("[name=difficulty]");
        await difficulty.fill("0,8");
        await difficulty.press("Enter");
        await page.waitForURL(/\?scene=climber&seed=7&difficulty=0\.8$/);
        await page.locator("[name=edition]").selectOption("original");
        await page.waitForURL(/edition=original/);
        assert.equal(await page.locator("[name=feet]").inputValue(), "heels");

        await difficulty.fill("3");
        await difficulty.press("Enter");
        assert.match(
            await page.locator("#fields").getByRole("alert").innerText(),
            /expected a number from 0 to 1, but got "3"/,
        );

        await page.goBack();
        await page.waitForFunction(() => document.querySelector("[name=feet] :checked")?.textContent === "Toes");
        assert.equal(await hashAfter(page, 200), native("scene=climber&seed=7&difficulty=0.8", 200).hash);
        await page.goForward();
        await page.waitForFunction(() => document.querySelector("[name=feet] :checked")?.textContent === "Heels");
        await page.getByLabel("Reset Difficulty").click();
        await page.waitForURL(/\?scene=climber&seed=7&edition=original$/);
    });
});

test("what is wrong with an address is told as text, and the rest is shown", async () => {
    const markup = "<img src=x onerror=console.log(1)>";
    const query = `scene=climber&seed=7&speed=2&difficulty=${markup}&${markup.replaceAll("=", "%3D")}&utm_source=mail&paused&shirt=#f00`;
    await rig.visit(`?${query}`, {}, async (page) => {
        const [value, name, ...others] = await page.locator("#messages span").allTextContents();
        assert.equal(value, `difficulty: expected a number from 0 to 1, but got "${markup}"`);
        assert.ok(name.includes(`there is no setting "${markup}"`) && !others.length);
        assert.equal(await page.locator("img").count(), 0);
        assert.equal(await page.locator("[name=shirt]").inputValue(), "#ff0000");
        assert.equal(await hashAfter(page, 100), native("scene=climber&seed=7&speed=2", 100).hash);

        for (const [query, message] of Object.entries({
            "scene=clibmer&difficulty=1": 'there is no scene "clibmer"; did you mean "climber"?',
            "scene=climber&seed=x": 'seed: expected a whole number from 0 to 18446744073709551615, but got "x"',
            "scene=blitzman&figure=hrose": 'figure: there is no "hrose"; did you mean "horse"?',
            "scene=bugs&picture=icon.svg": "icon.svg: a link holds no files, so drop this one on the page or choose it",
        })) {
            await page.goto(`${rig.base}?${query}&paused`);
            assert.ok(await hashAfter(page, 1));
            assert.deepEqual(await page.locator("#messages span").allTextContents(), [message]);
        }
    });
});

test("a game gets its keys, and the browser keeps its own, in the editor too", async () => {
    /** Whether the page took each key. @param {Page} page @param {Record<string, string | boolean | undefined>[]} strokes */
    const taken = (page, strokes) =>
        page.locator("canvas").evaluate(
            (canvas, strokes) =>
                strokes.map((stroke) => {
                    const [down, up] = ["keydown", "keyup"].map(
                        (type) =>
                            new KeyboardEvent(type, { ...stroke, bubbles: true, composed: true, cancelable: true }),
                    );
                    return [canvas.dispatchEvent(down), canvas.dispatchEvent(up)].includes(false);
                }),
            strokes,
        );
    const kept = [
        ...["F5", "F11", "F12", "Tab"].map((key) => ({ key, code: key })),
        ...[{ ctrlKey: true }, { metaKey: true }, { ctrlKey: true, shiftKey: true }].map((held) => ({
            key: "r",
            code: "KeyR",
            ...held,
        })),
        { key: "к", code: "KeyR", ctrlKey: true },
        { key: "ArrowLeft", code: "ArrowLeft", altKey: true },
    ];
    const viewport = { width: 480, height: 320 };
    for (const query of ["scene=cave&seed=7", "scene=escapist&seed=7", "scene=blitzman&seed=7&mode=edit"]) {
        await rig.visit(`?${query}`, { viewport }, async (page) => {
            assert.deepEqual(
                await taken(page, kept),
                kept.map(() => false),
                query,
            );
            assert.deepEqual(await taken(page, [{ key: " ", code: "Space" }]), [!query.includes("escapist")]);
        });
    }
    await rig.visit("?scene=cave&seed=7", { viewport }, async (page) => {
        await runsFor(page, 3);
        assert.ok(!(await hasJoinedIn(page)));
        await page.keyboard.down("s");
        await runsFor(page, 10);
        await page.keyboard.press("p");
        assert.ok(await hasJoinedIn(page));
        const tick = await tickOf(page);
        await page.keyboard.press(".");
        await page.waitForTimeout(100);
        assert.equal(await tickOf(page), tick + 1);
    });
});

test("a mouse that only passes leaves the bugs' run as it is, and one that presses joins in", async () => {
    await rig.visit("?scene=bugs&seed=7&start_bugs=500", { viewport: { width: 640, height: 360 } }, async (page) => {
        for (const presses of [false, true]) {
            if (presses) await page.mouse.click(320, 180);
            await page.mouse.move(330, 170, { steps: 5 });
            await runsFor(page, 30);
            assert.equal(await hasJoinedIn(page), presses);
        }
    });
});

test("fingers feed the fish and steer the hero, and all controls fit a phone", async () => {
    const phone = { ...PHONE, viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 };
    await rig.visit("?scene=escapist", phone, async (page) => {
        assert.match(queryOf(page), /&size=720x1280$/);
        const outside = await page
            .locator("#bar button")
            .evaluateAll((all) =>
                all
                    .map((it) => it.getBoundingClientRect())
                    .filter((box) => box.left < 0 || box.right > innerWidth || box.height < 44),
            );
        assert.deepEqual(outside, []);
        await runsFor(page, 3);
        assert.ok(!(await hasJoinedIn(page)));
        await page.touchscreen.tap(180, 200);
        await runsFor(page, 20);
        assert.ok(await hasJoinedIn(page));
    });
    await rig.visit("?scene=cave&seed=7", phone, async (page) => {
        await runsFor(page, 3);
        await page.locator("#stick").tap({ position: { x: 64, y: 120 } });
        await runsFor(page, 5);
        assert.ok(await hasJoinedIn(page));
        assert.ok(await page.getByRole("button", { name: "jump" }).isVisible());
    });
});

test("it goes to full screen, copies its link and offers the HTML to embed it", async () => {
    await rig.visit(
        "?seed=7&scene=Escapist&runners=1e1&paused",
        { permissions: ["clipboard-read", "clipboard-write"] },
        async (page) => {
            await page.getByLabel("Full screen").click();
            await page.waitForFunction(() => document.fullscreenElement);
            await page.getByLabel("Copy a link").click();
            await page.getByText("Copied a link").waitFor();
            assert.equal(
                await page.evaluate(() => navigator.clipboard.readText()),
                `${rig.base}?scene=escapist&seed=7&runners=10`,
            );
            await page.keyboard.press("?");
            assert.match(
                await page.locator("#snippet").innerText(),
                /<idlewild-scene scene="escapist" seed="7" runners="10" size="1280x720">/,
            );
        },
    );
});
