import { createRequire } from "node:module";

// The linter lives where scripts/provide installs it, so the project needs no node_modules.
const require = createRequire(new URL("target/envs/eslint/", import.meta.url));
const globals = require("globals");
const pageScripts = ["crates/ui/assets/*.js"];

export default [
  { ignores: ["target/"] },
  require("@eslint/js").configs.recommended,
  { ignores: pageScripts, languageOptions: { globals: globals.node } },
  { files: pageScripts, languageOptions: { globals: globals.browser, sourceType: "script" } },
];
