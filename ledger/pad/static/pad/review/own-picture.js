// A player's own review as a picture to keep.
import { nameOf } from "../club/words.js";
import { gettext, signed } from "../lib/words.js";
import { CARD, paintCards, paintCurve } from "../parts/painted-parts.js";
import { GOLD, MARGIN, MUTED, PALE, PAPER, RIGHT } from "../parts/painter.js";
import { openPicture } from "../parts/saving-pictures.js";
import { ownCurveIn } from "./charts.js";
import { BLUSH, CINNABAR, MIDDLE, Scroll } from "./scroll.js";
import { companyOf, coverOf, dayIn, placeWon, standingOf } from "./telling.js";

/** @import { Head, Own } from "./types.js" */
/** @typedef {(scroll: Scroll, own: Own, head: Head) => void} Part */

const MOST_TITLES = 5;

/** @type {Part} */
function cover(scroll, own, head) {
  const { name, kind, facts } = coverOf(head), look = { font: "800 116px", colour: GOLD, room: 640 };
  scroll.y += 64;
  scroll.centred(`${name} · ${kind}`, 56, { font: "700 38px", colour: GOLD });
  scroll.centred(facts, 46, { font: "28px", colour: BLUSH });
  scroll.centred(nameOf(own), 140, { font: "800 84px", colour: PAPER });
  const half = Math.min(look.room, scroll.widthOf(own.praise.title, look.font)) / 2 + 44;
  scroll.box(GOLD, MIDDLE - half, scroll.y, 2 * half, 184, 24);
  scroll.box(CINNABAR, MIDDLE - half + 5, scroll.y + 5, 2 * half - 10, 174, 20);
  scroll.centred(own.praise.title, 190, look);
  scroll.y += 24;
  scroll.paragraph(own.praise.text, MIDDLE, 50, { font: "34px", colour: PAPER, align: "center", room: 720 });
  scroll.y += 70;
}

/** @type {Part} */
function course(scroll, own, head) {
  const { label, figure, note } = standingOf(own, head), top = scroll.y;
  scroll.text(label, MARGIN, top + 64, { font: "30px", colour: PALE });
  const taken = scroll.text(figure, MARGIN, top + 146, { font: "800 110px", colour: GOLD, room: 440, least: 30 });
  scroll.text(note, RIGHT, top + 166, { font: "600 32px", colour: PAPER, align: "right", room: RIGHT - MARGIN - taken - 30, least: 18 });
  paintCurve(scroll, ownCurveIn(own, { left: MARGIN, top: top + 230, width: RIGHT - MARGIN, height: 200 }));
  scroll.y += 446;
  scroll.ends([own.curve[0], own.curve[own.curve.length - 1]].map(({ day }) => dayIn(day, head)), MARGIN);
  scroll.counts(own.numbers, [PAPER, PALE]);
  scroll.y += 36;
}

/** @type {(scroll: Scroll, label: string, value: string, detail: string, codes?: string[] | null) => void} */
function memory(scroll, label, value, detail, codes) {
  const left = MARGIN + 12, right = RIGHT - 12;
  scroll.onCard(() => {
    const taken = scroll.text(label, left, scroll.y + 28, { font: "700 32px", colour: CINNABAR, room: value ? 420 : right - left, least: 20 });
    scroll.text(value, right, scroll.y + 28, { font: "700 42px", align: "right", room: right - left - taken - 24, least: 22 });
    scroll.y += 56;
    scroll.paragraph(detail, left, 40, { font: "27px", colour: MUTED, room: right - left });
    if (codes) paintCards(scroll, codes, left, scroll.y + 12);
    if (codes) scroll.y += CARD.height + 16;
  });
}

/** @type {Part} */
function memories(scroll, own, head) {
  const { best_night: best, rarest_hand: hand, luck } = own;
  scroll.y += 44;
  for (const award of own.awards) scroll.award(award, "", "");
  for (const title of own.titles.slice(0, MOST_TITLES)) memory(scroll, title.title, placeWon(title), dayIn(title.day, head));
  if (best && !own.awards.some(({ key }) => key === "best_night")) memory(scroll, gettext("Best night"), signed(best.total), dayIn(best.moment.day, head));
  for (const each of companyOf(own).slice(0, 2)) memory(scroll, each.title, nameOf(each), each.text);
  if (hand) memory(scroll, gettext("Rarest hand"), hand.name, `${hand.odds} · ${dayIn(hand.moment.day, head)}`, hand.cards);
  if (luck) memory(scroll, gettext("The luck of the deal"), "", luck.summary);
  if (!own.awards.length) for (const { title, text } of own.highlights.slice(0, 2)) memory(scroll, title, "", text);
}

/** @type {(own: Own, head: Head) => Promise<void>} */
export function openOwnPicture(own, head) {
  const scroll = new Scroll();
  scroll.onCover(() => cover(scroll, own, head));
  if (own.curve.length) scroll.onFelt(() => course(scroll, own, head));
  memories(scroll, own, head);
  return openPicture(head.title, scroll.finish(scroll.y + 84, head.club_name), `niutally-review-${head.period.key}-${own.player}.png`);
}
