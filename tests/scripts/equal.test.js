import assert from "node:assert/strict";
import { test } from "node:test";
import { equal } from "../../ledger/pad/static/pad/lib/equal.js";

test("the order of keys doesn't count, at any depth, and that of a list does", () => {
  assert.ok(equal({ base: 1, points: { sweep: 2, edge: 1 } }, { points: { edge: 1, sweep: 2 }, base: 1 }));
  assert.ok(!equal({ points: { sweep: 2, edge: 1 } }, { points: { edge: 2, sweep: 1 } }));
  assert.ok(!equal([1, 2], [2, 1]));
});
