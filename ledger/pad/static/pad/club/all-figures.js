// The rest of a player's figures, folded away under their record: nights, streaks, and what their game adds.
import { cards } from "../lib/cards.js";
import { h, score, svg } from "../lib/dom.js";
import { gettext, language, pgettext, signed } from "../lib/words.js";
import { curveIn } from "./curve.js";
import { roles } from "./highlights.js";
import { dayName, nameOf } from "./words.js";

/** @import { Day, Figures, Hand, HandType, Pairing, Rating, Tally } from "./types.js" */
/** @typedef {{ current: number, longest_winning: number, longest_losing: number }} Streaks */
/** @typedef {[title: string, rows: unknown[]]} Group */

/** @type {(label: unknown, value: unknown) => HTMLElement} */
const line = (label, value) => h("div.brief", h("span.grow", label), h("b", value));

/** @param {Tally} tally */
const perRound = ({ points, rounds }) => gettext("{points} a round", { points: signed(Math.round((100 * points) / (rounds || 1)) / 100) });

/** @type {(streaks: Streaks) => unknown[]} */
const streakLines = ({ current, longest_winning, longest_losing }) => [
  line(pgettext("streak", "Now"), current > 0 ? gettext("Won {count}", { count: current }) : current < 0 ? gettext("Lost {count}", { count: -current }) : "–"),
  line(gettext("Most wins in a row"), longest_winning),
  line(gettext("Most losses in a row"), longest_losing),
];

/** @param {Day} night */
const nightLine = ({ day, total }) => line(dayName(day), score(total));

/** @type {(own: { places: number[], unplaced: number, solos: Record<string, number>, rating: Rating | null, partners: Pairing[] }, history: (Day & { rating?: number | null })[]) => Group[]} */
function niugui({ places, unplaced, solos, rating, partners }, history) {
  const rated = history.flatMap((each) => (typeof each.rating === "number" ? [{ ...each, balance: each.rating }] : []));
  return [
    [gettext("Rating"), rating?.place ? [line(gettext("Place {place}", { place: rating.place }), rating.rating.toFixed(1)), ratingCurve(rated)] : []],
    [gettext("Finishing places"), places.some(Boolean) ? [...places.map((count, at) => line(gettext("Place {place}", { place: at + 1 }), count)), line(gettext("Ended before the place was settled"), unplaced)] : []],
    [
      gettext("Solos (双牛)"),
      Object.values(solos).some(Boolean)
        ? [line(gettext("Solos won"), solos.made), line(gettext("Own solos escaped"), solos.escaped), line(gettext("Own solos caught"), solos.was_caught), line(gettext("Others' solos faced"), solos.faced), line(gettext("Solos caught"), solos.caught)]
        : [],
    ],
    [gettext("Best partners"), partners.filter((each) => each.place).map((each) => line(`${each.place}. ${nameOf(each)}`, perRound(each.record)))],
  ];
}

/** @param {Day[]} rated Days whose `balance` is the rating. */
function ratingCurve(rated) {
  if (rated.length < 2) return false;
  const { points } = curveIn(rated, { left: 4, top: 4, width: 312, height: 72 }), ends = [rated[0], rated[rated.length - 1]];
  const path = svg("polyline", { points: points.join(" "), fill: "none", stroke: "currentColor", "stroke-width": 2 });
  const chart = svg("svg", { viewBox: "0 0 320 80", role: "img", "aria-label": gettext("Rating over time") }, path);
  return h("div.role", chart, h("small.muted", ends.map((each) => `${dayName(each.day)} ${each.balance.toFixed(1)}`).join(" → ")));
}

/** @type {(own: { hands: number, hands_under_other_rules: number, hand_types: HandType[], latest_rare_hands: (Hand & { name: string, score: number })[] }) => Group[]} */
function niuniu({ hands, hands_under_other_rules, hand_types, latest_rare_hands }) {
  const percent = (/** @type {number} */ share) => share.toLocaleString(language, { style: "percent", maximumSignificantDigits: 3 });
  const odds = hand_types.map((each) => line(each.name, `${percent(each.seen / hands)} / ${percent(each.chance)}`));
  const rare = latest_rare_hands.map((each) => h("div", h("span.grow", h("b", each.name), h("small.muted", dayName(each.day))), each.cards && cards(each.cards), score(each.score)));
  return [
    [gettext("Latest rare hands"), rare],
    [gettext("Share held / exact odds"), hands ? [...odds, hands_under_other_rules > 0 && line(gettext("Hands dealt under rules with other odds"), hands_under_other_rules)] : []],
  ];
}

/** @type {Record<string, ((own: any, history: Day[]) => Group[]) | undefined>} */
const GAMES = { niugui, niuniu };

/** @param {Figures} figures */
export function allFigures(figures) {
  const { record, game } = figures, onPaper = Number(figures.rounds) - record.rounds;
  /** @type {Group[]} */
  const groups = [
    [
      gettext("Played"),
      [line(gettext("Nights"), figures.nights), record.rounds > 0 && line(gettext("{won} won, {drawn} drawn, {lost} lost", record), perRound(record)), onPaper > 0 && line(gettext("Rounds on paper slips, with no win or loss"), onPaper)],
    ],
    [gettext("Best nights"), figures.best_nights.map(nightLine)],
    [gettext("Worst nights"), figures.worst_nights.map(nightLine)],
    [gettext("Streaks of rounds"), record.rounds ? streakLines(/** @type {Streaks} */ (figures.round_streaks)) : []],
    [gettext("Streaks of nights"), streakLines(/** @type {Streaks} */ (figures.night_streaks))],
    [gettext("By role"), roles(figures).map(([title, tally]) => line(title, perRound(tally)))],
    ...(GAMES[game]?.(figures[game], figures.history) ?? []),
    [gettext("All opponents"), figures.head_to_head.map((each) => line(nameOf(each), perRound(each.record)))],
  ];
  const rows = groups.map(([title, lines]) => lines.length > 0 && [h("div.brief", h("h3", title)), lines]);
  return h("details.folded", { id: "all-figures" }, h("summary", h("span.grow", gettext("All figures"))), h(".list.lines", rows));
}
