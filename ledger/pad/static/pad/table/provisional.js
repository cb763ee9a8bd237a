// The sheet as a phone shows it: the server's rows, and after them its own unsent rounds.
/** @import { Column, Row, Scores, Sheet, Unsent } from "./shapes.js" */

/** @typedef {{ ordinal: number, pending: Unsent, counts: boolean, changes: Scores, running: number[] }} UnsentRow */

/**
 * @param {Sheet} sheet
 * @param {Unsent[]} unsent
 * @param {boolean} heldUp Whether they wait for the scorer, and so don't count yet.
 * @returns {{ columns: (Column & { place: number, adjusted: number })[], rows: (Row | UnsentRow)[] }}
 */
export function withUnsent(sheet, unsent, heldUp) {
  const columns = sheet.session.totals.map((column, index) => ({ ...column, adjusted: sheet.adjusted[index] }));
  // Someone who left before any round of theirs arrived has no column on the server.
  for (const { players, names } of unsent) {
    players.forEach((player, seat) => {
      if (!columns.some((column) => column.player === player)) columns.push({ player, name: names[seat], label: "", total: 0, seat: null, holding: null, adjusted: 0 });
    });
  }
  const added = columns.slice(sheet.adjusted.length);
  /** @type {(Row | UnsentRow)[]} */
  const rows = sheet.rows.map((row) => (added.length ? { ...row, changes: [...row.changes, ...added.map(() => null)], running: [...row.running, ...added.map(() => 0)] } : row));
  unsent.forEach((pending, index) => {
    const changes = columns.map((column) => pending.scores?.[pending.players.indexOf(column.player)] ?? null);
    columns.forEach((column, at) => {
      const change = heldUp ? 0 : (changes[at] ?? 0);
      column.total += change;
      if (column.holding !== null) column.holding += change;
    });
    const running = columns.map((column) => column.total - column.adjusted);
    rows.push({ ordinal: sheet.round_count + index + 1, pending, counts: !heldUp && Boolean(pending.scores), changes, running });
  });
  return { rows, columns: columns.map((column) => ({ ...column, place: 1 + columns.filter((other) => other.total > column.total).length })) };
}

/**
 * A newer reading of the last few rows, joined to the rows above them that the phone has. Null if they don't join up.
 * @param {Sheet} kept
 * @param {Sheet} latest
 * @returns {Sheet | null}
 */
export function joined(kept, latest) {
  if (latest.rows.length === latest.round_count) return latest;
  /** @type {(sheet: Sheet, row: Row) => string} */
  const mark = (sheet, row) => JSON.stringify([sheet.session.totals.map((column) => column.player), row.ordinal, row.round.number, row.running]);
  const [first] = latest.rows, at = kept.rows.findIndex((row) => row.ordinal === first.ordinal);
  return at >= 0 && mark(kept, kept.rows[at]) === mark(latest, first) ? { ...latest, rows: [...kept.rows.slice(0, at), ...latest.rows] } : null;
}
