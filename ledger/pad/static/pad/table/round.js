// One round: how it was scored, its history, and putting it right.
import { gameParts } from "../forms/games.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { calendarDay, clockTime, gettext, signed } from "../lib/words.js";
import { scoreGrid, showdown } from "../parts/results.js";
import { askReason } from "./corrections.js";
import { naming, openCorrection, openForgotten } from "./past-rounds.js";

export function roundTitle(table, round) {
  if (round.entered.scores) return gettext("Entered by hand");
  return gameParts(table.session.game).titleOf(round, table.session.tables, (id) => table.nameOf(id));
}

export const rowTitle = (table, row) => row.pending?.title ?? roundTitle(table, table.roundOf(row));

// A round that was given only a date, as most imported ones are, is stored at the very start of the club's day.
function clockOf({ club }, { played_at: moment }) {
  const clock = new Date(moment).toLocaleTimeString("en-GB", { timeZone: club.time_zone });
  return clock === `${String(club.day_turns_at).padStart(2, "0")}:00:00` ? "" : clockTime(moment);
}

const momentOf = (table, round) => `${round.day === table.session.day ? "" : calendarDay(round.day)} ${clockOf(table, round)}`.trim();

export function unsentCard(item) {
  const scores = item.scores && scoreGrid(item.names, item.scores);
  return h(".panel.stack", h(".row", h("b.grow.clip", item.title), h("span.muted.small", clockTime(item.playedAt))), scores);
}

const nameOf = ({ ordinal }) => gettext("Round {number}", { number: ordinal });

export async function undo(table, row) {
  const restore = await naming(nameOf(row), table.voidRound(row, gettext("Undone at the table")));
  if (restore) toast(gettext("Round {number} undone", { number: row.ordinal }), { label: gettext("Restore"), run: attempt(() => naming(nameOf(row), restore())) });
}

function history(table, versions) {
  const actions = { recorded: gettext("Recorded"), corrected: gettext("Corrected"), voided: gettext("Voided"), restored: gettext("Restored") };
  const scoresOf = ({ players, scores }) => players.flatMap((id, seat) => (id ? `${table.nameOf(id)}\u00a0${signed(scores[seat])}` : [])).join("\u2003");
  const line = (version) =>
    h(
      "li",
      h(".row", h("b.grow", actions[version.action]), h("span.muted.small.clip", `${version.by} · ${clockTime(version.at)}`)),
      version.reported_by_name && h("p", gettext("Reported by {name}", { name: version.reported_by_name })),
      version.reason && h("p", version.reason),
      versions.length > 1 && !version.voided && h("p.muted.small", scoresOf(version)),
    );
  return [h("h3", gettext("History")), h("ol.list.history", versions.map(line))];
}

const action = (dialog, picture, label, open) => h("button.button.compact", { onclick: () => (dialog.close(), open()) }, icon(picture), label);

function head(table, round, title) {
  const facts = h(".row", h("b.grow.clip", title), round.voided && h("span.badge", gettext("Voided")), h("span.muted.small", momentOf(table, round)));
  return h(".panel.stack", facts, round.scores && scoreGrid(round.players.map((id) => id && table.nameOf(id)), round.scores));
}

const workings = (table, { seats }, report) => report?.payments && report.hands.some((hand) => hand?.cards) && showdown(report, seats.map((id) => table.nameOf(id)));

/** Adds what only the server has. */
async function explain(table, dialog, number) {
  try {
    const round = await table.api.get(`${table.path}rounds/${number}/`);
    const steps = h("ul.panel.steps", round.explanation.map((step) => h("li", step.text)));
    dialog.body.append(h(".stack.roomy", workings(table, round, { ...round.settlement, scores: round.scores }), h("h3", gettext("How it was scored")), steps, history(table, round.history)));
  } catch (problem) {
    dialog.body.append(h("p.notice", problem.message));
  }
}

export async function discard(table, item) {
  const sure = await confirmed(gettext("Discard this round?"), gettext("It is only on this phone, and can't be brought back."), gettext("Discard"));
  if (sure && table.sheet) table.queue.withdraw(item);
  else if (sure) table.queue.stored.remove(item);
  table.send();
  return sure;
}

export function openRow(table, row) {
  const round = table.roundOf(row), title = rowTitle(table, row), dialog = openDialog(nameOf(row));
  const askVoid = () => askReason(gettext("Void"), gettext("Entered wrongly"), (reason) => naming(nameOf(row), table.voidRound(row, reason)));
  const actions = (table.canAmend || (row.pending && table.canScore)) && [
    action(dialog, "pen", gettext("Correct"), () => openCorrection(table, row, title)),
    row.pending
      ? h("button.button.compact.danger", { onclick: async () => (await discard(table, row.pending)) && dialog.close() }, icon("close"), gettext("Discard"))
      : action(dialog, "close", gettext("Void"), askVoid),
    action(dialog, "plus", gettext("Add one before"), () => openForgotten(table, row)),
  ];
  show(
    dialog.body,
    head(table, { day: table.session.day, ...row.round, ...round }, title),
    actions && h(".actions", actions),
    row.unsent && [h("p.notice", gettext("Not sent yet. It is kept on this phone, and its scores are provisional.")), workings(table, round, table.settle(round.entered, round))],
  );
  if (!row.unsent) explain(table, dialog, row.round.number);
}

function openVoid(table, round) {
  const name = gettext("Voided round"), dialog = openDialog(name);
  const askRestore = () => askReason(gettext("Restore"), gettext("Undone by mistake"), (reason) => naming(name, table.restore(round, reason)));
  show(dialog.body, head(table, round, roundTitle(table, round)), table.canAmend && action(dialog, "undo", gettext("Restore"), askRestore));
  explain(table, dialog, round.number);
}

export async function openVoided(table) {
  const rounds = await table.api.all(`${table.path}rounds/?voided=true&order=newest`);
  const open = (round) => (dialog.close(), openVoid(table, round));
  const line = (round) => h("button", { onclick: () => open(round) }, h("span.grow.clip", roundTitle(table, round)), h("span.muted", clockOf(table, round)), icon("next"));
  const dialog = openDialog(gettext("Voided rounds"), rounds.length ? h(".list", rounds.map(line)) : h("p.empty", gettext("None so far.")));
}
