// How the session went, and the results message (战报) for a group chat.
import { attempt, openDialog, toast } from "../lib/dialogs.js";
import { h, icon, lengthOf, score, show } from "../lib/dom.js";
import { calendarDay, gettext, listed, signed } from "../lib/words.js";
import { sameTableAgain } from "../parts/again.js";
import { copyFrom } from "../parts/copying.js";
import { pictureToHold, saveButton } from "../parts/saving-pictures.js";
import { counted, linesOf, ranked } from "./chart.js";
import { isLocked } from "./lock.js";
import { resultsPicture } from "./picture.js";
import { allLevel, placeBadge } from "./ring.js";
import { MOST_ROWS } from "./table.js";

const MEDALS = ["🥇", "🥈", "🥉"];
const PATIENCE_MS = 4000;

/** Whoever has the most by `measure`, which gets a column's changes. */
function leaders({ rows, columns }, measure) {
  const measured = columns.map(({ name }, index) => ({ name, value: measure(rows.map((row) => row.changes[index])) }));
  const most = Math.max(...measured.map((each) => each.value));
  return { most, names: listed(measured.filter((each) => each.value === most).map((each) => each.name)) };
}

function longestStreak(changes) {
  let run = 0;
  return Math.max(0, ...changes.filter((change) => change !== null).map((change) => (run = change > 0 ? run + 1 : 0)));
}

function highlights(view) {
  const best = leaders(view, (changes) => Math.max(0, ...changes)), streak = leaders(view, longestStreak);
  return [
    best.most > 0 && gettext("Best round: {names} {score}", { names: best.names, score: signed(best.most) }),
    streak.most > 1 && gettext("Most wins in a row: {names} ({count})", { names: streak.names, count: streak.most }),
  ].filter(Boolean);
}

/** Rounds that the totals leave out are left out of the count too, and a note says so. */
function results(table, sheet = table.sheet) {
  const { rows: all, columns } = table.view(sheet), rows = all.filter(counted), leftOut = all.length - rows.length;
  const earlier = sheet.round_count - sheet.rows.length, count = earlier + rows.length;
  const facts = [table.session.title && table.game.name, calendarDay(table.session.day), gettext("Rounds: {count}", { count })];
  const notes = [...(earlier ? [] : highlights({ rows, columns })), leftOut > 0 && gettext("Rounds not recorded yet, and not counted here: {count}", { count: leftOut })];
  return { club: table.club, title: table.title, count, facts: facts.filter(Boolean).join(" · "), lines: ranked(linesOf({ rows, columns })), highlights: notes.filter(Boolean) };
}

function resultsText({ club, title, facts, lines, highlights, records }) {
  const places = lines.map(({ place, name, total }) => `${allLevel(lines) ? "" : (MEDALS[place - 1] ?? `${place}.`)} ${name} ${signed(total)}`.trim());
  const head = [gettext("Results: {title}", { title }), `${club.name} · ${facts}`];
  return [head, places, highlights, records].filter((part) => part.length).map((part) => part.join("\n")).join("\n\n");
}

/** Read for this once, so that later rounds don't each fetch it again. Offline, the rows at hand must do. */
function wholeSheet(table) {
  return table.sheet.round_count === table.sheet.rows.length ? table.sheet : table.readSheet(MOST_ROWS).catch(() => table.sheet);
}

/** Only the server knows the club's records. The message doesn't wait long for them, and has none while rounds are unsent. */
function recordsBroken(table) {
  if (!table.onServer || !table.reachable || table.unsentCount) return [];
  const asked = table.api.get(`${table.path}results/`).then(({ records }) => records ?? [], () => []);
  return Promise.race([asked, new Promise((done) => setTimeout(done, PATIENCE_MS, []))]);
}

async function watchingCode(table) {
  const link = await table.api.post(`${table.path}links/`, { role: "viewer" });
  const drawing = await table.api.get(`${table.path}links/${link.id}/qr/`, { text: true });
  // Some browsers paint no SVG that lacks a size of its own.
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(drawing.replace("<svg ", '<svg width="600" height="600" '))}` });
  await new Promise((onload) => Object.assign(image, { onload }));
  return image;
}

export async function openResults(table) {
  const [sheet, records] = await Promise.all([wholeSheet(table), recordsBroken(table)]);
  const facts = { ...results(table, sheet), records }, text = resultsText(facts);
  const box = h("textarea", { readonly: true, rows: text.split("\n").length + 1, "aria-label": gettext("Results as text") }, text);
  const copy = h("button.button.primary.grow", { onclick: () => copyFrom(box) }, icon("copy"), gettext("Copy text"));
  const buttons = h(".row"), picture = h(".stack");
  async function paint(code) {
    const canvas = resultsPicture(facts, code);
    show(buttons, copy, await saveButton(canvas, `niutally-${table.session.day}.png`));
    show(picture, pictureToHold(canvas, gettext("Results as a picture")));
  }
  async function onchange({ target }) {
    const code = target.checked && (await watchingCode(table).catch((problem) => (toast(problem.message), (target.checked = false))));
    await paint(target.checked && code);
  }
  const withCode = h("label.row.small", h("input", { type: "checkbox", onchange }), gettext("Add a QR code. Whoever sees the picture can open this sheet, and change nothing."));
  await paint();
  openDialog(gettext("Results message"), buttons, table.canScore && table.onServer && !isLocked() && withCode, picture, box);
}

function winner({ count, lines }) {
  if (allLevel(lines)) return h("h2", count ? gettext("Everyone is level") : gettext("No rounds were played"));
  const winners = lines.filter((line) => line.place === 1), { total } = winners[0];
  return [h("p.trophy", { "aria-hidden": true }, icon("trophy")), h("h2", listed(winners.map((line) => line.name))), h("p.total", { style: lengthOf(total) }, signed(total))];
}

export function summary(table, atNight) {
  const outcome = results(table), { count, facts, lines, highlights } = outcome;
  // A night seats its own tables.
  const again = table.canScore && !table.api.token && !atNight && !isLocked() && sameTableAgain(table.api, table.slug, table.session);
  return [
    h(".felt.winner", h("p.small", facts), winner(outcome)),
    h(
      ".row",
      (count > 0 || !allLevel(lines)) && h("button.button.primary.grow", { onclick: attempt(() => openResults(table)) }, gettext("Results message")),
      again && h("button.button.grow", { onclick: again }, gettext("Same table again")),
    ),
    h("ol.list.ranking", lines.map((line) => h("li", !allLevel(lines) && placeBadge(line.place), h("span.grow.clip", line.name), score(line.total)))),
    highlights.map((line) => h("p.muted.small.centre", line)),
  ];
}
