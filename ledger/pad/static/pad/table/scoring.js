// The first pane: entering the next round.
import { newDraft } from "../forms/draft.js";
import { h, show } from "../lib/dom.js";
import { equal } from "../lib/equal.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { drawEntry } from "./entry.js";
import { ring } from "./ring.js";
import { seatingOf, takeChairs } from "./seating.js";
/** @import { Draft, Result, Setting } from "../forms/shapes.js" */
/** @import { Table } from "./shapes.js" */

/** @typedef {Draft & { count: number }} Begun A round from its first tap on, and how many came before it. */

/** @param {Table} table Each player's latest bet, however long ago they last made one. */
function lastBets(table) {
  const bets = new Map();
  for (const row of table.rows()) {
    const { seats, entered, facts } = table.roundOf(row);
    entered.seats?.forEach((/** @type {any} */ given, /** @type {number} */ seat) => given && seat !== (facts?.banker ?? entered.banker) && bets.set(seats[seat], given.bet ?? 1));
  }
  return table.session.players.map((/** @type {number} */ id) => bets.get(id));
}

/** @param {Table} table */
function settingOf(table) {
  const { game, tables } = table.session, seating = seatingOf(table), basis = table.nextRound();
  return { game, tables, ...seating, chairs: takeChairs(table, seating), due: basis.due, bets: lastBets(table), basis };
}

/** @type {(table: Table, setting: Setting) => unknown[]} */
const playersAndRules = (table, { basis, playing }) => [table.idsNow(basis.seats), playing, basis.rules];

export class Scoring {
  /** @param {Table} table @param {HTMLElement} place @param {() => void} redraw */
  constructor(table, place, redraw) {
    this.table = table;
    this.place = place;
    this.redraw = redraw;
    /** @type {Begun | null | undefined} Undefined until the phone's storage has been looked at. */
    this.begun = undefined;
  }

  get key() {
    return `draft.${this.table.place}`;
  }

  /** A stored round is taken up only while it is still the next one. */
  resume() {
    const kept = recall(this.key);
    this.begun = kept?.answers && kept.count === this.table.view().count ? kept : null;
    if (kept && !this.begun) forget(this.key);
  }

  /** @param {Begun | null} begun */
  keep(begun) {
    if (begun) remember(this.key, begun);
    else if (this.begun) forget(this.key);
    this.begun = begun;
    this.redraw();
  }

  /** @param {Draft} draft From its first tap, a round belongs to the seats and rules that it was begun for. */
  change(draft) {
    const { table, begun } = this;
    remember(`form.${draft.setting.game}`, draft.form);
    const setting = begun ? draft.setting : { ...draft.setting, basis: table.nextRound() };
    this.keep(draft.steps.length ? { ...draft, setting, count: begun?.count ?? table.view().count } : null);
  }

  /** @param {Result} result @param {Setting} setting @param {boolean} asBegun */
  record({ entered, title }, setting, asBegun) {
    this.table.record(entered, setting.basis, { title, asBegun });
    this.place.querySelector(".entry-area")?.scrollTo(0, 0);
    this.keep(null);
    navigator.vibrate?.(15);
  }

  /** @param {Begun} begun @param {boolean} outdated What has happened since the first tap, if anything. */
  overtaken(begun, outdated) {
    const { table } = this, { closed } = table.session;
    const words =
      (closed && gettext("This session has ended.")) ||
      (outdated && gettext("The seats or the rules have changed. This round goes in as it was begun.")) ||
      (table.overtakes(begun.setting.basis) && gettext("Another phone has entered a round since you began this one.")) ||
      (table.deal && gettext("A refereed round is being played"));
    const again = h("button.button.compact", { onclick: () => this.keep(null) }, closed ? gettext("Discard") : gettext("Start again"));
    return words && h(".notice.row", { role: "alert" }, h("span.grow", words), again);
  }

  /** @param {(setting: ReturnType<typeof settingOf>) => unknown} betweenRounds What goes under the table while no round is being entered. */
  draw(betweenRounds) {
    if (this.begun === undefined) this.resume();
    const { table, place, begun } = this, now = settingOf(table), { columns, count } = table.view();
    const heading = gettext("Round {number}", { number: count + 1 });
    const playable = now.playing.length >= table.game.min_players && !table.session.closed;
    if (!table.canScore || !(begun || playable)) return void show(place, h(".stack.idle", playable && ring(now, h("p.prompt", heading)), betweenRounds(now)));
    const draft = begun ?? newDraft(now, recall(`form.${now.game}`)), outdated = !equal(playersAndRules(table, draft.setting), playersAndRules(table, now));
    drawEntry(place, draft, {
      change: (next) => this.change(next),
      settle: (entered, basis) => table.settle(entered, basis),
      action: gettext("Confirm"),
      save: (result) => this.record(result, draft.setting, outdated),
      heading: h("h2.grow.clip", heading),
      below: begun ? this.overtaken(begun, outdated) : betweenRounds(now),
      standings: table.idsNow(draft.setting.basis.seats).map((id) => columns.find(({ player }) => player === id)),
    });
  }
}
