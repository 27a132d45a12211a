import js from "@eslint/js";
import globals from "globals";

// Paths are from internal/, where package.json runs ESLint so that it sees Herc's window too.
export default [
  js.configs.recommended,
  {languageOptions: {globals: globals.browser}},
];
