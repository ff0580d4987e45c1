import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The report's scripts share one global scope, so what one defines, another uses. tsc checks that.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  {
    // These run in Node.js, as ESLint does, so they have the same global names.
    files: ["**/*.mjs"],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, "readonly"])),
    },
  },
  {
    // The server's page is made of modules. tsc knows the browser's names, and checks those.
    files: ["tools/serve/page/**/*.js"],
    languageOptions: { sourceType: "module" },
    rules: { "no-unused-vars": ["error", { vars: "all" }] },
  },
];
