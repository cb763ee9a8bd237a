// The results as a picture, for a group chat. It looks the same whatever the phone's theme.
import { openDialog } from "../pad/lib/dialogs.js";
import { h } from "../pad/lib/dom.js";
import { gettext } from "../pad/lib/words.js";
import { pictureToHold, saveButton } from "../pad/parts/saving-pictures.js";
import { FELT, GOLD, LINE, MUTED, PAPER, Painter } from "../pad/table/picture.js";

/**
 * @typedef {object} Picture
 * @property {string} club
 * @property {string} title
 * @property {string} facts
 * @property {string} status
 * @property {string[]} headings
 * @property {{ place: number, name: string, cells: string[] }[]} rows
 * @property {number} more How many are placed below these.
 */

/** @typedef {{ room?: number, weight?: number, colour?: string, align?: string }} Style */

const [MARGIN, HEAD, HEADINGS, ROW, FOOT] = [56, 250, 76, 80, 96];

/** @param {Picture} picture */
function paint({ club, title, facts, status, headings, rows, more }) {
  const height = HEAD + HEADINGS + rows.length * ROW + FOOT;
  const painter = new Painter(height), right = painter.canvas.width - MARGIN;
  const pen = /** @type {CanvasRenderingContext2D} */ (painter.canvas.getContext("2d"));
  /**
   * In smaller type where it would not fit.
   * @type {(words: string, x: number, y: number, size: number, style: Style) => void}
   */
  const write = (words, x, y, size, { room = right - MARGIN, weight = 600, ...style }) => {
    pen.font = `${weight} ${size}px ${painter.family}`;
    const fitting = Math.floor(size * Math.min(1, room / (pen.measureText(words).width + 4)));
    painter.text(words, x, y, { font: `${weight} ${Math.max(16, fitting)}px`, room, ...style });
  };
  const column = 150, edgeOf = (/** @type {number} */ index) => right - (headings.length - 1 - index) * column;
  painter.box(PAPER, 0, 0, painter.canvas.width, height);
  painter.box(FELT, 0, 0, painter.canvas.width, HEAD);
  painter.box(GOLD, 0, HEAD - 6, painter.canvas.width, 6);
  write(club, MARGIN, 60, 30, { colour: GOLD });
  write(title, MARGIN, 124, 62, { colour: PAPER, weight: 700 });
  write(facts, MARGIN, 192, 30, { colour: "#c9dad6", weight: 400 });
  write(status, MARGIN, HEAD + 44, 28, { colour: FELT, room: edgeOf(-1) - MARGIN });
  headings.forEach((heading, index) => write(heading, edgeOf(index), HEAD + 44, 24, { colour: MUTED, align: "right", room: column - 10 }));
  rows.forEach(({ place, name, cells }, row) => {
    const y = HEAD + HEADINGS + (row + 0.5) * ROW;
    painter.disc(place <= 3 ? GOLD : LINE, MARGIN + 24, y, 24);
    write(String(place), MARGIN + 24, y + 1, 26, { align: "center", weight: 700 });
    write(name, MARGIN + 72, y, 38, { room: edgeOf(-1) - MARGIN - 40 });
    cells.forEach((cell, index) => write(cell, edgeOf(index), y, index ? 30 : 42, { align: "right", weight: index ? 400 : 700, room: column - 40 }));
    painter.box(LINE, MARGIN, y + ROW / 2 - 1, right - MARGIN, 2);
  });
  if (more) write(gettext("and {count} more", { count: more }), MARGIN, height - FOOT / 2, 26, { colour: MUTED, weight: 400 });
  write("Niutally", right, height - FOOT / 2, 24, { colour: FELT, align: "right", weight: 700 });
  return painter.canvas;
}

document.getElementById("picture")?.addEventListener("click", async () => {
  /** @type {Picture} */
  const picture = JSON.parse(document.getElementById("picture-data")?.textContent ?? "");
  const canvas = paint(picture);
  openDialog(gettext("Results picture"), pictureToHold(canvas, picture.title), h(".row", await saveButton(canvas, `${picture.title}.png`)));
});

// Paper can't be unfolded.
addEventListener("beforeprint", () => document.querySelector(".corrections")?.setAttribute("open", ""));
