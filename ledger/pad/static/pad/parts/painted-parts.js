// What a player's card and the reviews paint alike.
import { faceOf, isRed } from "../lib/cards.js";
import { GOLD, INK, LINE, MARGIN, MUTED, PAPER, RED, RIGHT } from "./painter.js";

/** @import { Painter } from "./painter.js" */

export const CARD = { width: 76, height: 114, step: 84 };

/** @type {(painter: Painter, codes: string[], left: number, top: number) => void} */
export function paintCards(painter, codes, left, top) {
  codes.forEach((code, index) => {
    const x = left + CARD.step * index;
    painter.box(LINE, x, top, CARD.width, CARD.height, 12);
    painter.box("#fff", x + 2, top + 2, CARD.width - 4, CARD.height - 4, 10);
    faceOf(code).forEach((mark, line) => painter.text(mark, x + CARD.width / 2, top + 36 + 44 * line, { font: "700 38px", colour: isRed(code) ? RED : INK, align: "center" }));
  });
}

/** @type {(painter: Painter, curve: { points: number[][], zero: number }) => void} A running total, in gold on a dark ground. */
export function paintCurve(painter, { points, zero }) {
  const [x, y] = points[points.length - 1];
  painter.area(`${GOLD}2e`, [...points, [x, zero]]);
  painter.line("#ffffff40", 2, [points[0], [x, zero]]);
  painter.line(GOLD, 6, points);
  painter.disc(PAPER, x, y, 11);
}

/** @type {(painter: Painter, numbers: [string, string][], top: number, colours?: string[]) => void} Figures in a row, each over its label. */
export function paintNumbers(painter, numbers, top, [strong, faint] = [INK, MUTED]) {
  const step = (RIGHT - MARGIN) / numbers.length;
  numbers.forEach(([value, label], index) => {
    const x = MARGIN + step * (index + 0.5);
    painter.text(value, x, top + 76, { font: "700 60px", colour: strong, align: "center", room: step - 24, least: 20 });
    painter.text(label, x, top + 138, { font: "28px", colour: faint, align: "center", room: step - 12, least: 18 });
  });
}
