// NIUTALLY_TEST_EVENINGS=1000 npm test plays more of them.
import assert from "node:assert/strict";
import test from "node:test";
import { EveningAlone } from "./simulation/alone.js";
import { Evening } from "./simulation/evening.js";
import { standInServer } from "./simulation/stand-in.js";

const SEEDS = Number(process.env.NIUTALLY_TEST_EVENINGS ?? 100);
const ON_A_BAD_NETWORK = ["request lost", "answer lost", "late request taken"];

async function playEach(context, Story, mustHappen) {
  const tally = {};
  for (let seed = 1; seed <= SEEDS; seed += 1) await Story.play(seed, standInServer(), tally);

  context.diagnostic(JSON.stringify(tally));
  assert.deepEqual([...ON_A_BAD_NETWORK, ...mustHappen].filter((what) => !tally[what]), []);
}

test(`three phones on a bad network record what was played, in each of ${SEEDS} evenings`, (context) =>
  playEach(context, Evening, [
    ...["sent from another page", "rotation", "move", "new order", "base"],
    ...["forgotten round added", "void with a copy unsent", "undone unsent", "undone in flight", "restored"],
    ...["asked: clash", "asked: seats", "asked: rules", "asked: closed", "asked: restored twin", "guesses were right", "a guess was wrong", "used mine"],
  ]));

test(`one phone starts, reseats, corrects and ends tables offline, and ${SEEDS} such evenings go in as played`, (context) => {
  const acts = ["round", "rotate", "substitute", "latecomer", "rules", "correct", "void", "undo", "forgotten", "penalty"];
  return playEach(context, EveningAlone, ["namesake", ...acts, ...acts.map((act) => `${act} before the server knew the table`)]);
});
