// Painting pictures for a group's chat. They look the same whatever the phone's theme, since others will see them.
import { gettext } from "../lib/words.js";

export const [WIDTH, MARGIN, RIGHT, BANNER] = [900, 56, 844, 250];
export const [PAPER, FELT, PALE, INK, MUTED, LINE] = ["#fbf8f0", "#14494b", "#c9dad6", "#1f2a2b", "#66706e", "#e3dccb"];
export const [GOLD, GOLD_SOFT, RED, GREEN] = ["#f3b63f", "#fcefcf", "#c22a22", "#11753f"];
const MEDALS = [GOLD, "#d3d8df", "#e7b78f"];
/** iOS leaves a canvas of over 16.7 million pixels blank, and some Android phones one with a side of over 16,384. */
const TALLEST = 16000;

/**
 * @typedef {object} Look
 * @property {string} font Weight and size, such as "700 38px".
 * @property {string} [colour]
 * @property {CanvasTextAlign} [align]
 * @property {number} [room] The most width that it may take.
 * @property {number} [least] The size that it may shrink to before it is cut short.
 */
/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(points: number, redWins: boolean) => string} */
export const toneOf = (points, redWins) => (points === 0 ? INK : points > 0 === redWins ? RED : GREEN);

/** Notes each stroke, so that a picture's height need only be known at its end. */
export class Painter {
  constructor() {
    /** @type {((pen: Pen) => void)[]} */
    this.strokes = [];
    this.canvas = document.createElement("canvas");
    this.pen = /** @type {Pen} */ (this.canvas.getContext("2d"));
    this.family = getComputedStyle(document.body).fontFamily;
  }

  /** @type {(colour: string, x: number, y: number, width: number, height: number, radius?: number) => void} */
  box(colour, x, y, width, height, radius = 0) {
    const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y], [x + width, y]];
    this.fill(colour, (pen) => {
      pen.moveTo(x + radius, y);
      corners.slice(1).forEach(([toX, toY], at) => pen.arcTo(corners[at][0], corners[at][1], toX, toY, Math.min(radius, width / 2, height / 2)));
    });
  }

  /** @type {(colour: string, x: number, y: number, radius: number) => void} */
  disc(colour, x, y, radius) {
    this.fill(colour, (pen) => pen.arc(x, y, radius, 0, 2 * Math.PI));
  }

  /** @type {(colour: string, points: number[][]) => void} */
  area(colour, points) {
    this.fill(colour, (pen) => points.forEach(([x, y]) => pen.lineTo(x, y)));
  }

  /** @type {(colour: string, trace: (pen: Pen) => void) => void} */
  fill(colour, trace) {
    this.strokes.push((pen) => (Object.assign(pen, { fillStyle: colour }).beginPath(), trace(pen), pen.fill()));
  }

  /** @type {(colour: string, width: number, points: number[][]) => void} */
  line(colour, width, points) {
    this.strokes.push((pen) => (Object.assign(pen, { strokeStyle: colour, lineWidth: width }).beginPath(), points.forEach(([x, y]) => pen.lineTo(x, y)), pen.stroke()));
  }

  /** @type {(words: string, font: string) => number} */
  widthOf(words, font) {
    return Object.assign(this.pen, { font: `${font} ${this.family}` }).measureText(words).width;
  }

  /** @type {(words: string | number, x: number, y: number, look: Look) => number} Writes one line, and gives its width. */
  text(words, x, y, { font: asked, colour = INK, align = "left", room = RIGHT - MARGIN, least = Infinity }) {
    const fit = room / (this.widthOf(String(words), asked) + 4), letters = [...String(words)];
    const font = asked.replace(/(\d+)px/, (_whole, size) => `${Math.min(size, Math.max(least, Math.floor(size * fit)))}px`);
    while (letters.length > 2 && this.widthOf(letters.join(""), font) > room) letters.splice(-2, 2, "…");
    this.strokes.push((pen) => Object.assign(pen, { font: `${font} ${this.family}`, fillStyle: colour, textAlign: align }).fillText(letters.join(""), x, y));
    return this.widthOf(letters.join(""), font);
  }

  /** @type {(place: number | null, x: number, y: number) => void} A ribbon for the first three, so that a place isn't read as a score. */
  medal(place, x, y) {
    const colour = place && MEDALS[place - 1];
    if (colour) this.area(colour, [[x - 24, y - 28], [x + 24, y - 28], [x + 24, y + 30], [x, y + 18], [x - 24, y + 30]]);
    this.text(place ?? "–", x, colour ? y - 3 : y, { font: "700 28px", colour: colour ? INK : MUTED, align: "center", room: 56, least: 18 });
  }

  /** @type {(club: string, title: string, facts: string) => void} The head of a picture, `BANNER` high. */
  banner(club, title, facts) {
    this.box(FELT, 0, 0, WIDTH, BANNER);
    this.box(GOLD, 0, BANNER - 6, WIDTH, 6);
    this.text(club, MARGIN, 60, { font: "600 30px", colour: GOLD, least: 22 });
    this.text(title, MARGIN, 124, { font: "700 62px", colour: PAPER, least: 32 });
    this.text(facts, MARGIN, 192, { font: "30px", colour: PALE, least: 18 });
  }

  /** @type {(height: number, note?: string) => HTMLCanvasElement} Signs the picture, with a note at its foot, and paints it on paper. */
  finish(height, note = "") {
    const taken = this.text(gettext("Niutally"), RIGHT, height - 46, { font: "700 26px", colour: FELT, align: "right" });
    this.text(note, MARGIN, height - 46, { font: "24px", colour: MUTED, room: RIGHT - MARGIN - taken - 24, least: 18 });
    const scale = Math.min(1, TALLEST / height);
    Object.assign(this.canvas, { width: Math.round(WIDTH * scale), height: Math.round(height * scale) });
    Object.assign(this.pen, { textBaseline: "middle", lineJoin: "round", lineCap: "round", fillStyle: PAPER }).scale(scale, scale);
    this.pen.fillRect(0, 0, WIDTH, height + 1);
    for (const stroke of this.strokes) stroke(this.pen);
    return this.canvas;
  }
}
