// The club's nights and tournaments on the first page, each with its champion, the latest first.
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { awardFor } from "./honours.js";
import { apiOf, query } from "./page.js";
import { dayName, nameOf } from "./words.js";

/** @import { Member, Person } from "./types.js" */
/** @typedef {{ id: number, shown_title: string, day: string, ended_at: string | null, placed: number | null, leaders: (Person & { place: number })[] }} Night */

const [AT_FIRST, AT_A_TIME, MOST] = [3, 20, 1000];
let shown = AT_FIRST;

/** @type {(slug: string, night: Night) => HTMLElement} */
function nightRow(slug, { id, shown_title, day, ended_at, placed, leaders }) {
  const winners = leaders.filter((each) => each.place === 1).map(nameOf);
  const result = ended_at ? [winners.length && `${awardFor(1)} ${winners.join(" · ")}`, gettext("Players: {count}", { count: placed })] : [gettext("Not over yet")];
  const words = h("span.grow", h("b", shown_title), h("small.muted", [dayName(day), ...result].filter(Boolean).join(" · ")));
  return h("a", { href: `/pad/${slug}/nights/${id}/` }, icon("trophy"), words, icon("next"));
}

/**
 * @param {Member} member
 * @param {() => void} again
 */
export async function clubNights(member, again) {
  /** @type {{ results: Night[], next: string | null }} */
  const { results, next } = await apiOf(member).get(`nights/?${query({ order: "newest", limit: shown })}`);
  const more = () => ((shown = Math.min(MOST, shown + AT_A_TIME)), again());
  return (
    results.length > 0 &&
    h(
      "section.stack",
      { id: "nights" },
      h("h3", gettext("Nights and tournaments")),
      h(".list.lines", results.map((night) => nightRow(member.slug, night))),
      next && shown < MOST && h("button.button", { onclick: more, "data-key": "more-nights" }, gettext("Earlier events")),
    )
  );
}
