// The projector's board.
import { now } from "../pad/lib/api.js";
import { h, iconButton, score, show, useClubColours } from "../pad/lib/dom.js";
import { openPreferences } from "../pad/lib/preferences.js";
import { gettext, language } from "../pad/lib/words.js";
import { fit, projector } from "./fitting.js";
import { compareNames } from "../pad/lib/names.js";
import { figuresOf, hasScores, legendOf } from "./standings.js";
import { watch } from "./watch.js";
import { clockOf, nameOf, progressOf, stageOf } from "./words.js";

const PAGE_MS = 8000;
// With more tables than this, people find their own faster in a list by name.
const TABLES_TO_SCAN = 16;

const main = document.getElementById("main");
const clock = h(".clock", { role: "timer" }), trouble = h("p.notice.error", { role: "status" });
let board, turn = 0, turning = false, takingTurns = false;

function tableCard(table, seating) {
  const running = seating.state === "running";
  const share = table.finished ? 1 : Math.min(1, table.rounds / (seating.rounds || Infinity));
  return h(
    "section.table",
    { class: table.finished ? "finished" : null },
    h("header", h("h3.name", table.name), running && h("span", progressOf(table, seating))),
    h(".meter", { style: { "--share": share } }),
    h("ol", table.seats.map((seat) => h("li", nameOf(seat), running && score(seat.total)))),
  );
}

function standingRow(line) {
  const kinds = [line.rounds && line.place <= 3 && "leader", (line.present === false || line.cut_after) && !board.ended_at && "gone"];
  return h("li", { class: kinds.filter(Boolean).join(" ") }, h("b.place", line.place), nameOf(line), figuresOf(board, line));
}

function rowsByName(seating) {
  const short = ({ name, number }) => (name === gettext("Table {number}", { number }) ? number : name);
  const seats = seating.tables.flatMap((table) => table.seats.map((seat) => [seat, short(table)]));
  return seats.sort(([one], [other]) => compareNames(one.name, other.name)).map(([seat, table]) => h("li", nameOf(seat), h("b.where", table)));
}

/** Each part is its kind, its title, its items and the sizes of type that suit it. */
function partsOf({ seating, standings, teams }) {
  const parts = [], scored = hasScores(board), seated = seating?.tables.length;
  if (seated > TABLES_TO_SCAN && seating.state === "planned") {
    parts.push(["names", gettext("Find your table"), rowsByName(seating), { largest: 40, smallest: 19 }]);
  } else if (seated) {
    const title = seating.cut && !seating.final ? gettext("The first {count} play on", { count: seating.cut }) : seating.by_standing && !seating.final ? gettext("Tables, by standing") : gettext("Tables");
    parts.push(["tables", title, seating.tables.map((table) => tableCard(table, seating)), { largest: 96, smallest: 16 }]);
  } else if (seating && !scored) {
    const present = standings.map((line) => h("li", nameOf(line)));
    parts.push(["names", gettext("Checked in: {count}", { count: present.length }), present, { largest: 72, smallest: 19 }]);
  }
  if (scored || !parts.length || seating.state === "running") {
    const beside = parts.length > 0, sizes = beside ? { largest: 40, smallest: 22 } : { largest: 84, smallest: 19 };
    const kind = board.ranking === "match_points" ? "standings.wide" : "standings", titled = (title) => [title, " ", h("small", legendOf(board))];
    const players = [kind, titled(board.ended_at ? "" : gettext("Standings")), standings.map(standingRow), sizes];
    const ofTeams = scored && teams.length > 0 && [kind, titled(gettext("Teams")), teams.map(standingRow), { largest: 40, smallest: 22 }];
    // Beside the tables there is room for one list, so the teams take every third turn.
    takingTurns = Boolean(ofTeams) && beside && projector.matches;
    if (takingTurns) parts.push(turn % 3 === 2 ? ofTeams : [...players, turn - Math.floor(turn / 3)]);
    else parts.push(players, ...(ofTeams ? [ofTeams] : []));
  }
  return parts;
}

function heading() {
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  return h(
    "header.top",
    h(".grow", h("p.name", `${board.club_name} · ${board.title}`), h("h1", stageOf(board))),
    trouble,
    document.fullscreenEnabled && h("button.button.quiet.compact", { onclick: fullScreen, "data-key": "full" }, gettext("Full screen")),
    iconButton("globe", gettext("Language and appearance"), openPreferences),
    !board.ended_at && clock,
  );
}

function draw() {
  if (!board) return;
  const parts = partsOf(board).map(([kind, title, items, sizes, ownTurn = turn]) => {
    const box = h(kind === "tables" ? ".tables" : `ol.rows.${kind}`), pager = h("span.muted");
    return { box, items, sizes, pager, ownTurn, element: h("section.part", h("h2", h("span", title), pager), box) };
  });
  const resting = board.seating?.tables.length && !board.seating.final ? board.seating.sitting_out : [];
  const bench = { box: h(".bench"), items: resting.map(nameOf), sizes: { largest: 30, smallest: 22 }, pager: h("span.muted"), ownTurn: turn };
  tick();
  show(
    main,
    heading(),
    h(".parts", { class: board.ranking === "match_points" ? "wide" : null }, parts.map((part) => part.element)),
    resting.length > 0 && h("footer.resting", h("b", gettext("Sitting out")), bench.box, bench.pager),
  );
  turning = takingTurns;
  for (const { box, items, sizes, pager, ownTurn } of resting.length ? [bench, ...parts] : parts) {
    const pages = fit(box, items, sizes, ownTurn);
    if (pages > 1) (turning = true), show(pager, `${(ownTurn % pages) + 1} / ${pages}`);
  }
}

function tick() {
  if (!board) return;
  const options = { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZone: board.time_zone };
  const { label, text, urgent } =
    board.seating?.state === "running" ? clockOf(board.seating) : { label: gettext("Time now"), text: now().toLocaleTimeString(language, options) };
  clock.classList.toggle("urgent", Boolean(urgent));
  show(clock, label && h("span", label), h("b", text));
}

function onAnswer(answer) {
  board = answer;
  document.title = board.title;
  useClubColours(board);
  draw();
}

function onState(state) {
  show(trouble, state === "lost" && gettext("No connection. This may be out of date."));
  if (state === "refused") {
    board = null;
    show(main, h("p.ended", gettext("This link to the board no longer works. Ask the club's admin for a new one.")));
  } else if (!board) show(main, trouble);
}

watch("/night-board/", 1000, onAnswer, onState);
setInterval(tick, 250);
setInterval(() => turning && (turn++, draw()), PAGE_MS);
addEventListener("resize", draw);
