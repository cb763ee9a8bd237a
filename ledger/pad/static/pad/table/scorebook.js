// All that a scorer can read of a table and do to it, with or without a network. Each act is stored for the queue, and
// shows at once. It touches no DOM, so Node can run it.
import { now, Problem } from "../lib/api.js";
import { gettext } from "../lib/words.js";
import { carrySeat, corrected, withUnsent } from "./provisional.js";
import { Queue, rulesChanged, sentAs } from "./queue.js";
import { isRound, localPlayerId, seenOn, serverIds } from "./unsent.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Game, Setting } from "../rules/shapes.js" */
/** @import { Change, Entered, Item, Round, Rules, Seen, Sheet, ShownRow, Storage, Unsent } from "./shapes.js" */

/** @typedef {{ id?: number, name: string, label?: string }} Player One with no id is new. */
/** @typedef {{ seats: number[], names: string[], rules: Rules, stacks: number[] | null, due: number }} RoundSetting */
/** @typedef {RoundSetting & { setup: number, seen: Seen, begunAt: string }} Begun */
/** @typedef {{ seats?: number[], names?: string[], rules?: Rules, reason?: string, title?: string }} Amendment */

const MOST_SEATS = 100;

/** @param {{ name: string, label?: string }} player */
export const nameOf = ({ name, label }) => (label ? `${name} (${label})` : name);

/** @param {unknown} value The same for two that differ only in the order of their fields, or in an empty `sitting_out`. */
const gist = (value) =>
  JSON.stringify(value, (name, inner) => (name === "sitting_out" && !inner?.length ? undefined : inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort()) : inner));

/**
 * The fields of a change that seats these players. It refuses too few or too many, as the server would.
 * @param {Game} game
 * @param {Player[]} players
 */
export function seatingFields(game, players) {
  if (players.length < game.min_players) throw new Problem(422, { detail: gettext("{game} needs at least {count} players.", { game: game.name, count: game.min_players }) });
  if (players.length > MOST_SEATS) throw new Problem(422, { detail: gettext("A table has at most {count} seats.", { count: MOST_SEATS }) });
  return { players: players.map(({ id }) => id ?? localPlayerId()), names: players.map((each) => (each.id ? nameOf(each) : each.name)), labels: players.map(({ label }) => label ?? null) };
}

/** A subclass gives `api` and `refresh`, which the queue needs, and says in `send` when to send. */
export class Scorebook {
  /**
   * @param {Storage} storage
   * @param {string} place
   */
  constructor(storage, place) {
    const { game, sheet } = storage.recall(`table.${place}`) ?? {};
    this.storage = storage;
    this.place = place;
    /** @type {Game} */
    this.game = game;
    /** @type {Sheet} The server's, as last heard. */
    this.sheet = sheet;
    /** @type {typeof import("../rules/games.js") | undefined} */
    this.gameRules = undefined;
    this.queue = new Queue(/** @type {any} */ (this), storage);
    /** @type {{ from: unknown[], shown: ReturnType<typeof withUnsent> } | null} Drop it when another page may have written. */
    this.laidOver = null;
  }

  get path() {
    return `sessions/${this.place.split(".")[1]}/`;
  }

  /** @param {string} place True if it is new: a table that was started on this phone has been opened on the server. */
  moveTo(place) {
    if (place === this.place) return false;
    Object.assign(this, { place, sheet: this.storage.recall(`table.${place}`)?.sheet });
    this.queue = new Queue(/** @type {any} */ (this), this.storage);
    return true;
  }

  /** @returns {unknown} Shows what has just been stored, and sends it. */
  send() {
    return this.queue.flush();
  }

  /**
   * Stores a change and sends it.
   * @param {Omit<Change, "key" | "order" | "madeAt"> | Parameters<Queue["add"]>[0]} work
   */
  async submit(work) {
    const item = this.queue.add("change" in work ? { ...work, madeAt: this.now() } : work);
    await this.deliver(item);
    return item;
  }

  /** @type {(item: Item) => unknown} */
  deliver() {
    return void this.send();
  }

  now() {
    return now().toISOString();
  }

  overlay(sheet = this.sheet) {
    const { queue } = this, from = [sheet, queue, queue.stored.writes, queue.obstacle];
    if (!this.laidOver || from.some((each, index) => each !== this.laidOver?.from[index])) this.laidOver = { from, shown: withUnsent(sheet, queue.waiting(), queue.heldUp) };
    return this.laidOver.shown;
  }

  /** As it will be once all that is unsent has gone in. */
  get session() {
    return this.sheet && this.overlay().session;
  }

  /** What the server would let this phone do now. A sheet kept by an earlier release doesn't say. */
  get may() {
    return this.session.may ?? {};
  }

  get unsentCount() {
    return this.queue.waiting().length;
  }

  /** `columns` have the totals of all that counts. */
  view(sheet = this.sheet) {
    const { rows, columns, count } = this.overlay(sheet);
    return { rows: [...rows], count, columns: columns.map((column) => ({ ...column, name: nameOf(column) })) };
  }

  rows() {
    return this.view().rows;
  }

  columns() {
    return this.view().columns;
  }

  /** @param {number} playerId */
  nameOf(playerId) {
    const named = (/** @type {number} */ id) => this.session.totals.find(({ player }) => player === id);
    const column = named(playerId) ?? named(serverIds(this.storage)(playerId));
    return column ? nameOf(column) : `#${playerId}`;
  }

  /** @param {NonNullable<Scorebook["gameRules"]>} rules Rounds that were confirmed without them get their scores. */
  useRules(rules) {
    this.gameRules = rules;
    for (const item of this.queue.stored.rounds().filter(({ scores }) => !scores)) {
      this.queue.stored.amend(item, this.settled(item.entered, { rules: item.rules, stacks: item.stacks, due: item.dueBefore ?? 0 }));
    }
  }

  /**
   * Null until the rules have loaded.
   * @param {Entered} entered
   * @param {Setting} setting
   */
  settle(entered, setting) {
    return this.gameRules?.settle(this.game, entered, setting) ?? null;
  }

  /**
   * @param {Entered} entered
   * @param {Setting} setting
   */
  settled(entered, setting) {
    const { scores = null, outcome, facts, due } = this.settle(entered, setting) ?? {};
    return { scores, outcome, facts, due };
  }

  /** @param {Rules} rules */
  tablesUnder(rules) {
    // A game's description that an earlier release kept lacks some names.
    return this.gameRules ? { ...this.sheet.session.tables, ...this.gameRules.tablesUnder(this.game, rules) } : null;
  }

  /** A round that this phone is restoring is no stranger to it. */
  seen() {
    const { next, missing } = seenOn(this.sheet), { rows } = this.overlay();
    return { next, missing: missing.filter((number) => !rows.some(({ round }) => round?.number === number)) };
  }

  /** @returns {Begun} What a round that is begun now belongs to. */
  nextRound() {
    const { players: seats, rules, setup, due_seat: due, totals } = this.session;
    const stacks = rules.stack ? seats.map((id) => totals.find(({ player }) => player === id)?.holding ?? 0) : null;
    return { seats, names: seats.map((id) => this.nameOf(id)), rules, stacks, due, setup, seen: this.seen(), begunAt: this.now() };
  }

  /** @param {Pick<Begun, "seen">} begun Whether another phone has entered a round since. */
  overtakes({ seen }) {
    return this.queue.rivals({ seen }).length > 0;
  }

  /** @param {number[]} seats Ids from earlier, with the server's for those who were new then. */
  idsNow(seats) {
    return seats.map(serverIds(this.storage));
  }

  /** @param {ShownRow} row */
  roundOf({ round, setting, pending }) {
    if (pending) {
      const { players: seats, names, rules, stacks = null, dueBefore: due = 0, entered, scores, outcome = null, facts = {}, playedAt } = pending;
      const players = seats.map((id, seat) => ((scores ? scores[seat] === null : entered.sitting_out?.includes(seat)) ? null : id));
      return { seats, names, rules, stacks, due, players, entered, scores, outcome, facts, played_at: playedAt };
    }
    const sent = /** @type {Round} */ (round), rules = { ...this.sheet.session.rules, ...setting?.rules };
    return { ...sent, names: sent.seats.map((id) => this.nameOf(id)), rules, stacks: setting?.stacks ?? null, due: setting?.due ?? 0 };
  }

  /**
   * The stacks for a past round that is given to other seats. A correction leaves them with the seats, and in a `forgotten` round they follow the players.
   * @param {RoundSetting} round
   * @param {number[]} seats
   */
  stacksFor(round, seats, rules = round.rules, forgotten = false) {
    const { stacks } = round, stack = Number(rules.stack);
    if (!stack) return null;
    return seats.map((id, seat) => (forgotten ? stacks?.[round.seats.indexOf(id)] : stacks?.length === seats.length ? stacks[seat] : null) ?? stack);
  }

  /**
   * @param {Entered} entered
   * @param {Begun} begun
   * @param {{ title?: string, asBegun?: boolean }} [options] `asBegun` if the scorer was told that the seats or rules changed meanwhile.
   */
  record(entered, begun, { title = "", asBegun = false } = {}) {
    const { seats: players, names, rules, stacks, due: dueBefore, setup, seen, begunAt } = begun;
    const kept = asBegun && { keepsPlayers: true, keepsRules: true };
    const item = this.queue.add({ entered, players, names, rules, stacks, dueBefore, setup, seen, begunAt, playedAt: this.now(), title, ...this.settled(entered, begun), ...kept });
    this.send();
    return item;
  }

  /**
   * A row as it is now, though it may have been sent since it was drawn, and how a change names it.
   * If another phone has changed it since, the change keeps the old version, and so is refused.
   * @param {ShownRow} drawn
   */
  target(drawn) {
    this.laidOver = null;
    const was = this.roundOf(drawn), rows = this.rows();
    const sent = drawn.pending ? sentAs({ ...drawn.pending, players: this.idsNow(was.seats) }, rows.flatMap(({ round }) => round ?? [])) : drawn.round;
    const row = rows.find(({ pending }) => pending && pending.key === drawn.pending?.key) ?? rows.find(({ round }) => round && round.number === sent?.number);
    if (!row) throw new Problem(409, { code: "round_gone", detail: gettext("This round is no longer on the sheet.") });
    const { round, pending } = row, unchanged = gist([round?.seats, round?.scores]) === gist([this.idsNow(was.seats), was.scores]);
    return { row, about: round ? { number: round.number, version: unchanged ? round.version : (drawn.round?.version ?? 1) } : { of: pending?.key } };
  }

  /**
   * The fields of a past round that is entered anew.
   * @param {ShownRow} row
   * @param {Entered} entered
   * @param {Amendment} amendment
   * @param {boolean} forgotten
   */
  enteredAgain(row, entered, { seats, names, rules: given, reason, title }, forgotten) {
    const round = this.roundOf(row), players = this.idsNow(seats ?? round.seats), rules = given ?? round.rules;
    const stacks = this.stacksFor(round, players, rules, forgotten), due = forgotten ? carrySeat(round.due, round.seats, players) : round.due % players.length;
    return { entered, players, names: names ?? players.map((id) => this.nameOf(id)), rules, stacks, dueBefore: due, reason, title, ...this.settled(entered, { rules, stacks, due }) };
  }

  /**
   * @param {ShownRow} drawn
   * @param {Entered} entered
   * @param {Amendment} amendment
   */
  async correct(drawn, entered, amendment) {
    const { row, about } = this.target(drawn), was = this.roundOf(row), values = this.enteredAgain(row, entered, amendment, false);
    if (gist([entered, values.players, values.rules]) === gist([was.entered, was.seats, was.rules])) return;
    const { queue } = this, held = queue.trouble?.item;
    // One that the server has refused would hold up its own correction.
    if (!held || !isRound(held) || held.key !== about.of || held.request) return void (await this.submit({ change: "correct", ...about, ...values }));
    for (const earlier of queue.stored.changes()) if (earlier.of === held.key) queue.stored.remove(earlier);
    queue.decide([held], corrected(held, { ...held, ...values }));
    this.send();
  }

  /** @param {ShownRow} drawn The fields of a round that goes in front of it, for the players and rules that it names. */
  placeBefore(drawn) {
    const { row, about } = this.target(drawn), rows = this.rows();
    const before = about.of ? undefined : rows.slice(rows.indexOf(row)).flatMap(({ round }) => round?.number ?? []);
    return { of: about.of, before, setup: this.session.setup, seen: this.seen(), keepsPlayers: true, keepsRules: true };
  }

  /**
   * Adds a forgotten round in front of a row.
   * @param {ShownRow} drawn
   * @param {Entered} entered
   * @param {Amendment} amendment
   */
  async addBefore(drawn, entered, amendment) {
    const { row } = this.target(drawn), values = this.enteredAgain(row, entered, amendment, true);
    const times = { begunAt: this.now(), playedAt: this.roundOf(row).played_at };
    return this.submit({ ...values, title: values.title ?? "", ...times, ...this.placeBefore(row) });
  }

  /**
   * @param {ShownRow} drawn
   * @param {string} reason
   * @returns {Promise<(reason?: string) => Promise<unknown>>} Takes it back.
   */
  async voidRound(drawn, reason) {
    const { queue } = this, { row, about } = this.target(drawn), { pending } = row;
    // With stacks, the server must see a round that later payments were limited by.
    if (pending && (!pending.rules.stack || queue.shown().pop()?.key === pending.key || queue.trouble?.item.key === pending.key)) {
      const next = this.rows().find(({ ordinal }) => ordinal === row.ordinal + 1), { request, ...again } = pending;
      queue.withdraw(pending);
      this.send();
      return async () => (next ? this.submit({ ...again, ...this.placeBefore(next) }) : (this.queue.restore({ ...again, of: undefined, keepsPlayers: true, keepsRules: true }), void this.send()));
    }
    const { names } = this.roundOf(row), item = await this.submit({ change: "void", ...about, reason });
    return async (why = gettext("Undone by mistake")) => {
      const waiting = /** @type {Change | undefined} */ (this.queue.stored.latest(item));
      if (waiting && !waiting.tried) return (this.queue.discard(waiting), void this.send());
      if (!row.round) throw new Problem(409, { code: "round_gone", detail: gettext("Restore it from Voided rounds, in the menu.") });
      return this.restore({ ...row.round, version: Number(about.version) + 1 }, why, row.setting, names);
    };
  }

  /**
   * @param {Round} round A void one.
   * @param {string} reason
   * @param {ShownRow["setting"]} [setting]
   */
  async restore(round, reason, setting, names = round.seats.map((id) => this.nameOf(id))) {
    const { number, version, position, seats, players, scores, outcome, facts, entered, played_at, day } = round;
    const row = { round: { number, version, position, seats, players, scores, outcome, facts, entered, played_at, day }, setting };
    await this.submit({ change: "restore", number, version, row, players: seats, names, reason, seen: this.seen() });
  }

  /**
   * @param {Player[]} players
   * @param {number[]} sittingOut Seats.
   */
  async reseat(players, sittingOut) {
    const seating = seatingFields(this.game, players), ids = this.idsNow(seating.players), resting = sittingOut.map((seat) => ids[seat]);
    if (String(ids) === String(this.session.players)) return this.rest(resting);
    await this.submit({ change: "setup", ...seating, resting, setup: this.session.setup });
  }

  /** @param {number[]} resting The ids of those who sit out from the next round on. */
  async rest(resting) {
    // Rounds say who sat them out, so of several rotations only the last needs sending.
    for (const each of this.queue.stored.changes()) if (each.resting && !each.players && !each.tried) this.queue.stored.remove(each);
    await this.submit({ change: "setup", resting, setup: this.session.setup });
  }

  /**
   * @param {Rules} rules
   * @param {Rules} [shown] Those that the form opened with, if they may have changed since.
   */
  async changeRules(rules, shown = this.session.rules) {
    const changed = Object.fromEntries(rulesChanged(rules, { ...this.game.rules, ...shown }).map((name) => [name, rules[name]]));
    const { rules: before, setup } = this.session;
    if (Object.keys(changed).length) await this.submit({ change: "setup", rules: changed, tables: this.tablesUnder({ ...before, ...changed }) ?? undefined, setup });
  }

  /** @param {string} title */
  async rename(title) {
    await this.submit({ change: "rename", title });
  }

  /**
   * @param {number} player
   * @param {number} amount Below zero for a penalty.
   * @param {string} reason
   */
  async adjust(player, amount, reason) {
    await this.submit({ change: "adjust", players: [player], names: [this.nameOf(player)], amount, reason });
  }

  /**
   * @param {number} player
   * @param {number} amount
   */
  async topUp(player, amount) {
    await this.submit({ change: "top-up", players: [player], names: [this.nameOf(player)], amount });
  }

  async end() {
    if (!this.session.closed) await this.submit({ change: "close", seen: this.seen() });
  }

  /** False if the session has ended on the server, so that only the server can reopen it. */
  takeBackEnd() {
    if (this.sheet.session.closed) return false;
    const ending = this.queue.stored.changes().find(({ change, tried }) => change === "close" && !tried);
    if (ending) this.queue.discard(ending);
    return Boolean(ending);
  }
}
