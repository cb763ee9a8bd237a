import js from "@eslint/js";
import globals from "globals";
import { unchecked } from "./tests/scripts/unchecked.js";

const SERVED = "ledger/*/static/**/*.js";
const TOO_NEW = "Safari 14 or Chromium 86 lacks this, or it needs HTTPS.";

export default [
  { ignores: [".*/", "build/", "dist/", ...unchecked] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { ignores: [SERVED], languageOptions: { globals: globals.node } },
  {
    files: [SERVED],
    // ES2021 is what the oldest browsers in docs/players/pad.md can read.
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      "no-restricted-globals": ["error", ...["structuredClone", "BroadcastChannel", "requestIdleCallback", "WeakRef"].map((name) => ({ name, message: TOO_NEW }))],
      "no-restricted-properties": [
        "error",
        { object: "crypto", property: "randomUUID", message: TOO_NEW },
        { object: "AbortSignal", property: "timeout", message: TOO_NEW },
        { object: "navigator", property: "locks", message: TOO_NEW },
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "What users type must stay text: build with lib/dom.js." })),
      ],
      "no-restricted-syntax": ["error", { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: `Lookbehind: ${TOO_NEW}` }],
    },
  },
];
