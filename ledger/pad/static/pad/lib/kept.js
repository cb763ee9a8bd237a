// Forgetting what this phone has kept.
import { forgetTable, keptTables, unsentKeys } from "../table/access.js";
import { COPIES, forget, keysUnder } from "./storage.js";

/**
 * For a group that is deleted or left: forgets its sheets, lists and rankings, but for unsent work and its sheets.
 * @param {string} slug
 */
export function forgetGroup(slug) {
  for (const start of [`${slug}/`, "?"]) keysUnder(`${COPIES}/api/v1/clubs/${start}`).forEach(forget);
  forget(`${COPIES}/api/v1/clubs/`);
  for (const table of keptTables()) if (table.slug === slug && !unsentKeys(table.place).length) forgetTable(table.place);
}

/** For signing out: forgets every sheet, list and ranking, but for unsent work and the sheets that it belongs to. Says how much is unsent. */
export function forgetNames() {
  keysUnder(COPIES).forEach(forget);
  for (const { place } of keptTables()) if (!unsentKeys(place).length) forgetTable(place);
  return keysUnder("pending.").length;
}
