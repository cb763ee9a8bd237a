// A player's record: 我的, another member's page, and the public one.
import { cards } from "../lib/cards.js";
import { attempt } from "../lib/dialogs.js";
import { h, icon, score } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
import { allFigures } from "./all-figures.js";
import { choices, chosenRanking, figuresPath, medal } from "./choosing.js";
import { curve } from "./curve.js";
import { ownFigures } from "./games.js";
import { company, course, feats, headline, placeIn, roles } from "./highlights.js";
import { honours } from "./honours.js";
import { asked, freshnessNote, query } from "./page.js";
import { periodToReview, reviewLink } from "./review-link.js";
import { dayName, nameOf, pointsIn, scoreOf, winRate } from "./words.js";

/** @import { Api } from "../lib/api.js" */
/** @import { Figures, OwnFigures, Pairing, Period, Ranking, Result, Tally } from "./types.js" */
/**
 * Where the page leads. Someone with only the public link is offered no tables.
 * @typedef {{ players: string, slug?: string }} Places
 */

/** @type {(title: string, rows: unknown[]) => HTMLElement | false} */
const section = (title, rows) => rows.length > 0 && h("section.stack", h("h3", title), h(".list.lines", rows));

/** @type {(id: string, title: string, rows: unknown[]) => HTMLElement | false} */
const folded = (id, title, rows) => rows.length > 0 && h("details.folded", { id }, h("summary", h("span.grow", title)), h(".list.lines", rows));

/** @type {(href: string | false | undefined, ...children: unknown[]) => HTMLElement} */
const row = (href, ...children) => (href ? h("a", { href }, children, icon("next")) : h("div", children));

/** @type {(title: unknown, detail: unknown) => HTMLElement} */
const titled = (title, detail) => h("span.grow", h("b.clip", title), h("small.muted", detail));

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
function chase(figures, ranking) {
  const { standing, placed } = placeIn(figures, ranking), own = scoreOf(standing), missing = ranking.period.min_rounds - standing.rounds;
  if (!standing.place) return missing > 0 && gettext("Rounds still needed for a place: {count}", { count: missing });
  const above = placed.filter((each) => scoreOf(each) > own).pop(), next = placed.find((each) => each.player !== standing.player);
  if (above) return gettext("{points} behind {name}", { name: nameOf(above), points: scoreOf(above) - own });
  if (!next) return false;
  return own > scoreOf(next) ? gettext("{points} ahead of {name}", { name: nameOf(next), points: own - scoreOf(next) }) : gettext("Level with {name}", { name: nameOf(next) });
}

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
function hero(figures, ranking) {
  const { standing, words } = placeIn(figures, ranking), { period } = ranking;
  const total = pointsIn(scoreOf(standing), period), days = course(figures, ranking);
  return h(
    "section.felt.record",
    h(".row", h("h2.grow.clip", nameOf(standing)), words && h("span.badge.gold", words)),
    h(".total", h("b", { style: { "--digits": total.length } }, total), h("p.small", h("span", period.scoring ? gettext("League points") : gettext("Total")), h("span.clip", chase(figures, ranking)))),
    days.length > 0 && curve(days),
    h("dl", headline(figures).map(([value, label]) => h("div", h("dt.small", label), h("dd", value)))),
    period.scoring && h("p.small.centre", gettext("These count every round of the season's days.")),
  );
}

/**
 * @param {Result} result
 * @param {Period} period
 */
function leagueResult({ day, title, place, total, points, counted }, period) {
  const detail = [title && dayName(day), period.by_placing && `${gettext("Total")} ${signed(total)}`, !counted && gettext("Not counted")].filter(Boolean).join(" · ");
  return h("div", { class: !counted && "dropped" }, medal(place), titled(title || dayName(day, "short"), detail), h("span.score", pointsIn(points, period)));
}

/** @param {Tally} tally */
const inWords = (tally) => gettext("{won} won, {drawn} drawn, {lost} lost", tally);

/** @param {[string, Tally]} role */
function roleLine([title, tally]) {
  const share = (/** @type {string} */ kind, /** @type {number} */ count) => count > 0 && h(`i.${kind}`, { style: { "flex-grow": count } });
  const bar = h("span.shares", share("win", tally.won), share("drawn", tally.drawn), share("loss", tally.lost));
  return h("div.role", h("span.row", h("b.grow", title), score(tally.points)), bar, h("small.muted.row", h("span.grow", inWords(tally)), gettext("{rate} won", { rate: winRate(tally) })));
}

/**
 * @param {OwnFigures} own
 * @param {Places} places
 */
function hands(own, { slug }) {
  const against = (/** @type {{ seen: number, expected: number }} */ { seen, expected }) => gettext("Held {seen}, expected {expected}", { seen, expected: expected.toFixed(expected < 1 ? 2 : 1) });
  const rare = own.rarest.map(({ example, ...each }) =>
    row(slug && example && `/pad/${slug}/${example.session}/`, titled(each.name, [each.odds, h("br"), against(each)]), example?.cards && cards(example.cards)),
  );
  const every = own.hands.map((each) => h("div.brief", h("span.grow", each.name), h("small.muted", against(each))));
  return [section(gettext("Rarest hands"), rare), folded("hands", gettext("All hands and odds ({count})", { count: own.hands.reduce((sum, each) => sum + each.seen, 0) }), every)];
}

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 * @param {Places} places
 */
function sections(figures, ranking, places) {
  const { standing } = figures, own = ownFigures(figures), { period, game } = ranking;
  const pageOf = (/** @type {Pairing} */ other) => `${places.players}${other.player}/?${query({ game, period: period.key })}`;
  const tablesUpTo = (/** @type {string | undefined} */ to) => places.slug && `/?${query({ club: places.slug, player: standing.player, to })}`;
  const pairing = (/** @type {Pairing} */ other) => row(pageOf(other), titled(nameOf(other), inWords(other.record)), score(other.record.points));
  const people = company(figures).map(({ title, other, detail }) => h("a.panel", { href: pageOf(other) }, h("small.muted", title), h("b.clip", nameOf(other)), score(other.record.points), h("small.muted", detail)));
  const between = h("p.brief.muted.small", gettext("Only the points that passed between the two count, so one's gain is the other's loss."));
  const card = attempt(async () => (await import("./season-card.js")).openSeasonCard(figures, ranking));
  return [
    figures.rounds > 0 && h("button.button.primary", { onclick: card, "data-key": "card" }, icon("share"), period.season ? gettext("Season card") : gettext("Record card")),
    honours(figures, places.slug),
    section(gettext("League results"), [...(standing.league?.results ?? [])].reverse().map((result) => leagueResult(result, period))),
    people.length > 0 && h(".company", people),
    section(gettext("By role"), roles(figures).map(roleLine)),
    hands(own, places),
    section(gettext("Bests"), feats(figures).map(({ label, value, day }) => row(day && tablesUpTo(day), h("span.grow", label), day && h("small.muted", dayName(day)), h("span.score", value)))),
    folded("partners", gettext("All partners"), own.partners.map(pairing)),
    folded("opponents", gettext("All opponents"), figures.head_to_head.length ? [between, figures.head_to_head.map(pairing)] : []),
    allFigures(figures),
    places.slug && h(".list", row(tablesUpTo(period.last_day ?? undefined), icon("sheet"), h("span.grow", gettext("Tables played")))),
  ];
}

/**
 * @param {Api} api The club's, or its public link's.
 * @param {number} player
 * @param {Places} places
 * @param {() => void} again
 */
export async function record(api, player, places, again) {
  const ranking = await chosenRanking(api, player);
  /** @type {Figures} */
  const figures = await api.get(figuresPath(player, ranking));
  const played = figures.standing.rounds > 0 || figures.standing.total !== 0 || figures.history.length > 0;
  const { period, timely } = periodToReview(ranking), review = places.slug && reviewLink(places.slug, period, { game: asked("game"), player });
  const content = [
    figures.stuck && freshnessNote(figures),
    choices(api, ranking, again),
    timely && review,
    played ? [hero(figures, ranking), !figures.stuck && freshnessNote(figures), sections(figures, ranking, places)] : [h("p.panel.empty", gettext("{name} hasn't played this game in this period.", { name: nameOf(figures.standing) })), honours(figures, places.slug)],
    !timely && review,
  ];
  return { content, figures, ranking };
}
