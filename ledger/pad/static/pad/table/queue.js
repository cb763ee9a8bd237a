// Sends one table's confirmed rounds, in order of play and once each. It touches no DOM, so any page can run it, and Node can.
//
// A round is stored before it is sent, and leaves only on the server's yes or the scorer's word. Each request names the
// `number` and `setup` of the sheet that the round was checked against, so the server refuses it if anything came between.
import { newKey, Problem } from "../lib/api.js";
import { gettext } from "../lib/words.js";
import { Comparison, rivalsOf, roundAfter } from "./comparison.js";
import { UnsentRounds } from "./unsent.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Confirmed, Entered, Round, Rules, Sheet, Storage, Unsent } from "./shapes.js" */

/**
 * What the queue needs of the page that runs it.
 * @typedef {object} Host
 * @property {string} place
 * @property {string} path The session's, under `api`.
 * @property {Api} api
 * @property {Sheet} sheet
 * @property {() => Promise<unknown>} refresh Makes `sheet` as new as this call.
 * @property {() => void} changed
 * @property {(round: Round) => void} recorded
 * @property {(words: string) => void} warn
 */

/**
 * Why the first round waits for the scorer.
 * @typedef {{ kind: "clash", item: Unsent, theirs: Round[], mine: Unsent[] }} Clash
 * @typedef {{ kind: "seats" | "rules" | "closed" | "refused", item: Unsent, problem?: Problem }} Obstacle
 */

const OVERTAKEN = ["round_taken", "round_out_of_order", "stale_setup"];
const CLOSED = ["session_closed", "closed_needs_admin"];

/** @type {(one: unknown, other: unknown) => boolean} */
const equal = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @type {(item: Unsent, round: Round) => boolean} */
const sameMoment = (item, round) => Date.parse(round.played_at) === Date.parse(item.playedAt);

/** @type {(rules: Rules, now: Rules) => string[]} */
export const rulesChanged = (rules, now) => Object.keys(rules).filter((name) => !equal(rules[name], now[name]));

/**
 * The server's answer, or its refusal. Whatever may mend by itself is thrown, and so is a credential that has died.
 * @param {Promise<Round>} request
 * @returns {Promise<Round | Problem>}
 */
function answerTo(request) {
  return request.catch((problem) => {
    if (!(problem instanceof Problem) || problem.passing || problem.status === 401) throw problem;
    return problem;
  });
}

export class Queue {
  /**
   * @param {Host} host
   * @param {Storage} storage
   */
  constructor(host, storage) {
    this.host = host;
    this.stored = new UnsentRounds(storage, host.place);
    /** @type {(Obstacle & { since: string }) | null} It is tried again once the session has changed `since`. */
    this.obstacle = null;
    /** @type {Promise<void> | null} */
    this.running = null;
  }

  /** @param {Unsent} item Its round on the sheet, where only the answer was lost. */
  landed(item) {
    return this.host.sheet?.rows.find(({ round }) => round.number === item.request?.number && sameMoment(item, round))?.round;
  }

  /** @param {Unsent} item */
  twinOf(item) {
    return this.host.sheet?.rows.find(({ round }) => round.number === item.twin?.number)?.round;
  }

  /** The rounds that are still to be added to the sheet. */
  shown() {
    return this.stored.all().filter((item) => !item.withdrawn && !this.landed(item) && !this.twinOf(item));
  }

  /** @param {Pick<Unsent, "seen" | "before">} item */
  rivals(item) {
    const landed = this.stored.all().flatMap((each) => this.landed(each)?.number ?? []);
    return rivalsOf(this.host.sheet, item, [...this.stored.own(), ...landed]);
  }

  /** @returns {Clash | Obstacle | null} */
  get trouble() {
    const items = this.stored.all(), [item] = items, { sheet } = this.host;
    if (!item || !sheet) return null;
    const theirs = item.request || this.twinOf(item) ? [] : this.rivals(item);
    if (!theirs.length) return this.obstacle?.item.key === item.key ? { ...this.obstacle, item } : null;
    return { kind: "clash", item, theirs, mine: items.filter((each) => roundAfter(sheet, each) === roundAfter(sheet, item)) };
  }

  /** While it isn't known whether the unsent rounds will count, totals must leave them out. */
  get heldUp() {
    const [first] = this.shown();
    return Boolean(first && this.host.sheet && (this.trouble || this.rivals(first).length));
  }

  /** @param {Confirmed} round */
  add(round) {
    this.keep({ ...round, key: newKey(), order: Math.max(Date.parse(round.playedAt), ...this.stored.all().map((item) => item.order + 1)) });
  }

  /** @param {Unsent} item */
  keep(item) {
    if (!this.stored.put(item)) this.host.warn(gettext("This browser won't store rounds. Keep the page open until they are sent."));
  }

  /** @param {Unsent} item Undo. One that may have arrived is sent to the end and then voided, for a request can be slow as well as lost. */
  withdraw(item) {
    const latest = this.stored.latest(item);
    if (latest?.request) this.stored.put({ ...latest, withdrawn: true });
    else this.stored.remove(item);
    this.obstacle = null;
    return Boolean(latest);
  }

  /** @param {Unsent} item Takes an undo back. */
  restore({ request, withdrawn, ...item }) {
    this.keep({ ...item, key: newKey(), order: item.order + 0.5 });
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
    return this.stored.all().filter((each) => equal([each.players, each.rules], [item.players, item.rules]));
  }

  /**
   * The scorer's answer to any obstacle but a clash. With no changes it means "try again".
   * @param {Unsent[]} items
   * @param {Partial<Unsent>} changes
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

  /** One request's worth of progress with the first round. False if there is none to make. */
  async step() {
    const [item] = this.stored.all(), { session } = this.host.sheet;
    if (!item || (this.obstacle?.item.key === item.key && this.obstacle.since === session.changed_at)) return false;
    if (item.request) return this.send(item, item.request);
    if (item.seen.next > session.next_round) return this.followRestoredBackup(item);
    if (this.trouble?.kind === "clash") return false;
    const twin = this.twinOf(item);
    if (twin && item.twin?.keep === "theirs") return this.giveWay(item);
    if (Object.keys(session.rules).some((name) => !(name in item.rules))) return this.addNewerRules(item);
    if (!item.keepsPlayers && !equal(item.players, session.players)) return this.checkSetup(item, "seats");
    if (!item.keepsRules && rulesChanged(item.rules, session.rules).length) return this.checkSetup(item, "rules");
    if (twin) return this.replace(item, twin.number);
    const before = roundAfter(this.host.sheet, item)?.number ?? (item.late && session.closed ? session.next_round : undefined);
    const { entered, players, rules, playedAt } = item;
    const request = { ...entered, players, rules, played_at: playedAt, number: session.next_round, setup: session.setup, before };
    this.stored.amend(item, { request });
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
    return this.done(item);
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
      const round = rows.find((row) => sameMoment(item, row.round))?.round;
      if (round && latest.withdrawn) await this.takeBack(round);
      else if (round) this.claim(round.number);
      return this.done(item);
    }
    // Another tab has moved on to a new attempt.
    if (!equal(latest.request, request)) return true;
    if (latest.withdrawn) return this.done(item);
    // These two come before the key is looked up, so they say nothing of an earlier attempt.
    if (![403, 404].includes(problem.status)) this.stored.amend(item, { request: undefined });
    const overtaken = OVERTAKEN.includes(problem.code) && !equal([request.number, request.setup], [session.next_round, session.setup]);
    return overtaken || this.blocked(item, problem);
  }

  /** @param {Round} round Unless another phone has corrected it, which makes it theirs. */
  async takeBack({ number }) {
    const { host } = this;
    const answer = await answerTo(host.api.post(`${host.path}rounds/${number}/void/`, { reason: gettext("Undone at the table") }, { version: 1 }));
    await host.refresh();
    if (!(answer instanceof Problem) || !host.sheet.rows.some(({ round }) => round.number === number)) return;
    this.stored.setOwn(this.stored.own().filter((each) => each !== number));
    host.warn(answer.message);
  }

  /** @param {Unsent} item It is let go only once its twin is known to stand, or it might be the last copy. */
  async giveWay(item) {
    await this.host.refresh();
    const twin = this.twinOf(item);
    if (twin) this.claim(twin.number);
    return !twin || this.done(item);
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
      return this.done(item);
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
    for (const each of this.stored.all()) this.stored.amend(each, { seen: { ...each.seen, next: Math.min(next, each.seen.next) } });
    this.stored.setOwn(this.stored.own().filter((number) => number < next));
    return true;
  }

  /**
   * @param {Unsent} item
   * @param {Problem} problem
   */
  blocked(item, problem) {
    this.obstacle = { kind: CLOSED.includes(problem.code) ? "closed" : "refused", item, problem, since: this.host.sheet.session.changed_at };
    return true;
  }

  /** @param {Unsent} item */
  done(item) {
    this.stored.remove(item);
    return true;
  }

  /** @param {number} number */
  claim(number) {
    this.stored.setOwn([...this.stored.own(), number]);
  }

  /**
   * Gives a function that adds a forgotten round in front of `later`, at once or not at all. It refuses if another phone
   * has put a round there since this call, since that may be the same one.
   * @param {Round} later
   * @returns {(round: Entered, key: string) => Promise<Round>}
   */
  forgottenBefore(later) {
    const { host } = this;
    const previous = () => host.sheet.rows.find((_row, index, rows) => rows[index + 1]?.round.number === later.number)?.round.number;
    const previousThen = previous();
    let number = host.sheet.session.next_round;
    return async (round, key) => {
      for (;;) {
        const answer = await answerTo(host.api.post(`${host.path}rounds/`, { ...round, before: later.number, number }, { key }));
        if (!(answer instanceof Problem)) {
          this.claim(answer.number);
          return answer;
        }
        if (answer.code !== "round_taken") throw answer;
        await host.refresh();
        if (previous() !== previousThen) {
          throw new Problem(409, { code: answer.code, detail: gettext("Another phone has just added a round here. Close this and look at the sheet first.") });
        }
        number = host.sheet.session.next_round;
      }
    };
  }
}
