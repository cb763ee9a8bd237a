// A player's season as a picture for the group's chat.
import { gettext } from "../lib/words.js";
import { CARD, paintCards, paintCurve, paintNumbers } from "../parts/painted-parts.js";
import { FELT, GOLD, LINE, MARGIN, MUTED, Painter, PALE, PAPER, RIGHT, WIDTH } from "../parts/painter.js";
import { openPicture } from "../parts/saving-pictures.js";
import { curveIn } from "./curve.js";
import { ownFigures } from "./games.js";
import { company, course, feats, headline, placeIn, roles } from "./highlights.js";
import { daysOf, gameName, nameOf, pointsIn, scoreOf, winRate } from "./words.js";

/** @import { Figures, OwnFigures, Ranking } from "./types.js" */

const [HEAD, NUMBERS, ROW, HAND, FOOT] = [720, 190, 80, 190, 100];
const ROWS_SHOWN = 5;

/**
 * @param {Painter} painter
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
function paintHead(painter, figures, ranking) {
  const { standing, words } = placeIn(figures, ranking), { period, club_name } = ranking;
  painter.box(FELT, 0, 0, WIDTH, HEAD);
  painter.box(GOLD, 0, HEAD - 6, WIDTH, 6);
  painter.text(club_name, MARGIN, 72, { font: "600 30px", colour: GOLD, least: 22 });
  painter.text(`${period.name} · ${gameName(ranking)}`, MARGIN, 120, { font: "30px", colour: PALE });
  painter.text(nameOf(standing), MARGIN, 218, { font: "700 84px", colour: PAPER, least: 44 });
  const taken = painter.text(words, RIGHT, 372, { font: "700 38px", colour: PAPER, align: "right" });
  painter.text(period.scoring ? gettext("League points") : "", RIGHT, 322, { font: "28px", colour: PALE, align: "right" });
  painter.text(pointsIn(scoreOf(standing), period), MARGIN, 346, { font: "800 150px", colour: GOLD, room: RIGHT - MARGIN - taken - 30, least: 20 });
  paintCurve(painter, curveIn(course(figures, ranking), { left: MARGIN, top: 460, width: RIGHT - MARGIN, height: 200 }));
}

/**
 * @param {Painter} painter
 * @param {OwnFigures["rarest"][number]} hand
 * @param {number} top
 */
function paintHand(painter, { name, odds, example }, top) {
  const codes = example?.cards ?? [], room = RIGHT - MARGIN - CARD.step * codes.length - 10;
  painter.box(LINE, MARGIN, top, RIGHT - MARGIN, 2);
  painter.text(gettext("Rarest hand"), MARGIN, top + 42, { font: "30px", colour: MUTED, room });
  painter.text(name, MARGIN, top + 96, { font: "700 44px", room });
  painter.text(odds, MARGIN, top + 148, { font: "28px", colour: MUTED, room });
  paintCards(painter, codes, MARGIN + room + 18, top + 38);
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
  const painter = new Painter();
  paintHead(painter, figures, ranking);
  paintNumbers(painter, headline(figures), HEAD);
  rows.forEach(([label, value], index) => {
    const y = rowsTop + (index + 0.5) * ROW;
    painter.box(LINE, MARGIN, y - ROW / 2, RIGHT - MARGIN, 2);
    const taken = painter.text(label, MARGIN, y, { font: "30px", colour: MUTED });
    painter.text(value, RIGHT, y, { font: "700 36px", align: "right", room: RIGHT - MARGIN - taken - 30 });
  });
  if (hand) paintHand(painter, hand, handTop);
  return painter.finish(height, daysOf(ranking.period));
}

/**
 * @param {Figures} figures
 * @param {Ranking} ranking
 */
export function openSeasonCard(figures, ranking) {
  const title = ranking.period.season ? gettext("Season card") : gettext("Record card");
  return openPicture(title, seasonCard(figures, ranking), `niutally-${ranking.period.key}.png`);
}
