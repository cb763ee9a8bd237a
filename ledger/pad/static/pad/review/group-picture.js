// The group's review as a long picture for its chat.
import { nameOf, pointsIn } from "../club/words.js";
import { gettext } from "../lib/words.js";
import { FELT, GOLD, GOLD_SOFT, INK, LINE, MARGIN, MUTED, PALE, PAPER, RIGHT } from "../parts/painter.js";
import { openPicture } from "../parts/saving-pictures.js";
import { barsOf, raceIn } from "./charts.js";
import { BLUSH, CINNABAR, MIDDLE, Scroll } from "./scroll.js";
import { busiestOf, coverOf, dayIn, podiumOf, someOf, together, winnersOf } from "./telling.js";

/** @import { Review } from "./types.js" */
/** @typedef {(scroll: Scroll, review: Review) => void} Part */

const MOST = { winners: 6, events: 12, names: 120 };
const STEPS = [190, 150, 126];

/** @type {Part} */
function cover(scroll, review) {
  const { name, kind, facts } = coverOf(review);
  scroll.y += 70;
  scroll.centred(review.club_name, 60, { font: "600 38px", colour: PAPER });
  scroll.centred(name, 230, { font: "800 220px", colour: GOLD, room: 720 });
  scroll.centred(kind, 90, { font: "800 68px", colour: PAPER });
  scroll.centred(facts, 60, { font: "30px", colour: BLUSH });
  scroll.y += 20;
  scroll.counts(review.numbers, [GOLD, BLUSH]);
  scroll.y += 60;
}

/** @type {Part} */
function podium(scroll, review) {
  const steps = podiumOf(review), width = 256, look = { font: "700 40px", colour: PAPER, align: /** @type {const} */ ("center"), room: width - 16 };
  if (!steps.length) return;
  // Names are written first, unseen, to learn how many lines stand on each step.
  const sized = steps.map((step) => {
    const trial = new Scroll(), font = trial.widthOf(step.names, look.font) > look.room ? "700 30px" : look.font;
    trial.paragraph(step.names, 0, 46, { ...look, font });
    return { ...step, font, tall: trial.y + 14 + STEPS[step.place - 1] };
  });
  const floor = scroll.y + Math.max(...sized.map((step) => step.tall));
  sized.forEach(({ place, names, points, font, tall }, at) => {
    const x = MIDDLE + (at - (steps.length - 1) / 2) * (width + 10), top = floor - STEPS[place - 1];
    scroll.y = floor - tall;
    scroll.paragraph(names, x, 46, { ...look, font });
    scroll.box(place === 1 ? "#ffffff2b" : "#ffffff17", x - width / 2, top, width, floor - top, 14);
    scroll.medal(place, x, top + 28);
    scroll.text(points, x, (top + 58 + floor) / 2, { ...look, font: place === 1 ? "800 64px" : "700 42px", colour: place === 1 ? GOLD : PAPER, least: 16 });
  });
  scroll.y = floor + 40;
}

/** @type {Part} */
function race(scroll, review) {
  const { race: { days, summary }, period } = review, half = (RIGHT - MARGIN + 48) / 2;
  const left = MARGIN + 14 + 14 * Math.max(...review.race.lines.flatMap((line) => line.points.map((each) => pointsIn(each, period).length)));
  scroll.chapter(gettext("The race for first place"), PAPER);
  podium(scroll, review);
  scroll.paragraph(summary, MIDDLE, 46, { font: "32px", colour: PAPER, align: "center" });
  const { lines, levels } = raceIn(review.race, { left, top: scroll.y + 40, width: RIGHT - left, height: 400 });
  for (const { value, y } of levels) {
    scroll.line(value ? "#ffffff1c" : "#ffffff66", 2, [[left, y], [RIGHT, y]]);
    scroll.text(pointsIn(value, period), left - 12, y, { font: "22px", colour: PALE, align: "right" });
  }
  for (const { colour, path, place } of [...lines].reverse()) {
    scroll.line(colour, place === 1 ? 7 : 3, path);
    scroll.disc(colour, RIGHT, path[days.length][1], place === 1 ? 11 : 7);
  }
  scroll.y += 450;
  scroll.ends([days[0], days[days.length - 1]].map((day) => dayIn(day, review)), left);
  lines.forEach((line, at) => {
    const x = MARGIN + half * (at % 2), y = scroll.y + 30 + 56 * Math.floor(at / 2);
    scroll.line(line.colour, 8, [[x + 4, y], [x + 24, y]]);
    const taken = scroll.text(pointsIn(line.points[days.length - 1], period), x + half - 48, y, { font: "700 30px", colour: PAPER, align: "right", room: 170, least: 16 });
    scroll.text(nameOf(line), x + 44, y, { font: "30px", colour: PAPER, room: half - 104 - taken, least: 22 });
  });
  scroll.y += 56 * Math.ceil(lines.length / 2) + 50;
}

/** @type {Part} */
function awards(scroll, review) {
  scroll.chapter(gettext("The awards"));
  for (const award of review.awards) {
    const alone = award.winners.length === 1 ? award.winners[0] : null;
    scroll.award(award, someOf(award.winners.map(({ people }) => together(people)), MOST.winners), alone?.detail ?? "", alone?.cards);
  }
}

/** @type {Part} */
function attendance(scroll, { months }) {
  scroll.chapter(gettext("Attendance by month"));
  scroll.paragraph(busiestOf(months), MIDDLE, 46, { font: "32px", align: "center" });
  const step = Math.min(110, (RIGHT - MARGIN) / months.length), floor = scroll.y + 290;
  barsOf(months).forEach(({ share, figure, label }, at) => {
    const x = MIDDLE + step * (at - (months.length - 1) / 2), height = Math.max(4, 220 * share);
    scroll.box(share === 1 ? CINNABAR : share ? GOLD : LINE, x - 0.34 * step, floor - height, 0.68 * step, height, 8);
    scroll.text(figure, x, floor - height - 20, { font: "600 24px", align: "center", room: step, least: 14 });
    scroll.text(label, x, floor + 28, { font: "24px", colour: MUTED, align: "center" });
  });
  scroll.y = floor + 50;
}

/** @type {Part} */
function events(scroll, review) {
  const shown = review.events.slice(-MOST.events), left = MARGIN + 44, room = RIGHT - left;
  scroll.chapter(gettext("Events and their winners"));
  for (const event of shown) {
    const top = scroll.y, taken = scroll.text(dayIn(event.day, review), RIGHT, top + 24, { font: "26px", colour: MUTED, align: "right" });
    scroll.text(event.title, left, top + 24, { font: "30px", colour: MUTED, room: room - taken - 24, least: 22 });
    scroll.y += 46;
    scroll.paragraph(winnersOf(event), left, 50, { font: "700 36px", room });
    scroll.y += 24;
    if (event !== shown[shown.length - 1]) scroll.line(LINE, 3, [[MARGIN + 10, top + 24], [MARGIN + 10, scroll.y + 24]]);
    scroll.disc(GOLD, MARGIN + 10, top + 24, 11);
  }
  if (shown.length < review.events.length) scroll.centred(gettext("Earlier events: {count}", { count: review.events.length - shown.length }), 40, { font: "26px", colour: MUTED });
}

/** @type {Part} Names alone, those who played most first: the chat needn't be told who came last. */
function everyone(scroll, { standings }) {
  const names = [...standings].sort((one, other) => other.rounds - one.rounds).slice(0, MOST.names).map(nameOf), font = "600 30px";
  if (names.length < standings.length) names.push(gettext("{count} more", { count: standings.length - names.length }));
  const widthOf = (/** @type {string} */ name) => Math.min(RIGHT - MARGIN, scroll.widthOf(name, font) + 56);
  const widthOfAll = (/** @type {string[]} */ row) => row.reduce((sum, name) => sum + widthOf(name), 0);
  /** @type {string[][]} */
  const rows = [[]];
  for (const name of names) {
    if (widthOfAll([...rows[rows.length - 1], name]) > RIGHT - MARGIN) rows.push([]);
    rows[rows.length - 1].push(name);
  }
  scroll.chapter(gettext("Everyone who played"));
  for (const row of rows) {
    let x = MIDDLE - widthOfAll(row) / 2;
    for (const name of row) {
      scroll.box(GOLD_SOFT, x + 6, scroll.y, widthOf(name) - 12, 58, 29);
      scroll.text(name, x + widthOf(name) / 2, scroll.y + 30, { font, colour: INK, align: "center", room: widthOf(name) - 40, least: 20 });
      x += widthOf(name);
    }
    scroll.y += 70;
  }
  scroll.y += 24;
  scroll.centred(gettext("See you at the table"), 80, { font: "800 44px", colour: FELT });
}

/** @param {Review} review */
export function openGroupPicture(review) {
  const scroll = new Scroll();
  scroll.onCover(() => cover(scroll, review));
  if (review.race.days.length && review.race.lines.length) scroll.onFelt(() => race(scroll, review));
  if (review.awards.length) awards(scroll, review);
  if (review.months.length > 1) attendance(scroll, review);
  if (review.events.length) events(scroll, review);
  everyone(scroll, review);
  return openPicture(review.title, scroll.finish(scroll.y + 110, review.club_name), `niutally-review-${review.period.key}.png`);
}
