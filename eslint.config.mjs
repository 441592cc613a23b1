import { createRequire } from "node:module";

// The linter lives where scripts/provide installs it, so the project needs no node_modules.
const require = createRequire(new URL("target/envs/eslint/", import.meta.url));

export default [
  { ignores: ["target/"] },
  require("@eslint/js").configs.recommended,
  { languageOptions: { globals: require("globals").node } },
];
