// The group's review of a year or season, at /pad/{slug}/review/.
import { medal } from "../club/choosing.js";
import { freshnessNote, keepDrawn, part, query } from "../club/page.js";
import { nameOf, pointsIn, scoreOf } from "../club/words.js";
import { cards } from "../lib/cards.js";
import { attempt } from "../lib/dialogs.js";
import { h, icon, score, svg, widthOf } from "../lib/dom.js";
import { gettext, language, listed } from "../lib/words.js";
import { openMadeFile } from "../parts/made-file.js";
import { barsOf, raceIn } from "./charts.js";
import { api, awardHead, counts, coverTitle, leadingTo, momentPath, readReview, reviewChoices, reviewPath, slug, toTheLatest } from "./page.js";
import { busiestOf, dayIn, podiumOf, together, winnersOf } from "./telling.js";

/** @import { Member } from "../club/types.js" */
/** @import { Award, Review, Winner } from "./types.js" */

const SHOWN = { winners: 3, events: 6, players: 10 };
const CHART = { width: 320, height: 190, edge: 8 };
/** @type {number | null} The player whose line stands out. */
let picked = null;

/** @type {(id: string, title: string, ...children: unknown[]) => HTMLElement} */
const chapter = (id, title, ...children) => h("section.stack", { id }, h("h2.chapter", title), children);

/** @type {(id: string, rows: unknown[], most: number) => unknown} */
function someRows(id, rows, most) {
  if (rows.length <= most + 1) return rows;
  return [rows.slice(0, most), h("details.rest", { id }, h("summary.row", h("span.grow", gettext("{count} more", { count: rows.length - most }))), rows.slice(most))];
}

/** @param {Review} review */
function podium(review) {
  const steps = podiumOf(review).map(({ place, names, points }) => h("li", { class: `place-${place}` }, h("b", names), h("span.step", medal(place), h("b", { style: widthOf(points) }, points))));
  return steps.length > 0 && h("ol.podium", steps);
}

/** @param {Review} review */
function race(review) {
  const { race: { days, summary }, period } = review, { width, height, edge } = CHART;
  const left = edge + 7 * Math.max(...review.race.lines.flatMap((line) => line.points.map((each) => pointsIn(each, period).length)));
  const { lines, levels } = raceIn(review.race, { left, top: edge, width: width - left - edge, height: height - 2 * edge });
  const last = (/** @type {typeof lines[number]} */ line) => pointsIn(line.points[days.length - 1], period);
  const drawn = lines.map(({ player, colour, path, place }) =>
    svg("g", { color: colour, "data-player": player, class: place === 1 && "leader" }, svg("polyline", { points: path.join(" ") }), svg("circle", { cx: path[days.length][0], cy: path[days.length][1], r: 3.2 })),
  );
  const pick = (/** @type {number} */ player) => {
    picked = picked === player ? null : player;
    for (const each of part("race").querySelectorAll("[data-player]")) each.classList.toggle("dim", picked !== null && each.getAttribute("data-player") !== String(picked));
  };
  const key = (/** @type {typeof lines[number]} */ line) =>
    h("button.row", { "data-player": line.player, onclick: () => pick(line.player) }, h("span.swatch", { style: { background: line.colour } }), h("span.grow.clip", nameOf(line)), h("b", last(line)));
  picked = null;
  return [
    h("p.centre", summary),
    svg(
      "svg.race",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": gettext("Running totals: {totals}", { totals: listed(lines.map((line) => `${nameOf(line)} ${last(line)}`)) }) },
      levels.map(({ value, y }) => [svg("line", { class: !value && "zero", x1: left, x2: width - edge, y1: y, y2: y }), svg("text", { x: left - 5, y: y + 4 }, pointsIn(value, period))]),
      drawn.reverse(),
    ),
    h("p.ends.small.faint", [...new Set([days[0], days[days.length - 1]])].map((day) => h("span", dayIn(day, review)))),
    h(".keys", lines.map(key)),
  ];
}

/** @type {(award: Award, review: Review) => HTMLElement} */
function awardCard(award, review) {
  const row = (/** @type {Winner} */ { people, detail, moment, cards: codes }) =>
    leadingTo(moment && momentPath(moment, people[0].player), h("span.grow.winner", h("b", together(people)), h("small.muted", [detail, moment && dayIn(moment.day, review)].filter(Boolean).join(" · ")), codes && cards(codes)));
  return h("article.panel.award.rows", { id: award.key }, awardHead(award), someRows(`more-${award.key}`, award.winners.map(row), SHOWN.winners));
}

/** @param {Review} review */
function attendance({ months }) {
  const bars = barsOf(months).map(({ share, figure, label }) => h("span", { class: share === 1 && "tallest" }, h("small", figure), h("i", { style: { "--share": share } }), h("small.muted", label)));
  return h(
    ".panel.stack",
    h("p.centre", busiestOf(months)),
    h(".months", { role: "img", "aria-label": listed(months.map(({ name, visits }) => `${name} ${visits}`)) }, bars),
    h("p.muted.small.centre", gettext("Each player counts once for each day that they played.")),
  );
}

/** @param {Review} review */
function events(review) {
  const rows = review.events.map((event) =>
    leadingTo(`/pad/${slug}/nights/${event.night}/`, h("span.grow.winner", h("b", event.title), h("span", winnersOf(event)), h("small.muted", dayIn(event.day, review), " · ", gettext("Players: {count}", { count: event.players })))),
  );
  return h(".panel.rows", someRows("more-events", rows, SHOWN.events));
}

/** @param {Review} review */
function everyone(review) {
  const points = (/** @type {number} */ value) => (review.period.by_placing ? h("span.score", value) : score(value));
  const rows = review.standings.map((each) => leadingTo(reviewPath(review, each.player), medal(each.place), h("b.grow.clip", nameOf(each)), points(scoreOf(each))));
  return [h("p.muted.small.centre", gettext("Everyone has a review of their own. Tap a name.")), h(".panel.rows", someRows("more-players", rows, SHOWN.players))];
}

/** @type {(review: Review, member?: Member) => HTMLElement} */
function files({ game, period }, member) {
  const days = period.season ? { season: period.season } : { from: period.first_day ?? undefined, to: period.last_day ?? undefined };
  const order = (/** @type {string} */ picture, /** @type {string} */ title, /** @type {string} */ kind, /** @type {string} */ format) =>
    h("button.row", { onclick: () => openMadeFile(title, api, () => api.post("reports/", { kind, format, language, game, ...days })) }, icon(picture), h("span.grow", title), icon("next"));
  return h(
    ".panel.rows",
    order("book", gettext("Booklet to print"), "review", "html"),
    order("sheet", gettext("Excel workbook"), "review", "xlsx"),
    ["admin", "owner"].includes(member?.role ?? "") && order("people", gettext("Everyone's own, to print"), "player_reviews", "html"),
  );
}

/** @type {(review: Review, member?: Member) => unknown[]} */
function chapters(review, member) {
  const picture = attempt(async () => (await import("./group-picture.js")).openGroupPicture(review));
  const mine = review.standings.find((each) => each.player === member?.player);
  return [
    h("section.cover", coverTitle(review), counts(review.numbers)),
    h(".wrap.ways", h("button.button.primary", { onclick: picture }, icon("share"), gettext("Picture for the chat")), mine && h("a.button", { href: reviewPath(review, mine.player) }, icon("person"), gettext("My own review"))),
    !review.stuck && freshnessNote(review),
    review.race.days.length > 0 && review.race.lines.length > 0 && chapter("race", gettext("The race for first place"), h(".felt.stack.contest", podium(review), race(review))),
    review.awards.length > 0 && chapter("awards", gettext("The awards"), review.awards.map((award) => awardCard(award, review))),
    review.months.length > 1 && chapter("months", gettext("Attendance by month"), attendance(review)),
    review.events.length > 0 && chapter("events", gettext("Events and their winners"), events(review)),
    chapter("everyone", gettext("Everyone who played"), everyone(review)),
    chapter("files", gettext("To keep"), files(review, member)),
  ];
}

/** @param {() => void} again */
async function load(again) {
  /** @type {[Review, Member[]]} */
  const [review, clubs] = await Promise.all([readReview("review/"), api.all("/clubs/")]);
  const member = clubs.find((each) => each.slug === slug);
  part("back").setAttribute("href", `/ranking/?${query({ club: slug, game: review.game, period: review.period.key })}`);
  const body = review.numbers.length ? chapters(review, member) : [h("p.panel.empty", gettext("Nobody has played in this period.")), !review.stuck && freshnessNote(review)];
  return { content: [review.stuck && freshnessNote(review), reviewChoices(review, again), body], figures: review };
}

keepDrawn(part("tab"), load, toTheLatest);
