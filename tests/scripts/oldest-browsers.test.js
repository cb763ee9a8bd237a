// docs/players/pad.md promises Safari 14 and Chromium 86. This covers the scripts that the linter leaves out, too.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { Linter } from "eslint";

const filesUnder = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const served = filesUnder("ledger").filter((path) => path.includes("/static/"));
const read = (path) => readFileSync(path, "utf8");
/** Not `at`, which lib/older-browsers.js supplies. */
const NEWER_NAMES = "findLast|findLastIndex|toSorted|toReversed|toSpliced|hasOwn|groupBy|structuredClone|randomUUID";
const RULES = { "no-restricted-syntax": ["error", "Literal[regex.pattern=/\\(\\?<[=!]/]", `Identifier[name=/^(${NEWER_NAMES})$/]`] };
/** `:has` and `dvh` aren't here, since the pad uses them only where it can do without. */
const NEWER_CSS = /(?<![\w-])(?:inset:|aspect-ratio:|oklch\(|color-mix\(|@layer|@container)|:is\(|:where\(|:not\([^)]*,/;

function faultsIn(source, languageOptions) {
  return new Linter().verify(source, { languageOptions, rules: RULES }).map(({ line, message }) => `${line}: ${message}`);
}

test("every script is ES2021, with no lookbehind or newer built-in", () => {
  const scripts = served.filter((path) => path.endsWith(".js"));

  assert.ok(scripts.length > 50 && faultsIn("class A { #hidden() {} }", { ecmaVersion: 2021 }).length);
  assert.deepEqual(scripts.flatMap((path) => faultsIn(read(path), { ecmaVersion: 2021 }).map((fault) => `${path}:${fault}`)), []);
});

test("the script that tells an older browser so is ES5", () => {
  assert.deepEqual(faultsIn(read("ledger/pad/static/pad/too-old.js"), { ecmaVersion: 5, sourceType: "script" }), []);
});

test("the style sheets of pages for phones use nothing that those browsers would drop", () => {
  const sheets = served.filter((path) => path.endsWith(".css") && !path.includes("/dashboard/"));
  const faults = sheets.flatMap((path) => read(path).split("\n").flatMap((line) => (NEWER_CSS.test(line) && !line.includes(":has(") ? `${path}: ${line}` : [])));

  assert.ok(sheets.length > 3);
  assert.deepEqual(faults, []);
});
