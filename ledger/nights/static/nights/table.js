// What a table's printed code opens: who sits here now, the way to the score pad, and where everyone goes next.
import { attempt } from "../pad/lib/dialogs.js";
import { h, icon, score, show, useClubColours } from "../pad/lib/dom.js";
import { gettext } from "../pad/lib/words.js";
import { api, watch } from "./watch.js";
import { clockOf, nameOf, progressOf, stageOf } from "./words.js";

const main = document.getElementById("main");
const clock = h("p.clock", { role: "timer" }), trouble = h("p.notice.error", { role: "status" });
let seating;

const keepScore = attempt(async () => {
  // This phone has reached the server at this address, whichever one the server thinks is best.
  const { pathname, hash } = new URL((await api.post("/night-table/")).url);
  location.assign(pathname + hash);
});

function thisTable(board, here) {
  const running = seating?.state === "running";
  return [
    h(
      "section.felt.here",
      h("p.small", board.title),
      h("h2", stageOf(board)),
      running && here && h("p", h("span.badge.gold", progressOf(here, seating))),
      running && clock,
    ),
    here && h("ol.list", here.seats.map((seat) => h("li", nameOf(seat), running && score(seat.total)))),
    here && running && h("button.button.primary.big", { onclick: keepScore, "data-key": "score" }, icon("pen"), gettext("Keep score")),
    here && !running && h("p.notice", gettext("Take your seats in this order. Scoring opens here when the seating starts.")),
    !here && seating && h("p.notice", gettext("Nobody is seated at this table just now.")),
  ];
}

function otherTables(others) {
  const row = (title, players) => h("li", h("b.clip", title), h(".wrap.grow", players.map(nameOf)));
  const rows = others.map((table) => row(table.name, table.seats));
  if (seating?.sitting_out.length) rows.push(row(gettext("Sitting out"), seating.sitting_out));
  return rows.length > 0 && h("section.stack", h("h3", gettext("Other tables")), h("ul.list.others", rows));
}

function standings(lines) {
  const rows = lines.map((line) => h("li", h("b.muted", line.place), nameOf(line), score(line.total)));
  return lines.some((line) => line.rounds) && h("section.stack", h("h3", gettext("Standings")), h("ol.list.standings", rows));
}

function draw({ table, board }) {
  seating = board.seating;
  document.title = document.querySelector("h1").textContent = table.name;
  useClubColours(board);
  const tables = seating?.tables ?? [], here = tables.find((each) => each.number === table.number);
  tick();
  show(main, trouble, thisTable(board, here), otherTables(tables.filter((each) => each !== here)), standings(board.standings));
}

function tick() {
  if (seating?.state !== "running") return;
  const { label, text } = clockOf(seating);
  show(clock, h("span.small", label), h("b", text));
}

function onState(state) {
  show(trouble, state === "lost" && gettext("No connection. This may be out of date."));
  if (state === "refused") show(main, h("p.notice", gettext("This code no longer works: its night has ended, or new codes have been printed.")));
}

show(main, trouble);
watch("/night-table/", 3000, draw, onState);
setInterval(tick, 500);
