// Choosing who sat a past round out.
import { h } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";

/**
 * Who is out after a tap on that seat. Where the game takes no more or no fewer players, the one chosen longest ago changes places with it.
 * @param {number[]} out
 * @param {number} seat
 * @param {number} count Of seats.
 * @param {{ min_players: number, max_players: number }} game
 */
function toggled(out, seat, count, game) {
  if (!out.includes(seat)) return [...out, seat].slice(game.min_players - count);
  return count - out.length < game.max_players ? out.filter((each) => each !== seat) : out;
}

/**
 * @param {string[]} names By seat.
 * @param {number[]} out
 * @param {{ min_players: number, max_players: number }} game
 * @param {(out: number[]) => void} choose
 * @returns {HTMLElement | null} Nothing where everyone must play.
 */
export function sittingOutChoice(names, out, game, choose) {
  if (names.length <= game.min_players) return null;
  const summary = h("summary");
  const draw = () => {
    summary.textContent = out.length ? gettext("Sitting out: {names}", { names: listed(out.map((seat) => names[seat])) }) : gettext("Nobody sat out");
    chips.forEach((chip, seat) => chip.setAttribute("aria-pressed", out.includes(seat)));
  };
  /** @param {number} seat */
  const tap = (seat) => {
    const next = toggled(out, seat, names.length, game);
    if (next !== out) choose((out = next));
    draw();
  };
  const chips = names.map((name, seat) => h("button.chip", { "aria-label": gettext("{name} sits out", { name }), onclick: () => tap(seat) }, h("span.clip", name)));
  draw();
  return h("details.sat-out", summary, h(".wrap", chips));
}
