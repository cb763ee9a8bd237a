// Where the marks of a review's charts go, for its page and its picture alike.
import { curveIn } from "../club/curve.js";
import { language } from "../lib/words.js";
import { ticksFor } from "../table/chart.js";

/** @import { Luck, Month, Own, Race } from "./types.js" */
/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

/** For a dark ground. The winner's is gold. */
const COLOURS = ["#f3b63f", "#7cc4ff", "#ff8f86", "#7fe0b5", "#cfa6ff", "#f6f2e9", "#c3d35c", "#ff9fd0"];
const MOST_LABELS = 12;

/** @type {(race: Race, box: Box) => { lines: (Race["lines"][number] & { colour: string, path: number[][] })[], levels: { value: number, y: number }[] }} */
export function raceIn({ days, lines }, { left, top, width, height }) {
  const values = lines.flatMap((line) => line.points), high = Math.max(1, ...values), low = Math.min(0, ...values);
  const y = (/** @type {number} */ value) => top + (height * (high - value)) / (high - low);
  return {
    lines: lines.map((line, at) => ({ ...line, colour: COLOURS[at % COLOURS.length], path: [0, ...line.points].map((value, day) => [left + (width * day) / days.length, y(value)]) })),
    levels: ticksFor([{ points: [low, high] }]).filter((value) => low <= value && value <= high).map((value) => ({ value, y: y(value) })),
  };
}

/** @type {(own: Own, box: Box) => ReturnType<typeof curveIn>} */
export const ownCurveIn = ({ curve }, box) => curveIn(curve.map(({ day, points }) => ({ day, total: 0, balance: points })), box);

/**
 * Each month's height as a share of the tallest. Past a year's worth, only some are labelled.
 * @param {Month[]} months
 */
export function barsOf(months) {
  const most = Math.max(1, ...months.map((each) => each.visits)), every = Math.ceil(months.length / MOST_LABELS);
  return months.map(({ month, visits }, at) => ({
    share: visits / most,
    figure: visits && every === 1 ? String(visits) : "",
    label: at % every ? "" : new Date(`${month}T12:00`).toLocaleDateString(language, { month: "narrow" }).replace("月", ""),
  }));
}

/**
 * Each type of hand that was held, or was due at least half a time, with both counts as shares of the longest bar.
 * @param {Luck} luck
 */
export function luckOf({ types }) {
  const shown = types.filter((each) => each.seen || each.expected >= 0.5), most = Math.max(...shown.flatMap((each) => [each.seen, each.expected]));
  return shown.map(({ name, seen, expected }) => ({ name, seen: seen / most, expected: expected / most, figures: `${seen} / ${expected.toFixed(expected < 1 ? 2 : 1)}` }));
}
