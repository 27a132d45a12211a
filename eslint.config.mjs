import js from "@eslint/js";
import globals from "globals";

export default [
  // The replay's script is older than these checks.
  {ignores: ["internal/view/boardpage/page.js", "dist/"]},
  js.configs.recommended,
  {languageOptions: {globals: globals.browser}},
];
