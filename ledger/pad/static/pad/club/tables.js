// Lists of tables: those in play, those that this phone has looked at, and every past one.
import { field, h, icon, iconButton, score } from "../lib/dom.js";
import { compareNames } from "../lib/names.js";
import * as storage from "../lib/storage.js";
import { gettext, signed } from "../lib/words.js";
import { sameTableAgain } from "../parts/again.js";
import { keptTables, signedIn, tablePath, unsentKeys } from "../table/access.js";
import { Scorebook } from "../table/scorebook.js";
import { apiOf, ask, asked, drawing, query } from "./page.js";
import { dayName, nameOf } from "./words.js";

/** @import { Game, Member, Session } from "./types.js" */

const [AT_A_TIME, MOST] = [15, 1000];
let pastShown = AT_A_TIME;

/**
 * @param {string} slug
 * @param {Session} session
 * @param {string} gameName
 * @param {{ marked?: number | null, again?: false | (() => void) }} [options] `marked` is the player to pick out.
 */
function tableCard(slug, session, gameName, { marked, again } = {}) {
  const unsent = unsentKeys(`${slug}.${session.id}`).length, rounds = Math.max(0, ...session.totals.map((each) => each.rounds));
  const players = [...session.totals].sort((one, other) => one.place - other.place);
  const facts = [session.night && (session.night_title || gettext("Club night")), dayName(session.day, "short"), session.title && gameName, !rounds && gettext("No rounds")].filter(Boolean).join(" · ");
  return h(
    ".panel.session",
    h(
      "a.stack",
      { href: tablePath(slug, session.id) },
      h(".row", !session.closed && h("span.dot.live"), h("span.wrap.grow", h("b.clip", session.title || gameName), h("span.muted.small", facts)), icon("next")),
      h(".totals", { style: { "--digits": Math.max(...players.map((each) => signed(each.total).length)) } }, players.map((each) => h("span", { class: each.player === marked && "mine" }, h("span.clip.small", nameOf(each)), score(each.total)))),
      unsent > 0 && h("p.notice", gettext("{count} to send", { count: unsent })),
    ),
    again && h("button.button.compact", { onclick: again }, icon("rotate"), gettext("Same table again")),
  );
}

/** @type {(title: string, cards: unknown[]) => HTMLElement | false} */
const section = (title, cards) => cards.length > 0 && h("section.stack", h("h3", title), cards);

/** @type {(place: string) => any} With its unsent work. */
const sessionOnThisPhone = (place) => new Scorebook(storage, place).session;

/**
 * Tables that a link let this phone into, or that hold unsent rounds. With no `listed` from the server, all that it kept.
 * @param {string[]} [listed] Places that are on the page already.
 */
export function recentlySeen(listed) {
  const shown = keptTables().filter(({ place, token }) => !listed?.includes(place) && (token || unsentKeys(place).length || (signedIn && !listed)));
  return section(gettext("Recently seen"), shown.map((table) => tableCard(table.slug, sessionOnThisPhone(table.place), table.game.name)));
}

export const searching = () => Boolean(asked("player") || asked("to"));

/**
 * It stays as it is while the list is drawn again, or a phone's date picker would close at its first turn.
 * @param {Member} member
 * @param {{ id: number, name: string, label: string }[]} players
 * @param {() => void} again
 */
function search(member, players, again) {
  const choose = () => {
    // A year being typed is a whole date at every key.
    if (!when.validity.valid) return;
    ask({ player: who.value, to: when.value });
    pastShown = AT_A_TIME;
    clear.hidden = !searching();
    again();
  };
  const inOrder = [...players].sort((one, other) => Number(other.id === member.player) - Number(one.id === member.player) || compareNames(one.name, other.name));
  const options = inOrder.map((each) => h("option", { value: each.id, selected: String(each.id) === asked("player") }, nameOf(each)));
  const who = h("select", { onchange: choose }, h("option", { value: "" }, gettext("Everyone")), options);
  const when = h("input", { type: "date", min: "1900-01-01", max: "9999-12-31", value: asked("to"), onchange: choose });
  const clear = iconButton("close", gettext("Clear the search"), () => ((who.value = when.value = ""), choose()), { hidden: !searching() });
  return h(".search", { held: true }, field(gettext("Player"), who), field(gettext("On or before"), when), clear);
}

/** @param {Member} member */
export async function clubTables(member) {
  const { slug } = member, api = apiOf(member);
  /** @type {Promise<[{ results: Game[] }, Session[], Parameters<typeof search>[1]]>} */
  const basics = Promise.all([api.get("/games/"), api.all("sessions/?order=newest&closed=false"), api.all("players/?limit=1000")]);
  /** @type {(games: Game[], session: Session) => string} */
  const gameOf = (games, session) => games.find((game) => game.key === session.game)?.name ?? "";
  /** @type {Session[] | undefined} */
  let past;
  const list = h(".stack");
  const drawPast = drawing(list, async (again) => {
    /** @type {[{ results: Session[], next: string | null }, Awaited<typeof basics>]} */
    const [{ results, next }, [games]] = await Promise.all([api.get(`sessions/past/?${query({ player: asked("player"), to: asked("to"), at_night: searching() ? null : false, limit: pastShown })}`), basics]);
    past = results;
    const card = (/** @type {Session} */ session) => {
      const repeatable = member.role !== "viewer" && !session.night && !searching() && session.day === results[0].day;
      return tableCard(slug, session, gameOf(games.results, session), { marked: Number(asked("player")) || member.player, again: repeatable && sameTableAgain(api, slug, session) });
    };
    const more = () => ((pastShown = Math.min(MOST, pastShown + AT_A_TIME)), again());
    const earlier = pastShown < MOST ? h("button.button", { onclick: more, "data-key": "more" }, gettext("Earlier tables")) : h("p.empty", gettext("Choose a date to go further back."));
    return { content: [results.map(card), !results.length && searching() && h("p.panel.empty", gettext("No table matches.")), next && earlier] };
  });
  const [[games, open, players]] = await Promise.all([basics, drawPast()]);
  const noPast = past?.length === 0 && !searching() && !(await api.get("sessions/past/?limit=1")).results.length;
  return {
    now: [
      noPast && !open.length && h("p.empty", gettext("No tables yet. The first one will show here, for everyone in the club.")),
      section(gettext("Playing now"), open.map((session) => tableCard(slug, session, gameOf(games.results, session), { marked: member.player }))),
      recentlySeen([...open, ...(past ?? [])].map((session) => `${slug}.${session.id}`)),
    ],
    past: !noPast && h("section.stack", { id: "past" }, h("h3", gettext("Past tables")), search(member, players, drawPast), list),
  };
}
