// The ranking as a picture for the group's chat, in the order that the page shows it.
import { now } from "../lib/api.js";
import { gettext, language } from "../lib/words.js";
import { toneOf } from "../parts/painter.js";
import { placesPicture } from "../parts/places-picture.js";
import { openPicture } from "../parts/saving-pictures.js";
import { daysOf, gameName, nameOf, pointsIn, scoreOf } from "./words.js";

/** @import { Ranking, Row } from "./types.js" */

const MOST_ROWS = 100;

/**
 * @param {Ranking} ranking
 * @param {Row[]} rows
 * @param {boolean} byRating
 * @param {number | null} copiedAt When this phone read the ranking, if it is showing its copy.
 */
export function openRankingPicture(ranking, rows, byRating, copiedAt) {
  const { period } = ranking, title = gettext("Ranking: {period}", { period: period.name });
  const line = (/** @type {Row} */ { standing, rating }) => ({
    place: byRating ? (rating?.place ?? null) : standing.place,
    name: nameOf(standing),
    cells: [...(byRating ? [rating?.rating.toFixed(1) ?? "–"] : []), pointsIn(scoreOf(standing), period), String(standing.rounds)],
    tone: byRating || period.by_placing ? undefined : toneOf(scoreOf(standing), ranking.red_wins),
  });
  const time = new Date(copiedAt ?? now()).toLocaleString(language, { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  const canvas = placesPicture({
    club: ranking.club_name,
    title,
    facts: [gameName(ranking), daysOf(period), period.scoring].filter(Boolean).join(" · "),
    status: gettext("Players: {count}", { count: rows.length }),
    headings: [...(byRating ? [gettext("Rating")] : []), period.scoring ? gettext("League points") : gettext("Total"), gettext("Played")],
    rows: rows.slice(0, MOST_ROWS).map(line),
    more: Math.max(0, rows.length - MOST_ROWS),
    note: gettext("As of {time}", { time }),
  });
  return openPicture(gettext("Ranking picture"), canvas, `niutally-ranking-${period.key}.png`);
}
