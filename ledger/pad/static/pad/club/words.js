// Names, days and scores as the club's pages say them.
import { gettext, language, signed } from "../lib/words.js";

/** @import { Game, Period, Standing, Tally } from "./types.js" */

/** @param {{ name: string, label: string }} person */
export const nameOf = ({ name, label }) => (label ? `${name} (${label})` : name);

/**
 * With its year, unless that is this one.
 * @param {string} day
 * @param {"short"} [weekday]
 */
export function dayName(day, weekday) {
  const date = new Date(`${day}T12:00`);
  return date.toLocaleDateString(language, { year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric", month: "short", day: "numeric", weekday });
}

/** @param {Period} period */
export function daysOf({ first_day, last_day }) {
  if (!first_day) return "";
  const full = (/** @type {string} */ day) => new Date(`${day}T12:00`).toLocaleDateString(language, { year: "numeric", month: language === "en" ? "short" : "numeric", day: "numeric" });
  if (!last_day) return gettext("Since {day}", { day: full(first_day) });
  if (first_day === last_day) return dayName(first_day);
  return [first_day, last_day].map(first_day.slice(0, 4) === last_day.slice(0, 4) ? (day) => dayName(day) : full).join(" – ");
}

/** @param {{ game: string, games: Game[] }} chosen */
export const gameName = ({ game, games }) => games.find((each) => each.key === game)?.name ?? "";

/** @param {Tally} tally */
export const winRate = ({ won, rounds }) => (rounds ? `${Math.round((100 * won) / rounds)}%` : "–");

/**
 * What a place goes by.
 * @param {Standing} standing
 */
export const scoreOf = ({ league, total }) => league?.points ?? total;

/**
 * Points for places have no sign, since nobody loses them.
 * @param {number} points
 * @param {Period} period
 */
export const pointsIn = (points, period) => (period.by_placing ? String(points) : signed(points));
