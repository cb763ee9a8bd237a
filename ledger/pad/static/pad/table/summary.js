// How the session went, and the results message (战报) for a group chat.
import { attempt, openDialog } from "../lib/dialogs.js";
import { h, icon, score } from "../lib/dom.js";
import { calendarDay, gettext, listed, signed } from "../lib/words.js";
import { sameTableAgain } from "../parts/again.js";
import { copyFrom } from "../parts/copying.js";
import { pictureToHold, saveButton } from "../parts/saving-pictures.js";
import { linesOf, ranked } from "./chart.js";
import { resultsPicture } from "./picture.js";
import { placeBadge } from "./ring.js";
import { MOST_ROWS } from "./table.js";

const MEDALS = ["🥇", "🥈", "🥉"];

/** Whoever has the most by `measure`, which gets a column's changes. */
function leaders(table, measure) {
  const rows = table.rows();
  const measured = table.columns().map(({ name }, index) => ({ name, value: measure(rows.map((row) => row.changes[index])) }));
  const most = Math.max(...measured.map((each) => each.value));
  return { most, names: listed(measured.filter((each) => each.value === most).map((each) => each.name)) };
}

function longestStreak(changes) {
  let run = 0;
  return Math.max(0, ...changes.filter((change) => change !== null).map((change) => (run = change > 0 ? run + 1 : 0)));
}

function highlights(table) {
  if (table.sheet.round_count > table.sheet.rows.length) return [];
  const best = leaders(table, (changes) => Math.max(0, ...changes)), streak = leaders(table, longestStreak);
  return [
    best.most > 0 && gettext("Best round: {names} {score}", { names: best.names, score: signed(best.most) }),
    streak.most > 1 && gettext("Most wins in a row: {names} ({count})", { names: streak.names, count: streak.most }),
  ].filter(Boolean);
}

function results(table) {
  const count = table.sheet.round_count + table.queue.shown().length;
  const facts = [table.session.title && table.game.name, calendarDay(table.session.day), gettext("Rounds: {count}", { count })];
  const lines = ranked(linesOf(table));
  return { club: table.club, title: table.title, facts: facts.filter(Boolean).join(" · "), lines, highlights: highlights(table) };
}

function resultsText({ club, title, facts, lines, highlights }) {
  const places = lines.map(({ place, name, total }) => `${MEDALS[place - 1] ?? `${place}.`} ${name} ${signed(total)}`);
  const head = [gettext("Results: {title}", { title }), `${club.name} · ${facts}`];
  return [head, places, highlights].filter((part) => part.length).map((part) => part.join("\n")).join("\n\n");
}

async function wholeSheet(table) {
  if (table.sheet.round_count === table.sheet.rows.length) return;
  table.rowsWanted = MOST_ROWS;
  await table.catchUp();
}

export async function openResults(table) {
  await wholeSheet(table);
  const facts = results(table), text = resultsText(facts), canvas = resultsPicture(facts);
  const name = `niutally-${table.session.day}.png`;
  const box = h("textarea", { readonly: true, rows: text.split("\n").length + 1, "aria-label": gettext("Results as text") }, text);
  openDialog(
    gettext("Results message"),
    h(
      ".row",
      h("button.button.primary.grow", { onclick: () => copyFrom(box) }, icon("copy"), gettext("Copy text")),
      await saveButton(canvas, name),
    ),
    pictureToHold(canvas, gettext("Results as a picture")),
    box,
  );
}

export function summary(table) {
  const { facts, lines, highlights } = results(table);
  const winners = lines.filter((line) => line.place === 1);
  const again = table.canScore && !table.api.token && sameTableAgain(table.api, table.slug, table.session);
  return [
    h(".felt.winner", h("p.small", facts), h("p.trophy", { "aria-hidden": true }, icon("trophy")), h("h2", listed(winners.map((line) => line.name))), h("p.total", signed(winners[0].total))),
    h(
      ".row",
      h("button.button.primary.grow", { onclick: attempt(() => openResults(table)) }, gettext("Results message")),
      again && h("button.button.grow", { onclick: again }, gettext("Same table again")),
    ),
    h("ol.list.ranking", lines.map((line) => h("li", placeBadge(line.place), h("span.grow.clip", line.name), score(line.total)))),
    highlights.map((line) => h("p.muted.small.centre", line)),
  ];
}
