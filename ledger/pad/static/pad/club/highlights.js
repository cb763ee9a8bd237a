// What is worth telling about a player. Their page and their season card tell the same things.
import { gettext, signed } from "../lib/words.js";
import { ownFigures } from "./games.js";
import { winRate } from "./words.js";

/** @import { Day, Figures, Pairing, Ranking } from "./types.js" */

/**
 * Three numbers, each with its label.
 * @param {Figures} figures
 * @returns {[string, string][]}
 */
export function headline(figures) {
  const { record, nights } = figures, third = ownFigures(figures).headline ?? [String(nights), gettext("Nights")];
  return [[String(figures.rounds), gettext("Played")], [winRate(record), gettext("Rounds won")], third];
}

/**
 * What the curve is drawn from: in a league its results, so that it ends at their league points.
 * @param {Figures} figures
 * @param {Ranking} ranking
 * @returns {Day[]}
 */
export function course({ standing, history }, { period }) {
  if (!period.scoring) return history;
  let balance = 0;
  return (standing.league?.results ?? []).map(({ day, points, counted }) => ({ day, total: counted ? points : 0, balance: (balance += counted ? points : 0) }));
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
export function company(figures) {
  const opponents = [...figures.head_to_head].sort((one, other) => one.record.points - other.record.points);
  const partner = ownFigures(figures).partners.find((each) => each.place === 1), worst = opponents[0], best = opponents[opponents.length - 1];
  const met = (/** @type {Pairing} */ { record }) => gettext("Rounds head to head: {count}", { count: record.rounds });
  return [
    ...(partner ? [{ title: gettext("Best partner"), other: partner, detail: gettext("Rounds: {count}", { count: partner.record.rounds }) }] : []),
    ...(worst?.record.points < 0 ? [{ title: gettext("Worst opponent"), other: worst, detail: met(worst) }] : []),
    ...(best?.record.points > 0 ? [{ title: gettext("Favourite opponent"), other: best, detail: met(best) }] : []),
  ];
}

/** @param {Figures} figures */
export const roles = (figures) => ownFigures(figures).roles.filter(([, tally]) => tally.rounds);

/**
 * Pairs of label and value, with the day where there is one.
 * @param {Figures} figures
 * @returns {{ label: string, value: string, day?: string }[]}
 */
export function feats(figures) {
  const [best] = figures.best_nights, streak = figures.round_streaks.longest_winning;
  return [
    ...(best ? [{ label: gettext("Best night"), value: signed(best.total), day: best.day }] : []),
    ...(streak > 1 ? [{ label: gettext("Most wins in a row"), value: String(streak) }] : []),
    ...ownFigures(figures).feats.flatMap(([label, count]) => (count ? [{ label, value: String(count) }] : [])),
  ];
}
