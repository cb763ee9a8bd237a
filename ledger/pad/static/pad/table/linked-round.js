// A link that ends in ?round=7, such as an award's, opens the round of that number.
import { openRow } from "./round.js";
import { MOST_ROWS } from "./table.js";

/** @import { Table } from "./shapes.js" */

let number = Number(new URLSearchParams(location.search).get("round"));

/** @param {Table} table */
export async function openLinkedRound(table) {
  if (!number || !table.admitted) return;
  const wanted = number, isWanted = (/** @type {{ round?: { number: number } | null }} */ row) => row.round?.number === wanted;
  number = 0;
  history.replaceState(history.state, "", location.pathname);
  const row = table.view().rows.find(isWanted) ?? (await table.api.get(`${table.path}sheet/?last=${MOST_ROWS}`).catch(() => null))?.rows.find(isWanted);
  if (row) openRow(table, row);
}
