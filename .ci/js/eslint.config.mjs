import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The page's scripts share one global scope, so what one defines, another uses. tsc checks that.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
