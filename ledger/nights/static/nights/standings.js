// A night's standings, on a phone and on the projector.
import { h, score } from "../pad/lib/dom.js";
import { gettext, pgettext } from "../pad/lib/words.js";
import { nameOf } from "./words.js";

/** @typedef {import("./shapes.js").Board} Board */

export const hasScores = (/** @type {Board} */ board) => board.standings.some((line) => line.rounds || line.total);

/** What the figures of a row are, where there is more than a total. */
export const legendOf = (/** @type {Board} */ board) =>
  board.ranking === "match_points" ? [gettext("Match points"), gettext("Opponents' points"), pgettext("night", "Total")].join(" · ") : "";

/**
 * @param {Board} board
 * @param {import("./shapes.js").Figures} line
 */
export function figuresOf(board, line) {
  if (board.ranking !== "match_points") return score(line.total);
  return [h("b.points", line.match_points), h("small.opponents.muted", line.opponents_points), h("small.total", score(line.total))];
}

/**
 * The players, and then any teams.
 * @param {Board} board
 * @param {number} [own] A player whose row stands out.
 */
export function standingsLists(board, own) {
  /** @type {(title: string, lines: (import("./shapes.js").Figures & { name: string, player?: number })[]) => unknown} */
  const list = (title, lines) =>
    lines.length > 0 &&
    h(
      "section.stack",
      h(".row", h("h3.grow", title), h("small.muted", legendOf(board))),
      h("ol.list.standings", lines.map((line) => h("li", { class: own && line.player === own ? "own" : null }, h("b.muted", line.place), nameOf(line), figuresOf(board, line)))),
    );
  return hasScores(board) && [list(gettext("Standings"), board.standings), list(gettext("Teams"), board.teams)];
}
