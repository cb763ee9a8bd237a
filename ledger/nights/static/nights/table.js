// What a table's printed code opens: who sits here now, the way to the score pad, and where everyone goes next.
import { Api } from "../pad/lib/api.js";
import { attempt } from "../pad/lib/dialogs.js";
import { h, icon, score, show, useClubColours } from "../pad/lib/dom.js";
import { recall, remember } from "../pad/lib/storage.js";
import { gettext } from "../pad/lib/words.js";
import { standingsLists } from "./standings.js";
import { api, watch } from "./watch.js";
import { clockOf, nameOf, progressOf, stageOf } from "./words.js";

const main = document.getElementById("main");
const clock = h("p.clock", { role: "timer" }), trouble = h("p.notice.error", { role: "status" });
const code = location.hash.slice(1), ASK_EVERY_MS = 3000;
let seating;

function ownPage() {
  const token = recall(`night.board.${code}`);
  return token && h("a.button", { href: `/night/me/#${token}` }, icon("person"), gettext("My table and place"));
}

const keepScore = attempt(async () => {
  // This phone has reached the server at this address, whichever one the server thinks is best.
  const answer = await api.post("/night-table/").catch((problem) => (problem.status === 401 ? location.reload() : Promise.reject(problem)));
  if (!answer) return;
  const { pathname, hash } = new URL(answer.url);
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
  const row = (title, players) => h("li", h("b.name", title), h(".wrap.grow", players.map(nameOf)));
  const rows = others.map((table) => row(table.name, table.seats));
  if (seating?.sitting_out.length) rows.push(row(gettext("Sitting out"), seating.sitting_out));
  return rows.length > 0 && h("section.stack", h("h3", gettext("Other tables")), h("ul.list.others", rows));
}

function draw({ table, board }) {
  seating = board.seating;
  document.title = document.querySelector("h1").textContent = table.name;
  useClubColours(board);
  const tables = seating?.tables ?? [], here = tables.find((each) => each.number === table.number);
  tick();
  show(main, trouble, thisTable(board, here), ownPage(), otherTables(tables.filter((each) => each !== here)), standingsLists(board));
}

function tick() {
  if (seating?.state !== "running") return;
  const { label, text } = clockOf(seating);
  show(clock, h("span.small", label), h("b", text));
}

function onState(state) {
  show(trouble, state === "lost" && gettext("No connection. This may be out of date."));
  if (state === "refused") show(main, h("p.notice", gettext("This code no longer works: its night has ended, or new codes have been printed.")), ownPage());
}

/** Every table asks for the same board where it can, which the server then sends to all at once. */
function follow() {
  const stop = watch("/night-table/", ASK_EVERY_MS, ({ table, board, board_token }) => {
    remember(`night.board.${code}`, board_token);
    remember(`night.table.${board.id}.${table.number}`, code);
    draw({ table, board });
    if (!board_token) return;
    stop();
    const onBoardState = (state) => (state === "refused" ? setTimeout(follow, ASK_EVERY_MS) : onState(state));
    watch("/night-board/", ASK_EVERY_MS, (board) => draw({ table, board }), onBoardState, new Api("", board_token));
  }, onState);
}

show(main, trouble);
follow();
setInterval(tick, 500);
