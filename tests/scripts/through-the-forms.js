// Opens rounds in the pad's entry forms, for tests/ledger/pad/test_entry_forms.py.
// It reads a JSON list of { setting, round }, and writes what Save would send for each.
import { readFileSync } from "node:fs";

// Dialogs listen to the window from the start. Nothing here draws.
Object.assign(globalThis, { addEventListener() {}, history: {} });
const { newDraft, resultOf } = await import("../../ledger/pad/static/pad/forms/draft.js");

const results = JSON.parse(readFileSync(0, "utf8")).map(({ setting, round }) => resultOf(newDraft(setting, undefined, round)));
process.stdout.write(JSON.stringify(results));
