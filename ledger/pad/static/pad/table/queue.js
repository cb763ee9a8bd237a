// Sends one table's confirmed rounds and changes, in order and once each. It touches no DOM, so any page can run it, and Node can.
//
// A round is stored before it is sent, and leaves only on the server's yes or the scorer's word. Each request names the
// `number` and `setup` of the sheet that the round was checked against, so the server refuses it if anything came between.
import { newKey, Problem } from "../lib/api.js";
import { equal } from "../lib/equal.js";
import { gettext } from "../lib/words.js";
import { answerTo, CLOSED, sendChange } from "./changes.js";
import { Comparison, looksTheSame, rivalsOf, roundAfter } from "./comparison.js";
import { corrected } from "./provisional.js";
import { isRound, seenOn, UnsentWork } from "./unsent.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Change, Confirmed, Item, Round, Rules, Sheet, Storage, Unsent } from "./shapes.js" */

/**
 * What the queue needs of the page that runs it.
 * @typedef {object} Host
 * @property {string} place
 * @property {string} path The session's, under `api`.
 * @property {Api} api
 * @property {Sheet} sheet
 * @property {(pastChanged?: boolean) => Promise<unknown>} refresh Makes `sheet` as new as this call.
 * @property {string | null} [awaited] The key of what a dialog still waits for, and will show the refusal of.
 * @property {() => void} changed
 * @property {(round: Round) => void} recorded
 * @property {(words: string) => void} warn
 */

/**
 * Why the first round or change waits for the scorer.
 * @typedef {{ kind: "clash", item: Unsent, theirs: Round[], mine: Unsent[] }} Clash
 * @typedef {{ kind: "seats" | "rules" | "closed" | "refused" | "change", item: Item, problem?: any, twins?: Round[] }} Obstacle
 */

const OVERTAKEN = ["round_taken", "round_out_of_order", "stale_setup"];

/**
 * Which of these rounds an unsent one has become. Its time tells, but a forgotten round shares that of the round after it.
 * @param {Unsent} item
 * @param {Round[]} rounds
 */
export function sentAs(item, rounds) {
  const sameTime = rounds.filter((round) => Date.parse(round.played_at) === Date.parse(item.playedAt)).sort((one, other) => one.number - other.number);
  return item.reason ? sameTime.filter((round) => looksTheSame(round, item)).pop() : sameTime[0];
}

/** @type {(rules: Rules, now: Rules) => string[]} */
export const rulesChanged = (rules, now) => Object.keys(rules).filter((name) => !equal(rules[name], now[name]));

/** @type {(item: Item, round: Round) => Partial<Unsent> & Partial<Change>} For one that was about an unsent round, once that is on the sheet. */
const aboutRound = (item, { number, version }) => ({ of: undefined, ...(isRound(item) ? { before: [number] } : { number, version }) });

export class Queue {
  /**
   * @param {Host} host
   * @param {Storage} storage
   */
  constructor(host, storage) {
    this.host = host;
    this.stored = new UnsentWork(storage, host.place);
    /** @type {(Obstacle & { since: string }) | null} It is tried again once the session has changed `since`. */
    this.obstacle = null;
    /** @type {Promise<void> | null} */
    this.running = null;
  }

  /** @param {Unsent} item Its round on the sheet, where only the answer was lost. */
  landed(item) {
    const row = item.request && this.host.sheet?.rows.find(({ round }) => round.number === item.request?.number);
    return row && sentAs(item, [row.round]);
  }

  /** @param {Unsent} item */
  twinOf(item) {
    return this.host.sheet?.rows.find(({ round }) => round.number === item.twin?.number)?.round;
  }

  /** The rounds that are still to be added to the sheet. */
  shown() {
    return this.waiting().filter(isRound);
  }

  /** Those rounds and the changes, in order. What is about a round that has landed meanwhile has that round's number. */
  waiting() {
    const items = this.stored.all(), arrived = new Map(items.filter(isRound).map((item) => [item.key, this.landed(item) ?? this.twinOf(item)]));
    return items.flatMap((item) => {
      const round = arrived.get(item.of ?? ""), undone = isRound(item) && item.withdrawn && this.landed(item);
      // It arrived all the same, and is about to be voided.
      if (undone && undone.version === 1) return /** @type {Item} */ ({ change: "void", key: item.key, order: item.order, madeAt: undone.played_at, number: undone.number });
      if (isRound(item) && (item.withdrawn || arrived.get(item.key))) return [];
      return /** @type {Item} */ (round ? { ...item, ...aboutRound(item, round) } : item);
    });
  }

  /** @param {Pick<Unsent, "seen" | "before">} item */
  rivals(item) {
    const landed = this.stored.rounds().flatMap((each) => this.landed(each)?.number ?? []);
    const voiding = this.stored.changes().filter(({ change }) => change === "void");
    return rivalsOf(this.host.sheet, item, [...this.stored.own(), ...landed]).filter(({ number }) => !voiding.some((each) => each.number === number));
  }

  /** @returns {Clash | Obstacle | null} */
  get trouble() {
    const items = this.stored.all(), [item] = items, { sheet } = this.host;
    if (!item || !sheet) return null;
    const theirs = !isRound(item) || item.request || this.twinOf(item) ? [] : this.rivals(item);
    if (!theirs.length || !isRound(item)) return this.obstacle?.item.key === item.key && this.host.awaited !== item.key ? { ...this.obstacle, item } : null;
    const mine = items.filter(isRound).filter((each) => !each.of && roundAfter(sheet, each) === roundAfter(sheet, item));
    return { kind: "clash", item, theirs, mine: mine.map((each) => this.asCorrected(each)) };
  }

  /** @param {Unsent} item */
  asCorrected(item) {
    const last = this.stored.changes().filter((each) => each.change === "correct" && each.of === item.key).pop();
    return last ? corrected(item, last) : item;
  }

  /** While it isn't known whether the unsent rounds will count, totals must leave them out. */
  get heldUp() {
    const [first] = this.shown();
    return Boolean(first && this.host.sheet && ((this.trouble && this.trouble.kind !== "change") || this.rivals(first).length));
  }

  /**
   * Stores a round or a change. The end of the session stays last for as long as it hasn't been tried.
   * @param {(Confirmed & Partial<Unsent>) | Omit<Change, "key" | "order">} work
   */
  add(work) {
    const moment = Date.parse("change" in work ? work.madeAt : work.playedAt);
    const item = { ...work, key: newKey(), order: Math.max(moment, ...this.stored.all().map((each) => each.order + 1)) };
    const ending = this.stored.changes().find(({ change, tried }) => change === "close" && !tried);
    this.keep(item);
    if (ending) this.stored.amend(ending, { order: item.order + 1 });
    return item;
  }

  /** @param {Item} item */
  keep(item) {
    if (!this.stored.put(item)) this.host.warn(gettext("This browser won't store rounds. Keep the page open until they are sent."));
  }

  /** @param {Unsent} item Undo. One that may have arrived is sent to the end and then voided, for a request can be slow as well as lost. */
  withdraw(item) {
    const latest = this.stored.latest(item);
    if (latest?.request) this.stored.put({ ...latest, withdrawn: true });
    else this.stored.remove(item);
    if (latest) this.release(latest);
    this.obstacle = null;
    return Boolean(latest);
  }

  /** @param {Unsent} item Takes an undo back. */
  restore({ request, withdrawn, ...item }) {
    this.keep({ ...item, key: newKey(), order: item.order + 0.5 });
  }

  /** @param {Change} item Lets go of a change that the server has refused. */
  discard(item) {
    this.stored.remove(item);
    this.obstacle = null;
  }

  /**
   * Tells what was about an unsent round where that has gone. If nowhere, changes to it go too, and a round that was to go before it takes its place.
   * @param {Unsent} item
   * @param {Round} [round]
   */
  release(item, round) {
    this.stored.all().filter((each) => each.of === item.key).forEach((each, index) => {
      if (round) this.stored.amend(each, aboutRound(each, round));
      else if (isRound(each)) this.stored.amend(each, { of: item.of, before: item.before, order: item.order + (index + 1) / 1024 });
      else this.stored.remove(each);
    });
  }

  /** @param {Clash} clash */
  compare({ theirs, mine }) {
    return new Comparison(this.host.sheet, theirs, mine);
  }

  /** @param {Comparison} comparison One with no question left. */
  accept(comparison) {
    for (const [item, changes] of comparison.outcome()) this.stored.amend(item, changes);
    this.obstacle = null;
  }

  /** @param {Unsent} item That round, and the later ones entered for the same seats and rules. */
  alike(item) {
    return this.stored.rounds().filter((each) => equal([each.players, each.rules], [item.players, item.rules]));
  }

  /**
   * The scorer's answer to any obstacle but a clash. With no changes it means "try again".
   * @param {Item[]} items
   * @param {Partial<Unsent> | Partial<Change>} changes
   */
  decide(items, changes) {
    for (const item of items) this.stored.amend(item, changes);
    this.obstacle = null;
  }

  /** Sends until nothing is left or the scorer is needed. Rejects if the server is away or shuts this phone out. */
  flush() {
    const run = async () => {
      while (await this.step()) this.host.changed();
    };
    // A call that comes during a run may have added what that run had already looked for.
    const running = (this.running ?? Promise.resolve()).then(run).finally(() => {
      if (this.running === running) this.running = null;
      this.host.changed();
    });
    return (this.running = running);
  }

  /** One request's worth of progress with the first round or change. False if there is none to make. */
  async step() {
    const [item] = this.stored.all(), { session } = this.host.sheet;
    if (!item || (this.obstacle?.item.key === item.key && this.obstacle.since === session.changed_at)) return false;
    if (!isRound(item)) return sendChange(this, item);
    if (item.request) return this.send(item, item.request);
    if (item.seen.next > session.next_round) return this.followRestoredBackup(item);
    if (this.trouble?.kind === "clash") return false;
    const twin = this.twinOf(item);
    if (twin && item.twin?.keep === "theirs") return this.giveWay(item);
    if (Object.keys(session.rules).some((name) => !(name in item.rules))) return this.addNewerRules(item);
    if (!item.keepsPlayers && !equal(item.players, session.players)) return this.checkSetup(item, "seats");
    if (!item.keepsRules && rulesChanged(item.rules, session.rules).length) return this.checkSetup(item, "rules");
    if (twin) return this.replace(item, twin.number);
    const after = roundAfter(this.host.sheet, item), before = after?.number ?? (item.late && session.closed ? session.next_round : undefined);
    const { entered, players, rules, playedAt } = item, { missing } = seenOn(this.host.sheet);
    const conditions = { number: session.next_round, setup: session.setup, still_void: missing.length ? missing : undefined };
    // A forgotten round gets the next one's time from the server, even one that a link couldn't give.
    const time = after && Date.parse(after.played_at) === Date.parse(playedAt) ? undefined : playedAt;
    const request = { ...entered, players, rules, played_at: time, ...conditions, before, reason: before && item.reason };
    // Should one of those be restored now, this round is compared with it.
    this.stored.amend(item, { request, seen: { ...item.seen, missing: [...new Set([...item.seen.missing, ...missing])] } });
    return this.send(item, request);
  }

  /**
   * @param {Unsent} item
   * @param {NonNullable<Unsent["request"]>} request
   */
  async send(item, request) {
    const { host } = this;
    const answer = await answerTo(host.api.post(`${host.path}rounds/`, request, { key: item.key }));
    if (answer instanceof Problem) return this.refused(item, request, answer);
    if (!this.stored.latest(item)?.withdrawn) {
      this.claim(answer.number);
      await host.refresh();
    }
    // It may have been undone during either request.
    if (this.stored.latest(item)?.withdrawn) await this.takeBack(answer);
    else host.recorded(answer);
    return this.done(item, answer);
  }

  /**
   * @param {Unsent} item
   * @param {NonNullable<Unsent["request"]>} request
   * @param {Problem} problem
   */
  async refused(item, request, problem) {
    await this.host.refresh();
    const { session, rows } = this.host.sheet, latest = this.stored.latest(item);
    if (!latest) return true;
    if (problem.code === "key_reused") {
      // Another attempt under this key was recorded: another tab's, or one that came late.
      const round = sentAs(item, rows.map((row) => row.round));
      if (round && latest.withdrawn) await this.takeBack(round);
      else if (round) this.claim(round.number);
      return this.done(item, round);
    }
    // Another tab has moved on to a new attempt.
    if (!equal(latest.request, request)) return true;
    if (latest.withdrawn) return this.done(item);
    // These two come before the key is looked up, so they say nothing of an earlier attempt.
    if (![403, 404].includes(problem.status)) this.stored.amend(item, { request: undefined });
    const overtaken = OVERTAKEN.includes(problem.code) && !equal([request.number, request.setup], [session.next_round, session.setup]);
    return overtaken || problem.code === "round_restored" || this.blocked(item, problem);
  }

  /**
   * @param {Round} round Unless another phone has corrected it, which makes it theirs.
   * @returns {Promise<void>}
   */
  async takeBack(round) {
    const { host } = this, { number } = round;
    const answer = await answerTo(host.api.post(`${host.path}rounds/${number}/void/`, { reason: gettext("Undone at the table") }, { version: 1 }));
    await host.refresh();
    if (!(answer instanceof Problem) || !host.sheet.rows.some((row) => row.round.number === number)) return;
    if (await this.resumeAfter(answer)) return this.takeBack(round);
    this.stored.setOwn(this.stored.own().filter((each) => each !== number));
    host.warn(answer.message);
  }

  /** @param {Unsent} item It is let go only once its twin is known to stand, or it might be the last copy. */
  async giveWay(item) {
    await this.host.refresh();
    const twin = this.twinOf(item);
    if (!twin) return true;
    this.claim(twin.number);
    for (const change of this.stored.changes()) if (change.of === item.key) this.stored.remove(change);
    return this.done(item, twin);
  }

  /**
   * @param {Unsent} item
   * @param {number} number
   */
  async replace(item, number) {
    const { host } = this, { entered, players, rules } = item, version = item.twin?.version;
    const body = { ...entered, players, rules, reason: gettext("Replaced by another phone's entry") };
    const answer = await answerTo(host.api.put(`${host.path}rounds/${number}/`, body, { key: `${item.key}.${number}.${version}`, version }));
    await host.refresh();
    // The key is reused where the page's language, and so the reason, changed after an answer was lost.
    if (!(answer instanceof Problem) || answer.code === "key_reused") {
      this.claim(number);
      return this.done(item, answer instanceof Problem ? this.twinOf(item) : answer);
    }
    if (answer.code !== "stale_round" && this.twinOf(item)) return this.blocked(item, answer);
    // It has changed since the scorer compared them, so it counts as unseen again.
    this.stored.amend(item, { twin: undefined, seen: { ...item.seen, missing: [...item.seen.missing, number] } });
    return true;
  }

  /**
   * A round begun before the change stands as entered. One begun after it, on a phone that hadn't heard, is for the
   * scorer to settle. So is a new order of the same people, which often puts right seats that were wrong all along.
   * @param {Unsent} item
   * @param {"seats" | "rules"} kind
   */
  async checkSetup(item, kind) {
    const { api, path, sheet: { session } } = this.host;
    const reordered = kind === "seats" && equal([...item.players].sort(), [...session.players].sort());
    const change = !reordered && session.setup > item.setup && (await api.get(`${path}setups/${item.setup + 1}/`));
    if (change && Date.parse(item.begunAt) < Date.parse(change.since)) {
      this.stored.amend(item, kind === "seats" ? { keepsPlayers: true } : { keepsRules: true });
      return true;
    }
    this.obstacle = { kind, item, since: session.changed_at };
    return true;
  }

  /** @param {Unsent} item It was entered before a release that added house rules, so it was played under their defaults. */
  async addNewerRules(item) {
    const { api, sheet: { session } } = this.host;
    /** @type {{ key: string, rule_fields: { name: string, default: unknown }[] }[]} */
    const games = (await api.get("/games/")).results;
    const fields = games.find((game) => game.key === session.game)?.rule_fields ?? [];
    const rules = { ...session.rules, ...Object.fromEntries(fields.map((field) => [field.name, field.default])), ...item.rules };
    this.decide(this.alike(item), { rules });
    return true;
  }

  /** @param {Unsent} item The server knows fewer rounds than this phone did, so numbers will be given out again. */
  async followRestoredBackup(item) {
    await this.host.refresh();
    const next = this.host.sheet.session.next_round;
    if (item.seen.next <= next) return true;
    for (const each of this.stored.rounds()) this.stored.amend(each, { seen: { ...each.seen, next: Math.min(next, each.seen.next) } });
    this.stored.setOwn(this.stored.own().filter((number) => number < next));
    return true;
  }

  /**
   * Leaves it for the scorer, unless all that is wrong is that the server took the session for abandoned.
   * @param {Item} item
   * @param {Problem} problem
   */
  async blocked(item, problem) {
    if (await this.resumeAfter(problem)) return true;
    const { host } = this, closed = CLOSED.includes(problem.code);
    this.obstacle = { kind: !isRound(item) ? "change" : closed ? "closed" : "refused", item, problem, since: host.sheet.session.changed_at };
    return true;
  }

  /** @param {Problem} problem True if it was that the session had ended, and the session is open again. */
  async resumeAfter(problem) {
    if (!CLOSED.includes(problem.code)) return false;
    const { host } = this;
    if (!host.sheet.session.closed) return true;
    if ((await answerTo(host.api.post(`${host.path}resume/`))) instanceof Problem) return false;
    await host.refresh();
    return true;
  }

  /**
   * @param {Unsent} item
   * @param {Round} [round] What it has become on the sheet.
   */
  done(item, round) {
    this.release(item, round);
    this.stored.remove(item);
    return true;
  }

  /** @param {number} number */
  claim(number) {
    this.stored.setOwn([...this.stored.own(), number]);
  }
}
