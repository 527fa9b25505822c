import js from "@eslint/js";

/** @type {import("eslint").Linter.Config[]} */
export default [
    js.configs.recommended,
    // KWin's engine knows no later edition.
    { files: ["frontends/desktop/**/*.js"], languageOptions: { ecmaVersion: 2016, sourceType: "script" } },
    // The type checker knows the browser's names, and those of Node.js.
    { files: ["frontends/web/**/*.js"], languageOptions: { ecmaVersion: 2022 }, rules: { "no-undef": "off" } },
];
