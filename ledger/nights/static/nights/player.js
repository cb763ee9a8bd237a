// A player's own phone: where they sit next, their place, and the result once the night is over.
import { Api } from "../pad/lib/api.js";
import { h, score, show, useClubColours } from "../pad/lib/dom.js";
import { recall, remember } from "../pad/lib/storage.js";
import { gettext, pgettext } from "../pad/lib/words.js";
import { compareNames } from "../pad/lib/names.js";
import { hasScores, standingsLists } from "./standings.js";
import { watch } from "./watch.js";
import { clockOf, nameOf, progressOf, stageOf } from "./words.js";

/** @typedef {import("./shapes.js").Board} Board */
/** @typedef {import("./shapes.js").Standing} Standing */

const ASK_EVERY_MS = 4000;

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const trouble = h("p.notice.error", { role: "status" }), clock = h("p.small", { role: "timer" });
const find = h("input", { type: "search", placeholder: gettext("Find your name"), "aria-label": gettext("Find your name"), oninput: listNames });
const names = h(".wrap"), chooser = h("section.stack", h("h2", gettext("Which are you?")), find, names);
const above = h(".stack"), below = h(".stack");
/** @type {Board | undefined} */
let board;

const keyOf = (/** @type {Board} */ board) => `night.player.${board.club}.${board.id}`;
const plain = (/** @type {string} */ text) => text.normalize("NFKC").toLowerCase().trim();

/** Someone who signed up on this phone, or is signed in and has said who they are, needn't choose. */
async function recognise(/** @type {Board} */ board) {
  if (recall(keyOf(board)) !== null || !("signedIn" in document.body.dataset)) return;
  const claims = await new Api(`clubs/${board.club}/`).get("claims/").catch(() => null);
  if (claims?.mine) choose(claims.mine);
}

function ownLine(/** @type {Board} */ board) {
  const chosen = recall(keyOf(board)), signedUpAs = recall(`night.signup.${board.id}`)?.name;
  return board.standings.find((line) => (chosen === null ? signedUpAs && plain(line.name) === plain(signedUpAs) : line.player === chosen));
}

/** @param {number} player 0 for nobody. */
function choose(player) {
  if (board) remember(keyOf(board), player);
  draw();
  scrollTo(0, 0);
}

function listNames() {
  const fitting = (board?.standings ?? []).filter((line) => plain(line.name).includes(plain(find.value))).sort((one, other) => compareNames(one.name, other.name));
  const chip = (/** @type {Standing} */ line) => h("button.chip", { onclick: () => choose(line.player), "data-key": line.player }, nameOf(line));
  show(names, fitting.map(chip), !fitting.length && h("p.muted", gettext("Your name will be here once you have checked in.")));
}

/** @type {(board: Board, own: Standing) => unknown[]} */
function whereabouts(board, own) {
  const seating = board.seating, running = seating?.state === "running";
  const table = seating?.tables.find((each) => each.seats.some((seat) => seat.player === own.player));
  if (!seating) return [hasScores(board) && h("p.big", own.rounds ? gettext("Place {place}", { place: own.place }) : gettext("Didn't play"))];
  if (!own.present) return [h("p.big", gettext("Checked out"))];
  if (!table && !seating.final && seating.tables.length && !seating.sitting_out.some((each) => each.player === own.player)) return [h("p.big", gettext("Didn't make the cut"))];
  if (!table) return [h("p.big", !seating.tables.length ? gettext("Checked in") : seating.final ? gettext("Not in the final") : gettext("Sitting out"))];
  const seat = table.seats.findIndex((each) => each.player === own.player) + 1;
  return [h("p.big", table.name), h("p", h("span.badge.gold", running ? progressOf(table, seating) : gettext("Seat {seat}", { seat }))), running && clock];
}

/** @type {(board: Board, own: Standing) => unknown} */
function ownFigures(board, own) {
  /** @type {(label: string, value: unknown) => unknown} */
  const figure = (label, value) => h("p", h("b", value), h("small.muted", label));
  /** @type {Record<string, string>} */
  const tieBreaks = { match_points: gettext("Match points"), opponents_points: gettext("Opponents' points"), total: pgettext("night", "Total"), draw: pgettext("night", "Draw"), final: gettext("Total in the final") };
  const decidedBy = own.decided_by !== board.ranking && tieBreaks[own.decided_by ?? ""];
  return h(
    "section.panel.stack",
    h(
      ".figures",
      figure(gettext("Place, of {count}", { count: board.standings.length }), own.place),
      board.ranking === "match_points" && [figure(gettext("Match points"), own.match_points), figure(gettext("Opponents' points"), own.opponents_points)],
      figure(pgettext("night", "Total"), score(own.total)),
    ),
    decidedBy && h("p.muted.small.centre", gettext("Tie decided by: {criterion}", { criterion: decidedBy })),
  );
}

function draw() {
  if (!board) return;
  const own = ownLine(board), running = board.seating?.state === "running";
  const mates = own && board.seating?.tables.find((table) => table.seats.some((seat) => seat.player === own.player))?.seats;
  /** @type {HTMLElement} */ (document.querySelector("h1")).textContent = document.title = board.title;
  useClubColours(board);
  tick();
  show(
    above,
    h("section.felt.here", own && h("p", own.name, own.team && ` · ${own.team}`), h("h2", stageOf(board)), own && whereabouts(board, own)),
    mates && h("ol.list", mates.map((seat) => h("li", { class: seat.player === own.player ? "own" : null }, nameOf(seat), running && score(seat.total)))),
    own && hasScores(board) && ownFigures(board, own),
    own && h("button.button.quiet", { onclick: () => choose(0), "data-key": "other" }, gettext("Choose another name")),
  );
  chooser.hidden = Boolean(own);
  if (!own) listNames();
  show(below, standingsLists(board, own?.player));
}

function tick() {
  if (board?.seating?.state !== "running") return;
  const { label, text } = clockOf(board.seating);
  show(clock, `${label} · ${text}`);
}

function onAnswer(/** @type {Board} */ answer) {
  if (!board) recognise(answer);
  board = answer;
  draw();
}

function onState(/** @type {string} */ state) {
  show(trouble, state === "lost" && gettext("No connection. This may be out of date."));
  if (state === "refused") show(main, h("p.notice", gettext("This link to the board no longer works. Ask the club's admin for a new one.")));
}

chooser.hidden = true;
show(main, trouble, above, chooser, below);
watch("/night-board/", ASK_EVERY_MS, onAnswer, onState);
setInterval(tick, 500);
