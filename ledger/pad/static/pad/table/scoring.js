// The first pane: the next round, and the last one with its undo.
import { now } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { scoreGrid } from "../parts/results.js";
import { Entry } from "./entry.js";
import { mustStay, stayWords } from "./leaving.js";
import { ring } from "./ring.js";
import { openRow, rowTitle, undo } from "./round.js";
import { nextToRest, rotate, seatingOf, takeChairs } from "./seating.js";
import { openSeats } from "./seats.js";
import { summary } from "./summary.js";
import { seenOn } from "./unsent.js";

/** Each player's latest bet, however long ago they last made one. */
function lastBets(table) {
  const bets = new Map();
  for (const { round, pending } of table.rows()) {
    const { players, entered } = round ?? pending;
    const banker = round ? round.facts.banker : entered.banker;
    entered.seats?.forEach((given, seat) => given && seat !== banker && bets.set(players[seat], given.bet ?? 1));
  }
  return table.session.players.map((id) => bets.get(id));
}

function settingOf(table) {
  const { session, queue } = table, seating = seatingOf(table), unsent = queue.shown();
  const { game, tables, setup, rules, players, closed } = session;
  return {
    ...{ game, tables, setup, rules, players, closed, ...seating },
    chairs: takeChairs(table, seating),
    number: session.next_round + unsent.length,
    seen: seenOn(table.sheet),
    overtakes: (seen) => queue.rivals({ seen }).length > 0,
    standings: Object.fromEntries(table.columns().map(({ player, total, place }) => [player, { total, place }])),
    due: unsent.at(-1)?.due ?? session.due_seat,
    bets: lastBets(table),
    heading: gettext("Round {number}", { number: table.sheet.round_count + unsent.length + 1 }),
  };
}

export class Scoring {
  constructor(table) {
    this.table = table;
    this.entry = table.entry = new Entry({
      action: gettext("Confirm"),
      preview: (entered) => this.preview(entered),
      record: (result, setting) => this.record(result, setting),
      draft: `draft.${table.place}`,
      onChange: () => this.draw(),
    });
    this.other = h(".stack");
    this.below = h(".stack");
    this.element = h(".stack", this.entry.element, this.other, this.below);
  }

  async preview(entered) {
    const { api, path } = this.table;
    const { players, rules } = this.entry.setting;
    const round = await api.post(`${path}rounds/`, { ...entered, players, rules, dry_run: true });
    return { ...round.settlement, scores: round.scores };
  }

  record({ entered, scores, title, due }, { seen, setup, players, rules, seats }) {
    const { table, entry } = this, playedAt = now().toISOString();
    // Where the change came during the round, the scorer has been told that it goes in as it was begun.
    const kept = entry.outdated && { keepsPlayers: true, keepsRules: true };
    const begun = { seen, setup, players, rules, names: seats.map((each) => each.name), begunAt: entry.begunAt ?? playedAt };
    table.queue.add({ entered, scores, title, due, playedAt, ...begun, ...kept });
    entry.reset();
    table.send();
    this.element.parentElement.scrollTop = 0;
    navigator.vibrate?.(15);
  }

  draw() {
    const { table, entry } = this, setting = settingOf(table);
    const enough = setting.playing.length >= table.game.min_players;
    const entering = table.canScore && (entry.started || (enough && !table.session.closed));
    if (entering) entry.use(setting);
    entry.element.hidden = !entering;
    const last = table.rows().pop(), atRest = !entry.started && !table.session.closed;
    const shows = JSON.stringify([entering, atRest, setting, table.role, table.title, table.night, last?.round, last?.pending?.key, mustStay(table)]);
    if (shows === this.shown) return;
    this.shown = shows;
    show(this.other, !entering && (table.session.closed ? summary(table) : this.idleTable(setting, enough)));
    show(this.below, atRest && [mustStay(table) && h("p.notice", stayWords()), this.resting(setting), last && this.lastRound(last)]);
  }

  idleTable(setting, enough) {
    if (enough) return ring(setting, h("p.prompt", setting.heading));
    const fix = this.table.canScore && h("button.button", { onclick: () => openSeats(this.table) }, gettext("Seats"));
    return [h("p.notice", gettext("Too few players for a round. Seat someone, or top up whoever has nothing left.")), fix];
  }

  resting(setting) {
    if (!setting.sittingOut.length) return null;
    const names = (seats) => listed(seats.map((seat) => setting.seats[seat].name));
    const next = this.table.canScore ? nextToRest(setting) : [];
    return h(
      ".row.panel.resting",
      h(".grow", h("p", gettext("Sitting out: {names}", { names: names(setting.sittingOut) })), next.length > 0 && h("p.muted.small", gettext("Next out: {names}", { names: names(next) }))),
      next.length > 0 && h("button.button.compact", { "data-key": "rotate", "data-once": true, onclick: () => rotate(this.table) }, icon("rotate"), gettext("Rotate")),
    );
  }

  lastRound(row) {
    const { table } = this;
    const title = h("button.row.grow", { onclick: () => openRow(table, row) }, h("span.badge", row.ordinal), h("b.clip", rowTitle(table, row)), icon(row.pending ? "clock" : "next"));
    const button = h("button.button.compact", { "data-key": "undo", "data-once": true, onclick: attempt(() => undo(table, row)) }, icon("undo"), gettext("Undo"));
    return h(
      "section.panel.last-round",
      { "aria-label": gettext("Last round") },
      h(".row", title, table.canScore && button),
      scoreGrid(table.columns().map((column) => column.name), row.changes),
    );
  }
}
