// A player's season as a picture for the group's chat. It looks the same whatever the phone's theme.
import { faceOf, isRed } from "../lib/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { pictureToHold, saveButton } from "../parts/saving-pictures.js";
import { FELT, GOLD, INK, LINE, MUTED, Painter, PAPER, RED } from "../table/picture.js";
import { curveIn } from "./curve.js";
import { ownFigures } from "./games.js";
import { company, course, feats, headline, placeIn, roles } from "./highlights.js";
import { daysOf, nameOf, pointsIn, scoreOf, winRate } from "./words.js";

/** @import { Figures, OwnFigures, Ranking } from "./types.js" */

const [WIDTH, MARGIN, HEAD, NUMBERS, ROW, HAND, FOOT] = [900, 64, 720, 190, 80, 190, 110];
const [RIGHT, PALE] = [WIDTH - MARGIN, "#c9dad6"];
const ROWS_SHOWN = 5;

/**
 * @param {Painter} painter
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
function paintHead(painter, figures, ranking) {
  const { standing, words } = placeIn(figures, ranking), { period, club_name, games, game } = ranking;
  const pen = /** @type {CanvasRenderingContext2D} */ (painter.pen);
  painter.box(FELT, 0, 0, WIDTH, HEAD);
  painter.box(GOLD, 0, HEAD - 6, WIDTH, 6);
  painter.text(club_name, MARGIN, 72, { font: "600 30px", colour: GOLD });
  painter.text(`${period.name} · ${games.find((each) => each.key === game)?.name}`, MARGIN, 120, { font: "30px", colour: PALE });
  painter.text(nameOf(standing), MARGIN, 218, { font: "700 84px", colour: PAPER });
  const taken = painter.text(words, RIGHT, 372, { font: "700 38px", colour: PAPER, align: "right" });
  painter.text(period.scoring ? gettext("League points") : "", RIGHT, 322, { font: "28px", colour: PALE, align: "right" });
  const total = pointsIn(scoreOf(standing), period);
  painter.text(total, MARGIN, 346, { font: `800 ${Math.min(150, Math.floor((1.45 * (RIGHT - MARGIN - taken - 30)) / total.length))}px`, colour: GOLD });
  const { points, zero } = curveIn(course(figures, ranking), { left: MARGIN, top: 460, width: RIGHT - MARGIN, height: 200 });
  pen.beginPath();
  for (const [x, y] of [...points, [RIGHT, zero]]) pen.lineTo(x, y);
  pen.fillStyle = `${GOLD}2e`;
  pen.fill();
  painter.line("#ffffff40", 2, [[MARGIN, zero], [RIGHT, zero]]);
  painter.line(GOLD, 6, points);
  const [x, y] = points[points.length - 1];
  painter.disc(PAPER, x, y, 11);
}

/**
 * @param {Painter} painter
 * @param {OwnFigures["rarest"][number]} hand
 * @param {number} top
 */
function paintHand(painter, { name, odds, example }, top) {
  const codes = example?.cards ?? [], room = RIGHT - MARGIN - 84 * codes.length - 10;
  painter.box(LINE, MARGIN, top, RIGHT - MARGIN, 2);
  painter.text(gettext("Rarest hand"), MARGIN, top + 42, { font: "30px", colour: MUTED, room });
  painter.text(name, MARGIN, top + 96, { font: "700 44px", room });
  painter.text(odds, MARGIN, top + 148, { font: "28px", colour: MUTED, room });
  codes.forEach((code, index) => {
    const left = RIGHT - 84 * (codes.length - index) + 8, look = { font: "700 38px", colour: isRed(code) ? RED : INK, align: "center" };
    painter.box(LINE, left, top + 38, 76, 114);
    painter.box("#fff", left + 2, top + 40, 72, 110);
    faceOf(code).forEach((mark, line) => painter.text(mark, left + 38, top + 74 + 44 * line, look));
  });
}

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
function seasonCard(figures, ranking) {
  const rows = [
    ...company(figures).slice(0, 2).map(({ title, other }) => [title, nameOf(other)]),
    ...roles(figures).slice(0, 1).map(([title, tally]) => [title, gettext("{rate} won", { rate: winRate(tally) })]),
    ...feats(figures).map(({ label, value }) => [label, value]),
  ].slice(0, ROWS_SHOWN);
  const [hand] = ownFigures(figures).rarest;
  const rowsTop = HEAD + NUMBERS, handTop = rowsTop + rows.length * ROW, height = handTop + (hand ? HAND : 0) + FOOT;
  const painter = new Painter(height);
  painter.box(PAPER, 0, 0, WIDTH, height);
  paintHead(painter, figures, ranking);
  headline(figures).forEach(([value, label], index) => {
    const x = MARGIN + ((RIGHT - MARGIN) * (index + 0.5)) / 3;
    painter.text(value, x, HEAD + 76, { font: "700 64px", align: "center" });
    painter.text(label, x, HEAD + 138, { font: "28px", colour: MUTED, align: "center" });
  });
  rows.forEach(([label, value], index) => {
    const y = rowsTop + (index + 0.5) * ROW;
    painter.box(LINE, MARGIN, y - ROW / 2, RIGHT - MARGIN, 2);
    const taken = painter.text(label, MARGIN, y, { font: "30px", colour: MUTED });
    painter.text(value, RIGHT, y, { font: "700 36px", align: "right", room: RIGHT - MARGIN - taken - 30 });
  });
  if (hand) paintHand(painter, hand, handTop);
  painter.text(daysOf(ranking.period), MARGIN, height - FOOT / 2, { font: "24px", colour: MUTED });
  painter.text(gettext("Niutally"), RIGHT, height - FOOT / 2, { font: "700 26px", colour: FELT, align: "right" });
  return painter.canvas;
}

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
export async function openSeasonCard(figures, ranking) {
  const canvas = seasonCard(figures, ranking), title = ranking.period.season ? gettext("Season card") : gettext("Record card");
  openDialog(title, h(".row", await saveButton(canvas, `niutally-${ranking.period.key}.png`)), pictureToHold(canvas, title));
}
