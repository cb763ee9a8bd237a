// Choosing "this is me" from a club's players.
import { h, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

/** @import { Claimable } from "./types.js" */

const MOST_SHOWN = 30;

const plain = (/** @type {string} */ name) => name.normalize("NFKC").toLowerCase().trim();

/**
 * Chips for the players, of which one may be pressed. A club with many gets a box to search in.
 * @param {Claimable[]} players
 * @param {(player: Claimable | null) => void} onChoice
 * @param {boolean} [takenToo] Whether a player whom someone has claimed can be pressed.
 * @returns {{ element: HTMLElement, choose: (player: Claimable | null) => void }}
 */
export function playerChips(players, onChoice, takenToo = false) {
  /** @type {Claimable | null} */
  let chosen = null;
  const chips = h(".wrap", { role: "group", "aria-label": gettext("Players") });
  const search = h("input", { type: "search", placeholder: gettext("Find your name"), "aria-label": gettext("Find your name"), oninput: draw });
  const freeFirst = [...players].sort((one, other) => Number(one.claimed) - Number(other.claimed));

  /** @param {Claimable | null} player */
  function choose(player) {
    chosen = player;
    draw();
  }

  /** @param {Claimable} player */
  function chip(player) {
    const onclick = () => (choose(player === chosen ? null : player), onChoice(chosen));
    const name = h("span.clip", player.label ? `${player.name} (${player.label})` : player.name);
    return h("button.chip", { "aria-pressed": player === chosen, "data-key": player.id, disabled: player.claimed && !takenToo, onclick }, name, player.claimed && h("small", gettext("taken")));
  }

  function draw() {
    const fitting = freeFirst.filter((player) => player === chosen || plain(player.name).includes(plain(search.value)));
    show(chips, fitting.slice(0, MOST_SHOWN).map(chip), fitting.length > MOST_SHOWN && h("span.muted.small", gettext("Type to find others.")));
  }

  draw();
  return { element: h(".stack", players.length > MOST_SHOWN && search, chips), choose };
}

/**
 * The one player with this name, if there is just one.
 * @param {Claimable[]} players
 * @param {string} name
 */
export function playerCalled(players, name) {
  const fitting = players.filter((player) => plain(player.name) === plain(name));
  return fitting.length === 1 ? fitting[0] : null;
}
