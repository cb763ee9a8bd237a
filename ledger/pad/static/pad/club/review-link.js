// The way to a review from the club's tabs. Around the year's end it stands at their top.
import { now } from "../lib/api.js";
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { asked, query } from "./page.js";

/** @import { Period } from "./types.js" */

/** @param {Date} today The year that is ending or has just ended, from 15 December to the end of January. */
export const endingYear = (today = now()) => (today.getMonth() === 0 ? today.getFullYear() - 1 : today.getMonth() === 11 && today.getDate() >= 15 ? today.getFullYear() : null);

/**
 * The year or season that the reader chose, or else the year that is ending. Failing those the season shown, or the latest year, which aren't `timely`.
 * @param {{ period: Period, periods: Period[] }} ranking
 */
export function periodToReview({ period, periods }, ending = endingYear()) {
  const years = periods.filter(({ key }) => key.startsWith("year-"));
  const shown = period.season ? period : period.key.startsWith("year") && years.find(({ first_day }) => first_day === period.first_day);
  const timely = (asked("period") && shown) || years.find(({ key }) => key === `year-${ending}`);
  return { period: timely || shown || years[0], timely: Boolean(timely) };
}

/**
 * @param {string} slug
 * @param {Period | undefined} period
 * @param {{ game?: string, player?: number }} [of] Without a player, the group's.
 */
export function reviewLink(slug, period, { game, player } = {}) {
  if (!period) return false;
  const title = period.season ? gettext("{season} in review", { season: period.name }) : gettext("{year} in review", { year: period.first_day?.slice(0, 4) });
  const about = player ? gettext("Best night, partner, nemesis and more") : gettext("The awards, the race, and a picture for the chat");
  const href = `/pad/${slug}/${player ? `players/${player}/` : ""}review/?${query({ game, period: period.key })}`;
  return h("a.review-link.row", { href }, icon("trophy"), h("span.grow", h("b", title), h("small", about)), icon("next"));
}
