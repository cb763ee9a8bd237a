// Puts rounds through the pad's entry forms, for tests/ledger/pad/test_provisional_scores.py.
// It reads a JSON list of { setting, state, round }, and writes what Confirm would queue for each.
import { readFileSync } from "node:fs";

// The forms draw as they go, and nothing here looks at the drawing.
const element = () => ({ setAttribute() {}, addEventListener() {}, append() {}, classList: { add() {} }, style: { setProperty() {} } });
globalThis.document = { createElement: element, createElementNS: element, documentElement: { lang: "en" } };
globalThis.addEventListener = () => {};
globalThis.history = {};
const { gameParts } = await import("../../ledger/pad/static/pad/forms/games.js");

const results = JSON.parse(readFileSync(0, "utf8")).map(({ setting, state, round }) => {
  const form = gameParts(setting.game).forms.find((each) => each.reads(round));
  const { prompt, result } = form.view({ ...form.start(setting, round), ...state }, setting, () => {});
  return result || { stillAsks: prompt };
});
process.stdout.write(JSON.stringify(results));
