// One round: how it was scored, its history, and putting it right.
import { gameParts } from "../forms/games.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { calendarDay, clockTime, gettext, signed } from "../lib/words.js";
import { scoreGrid, showdown } from "../parts/results.js";
import { askReason, openCorrection, openForgotten } from "./corrections.js";

export function roundTitle(table, round) {
  if (round.entered.scores) return gettext("Entered by hand");
  return gameParts(table.session.game).titleOf(round, table.session.tables, (id) => table.nameOf(id));
}

export const rowTitle = (table, row) => row.pending?.title ?? roundTitle(table, row.round);

const momentOf = (table, round) => `${round.day === table.session.day ? "" : calendarDay(round.day)} ${clockTime(round.played_at)}`.trim();

const roundScores = (table, round) => scoreGrid(round.players.map((id) => id && table.nameOf(id)), round.scores);

export function unsentCard(item) {
  const scores = item.scores ? scoreGrid(item.names, item.scores) : h("p.muted.small", gettext("The server will read these cards once the round is sent."));
  return h(".panel.stack", h(".row", h("b.grow.clip", item.title), h("span.muted.small", clockTime(item.playedAt))), scores);
}

const change = (table, round, verb, reason) => table.write("post", `rounds/${round.number}/${verb}/`, { reason }, { version: round.version });

export async function undo(table, { round, pending, ordinal }) {
  const { queue } = table;
  let restore = () => (queue.restore(pending), table.send());
  if (pending && queue.withdraw(pending)) table.send();
  else if (pending) return toast(gettext("That round has just been recorded. Tap Undo again to void it."));
  else {
    const voided = await change(table, round, "void", gettext("Undone at the table"));
    restore = () => change(table, voided, "restore", gettext("Undone by mistake"));
  }
  toast(gettext("Round {number} undone", { number: ordinal }), { label: gettext("Restore"), run: attempt(restore) });
}

function history(table, versions) {
  const actions = { recorded: gettext("Recorded"), corrected: gettext("Corrected"), voided: gettext("Voided"), restored: gettext("Restored") };
  const scoresOf = ({ players, scores }) => players.flatMap((id, seat) => (id ? `${table.nameOf(id)}\u00a0${signed(scores[seat])}` : [])).join("\u2003");
  const line = (version) =>
    h(
      "li",
      h(".row", h("b.grow", actions[version.action]), h("span.muted.small.clip", `${version.by} · ${clockTime(version.at)}`)),
      version.reason && h("p", version.reason),
      versions.length > 1 && !version.voided && h("p.muted.small", scoresOf(version)),
    );
  return [h("h3", gettext("History")), h("ol.list.history", versions.map(line))];
}

function actions(table, round, dialog) {
  const button = (picture, label, open) => h("button.button.compact", { onclick: () => (dialog.close(), open()) }, icon(picture), label);
  const withReason = (label, verb, usual) => () => askReason(label, usual, (reason) => change(table, round, verb, reason));
  if (round.voided) return button("undo", gettext("Restore"), withReason(gettext("Restore"), "restore", gettext("Undone by mistake")));
  return h(
    ".actions",
    button("pen", gettext("Correct"), () => openCorrection(table, round)),
    button("close", gettext("Void"), withReason(gettext("Void"), "void", gettext("Entered wrongly"))),
    button("plus", gettext("Add one before"), () => openForgotten(table, round)),
  );
}

function explained(table, round, dialog) {
  const { hands, payments } = round.settlement, names = round.seats.map((id) => table.nameOf(id));
  return [
    table.canAmend && actions(table, round, dialog),
    payments && hands.some((hand) => hand?.cards) && showdown({ ...round.settlement, scores: round.scores }, names),
    h("h3", gettext("How it was scored")),
    h("ul.panel.steps", round.explanation.map((step) => h("li", step.text))),
    history(table, round.history),
  ];
}

export async function openRound(table, brief, title) {
  const head = (round) =>
    h(".panel.stack", h(".row", h("b.grow.clip", roundTitle(table, round)), round.voided && h("span.badge", gettext("Voided")), h("span.muted.small", momentOf(table, round))), roundScores(table, round));
  const dialog = openDialog(title, head(brief));
  try {
    const round = await table.api.get(`${table.path}rounds/${brief.number}/`);
    show(dialog.body, head(round), explained(table, round, dialog));
  } catch (problem) {
    dialog.body.append(h("p.notice.error", problem.message));
  }
}

export async function discard(table, item) {
  const sure = await confirmed(gettext("Discard this round?"), gettext("It is only on this phone, and can't be brought back."), gettext("Discard"));
  if (sure && table.sheet) table.queue.withdraw(item);
  else if (sure) table.queue.stored.remove(item);
  table.send();
  return sure;
}

export function openRow(table, { round, pending, ordinal }) {
  const title = gettext("Round {number}", { number: ordinal });
  if (round) return openRound(table, round, title);
  const dialog = openDialog(
    title,
    unsentCard(pending),
    h("p.notice", gettext("Not sent yet. It is kept on this phone, and its scores are provisional.")),
    h("button.button.danger", { onclick: async () => (await discard(table, pending)) && dialog.close() }, gettext("Discard")),
  );
}

export async function openVoided(table) {
  const rounds = await table.api.all(`${table.path}rounds/?voided=true&order=newest`);
  const open = (round) => (dialog.close(), openRound(table, round, gettext("Voided round")));
  const line = (round) => h("button", { onclick: () => open(round) }, h("span.grow.clip", roundTitle(table, round)), h("span.muted", clockTime(round.played_at)), icon("next"));
  const dialog = openDialog(gettext("Voided rounds"), rounds.length ? h(".list", rounds.map(line)) : h("p.empty", gettext("None so far.")));
}
