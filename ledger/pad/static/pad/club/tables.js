// Lists of tables: those in play, those that this phone has looked at, and every past one.
import { attempt } from "../lib/dialogs.js";
import { field, h, icon, iconButton, score } from "../lib/dom.js";
import { gettext, language } from "../lib/words.js";
import { sameTableAgain } from "../parts/again.js";
import { keptTables, signedIn, tablePath, unsentKeys } from "../table/access.js";
import { apiOf, ask, asked, query } from "./page.js";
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
  const facts = [dayName(session.day, "short"), session.title && gameName, !rounds && gettext("No rounds")].filter(Boolean).join(" · ");
  return h(
    ".panel.session",
    h(
      "a.stack",
      { href: tablePath(slug, session.id) },
      h(".row", !session.closed && h("span.dot.live"), h("b.clip", session.title || gameName), h("span.muted.small.grow.when", facts), icon("next")),
      h(".totals", players.map((each) => h("span", { class: each.player === marked && "mine" }, h("span.clip.small", nameOf(each)), score(each.total)))),
      unsent > 0 && h("p.notice", gettext("{count} to send", { count: unsent })),
    ),
    again && h("button.button.compact", { onclick: again }, icon("rotate"), gettext("Same table again")),
  );
}

/** @type {(title: string, cards: unknown[]) => HTMLElement | false} */
const section = (title, cards) => cards.length > 0 && h("section.stack", h("h3", title), cards);

/**
 * Tables that a link let this phone into, or that hold unsent rounds. With no `listed` from the server, all that it kept.
 * @param {string[]} [listed] Places that are on the page already.
 */
export function recentlySeen(listed) {
  const shown = keptTables().filter(({ place, token }) => !listed?.includes(place) && (token || unsentKeys(place).length || (signedIn && !listed)));
  return section(gettext("Recently seen"), shown.map((table) => tableCard(table.slug, table.sheet.session, table.game.name)));
}

/**
 * @param {Member} member
 * @param {{ id: number, name: string, label: string }[]} players
 * @param {() => void} again
 */
function search(member, players, again) {
  const choose = (/** @type {Record<string, string>} */ changes) => (ask(changes), (pastShown = AT_A_TIME), again());
  const inOrder = [...players].sort((one, other) => Number(other.id === member.player) - Number(one.id === member.player) || one.name.localeCompare(other.name, language));
  const options = inOrder.map((each) => h("option", { value: each.id, selected: String(each.id) === asked("player") }, nameOf(each)));
  const who = h("select", { "data-key": "player", onchange: () => choose({ player: who.value }) }, h("option", { value: "" }, gettext("Everyone")), options);
  // A year being typed is a whole date at every key.
  const when = h("input", { type: "date", min: "1900-01-01", max: "9999-12-31", value: asked("to"), "data-key": "to", onchange: () => when.validity.valid && choose({ to: when.value }) });
  return h(".search", field(gettext("Player"), who), field(gettext("On or before"), when), (asked("player") || asked("to")) && iconButton("close", gettext("Clear the search"), () => choose({ player: "", to: "" })));
}

/**
 * @param {Member} member
 * @param {() => void} again
 */
export async function clubTables(member, again) {
  const { slug } = member, api = apiOf(member), searching = Boolean(asked("player") || asked("to"));
  /** @type {[{ results: Game[] }, Session[], { results: Session[], next: string | null }, Parameters<typeof search>[1]]} */
  const [games, open, past, players] = await Promise.all([
    api.get("/games/"),
    api.all("sessions/?order=newest&closed=false"),
    api.get(`sessions/past/?${query({ player: asked("player"), to: asked("to"), limit: pastShown })}`),
    api.all("players/?limit=1000"),
  ]);
  const card = (/** @type {Session} */ session) => {
    const repeatable = member.role !== "viewer" && session.closed && !session.night && !searching && session.day === past.results[0].day;
    const options = { marked: Number(asked("player")) || member.player, again: repeatable && sameTableAgain(api, slug, session) };
    return tableCard(slug, session, games.results.find((game) => game.key === session.game)?.name ?? "", options);
  };
  // Past the most that one request gives, the list starts again from where it ended.
  const more = attempt(async () => {
    if (pastShown + AT_A_TIME <= MOST) pastShown += AT_A_TIME;
    else (ask({ to: past.results[past.results.length - 1].day }), (pastShown = AT_A_TIME));
    again();
  });
  return {
    now: !searching && [section(gettext("Playing now"), open.map(card)), recentlySeen([...open, ...past.results].map((session) => `${slug}.${session.id}`))],
    past: (searching || past.results.length > 0) && h(
      "section.stack",
      h("h3", gettext("Past tables")),
      search(member, players, again),
      past.results.map(card),
      !past.results.length && h("p.panel.empty", gettext("No table matches.")),
      past.next && h("button.button", { onclick: more, "data-key": "more" }, gettext("Earlier tables")),
    ),
    none: !searching && !open.length && !past.results.length,
  };
}
