// Forgetting what this phone has kept.
import { forgetTable, keptTables, unsentKeys } from "../table/access.js";
import { COPIES, forget, keysUnder } from "./storage.js";

/** For signing out: forgets every sheet, list and ranking, but for unsent work and the sheets that it belongs to. Says how much is unsent. */
export function forgetNames() {
  keysUnder(COPIES).forEach(forget);
  for (const { place } of keptTables()) if (!unsentKeys(place).length) forgetTable(place);
  return keysUnder("pending.").length;
}
