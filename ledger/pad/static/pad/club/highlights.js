// What is worth telling about a player. Their page and their season card tell the same things.
import { gettext, language, signed } from "../lib/words.js";
import { winRate } from "./words.js";

/** @import { Figures, Niuniu, Pairing, Ranking, Tally } from "./types.js" */

/**
 * Three numbers, each with its label.
 * @param {Figures} figures
 * @returns {[string, string][]}
 */
export function headline({ record, nights, niugui, niuniu }) {
  const rating = niugui?.rating;
  /** @type {[string, string]} */
  let third = [String(nights), gettext("Nights")];
  if (rating) third = [rating.rating.toFixed(1), rating.provisional ? gettext("Rating so far") : gettext("Rating")];
  if (niuniu?.hands) third = [String(niuniu.rare_hands), gettext("Rare hands")];
  return [[String(record.rounds), gettext("Played")], [winRate(record), gettext("Rounds won")], third];
}

/**
 * Their row in the ranking, which may leave retired players out, and their place in words.
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
export function placeIn({ standing: own }, { rows }) {
  const placed = rows.map((row) => row.standing).filter((each) => each.place);
  const standing = rows.find((row) => row.standing.player === own.player)?.standing ?? { ...own, place: null };
  return { standing, placed, words: standing.place ? gettext("No. {place} of {count}", { place: standing.place, count: placed.length }) : "" };
}

/**
 * The best partner, the opponent who has cost them most, and the one they have had most from, where there is one.
 * @param {Figures} figures
 * @returns {{ title: string, other: Pairing, detail: string }[]}
 */
export function company({ head_to_head, niugui }) {
  const opponents = [...head_to_head].sort((one, other) => one.record.points - other.record.points);
  const partner = niugui?.partners.find((each) => each.place === 1), worst = opponents[0], best = opponents[opponents.length - 1];
  const met = (/** @type {Pairing} */ { record }) => gettext("Rounds: {count}", { count: record.rounds });
  return [
    ...(partner ? [{ title: gettext("Best partner"), other: partner, detail: gettext("Rounds: {count}", { count: partner.record.rounds }) }] : []),
    ...(worst?.record.points < 0 ? [{ title: gettext("Worst opponent"), other: worst, detail: met(worst) }] : []),
    ...(best?.record.points > 0 ? [{ title: gettext("Favourite opponent"), other: best, detail: met(best) }] : []),
  ];
}

/**
 * @param {Figures} figures
 * @returns {[string, Tally][]}
 */
export function roles({ niugui, niuniu }) {
  /** @type {[string, Tally][]} */
  const all = [];
  if (niugui) all.push([gettext("As black"), niugui.as_black], [gettext("As red"), niugui.as_red], [gettext("Alone"), niugui.alone]);
  if (niuniu) all.push([gettext("As banker"), niuniu.as_banker], [gettext("As player"), niuniu.as_player], [gettext("With no banker"), niuniu.without_banker]);
  return all.filter(([, tally]) => tally.rounds);
}

/**
 * The least likely types that they have held: up to three special ones, each with its latest hand, or else one other.
 * @param {Niuniu} niuniu
 */
export function rarest({ hand_types, rarest_hands }) {
  // A type that the club doesn't play has no odds under its rules.
  const held = hand_types.filter((each) => each.seen && each.chance).sort((one, other) => one.chance - other.chance);
  return held.slice(0, rarest_hands.length || 1).map((each) => ({
    ...each,
    odds: gettext("1 hand in {count}", { count: Math.round(1 / each.chance).toLocaleString(language) }),
    example: rarest_hands.find((hand) => hand.type === each.type),
  }));
}

/**
 * Pairs of label and value, with the day where there is one.
 * @param {Figures} figures
 * @returns {{ label: string, value: string, day?: string }[]}
 */
export function feats({ best_nights: [best], round_streaks, niugui }) {
  const streak = round_streaks.longest_winning, solos = niugui?.solos;
  return [
    ...(best ? [{ label: gettext("Best night"), value: signed(best.total), day: best.day }] : []),
    ...(streak > 1 ? [{ label: gettext("Most wins in a row"), value: String(streak) }] : []),
    ...(solos?.made ? [{ label: gettext("Solos won"), value: String(solos.made) }] : []),
    ...(solos?.caught ? [{ label: gettext("Solos caught"), value: String(solos.caught) }] : []),
  ];
}
