// Rounds on their way to the server. Each is stored with its idempotency key before it is sent, and they go in order.
// Only the server's yes or the scorer's own choice takes one out.
import { newKey, now } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { unsentKeys } from "./access.js";
import { publishRotation } from "./seating.js";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const isRecordOf = (item, round) => Date.parse(round.played_at) === Date.parse(item.playedAt);

export class Queue {
  constructor(table) {
    this.table = table;
    /** The refusal that holds up the first round, as { item, problem }. */
    this.trouble = null;
  }

  items() {
    return unsentKeys(this.table.place).map(recall).filter(Boolean).sort((one, other) => one.order - other.order);
  }

  /** Less those undone, and those that the sheet already has because only the answer was lost. */
  shown() {
    const rows = this.table.sheet?.rows ?? [];
    const landed = (item) => rows.some(({ round }) => round.number === item.number && isRecordOf(item, round));
    return this.items().filter((item) => !item.withdrawn && !landed(item));
  }

  nextNumber() {
    return Math.max(this.table.session.next_round, ...this.shown().map((item) => item.number + 1));
  }

  /** `round` has entered, number, setup, players, names, rules, and the provisional scores and title. */
  add(round) {
    const order = 1 + Math.max(0, ...this.items().map((item) => item.order));
    const item = { playedAt: now().toISOString(), ...round, key: newKey(), order, sent: false, withdrawn: false };
    if (!remember(this.slot(item), item)) toast(gettext("This browser won't store rounds. Keep the page open until they are sent."));
    this.table.changed();
    this.flush();
  }

  slot(item) {
    return `pending.${this.table.place}.${item.key}`;
  }

  /** Another tab may have dealt with it meanwhile. */
  amend(item, changes) {
    const stored = recall(this.slot(item));
    if (stored) remember(this.slot(item), { ...stored, ...changes });
  }

  remove(item) {
    forget(this.slot(item));
    if (this.trouble?.item.key === item.key) this.trouble = null;
    this.table.changed();
  }

  /** Undo. A round that has been sent may have arrived, so the server is asked before it is forgotten. */
  withdraw(item) {
    const latest = recall(this.slot(item)) ?? { ...item, sent: true };
    if (latest.sent) remember(this.slot(item), { ...latest, withdrawn: true });
    else this.remove(item);
    this.retry();
  }

  retry() {
    this.trouble = null;
    this.table.changed();
    return this.flush();
  }

  async flush() {
    const { table } = this;
    if (this.flushing || !table.admitted || !table.canScore) return;
    if (this.trouble?.problem.code === "session_closed" && !table.session.closed) this.trouble = null;
    if (this.trouble && !recall(this.slot(this.trouble.item))) this.trouble = null;
    this.flushing = true;
    try {
      while (!this.trouble && (await this.step()));
    } catch (problem) {
      if (!("status" in problem)) throw problem;
      table.lose(() => table.catchUp());
    } finally {
      this.flushing = false;
      table.changed();
    }
  }

  async step() {
    const [item] = this.items();
    if (!item) return (await publishRotation(this.table)) || this.items().length > 0;
    await (item.withdrawn ? this.takeBack(item) : this.send(item));
    return true;
  }

  async send(item) {
    const { table } = this;
    // After a restore from a backup, the same `setup` can stand for other players.
    if (!item.sent && item.setup === table.session.setup && !same(item.players, table.session.players)) {
      return this.refused(item, { code: "stale_setup" });
    }
    this.amend(item, { sent: true });
    const body = { ...item.entered, number: item.number, setup: item.setup, played_at: item.playedAt };
    try {
      this.claim(await table.api.post(`${table.path}rounds/`, body, { key: item.key }));
    } catch (problem) {
      if (problem.passing) throw problem;
      return this.refused(item, problem);
    }
    await table.refresh();
    if (!recall(this.slot(item))?.withdrawn) this.remove(item);
  }

  async takeBack(item) {
    const { table } = this;
    const path = `${table.path}rounds/${item.number}/`;
    try {
      const round = await table.api.get(path);
      if (isRecordOf(item, round)) {
        this.claim(round);
        if (!round.voided) await table.api.post(`${path}void/`, { reason: gettext("Undone at the table") });
      }
    } catch (problem) {
      if (problem.passing || problem.status === 401) throw problem;
      if (problem.code !== "round_not_found") toast(problem.message);
    }
    await table.refresh();
    this.remove(item);
  }

  /** Numbers that this phone took are no clash for its own later rounds. */
  claim(round) {
    remember(`mine.${this.table.place}`, [...this.claimed(), round.number].slice(-200));
  }

  claimed() {
    return recall(`mine.${this.table.place}`) ?? [];
  }

  async refused(item, problem) {
    await this.table.refresh();
    const { session } = this.table;
    const ownNumber = problem.code === "round_taken" && this.claimed().includes(item.number);
    const sameTable = same([item.players, item.rules, item.entered.sitting_out], [session.players, session.rules, session.sitting_out]);
    if (ownNumber || problem.code === "round_out_of_order") this.amend(item, { number: problem.next_round });
    else if (problem.code === "stale_setup" && sameTable) this.alike(item).forEach((each) => this.amend(each, { setup: session.setup }));
    else if (!recall(this.slot(item))?.withdrawn) this.trouble = { item, problem };
  }

  /** The refused round, and those behind it that were entered for the same seats and rules. */
  alike(item) {
    return this.items().filter((each) => each.key === item.key || (!each.sent && each.setup === item.setup));
  }
}
