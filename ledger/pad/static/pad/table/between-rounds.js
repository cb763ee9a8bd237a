// What the first pane shows while no round is being entered: who sits out, the last round with its undo, or the results.
import { attempt } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { scoreGrid } from "../parts/results.js";
import { mustStay, stayWords } from "./leaving.js";
import { openRow, rowTitle, undo } from "./round.js";
import { nextToRest, rotate } from "./seating.js";
import { openSeats } from "./seats.js";
import { summary } from "./summary.js";
/** @import { seatingOf } from "./seating.js" */
/** @import { Table } from "./shapes.js" */

/** @typedef {ReturnType<typeof seatingOf>} Seating */

/** @type {(table: Table, seating: Seating) => unknown} */
function resting(table, seating) {
  const names = (/** @type {number[]} */ seats) => ({ names: listed(seats.map((seat) => seating.seats[seat].name)) });
  const next = table.canScore ? nextToRest(seating) : [];
  return h(
    ".row.panel.resting",
    h(".grow", h("p", gettext("Sitting out: {names}", names(seating.sittingOut))), next.length > 0 && h("p.muted.small", gettext("Next out: {names}", names(next)))),
    next.length > 0 && h("button.button.compact", { "data-key": "rotate", "data-once": true, onclick: () => rotate(table) }, icon("rotate"), gettext("Rotate")),
  );
}

/** @type {(table: Table, row: any) => unknown} */
function lastRound(table, row) {
  const title = h("button.row.grow", { onclick: () => openRow(table, row) }, h("span.badge", row.ordinal), h("b.clip", rowTitle(table, row)), icon(row.unsent ? "clock" : "next"));
  // Its key names the round, so that a press begun on one round can't undo the next.
  const button = h("button.button.compact", { "data-key": `undo-${row.ordinal}`, "data-once": true, onclick: attempt(() => undo(table, row)) }, icon("undo"), gettext("Undo"));
  return h(
    "section.panel.last-round",
    { "aria-label": gettext("Last round") },
    h(".row", title, table.canScore && button),
    scoreGrid(table.columns().map((/** @type {{ name: string }} */ column) => column.name), row.changes),
  );
}

/** @type {(table: Table, seating: Seating, atNight: boolean) => unknown} */
export function betweenRounds(table, seating, atNight) {
  if (table.session.closed) return summary(table, atNight);
  const last = table.rows().pop();
  return [
    seating.playing.length < table.game.min_players && [
      h("p.notice", gettext("Too few players for a round. Seat someone, or top up whoever has nothing left.")),
      table.canScore && h("button.button", { onclick: () => openSeats(table) }, gettext("Seats")),
    ],
    seating.sittingOut.length > 0 && resting(table, seating),
    last && lastRound(table, last),
    mustStay(table) && h("p.notice", stayWords()),
  ];
}
