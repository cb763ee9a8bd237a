// A player's own review, as pages to swipe through, at /pad/{slug}/players/{id}/review/. A page with nothing to tell is left out.
import { medal } from "../club/choosing.js";
import { freshnessNote, keepDrawn, part } from "../club/page.js";
import { nameOf } from "../club/words.js";
import { cards } from "../lib/cards.js";
import { attempt } from "../lib/dialogs.js";
import { h, icon, svg } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
import { luckOf, ownCurveIn } from "./charts.js";
import { awardHead, counts, coverTitle, large, leadingTo, momentPath, readReview, reviewChoices, reviewPath, slug, toTheLatest } from "./page.js";
import { story } from "./story.js";
import { companyOf, dayIn, placeWon, standingOf } from "./telling.js";

/** @import { Head, Luck, Moment, Own, OwnReview } from "./types.js" */

const player = Number(location.pathname.split("/")[4]);

/** @type {(id: string, title: unknown, ...children: unknown[]) => HTMLElement} */
const page = (id, title, ...children) => h("section.leaf", { id }, h(".stack", title && h("h2", title), children));

/** @type {(moment: Moment) => HTMLElement} */
const seeAgain = (moment) => h("a.button.see", { href: momentPath(moment, player) }, moment.round ? gettext("See that round") : gettext("See that night"), icon("next"));

/** @type {(own: Own, head: Head) => HTMLElement} */
function course(own, head) {
  const { label, figure, note } = standingOf(own, head), { points, zero } = ownCurveIn(own, { left: 6, top: 6, width: 308, height: 138 });
  const [x, y] = points[points.length - 1], days = new Set([own.curve[0].day, own.curve[own.curve.length - 1].day]);
  const chart = svg(
    "svg",
    { viewBox: "0 0 320 150", role: "img", "aria-label": gettext("Running total by night") },
    svg("polygon", { points: `${points.join(" ")} ${x},${zero}` }),
    svg("line", { x1: 6, x2: x, y1: zero, y2: zero }),
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx: x, cy: y, r: 4.5 }),
  );
  return page("course", gettext("The ups and downs"), h("p.faint", label), large(figure), h("figure.curve", chart, h("figcaption.ends.small.faint", [...days].map((day) => h("span", dayIn(day, head))))), h("p", note));
}

/** @param {Luck} luck */
function odds(luck) {
  const rows = luckOf(luck).map(({ name, seen, expected, figures }) =>
    h("div", h("span.clip", name), h("span.odds-bar", { style: { "--seen": seen, "--expected": expected } }, h("i"), h("i")), h("small", figures)),
  );
  return page("luck", gettext("The luck of the deal"), h("p", luck.summary), h(".odds", rows), h("p.small.faint", gettext("The bar is how often it was held, and the mark is what the exact odds expect.")));
}

/** @type {(own: Own, head: Head) => unknown[]} */
function honours({ awards, titles }, head) {
  const rows = [
    ...awards.map((award) => leadingTo(award.winners[0]?.moment && momentPath(award.winners[0].moment, player), awardHead(award))),
    ...titles.map((each) => leadingTo(`/pad/${slug}/nights/${each.night}/`, h(".award-head", medal(each.place), h("span.grow", h("b", each.title), h("small", dayIn(each.day, head))), h("b.figure", placeWon(each))))),
  ];
  return rows.length ? [page("honours", gettext("Titles and awards"), h(".tiles", rows))] : [];
}

/** @type {(own: Own, head: Head, again: () => void) => unknown[]} */
function pages(own, head, again) {
  const { best_night: best, rarest_hand: hand, praise } = own, company = companyOf(own);
  const picture = attempt(async () => (await import("./own-picture.js")).openOwnPicture(own, head));
  const companion = (/** @type {typeof company[number]} */ each) => h("div", h("small.faint", each.title), h("b.name", nameOf(each)), h("p.small", each.text));
  return [
    page("opening", false, coverTitle(head), h("p.whose", nameOf(own)), h("p.faint", gettext("Swipe, or tap the arrow below")), reviewChoices(head, again)),
    page("numbers", gettext("It began on {day}", { day: dayIn(own.first_day, head) }), counts(own.numbers)),
    own.curve.length > 0 && course(own, head),
    best && page("best-night", gettext("A night to remember"), h("p.name", dayIn(best.moment.day, head)), large(signed(best.total)), h("p", gettext("Rounds: {count}", { count: best.rounds })), seeAgain(best.moment)),
    company.length > 0 && page("company", gettext("Friends and rivals"), h(".tiles", company.map(companion))),
    hand && page("hand", gettext("Rarest hand"), hand.cards && h(".fan", cards(hand.cards)), large(hand.name), h("p.name", hand.odds), h("p.faint", dayIn(hand.moment.day, head)), seeAgain(hand.moment)),
    own.luck && odds(own.luck),
    honours(own, head),
    own.highlights.length > 0 && page("highlights", gettext("Also worth a cheer"), h(".tiles", own.highlights.map(({ title, text }) => h("div", h("b.name", title), h("p.small", text))))),
    page(
      "praise",
      gettext("{name}, in a word", { name: nameOf(own) }),
      h(".stamp", large(praise.title)),
      h("p", praise.text),
      h("button.button.primary", { onclick: picture }, icon("share"), gettext("Picture to keep")),
      h("a.button.see", { href: reviewPath(head) }, gettext("The group's review"), icon("next")),
    ),
  ];
}

/** @param {() => void} again */
async function load(again) {
  /** @type {OwnReview} */
  const head = await readReview(`players/${player}/review/`);
  part("back").setAttribute("href", reviewPath(head));
  const nothing = [reviewChoices(head, again), h("p.panel.empty", gettext("{name} hasn't played this game in this period.", { name: nameOf(head.person) }))];
  return { content: [freshnessNote(head), head.review ? story(pages(head.review, head, again)) : nothing], figures: head };
}

keepDrawn(part("tab"), load, toTheLatest);
