// SEEDS=1000 npm test plays more of them.
import assert from "node:assert/strict";
import test from "node:test";
import { playEvening } from "./simulation/evening.js";
import { standInServer } from "./simulation/stand-in.js";

const SEEDS = Number(process.env.SEEDS ?? 150);
const MUST_HAPPEN = [
  ...["request lost", "answer lost", "late request taken", "sent from another page", "rotation", "move", "new order", "base"],
  ...["forgotten round added", "void with a copy unsent", "undone unsent", "undone in flight"],
  ...["asked: clash", "asked: seats", "asked: rules", "asked: closed", "guesses were right", "a guess was wrong", "used mine"],
];

test(`three phones on a bad network record what was played, in each of ${SEEDS} evenings`, async (context) => {
  const tally = {};
  for (let seed = 1; seed <= SEEDS; seed += 1) await playEvening(seed, standInServer(), tally);

  context.diagnostic(JSON.stringify(tally));
  assert.deepEqual(MUST_HAPPEN.filter((what) => !tally[what]), []);
});
