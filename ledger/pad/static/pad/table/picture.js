// The results as a picture. It looks the same whatever the phone's theme, since others will see it.
import { gettext, signed } from "../lib/words.js";
import { ticksFor } from "./chart.js";
import { allLevel } from "./ring.js";

const [WIDTH, MARGIN, HEAD, ROW, CHART, NOTE, FOOT, CODE] = [900, 56, 250, 84, 320, 48, 84, 260];
export const [PAPER, FELT, INK, MUTED, LINE, GOLD, RED, GREEN] = ["#fbf8f0", "#14494b", "#1f2a2b", "#66706e", "#e3dccb", "#f3b63f", "#c22a22", "#11753f"];

export class Painter {
  constructor(height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
    this.pen = Object.assign(this.canvas.getContext("2d"), { textBaseline: "middle", lineJoin: "round", lineCap: "round" });
    this.family = getComputedStyle(document.body).fontFamily;
  }

  box(colour, ...place) {
    this.pen.fillStyle = colour;
    this.pen.fillRect(...place);
  }

  disc(colour, x, y, radius) {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  line(colour, width, points) {
    Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).beginPath();
    points.forEach((point) => this.pen.lineTo(...point));
    this.pen.stroke();
  }

  /** Cut short if it is wider than `room`. Gives its width. */
  text(words, x, y, { font, colour = INK, align = "left", room = WIDTH - 2 * MARGIN }) {
    Object.assign(this.pen, { font: `${font} ${this.family}`, fillStyle: colour, textAlign: align });
    const letters = [...String(words)];
    while (letters.length > 2 && this.pen.measureText(letters.join("")).width > room) letters.splice(-2, 2, "…");
    this.pen.fillText(letters.join(""), x, y);
    return this.pen.measureText(letters.join("")).width;
  }
}

function paintPlace(painter, { place, name, total, colour }, y, redWins, level) {
  const tone = total === 0 ? INK : total > 0 === redWins ? RED : GREEN;
  painter.disc(place === 1 && !level ? GOLD : LINE, MARGIN + 24, y, 24);
  painter.text(level ? "=" : place, MARGIN + 24, y + 1, { font: "700 26px", align: "center" });
  painter.line(colour, 8, [[MARGIN + 72, y], [MARGIN + 92, y]]);
  const taken = painter.text(signed(total), WIDTH - MARGIN, y, { font: "700 46px", colour: tone, align: "right" });
  painter.text(name, MARGIN + 116, y, { font: "600 38px", room: WIDTH - 2 * MARGIN - 140 - taken });
  painter.box(LINE, MARGIN, y + ROW / 2 - 1, WIDTH - 2 * MARGIN, 2);
}

/** If it is too long, the names are cut short and the number at its end stays whole. */
function paintNote(painter, note, y) {
  const [, words, number] = note.match(/^(.*?)([\s(（]*[+−]?\d+\D{0,4})?$/s), look = { font: "28px", colour: MUTED };
  const taken = painter.text(words, MARGIN, y, { ...look, room: WIDTH - 2 * MARGIN - 22 * (number?.length ?? 0) });
  if (number) painter.text(number, MARGIN + taken, y, look);
}

function paintChart(painter, lines, top) {
  const ticks = ticksFor(lines), rounds = lines[0].points.length - 1;
  const left = MARGIN + 14 + 13 * Math.max(...ticks.map((tick) => signed(tick).length));
  const x = (round) => left + ((WIDTH - MARGIN - left) * round) / rounds;
  const y = (value) => top + 40 + ((CHART - 70) * (ticks.at(-1) - value)) / (ticks.at(-1) - ticks[0]);
  for (const tick of ticks) {
    painter.line(tick ? LINE : MUTED, 1.5, [[left, y(tick)], [x(rounds), y(tick)]]);
    painter.text(signed(tick), left - 14, y(tick), { font: "22px", colour: MUTED, align: "right" });
  }
  for (const { colour, points } of [...lines].reverse()) {
    painter.line(colour, 4.5, points.map((value, round) => [x(round), y(value)]));
    painter.disc(colour, x(rounds), y(points.at(-1)), 8);
  }
}

/** `code` is an image of a QR code, if there is to be one. */
export function resultsPicture({ club, title, facts, lines, highlights }, code) {
  const chartTop = HEAD + 16 + lines.length * ROW, charted = lines[0].points.length > 2;
  const notesTop = chartTop + (charted ? CHART : 20), height = notesTop + highlights.length * NOTE + (code ? CODE + 48 : FOOT);
  const painter = new Painter(height);
  painter.box(PAPER, 0, 0, WIDTH, height);
  painter.box(FELT, 0, 0, WIDTH, HEAD);
  painter.box(GOLD, 0, HEAD - 6, WIDTH, 6);
  painter.text(club.name, MARGIN, 60, { font: "600 30px", colour: GOLD });
  painter.text(title, MARGIN, 124, { font: "700 62px", colour: PAPER });
  painter.text(facts, MARGIN, 192, { font: "30px", colour: "#c9dad6" });
  lines.forEach((line, index) => paintPlace(painter, line, HEAD + 16 + (index + 0.5) * ROW, club.red_wins, allLevel(lines)));
  if (charted) paintChart(painter, lines, chartTop);
  highlights.forEach((note, index) => paintNote(painter, note, notesTop + (index + 0.5) * NOTE));
  if (code) {
    painter.pen.drawImage(code, MARGIN, height - CODE - 28, CODE, CODE);
    painter.text(gettext("Scan to see every round"), MARGIN + CODE + 28, height - 28 - CODE / 2, { font: "600 34px", room: WIDTH - 2 * MARGIN - CODE - 28 });
  }
  painter.text(gettext("Niutally"), WIDTH - MARGIN, height - FOOT / 2, { font: "700 24px", colour: FELT, align: "right" });
  return painter.canvas;
}
