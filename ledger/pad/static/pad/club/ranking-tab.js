// 排行: the standings by game and period, with rating and form.
import { copies } from "../lib/copies.js";
import { attempt } from "../lib/dialogs.js";
import { h, icon, score } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { gettext, listed, signed } from "../lib/words.js";
import { noClub } from "../people/home-parts.js";
import { choices, chosenRanking, medal } from "./choosing.js";
import { apiOf, ask, asked, chosenClub, freshnessNote, keepDrawn, part, query } from "./page.js";
import { periodToReview, reviewLink } from "./review-link.js";
import { daysOf, nameOf, scoreOf } from "./words.js";

/** @import { Member, Ranking, Row } from "./types.js" */

/** @param {number[]} totals */
function form(totals) {
  const mark = (/** @type {number} */ total) => h("i", { class: total > 0 ? "win" : total < 0 ? "loss" : null });
  return totals.length > 0 && h("span.form", { role: "img", "aria-label": gettext("Last nights: {totals}", { totals: listed(totals.map(signed)) }) }, totals.map(mark));
}

/**
 * @param {Member} member
 * @param {Ranking} ranking
 * @param {Row} row
 * @param {boolean} byRating
 */
function line(member, { game, period }, { standing, rating, form: totals }, byRating) {
  const mine = standing.player === member.player, { league } = standing;
  const points = period.by_placing ? h("span.score", scoreOf(standing)) : score(scoreOf(standing));
  const rated = rating && rating.rating.toFixed(1);
  const played = league ? gettext("{counted} of {count} counted", { counted: league.counted, count: league.results.length }) : gettext("Rounds: {count}", { count: standing.rounds });
  const figures = byRating ? [h("span.score", rated ?? "–"), h("small", points)] : [points, rating && h("small.muted", gettext("Rating {rating}", { rating: rated }))];
  return h(
    "a",
    { href: `${mine ? "/me/" : `/pad/${member.slug}/players/${standing.player}/`}?${query({ game, period: period.key })}`, class: mine && "mine" },
    medal(byRating ? (rating?.place ?? null) : standing.place),
    h("span.grow", h("span.row", h("b.clip", nameOf(standing)), mine && h("span.badge.gold", gettext("Me"))), h("small.muted.row", form(totals), h("span.clip", played))),
    h("span.figures", figures),
    icon("next"),
  );
}

/**
 * Places by rating are counted again, among those who are listed.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function inOrderOfRating(rows) {
  const settled = rows.flatMap(({ rating }) => (rating ? [rating.rating] : []));
  return rows
    .map(({ rating, ...row }) => ({ ...row, rating: rating && { ...rating, place: 1 + settled.filter((each) => each > rating.rating).length } }))
    .sort((one, other) => (other.rating?.rating ?? -1e9) - (one.rating?.rating ?? -1e9));
}

/**
 * @param {Member} member
 * @param {Ranking} ranking
 * @param {() => void} again
 */
function board(member, ranking, again) {
  // A provisional rating is mostly luck, so none is shown.
  const all = ranking.rows.map((row) => (row.rating?.provisional ? { ...row, rating: null } : row));
  const { period } = ranking, rated = all.some((row) => row.rating), byRating = rated && asked("by") === "rating";
  const rows = byRating ? inOrderOfRating(all) : all;
  const placed = rows.filter((row) => (byRating ? row.rating?.place : row.standing.place)), others = rows.filter((row) => !placed.includes(row));
  const list = (/** @type {Row[]} */ some) => some.length > 0 && h(".list.standings", some.map((row) => line(member, ranking, row, byRating)));
  const order = h("button.button.quiet.compact", { "data-key": "order", onclick: () => (ask({ by: byRating ? "" : "rating" }), again()) }, icon("swap"), byRating ? gettext("By points") : gettext("By rating"));
  const picture = attempt(async () => (await import("./ranking-picture.js")).openRankingPicture(ranking, [...placed, ...others], byRating, copies.since));
  const share = rows.length > 0 && h("button.button.quiet.compact", { "data-key": "share", onclick: picture }, icon("share"), gettext("Share"));
  const unplaced = byRating ? gettext("Too few rounds for a settled rating") : gettext("No place until {count} rounds", { count: period.min_rounds });
  const notes = [
    gettext("The arrows are the last five nights, the latest on the right."),
    rated && gettext("A rating goes by wins and losses, and allows for who partners and opponents were."),
  ];
  return [
    h("section.stack", h(".row.terms", h("p.muted.small", [daysOf(period), period.scoring].filter(Boolean).join(" · ") || gettext("Every round so far")), h("span.row", rated && order, share)), list(placed)),
    others.length > 0 && h("section.stack", h("h3", unplaced), list(others)),
    rows.length
      ? h(".muted.small.legend-notes", notes.filter(Boolean).map((note) => h("p", note)))
      : h("p.panel.empty", period.scoring ? gettext("No results in this league yet.") : gettext("Nobody has played in this period.")),
  ];
}

keepDrawn(part("tab"), async (again) => {
  const member = await chosenClub();
  if (!member) return { content: noClub() };
  const api = apiOf(member), ranking = await chosenRanking(api);
  const hide = h("input", { type: "checkbox", checked: Boolean(recall("hideRetired")), "data-key": "retired", onchange: () => (remember("hideRetired", hide.checked), again()) });
  const { period, timely } = periodToReview(ranking), review = reviewLink(member.slug, period, { game: asked("game") });
  const content = [
    ranking.stuck && freshnessNote(ranking),
    choices(api, ranking, again),
    timely && review,
    board(member, ranking, again),
    !timely && review,
    ranking.has_retired && h("label.row.tick", hide, gettext("Leave out retired players")),
    !ranking.stuck && freshnessNote(ranking),
  ];
  return { content, figures: ranking };
});
