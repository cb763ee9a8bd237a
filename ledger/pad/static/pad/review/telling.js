// What a review says, in the same words on its page and in its picture.
import { awardFor } from "../club/honours.js";
import { dayName, daysOf, nameOf, pointsIn, scoreOf } from "../club/words.js";
import { now } from "../lib/api.js";
import { gettext, language, listed, signed } from "../lib/words.js";

/** @import { Person } from "../club/types.js" */
/** @import { Award, ClubEvent, Head, Month, Own, Review } from "./types.js" */

/** @type {Record<string, string | undefined>} Ornaments, each written alike in simplified and traditional Chinese. */
const SEALS = {
  most_points: "冠", most_rounds: "勤", most_nights: "常", best_night: "旺", longest_streak: "捷", biggest_comeback: "逆",
  most_improved: "升", best_partnership: "伴", most_solos: "牛", most_solos_caught: "擒", best_banker: "霸", rarest_hand: "奇",
};

/** @param {Award} award */
export const sealOf = ({ key }) => SEALS[key] ?? "喜";

/** @param {Head} head */
export function coverOf({ period, game_name, finished }) {
  const year = /^year\b/.test(period.key) && period.first_day?.slice(0, 4);
  const today = now().toLocaleDateString(language, { month: "short", day: "numeric" });
  return {
    name: year || period.name,
    kind: year ? gettext("The year in review") : period.season ? gettext("The season in review") : gettext("In review"),
    facts: [game_name, !year && daysOf(period), !finished && gettext("As of {time}", { time: today })].filter(Boolean).join(" · "),
  };
}

/** @type {(day: string, head: Head) => string} A day within the review, with its year only where the period has several. */
export function dayIn(day, { period: { first_day, last_day } }) {
  const oneYear = first_day && first_day.slice(0, 4) === last_day?.slice(0, 4);
  return oneYear ? new Date(`${day}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" }) : dayName(day);
}

/** @type {(people: Person[]) => string} */
export const together = (people) => people.map(nameOf).join(" & ");

/** @type {(names: string[], most: number) => string} */
export const someOf = (names, most) => (names.length > most ? gettext("{names} and {count} more", { names: listed(names.slice(0, most - 1)), count: names.length - most + 1 }) : listed(names));

/**
 * The steps as they stand from left to right: second, first and third, without those that a tie leaves empty.
 * @param {Review} review
 */
export function podiumOf({ standings, period }) {
  return [2, 1, 3].flatMap((place) => {
    const on = standings.filter((each) => each.place === place);
    return on.length ? [{ place, names: someOf(on.map(nameOf), 3), points: pointsIn(scoreOf(on[0]), period) }] : [];
  });
}

/** @param {Month[]} months */
export function busiestOf(months) {
  const most = Math.max(...months.map((each) => each.visits)), busiest = months.filter((each) => each.visits === most);
  return gettext("Busiest: {months}, with an attendance of {count}", { months: someOf(busiest.map((each) => each.name), 3), count: most });
}

/** @param {ClubEvent} event */
export const winnersOf = ({ winners, team_winners }) =>
  [winners.length > 0 && `${awardFor(1)} ${someOf(winners.map(nameOf), 4)}`, team_winners.length > 0 && `${gettext("Team: {award}", { award: awardFor(1) })} ${someOf(team_winners.map(nameOf), 5)}`].filter(Boolean).join(" · ");

/**
 * What heads a player's curve. Whoever ended below zero is shown their peak, or their rounds, and a place shows only in the upper half.
 * @param {Own} own
 * @param {Head} head
 */
export function standingOf(own, head) {
  const peak = own.curve.reduce((best, each) => (each.points > best.points ? each : best), { day: "", points: 0 });
  const place = own.place && own.place <= Math.ceil(own.players / 2) ? gettext("No. {place} of {count}", { place: own.place, count: own.players }) : "";
  const total = gettext("Total"), league = own.league_points !== null && [gettext("League points"), pointsIn(own.league_points, head.period)].join(" ");
  const note = [own.total <= 0 && `${total} ${signed(own.total)}`, league, place].filter(Boolean).join(" · ");
  if (own.total > 0) return { label: total, figure: signed(own.total), note };
  if (peak.day) return { label: gettext("At the peak, on {day}", { day: dayIn(peak.day, head) }), figure: signed(peak.points), note };
  return { label: gettext("Rounds played, through thick and thin"), figure: String(own.rounds), note };
}

/** @param {Own} own */
export function companyOf({ partner, nemesis, favourite }) {
  return [
    ...(partner ? [{ ...partner, title: gettext("Best partner") }] : []),
    ...(nemesis ? [{ ...nemesis, title: gettext("Worst opponent") }] : []),
    ...(favourite ? [{ ...favourite, title: gettext("Favourite opponent") }] : []),
  ];
}

/** @param {Own["titles"][number]} title */
export const placeWon = ({ place, with_team }) => (with_team ? gettext("Team: {award}", { award: awardFor(place) }) : awardFor(place));
