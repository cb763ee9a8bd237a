// The first page: a member's club, and the tables that this phone has joined.
import { Api } from "./lib/api.js";
import { h, icon, score, show, useClubColours } from "./lib/dom.js";
import { recall, remember } from "./lib/storage.js";
import { calendarDay, gettext } from "./lib/words.js";
import { sameTableAgain } from "./parts/again.js";
import { nameOf } from "./parts/player-picker.js";
import { keptTables, signedIn, tablePath, unsentKeys, unsentPlaces } from "./table/access.js";

const OPEN_SHOWN = 50, ENDED_SHOWN = 6;
const place = document.getElementById("tables");

function sessionCard(slug, session, gameName, again) {
  const unsent = unsentKeys(`${slug}.${session.id}`).length;
  const players = [...session.totals].sort((one, other) => one.place - other.place);
  return h(
    ".panel.session",
    h(
      "a.stack",
      { href: tablePath(slug, session.id) },
      h(".row", !session.closed && h("span.dot.live"), h("b.clip", session.title || gameName), h("span.muted.small.grow.clip", calendarDay(session.day)), icon("next")),
      h(".wrap.small", players.map((player) => h("span.row", h("span.clip", nameOf(player)), score(player.total)))),
      unsent > 0 && h("p.notice", gettext("{count} to send", { count: unsent })),
    ),
    again && h("button.button.compact", { onclick: again }, icon("rotate"), gettext("Same table again")),
  );
}

const section = (title, cards) => cards.length > 0 && h("section.stack", h("h3", title), cards);

/** Tables that are on no other list. One that shut this phone out is still listed while it has rounds to send. */
function onThisPhone(listed = []) {
  const kept = keptTables().filter((table) => !listed.includes(table.place) && (table.token || !listed.length || unsentKeys(table.place).length));
  const stranded = unsentPlaces().filter((each) => ![...listed, ...kept.map((table) => table.place)].includes(each));
  return section(gettext("On this phone"), [
    ...kept.filter((table) => signedIn || table.token || unsentKeys(table.place).length).map((table) => sessionCard(table.slug, table.sheet.session, table.game.name)),
    ...stranded.map((each) => h("a.notice", { href: tablePath(...each.split(".")) }, gettext("{count} to send", { count: unsentKeys(each).length }))),
  ]);
}

function clubChoice(clubs, chosen) {
  if (clubs.length === 1) return h("h2.club", chosen.name);
  const onchange = ({ target }) => (remember("club", target.value), load());
  return h("select", { "aria-label": gettext("Club"), onchange }, clubs.map(({ slug, name }) => h("option", { value: slug, selected: slug === chosen.slug }, name)));
}

async function clubHome() {
  const { clubs } = await new Api().get("me/");
  const member = clubs.find((each) => each.slug === recall("club")) ?? clubs[0];
  if (!member) return [h("p.notice", gettext("You are in no club yet. Ask a club's admin for an invitation.")), onThisPhone()];
  const { slug } = member, api = new Api(`clubs/${slug}/`), scores = member.role !== "viewer";
  const list = (closed, limit) => `sessions/?order=newest&closed=${closed}&limit=${limit}`;
  const [club, games, open, ended] = await Promise.all(["", "/games/", list(false, OPEN_SHOWN), list(true, ENDED_SHOWN)].map((path) => api.get(path)));
  useClubColours(club);
  const card = (session) =>
    sessionCard(slug, session, games.results.find((game) => game.key === session.game).name, scores && session.closed && sameTableAgain(api, slug, session));
  return [
    clubChoice(clubs, member),
    scores && h("a.button.primary.big", { href: `/pad/${slug}/new/` }, icon("plus"), gettext("New table")),
    section(gettext("Playing now"), open.results.map(card)),
    onThisPhone(["", ...[...open.results, ...ended.results].map((session) => `${slug}.${session.id}`)]),
    section(gettext("Ended"), ended.results.map(card)),
  ];
}

async function load() {
  try {
    show(place, signedIn ? await clubHome() : onThisPhone());
  } catch (problem) {
    if (!("status" in problem)) throw problem;
    show(place, h("p.notice", problem.message), onThisPhone());
  }
}

addEventListener("pageshow", ({ persisted }) => persisted && load());
document.addEventListener("visibilitychange", () => document.hidden || load());
load();
