// A long picture, painted from the top down: each part goes at `y`, and moves it on.
import { CARD, paintCards, paintNumbers } from "../parts/painted-parts.js";
import { FELT, GOLD, INK, LINE, MARGIN, MUTED, Painter, PALE, PAPER, RIGHT, WIDTH } from "../parts/painter.js";
import { sealOf } from "./telling.js";

/** @import { Look } from "../parts/painter.js" */
/** @import { Award, Count } from "./types.js" */

export const [CINNABAR, BLUSH, MIDDLE] = ["#a3241d", "#f8d9c8", WIDTH / 2];
/** A line may break after a space, a hyphen or a Chinese character, but not before a closing mark. */
const UNBROKEN = /[（“「]?(?:[^\s\u2e80-\uffff-]+-?|[^\s])[，。、！？：；）”」…]*\s*/gu;

export class Scroll extends Painter {
  constructor() {
    super();
    this.y = 0;
  }

  /** @type {(ground: (top: number, height: number) => void, paint: () => void) => void} Paints, and then lays a ground of that height underneath. */
  on(ground, paint) {
    const top = this.y, first = this.strokes.length;
    paint();
    const over = this.strokes.splice(first);
    ground(top, this.y - top);
    this.strokes.push(...over);
  }

  /** @type {(paint: () => void) => void} */
  onFelt(paint) {
    this.on((top, height) => this.box(FELT, 0, top, WIDTH, height), paint);
  }

  /** @type {(paint: () => void) => void} Red, with a suit in each corner of a gold frame. */
  onCover(paint) {
    this.on((top, height) => {
      const corners = [[24, top + 24], [WIDTH - 24, top + 24], [WIDTH - 24, top + height - 24], [24, top + height - 24]];
      this.box(CINNABAR, 0, top, WIDTH, height);
      for (const radius of [420, 320, 220]) this.disc("#ffffff08", MIDDLE, top + 250, Math.min(radius, height - 250));
      this.line(`${GOLD}99`, 2, [...corners, corners[0]]);
      corners.forEach(([x, y], at) => (this.disc(CINNABAR, x, y, 22), this.text(`${"♠♥♣♦"[at]}\ufe0e`, x, y, { font: "28px", colour: GOLD, align: "center" })));
    }, paint);
  }

  /** @type {(words: string, height: number, look: Look) => void} One line in the middle, shrunk to fit. */
  centred(words, height, look) {
    this.text(words, MIDDLE, this.y + height / 2, { align: "center", least: 20, ...look });
    this.y += height;
  }

  /** @type {(words: string, x: number, lineHeight: number, look: Look) => void} As many lines as it needs. */
  paragraph(words, x, lineHeight, look) {
    const lines = [""], fits = (/** @type {string} */ line) => this.widthOf(line.trim(), look.font) <= (look.room ?? RIGHT - MARGIN);
    for (const piece of (words.match(UNBROKEN) ?? []).flatMap((word) => (fits(word) ? [word] : [...word]))) {
      const longer = lines[lines.length - 1] + piece;
      if (lines[0] && !fits(longer)) lines.push(piece);
      else lines[lines.length - 1] = longer;
    }
    for (const line of lines.filter(Boolean)) this.text(line.trim(), x, (this.y += lineHeight) - lineHeight / 2, look);
  }

  /** @type {(title: string, colour?: string) => void} */
  chapter(title, colour = CINNABAR) {
    const y = this.y + 88, half = this.text(title, MIDDLE, y, { font: "800 46px", colour, align: "center", room: 600, least: 28 }) / 2;
    for (const side of [-1, 1]) {
      const x = MIDDLE + side * (half + 34);
      this.area(GOLD, [[x - 9, y], [x, y - 12], [x + 9, y], [x, y + 12]]);
      this.line(GOLD, 2, [[x + side * 20, y], [x + side * 70, y]]);
    }
    this.y += 146;
  }

  /** @type {(numbers: Count[], colours?: string[]) => void} In even rows of up to four. */
  counts(numbers, colours) {
    const across = Math.ceil(numbers.length / Math.ceil(numbers.length / 4));
    for (let first = 0; first < numbers.length; first += across, this.y += 140) {
      paintNumbers(this, numbers.slice(first, first + across).map(({ figure, title }) => [figure, title]), this.y - 20, colours);
    }
  }

  /** @type {(paint: () => void) => void} */
  onCard(paint) {
    const card = (/** @type {number} */ top, /** @type {number} */ height) => {
      this.box(LINE, MARGIN - 18, top, RIGHT - MARGIN + 36, height, 24);
      this.box("#fff", MARGIN - 16, top + 2, RIGHT - MARGIN + 32, height - 4, 22);
    };
    this.on(card, () => ((this.y += 22), paint(), (this.y += 22)));
    this.y += 18;
  }

  /** @type {(award: Award, names: string, detail: string, codes?: string[] | null) => void} */
  award(award, names, detail, codes) {
    const left = MARGIN + 132, right = RIGHT - 8;
    this.onCard(() => {
      const top = this.y;
      this.box(CINNABAR, MARGIN + 6, top + 4, 100, 100, 18);
      this.box(PAPER, MARGIN + 13, top + 11, 86, 86, 12);
      this.box(CINNABAR, MARGIN + 15, top + 13, 82, 82, 10);
      this.text(sealOf(award), MARGIN + 56, top + 56, { font: "800 56px", colour: PAPER, align: "center" });
      const room = right - left - 24 - this.text(award.figure, right, top + 26, { font: "800 42px", colour: CINNABAR, align: "right", room: 300, least: 20 });
      this.text(award.title, left, top + 26, { font: names ? "700 32px" : "700 42px", colour: names ? CINNABAR : INK, room, least: 20 });
      this.y += 54;
      this.paragraph(names, left, 58, { font: "700 42px", room: right - left });
      this.paragraph([award.about, detail].filter(Boolean).join(" · "), left, 40, { font: "27px", colour: MUTED, room: right - left });
      if (codes) paintCards(this, codes, left, this.y + 12);
      this.y = Math.max(top + 108, this.y + (codes ? CARD.height + 16 : 0));
    });
  }

  /** @type {(days: string[], left: number) => void} The first and last day, under a chart on felt. */
  ends([first, last], left) {
    if (last !== first) this.text(first, left, this.y + 24, { font: "24px", colour: PALE });
    this.text(last, RIGHT, this.y + 24, { font: "24px", colour: PALE, align: "right" });
    this.y += 60;
  }
}
