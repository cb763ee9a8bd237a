// The choice of game and period, which the ranking and a player's page share.
import { h, segments, useClubColours } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { ask, asked, query } from "./page.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Ranking } from "./types.js" */

/** @type {(game: string | null, period: string, player?: number) => string} */
export const rankingPath = (game, period, player) => `ranking/?${query({ game, period, retired: !recall("hideRetired"), player })}`;

/** @type {(player: number, ranking: Ranking) => string} For that ranking's game and period. */
export function figuresPath(player, { game, period }) {
  const days = period.season ? { season: period.season } : { from: period.first_day, to: period.last_day };
  return `players/${player}/stats/?${query({ game, ...days })}`;
}

/**
 * For the game and period in the address. With no game there, the one that this phone last chose in this club.
 * @param {Api} api
 * @param {number} [player]
 * @returns {Promise<Ranking>}
 */
export async function chosenRanking(api, player) {
  const game = asked("game") || recall(`game.${api.base}`);
  const ranking = await api.get(rankingPath(game, asked("period"), player));
  useClubColours(ranking);
  return ranking;
}

/**
 * @param {Api} api
 * @param {Pick<Ranking, "game" | "games" | "period" | "periods">} ranking
 * @param {() => void} again
 */
export function choices(api, { game, games, period, periods }, again) {
  const chooseGame = (/** @type {string} */ key) => (remember(`game.${api.base}`, key), ask({ game: key }), again());
  const options = periods.map(({ key, name }) => h("option", { value: key, selected: key === period.key }, name));
  const select = h("select", { "aria-label": gettext("Period"), "data-key": "period", onchange: () => (ask({ game, period: select.value }), again()) }, options);
  return h(".choices", segments(gettext("Game"), games.map(({ key, name }) => [key, name]), game, chooseGame), select);
}

/** @param {number | null} place */
export const medal = (place) => h("span.medal", { class: `medal-${place ?? 0}`, role: "img", "aria-label": place ? gettext("Place {place}", { place }) : gettext("No place yet") }, place ?? "–");
