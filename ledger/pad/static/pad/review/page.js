// What the group's review and a player's share: reading it, its cover, and the links to what lies behind it.
import { choices } from "../club/choosing.js";
import { asked, part, query } from "../club/page.js";
import { Api } from "../lib/api.js";
import { h, icon, show, useClubColours, widthOf } from "../lib/dom.js";
import { remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { coverOf, sealOf } from "./telling.js";

/** @import { Award, Count, Head, Moment } from "./types.js" */

export const [, , slug] = location.pathname.split("/");
export const api = new Api(`clubs/${slug}/`);

/** @type {(path: string) => Promise<any>} For the game and period in the address. */
export async function readReview(path) {
  /** @type {Head} */
  const head = await api.get(`${path}?${query({ game: asked("game"), period: asked("period") })}`);
  remember("club", slug);
  useClubColours(head);
  document.title = `${head.title} · ${head.club_name}`;
  show(part("club-name"), h("span.clip", head.club_name));
  return head;
}

/** The way on from an address whose season is gone. */
export const toTheLatest = () => asked("period") && h("a.button", { href: location.pathname }, gettext("The latest review"));

/** @type {(head: Head, player?: number) => string} */
export const reviewPath = ({ game, period }, player) => `/pad/${slug}/${player ? `players/${player}/` : ""}review/?${query({ game, period: period.key })}`;

/** @type {(moment: Moment, player: number) => string} The round, or else its table, or else the player's tables of that day. */
export function momentPath({ day, session, round }, player) {
  return session ? `/pad/${slug}/${session}/${round ? `?round=${round}` : ""}` : `/?${query({ club: slug, player, to: day })}`;
}

/** @type {(head: Head, again: () => void) => HTMLElement} */
export function reviewChoices(head, again) {
  const listed = head.periods.some(({ key }) => key === head.period.key);
  return choices(api, { ...head, periods: listed ? head.periods : [head.period, ...head.periods] }, again);
}

/** @type {(words: string) => HTMLElement} As large as its line allows. */
export const large = (words) => h("b.large", { style: widthOf(words) }, words);

/** @param {Head} head */
export function coverTitle(head) {
  const { name, kind, facts } = coverOf(head);
  return [h("h2.cover-title", large(name), h("span", kind)), h("p.small.faint", facts)];
}

/** @param {Count[]} numbers */
export const counts = (numbers) => h("dl.counts", numbers.map(({ title, figure }) => h("div", h("dt.small.faint", title), h("dd", { style: widthOf(figure) }, figure))));

/** @param {Award} award */
export const awardHead = (award) =>
  h(".award-head", h("span.seal", { "aria-hidden": true }, sealOf(award)), h("span.grow", h("b", award.title), h("small", award.about)), h("b.figure", award.figure));

/** @type {(href: string | null | undefined, ...children: unknown[]) => HTMLElement} */
export const leadingTo = (href, ...children) => (href ? h("a.row", { href }, children, icon("next")) : h(".row", children));
