// A player's honours: the official events in which they, or their team, were among the first three.
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { medal } from "./choosing.js";
import { dayName } from "./words.js";

/** @typedef {{ night: number, title: string, day: string, place: number, with_team: boolean, players: number }} Honour */

const SHOWN = 5;

/** @param {number} place 1, 2 or 3. */
export const awardFor = (place) => [gettext("Champion"), gettext("Runner-up"), gettext("Third place")][place - 1];

/**
 * @param {import("./types.js").Figures} figures
 * @param {string} [slug] Someone with only the public link is offered no event's page.
 */
export function honours(figures, slug) {
  const rows = /** @type {Honour[]} */ (figures.honours ?? []).map(({ night, title, day, place, with_team, players }) => {
    const award = with_team ? gettext("Team: {award}", { award: awardFor(place) }) : awardFor(place);
    const words = [medal(place), h("span.grow", h("b", `${title} · ${award}`), h("small.muted", dayName(day), " · ", gettext("Players: {count}", { count: players })))];
    return slug ? h("a", { href: `/pad/${slug}/nights/${night}/` }, words, icon("next")) : h("div", words);
  });
  const earlier = rows.length > SHOWN && h("details.folded", { id: "earlier-honours" }, h("summary", h("span.grow", gettext("Earlier honours ({count})", { count: rows.length - SHOWN }))), h(".list.lines", rows.slice(SHOWN)));
  return rows.length > 0 && h("section.stack", { id: "honours" }, h("h3", gettext("Honours")), h(".list.lines", rows.slice(0, SHOWN)), earlier);
}
