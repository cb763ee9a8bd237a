// The results as a picture.
import { gettext, signed } from "../lib/words.js";
import { BANNER, GOLD, GOLD_SOFT, LINE, MARGIN, MUTED, Painter, toneOf, WIDTH } from "../parts/painter.js";
import { ticksFor } from "./chart.js";
import { allLevel } from "./ring.js";

const [ROW, CHART, NOTE, FOOT, CODE] = [84, 320, 48, 84, 260];

function paintPlace(painter, { place, name, total, colour }, y, redWins, level) {
  const tone = toneOf(total, redWins);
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
export function resultsPicture({ club, title, facts, lines, highlights, records }, code) {
  const chartTop = BANNER + 16 + lines.length * ROW, charted = lines[0].points.length > 2;
  const notesTop = chartTop + (charted ? CHART : 20), recordsTop = notesTop + highlights.length * NOTE;
  const height = recordsTop + records.length * ROW + (code ? CODE + 48 : FOOT);
  const painter = new Painter();
  painter.banner(club.name, title, facts);
  lines.forEach((line, index) => paintPlace(painter, line, BANNER + 16 + (index + 0.5) * ROW, club.red_wins, allLevel(lines)));
  if (charted) paintChart(painter, lines, chartTop);
  highlights.forEach((note, index) => paintNote(painter, note, notesTop + (index + 0.5) * NOTE));
  records.forEach((record, index) => {
    painter.box(GOLD_SOFT, MARGIN - 20, recordsTop + index * ROW + 14, WIDTH - 2 * MARGIN + 40, ROW - 14, 16);
    painter.text(record, MARGIN, recordsTop + (index + 0.5) * ROW + 8, { font: "600 30px", least: 16 });
  });
  if (code) {
    painter.strokes.push((pen) => pen.drawImage(code, MARGIN, height - CODE - 28, CODE, CODE));
    painter.text(gettext("Scan to see every round"), MARGIN + CODE + 28, height - 28 - CODE / 2, { font: "600 34px", room: WIDTH - 2 * MARGIN - CODE - 28 });
  }
  return painter.finish(height);
}
