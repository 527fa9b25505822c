import js from "@eslint/js";

/** @type {import("eslint").Linter.Config[]} */
export default [
    js.configs.recommended,
    // KWin's engine knows no later edition.
    { languageOptions: { ecmaVersion: 2016, sourceType: "script" } },
];
