// Chromium, a server that is as plain as can be, and the harness. `cargo xtask web --test` runs these.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @import { BrowserContextOptions, Page } from "playwright-core" */
/** @import { IdlewildScene } from "../site/idlewild.js" */

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = process.env.IDLEWILD_SITE ?? path.join(ROOT, "target/web");
export const FROZEN = path.join(ROOT, "fixtures/frozen");
const HARNESS = process.env.IDLEWILD_HARNESS ?? path.join(ROOT, "target/debug/idlewild-harness");
const FOLDER = "/some/sub-folder/";
const FIRST_PORT = 8110;

/** @type {typeof import("playwright-core")} */
const { chromium } = createRequire(path.join(ROOT, ".ci/js/"))("playwright-core");

export const PHONE = { viewport: { width: 390, height: 780 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };

/** What the harness prints last. @param {string[]} words */
export function harness(...words) {
    const printed = execFileSync(HARNESS, words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
    return JSON.parse(words[0] === "list" ? printed : printed.trimEnd().split("\n").at(-1) || "null");
}

/** The harness's report on the run that an address spells. @param {string} query @param {number} ticks @param {string[]} more */
export function native(query, ticks, ...more) {
    const { scene, seed, size = "1280x720", ...settings } = Object.fromEntries(new URLSearchParams(query));
    delete settings.paused;
    const sets = Object.entries({ edition: "modern", ...settings }).flatMap((pair) => ["--set", pair.join("=")]);
    return harness("run", scene, "--seed", seed, "--size", size, "--ticks", `${ticks}`, "--brief", ...sets, ...more);
}

/** The element that an address spells. @param {string} query */
export function tag(query) {
    const attributes = [...new URLSearchParams(query)].map(([name, value]) => `${name}="${value}"`);
    return `<idlewild-scene ${attributes.join(" ")}></idlewild-scene>`;
}

/** @param {Page} page */
export function sceneOf(page) {
    return page.locator("idlewild-scene").first();
}

/** Steps a page's scene, and returns its hash. @param {Page} page @param {number} ticks */
export function hashAfter(page, ticks) {
    return sceneOf(page).evaluate(async (/** @type {IdlewildScene} */ scene, ticks) => {
        await scene.ready;
        scene.step(ticks);
        return scene.hash;
    }, ticks);
}

/** @param {Page} page */
export function tickOf(page) {
    return sceneOf(page).evaluate((/** @type {IdlewildScene} */ scene) => scene.tick);
}

/** Waits until the scene has taken so many more ticks by itself. @param {Page} page @param {number} ticks */
export async function runsFor(page, ticks) {
    const until = (await tickOf(page)) + ticks;
    await page.waitForFunction((until) => (document.querySelector("idlewild-scene")?.tick ?? 0) >= until, until);
}

/** The file that an action downloads. @param {Page} page @param {() => Promise<unknown>} act */
export async function downloaded(page, act) {
    const [download] = await Promise.all([page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
}

function findChromium() {
    const folders = (process.env.PATH ?? "").split(path.delimiter);
    const places = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
        folders.map((it) => path.join(it, name)),
    );
    return (
        process.env.CHROMIUM ?? places.find(fs.existsSync) ?? assert.fail("put chromium on the PATH, or set CHROMIUM")
    );
}

/** Starts the server and the browser. @param {string[]} flags */
export async function startRig(flags = []) {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "idlewild-web-"));
    /** Every address that the server was asked for. @type {string[]} */
    const asked = [];
    // It knows no type but those of pages, scripts and pictures, and sends no other header.
    /** @type {Record<string, string>} */
    const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
    const server = http.createServer((request, response) => {
        asked.push(request.url ?? "");
        const { pathname } = new URL(request.url ?? "", "http://localhost");
        const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "nothing";
        const file = [scratch, SITE, FROZEN].map((folder) => path.join(folder, name)).find(fs.existsSync);
        response.writeHead(file ? 200 : 404, {
            "Content-Type": types[path.extname(name)] ?? "application/octet-stream",
        });
        response.end(file && fs.readFileSync(file));
    });
    let port = FIRST_PORT;
    await new Promise((resolve) => {
        server.on("error", () => server.listen(++port, "127.0.0.1")).on("listening", resolve);
        server.listen(port, "127.0.0.1");
    });
    const base = `http://127.0.0.1:${port}${FOLDER}`;
    const args = ["--disable-gpu", "--disable-quic", ...flags];
    const browser = await chromium.launch({ executablePath: findChromium(), args });

    /**
     * Opens an address in a new browser profile. At the end of `use`, the console must be clean,
     * and nothing but the site may have been asked for.
     * @param {string} address @param {BrowserContextOptions & { before?: () => void }} options
     * @param {(page: Page, said: string[]) => Promise<unknown>} use
     */
    async function visit(address, { before, ...options }, use) {
        const context = await browser.newContext({ viewport: { width: 1100, height: 620 }, ...options });
        context.setDefaultTimeout(45_000);
        /** @type {string[]} */
        const said = [];
        // Only the tests read a canvas back often.
        context.on("console", (message) => /willReadFrequently/.test(message.text()) || said.push(message.text()));
        context.on("weberror", (error) => said.push(error.error().stack ?? "an error"));
        context.on(
            "request",
            (request) =>
                request
                    .url()
                    .replace(/^blob:.*/, base)
                    .startsWith(base) || said.push(request.url()),
        );
        if (before) await context.addInitScript(before);
        try {
            const page = await context.newPage();
            await page.goto(base + address);
            await sceneOf(page).evaluate((/** @type {IdlewildScene} */ scene) => scene.ready.catch(() => {}));
            await use(page, said);
        } catch (error) {
            throw said.length ? new Error(`the console has ${said.join("\n")}`, { cause: error }) : error;
        } finally {
            await context.close();
        }
        assert.deepEqual(said, []);
    }

    return {
        asked,
        base,
        scratch,
        visit,
        /** Like `visit`, for somebody else's page. @type {typeof visit} */
        embed(body, options, use) {
            const head =
                '<!doctype html><link rel="icon" href="icon.svg"><script type="module" src="idlewild.js"></script>';
            fs.writeFileSync(path.join(scratch, "embed.html"), `${head}<body style="margin: 0">${body}`);
            return visit("embed.html", options, use);
        },
        async stop() {
            await browser.close();
            server.close();
            fs.rmSync(scratch, { recursive: true });
        },
    };
}
