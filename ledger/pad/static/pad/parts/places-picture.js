// A table of places as a picture: the ranking, or a night's results.
import { gettext } from "../lib/words.js";
import { BANNER, FELT, GOLD_SOFT, INK, LINE, MARGIN, MUTED, Painter, RIGHT } from "./painter.js";

/**
 * @typedef {object} Places
 * @property {string} status What stands over the names.
 * @property {string[]} headings
 * @property {{ place: number | null, name: string, cells: string[], tone?: string }[]} rows The first cell is what places go by, and `tone` is its colour.
 * @property {number} more How many are placed below these.
 */

const [HEADINGS, ROW, COLUMN, FOOT] = [76, 80, 140, 96];

/** @type {(painter: Painter, places: Places, top: number) => number} Gives where the table ends. */
export function paintPlaces(painter, { status, headings, rows, more }, top) {
  const edgeOf = (/** @type {number} */ index) => RIGHT - (headings.length - 1 - index) * COLUMN;
  const level = rows.length > 1 && rows.every((row) => row.place === 1);
  painter.text(status, MARGIN, top + 44, { font: "600 28px", colour: FELT, room: edgeOf(-1) - MARGIN, least: 16 });
  headings.forEach((heading, index) => painter.text(heading, edgeOf(index), top + 44, { font: "600 24px", colour: MUTED, align: "right", room: COLUMN - 10, least: 14 }));
  rows.forEach(({ place, name, cells: [first, ...others], tone = INK }, row) => {
    const y = top + HEADINGS + (row + 0.5) * ROW;
    if (place === 1 && !level) painter.box(GOLD_SOFT, MARGIN - 20, y - ROW / 2 + 2, RIGHT - MARGIN + 40, ROW - 4, 16);
    else painter.box(LINE, MARGIN, y + ROW / 2 - 1, RIGHT - MARGIN, 2);
    painter.medal(place, MARGIN + 24, y);
    const taken = painter.text(first, edgeOf(0), y, { font: "700 42px", colour: tone, align: "right", room: 1.6 * COLUMN, least: 14 });
    painter.text(name, MARGIN + 76, y, { font: "600 38px", room: edgeOf(0) - taken - MARGIN - 100, least: 24 });
    others.forEach((cell, index) => painter.text(cell, edgeOf(index + 1), y, { font: "30px", colour: MUTED, align: "right", room: COLUMN - 24, least: 12 }));
  });
  const end = top + HEADINGS + rows.length * ROW;
  if (more) painter.text(gettext("and {count} more", { count: more }), MARGIN + 76, end + 40, { font: "28px", colour: MUTED });
  return end + (more ? 60 : 0);
}

/** @param {Places & { club: string, title: string, facts: string, note?: string }} picture */
export function placesPicture({ club, title, facts, note, ...places }) {
  const painter = new Painter();
  painter.banner(club, title, facts);
  return painter.finish(paintPlaces(painter, places, BANNER) + FOOT, note);
}
