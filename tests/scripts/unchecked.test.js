import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { unchecked } from "./unchecked.js";

test("a script that is gone leaves the unchecked list, so that a new one of its name is checked", () => {
  assert.deepEqual(unchecked.filter((path) => !existsSync(path)), []);
});
