// The sheet: a column for each player and a row for each round.
import { h, icon, score, show } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
import { openAdjustments } from "./adjustments.js";
import { counted } from "./chart.js";
import { fitSheet } from "./fitting.js";
import { allLevel, placeBadge } from "./ring.js";
import { openRow } from "./round.js";
import { MOST_ROWS } from "./table.js";

// The sheet keeps its latest round in view, unless the reader has scrolled back.
let following = true;

function noteScroll({ target }) {
  if (target.clientHeight) following = target.scrollHeight - target.scrollTop - target.clientHeight < 60;
}

function heading(column, _index, columns) {
  const holding = column.holding !== null && h("small.holding", { title: gettext("Holding") }, h("span.unseen", gettext("Holding")), column.holding);
  return h("th", { scope: "col", class: column.seat === null && "left" }, !allLevel(columns) && placeBadge(column.place), h("span.name", column.name), score(column.total), holding);
}

function roundRow(table, columns, row) {
  const { ordinal, round, pending, changes, running } = row;
  const { seats, facts } = table.roundOf(row), banker = seats[facts?.banker];
  const cell = (change, index) =>
    change === null
      ? h("td.out", pending && !pending.scores ? "?" : "·")
      : h("td", { class: banker && columns[index].player === banker && "banked" }, score(change), counted(row) && h("small", signed(running[index])));
  const label = row.unsent ? gettext("Round {number}, not sent yet", { number: ordinal }) : gettext("Round {number}", { number: ordinal });
  const mark = row.unsent ? icon("clock") : (round.version > 1 || round.added_later) && icon("pen");
  const day = round && round.day !== table.session.day && h("span.day", round.day.split("-").slice(1).map(Number).join("/"));
  return h(
    "tr",
    { class: row.unsent && "pending", onclick: () => openRow(table, row) },
    h("th", { scope: "row" }, h("button", { "aria-label": label, "data-key": `row-${ordinal}` }, ordinal, mark, day)),
    changes.map(cell),
  );
}

function adjustedRow(table, columns) {
  const adjusted = columns.map((column) => column.adjusted);
  const label = h("button", { "aria-label": gettext("Penalties and bonuses") }, icon("plusminus"));
  const cells = adjusted.map((amount) => (amount ? h("td", score(amount)) : h("td.out", "·")));
  return adjusted.some(Boolean) && h("tr.adjusted", { onclick: () => openAdjustments(table) }, h("th", { scope: "row" }, label), cells);
}

export function drawSheet(place, table, opened) {
  const { columns, rows } = table.view();
  following ||= opened;
  const showAll = () => ((table.rowsWanted = MOST_ROWS), table.catchUp());
  const more = table.sheet.round_count > table.sheet.rows.length && table.rowsWanted < MOST_ROWS;
  const sheet = h(
    ".sheet",
    { class: columns.length > 6 && "crowded", tabindex: 0, onscroll: noteScroll, role: "group", "aria-label": gettext("Sheet") },
    h(
      "table",
      h("thead", h("tr", h("th", { scope: "col" }, h("span.unseen", gettext("Round"))), columns.map(heading))),
      h(
        "tbody",
        more && h("tr", h("td", { colspan: columns.length + 1 }, h("button.button.quiet", { onclick: showAll }, gettext("Show earlier rounds")))),
        rows.map((row) => roundRow(table, columns, row)),
        adjustedRow(table, columns),
      ),
    ),
    !rows.length && h("p.empty", gettext("No rounds yet.")),
  );
  const note = place.querySelector(".sideways") ?? h("p.muted.small.sideways");
  show(place, sheet, note);
  const drawn = place.firstChild, unseen = fitSheet(place, drawn);
  show(note, unseen > 0 && gettext("Swipe sideways for {count} more", { count: unseen }));
  if (following) drawn.scrollTo(drawn.scrollLeft, drawn.scrollHeight);
}
