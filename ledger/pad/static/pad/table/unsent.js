// One table's unsent rounds and changes in the phone's storage. Every read goes there, since other tabs work on them too.
/** @import { Change, Item, Seen, Sheet, Storage, Unsent } from "./shapes.js" */

/** How many of a sheet's last rows a phone reads and keeps. */
export const FIRST_ROWS = 200;
const OWN_KEPT = 200;
const VOIDS_NOTED = 20;
const IDS_KEPT = 500;
const FIRST_LOCAL_TABLE = 2 ** 50;

/** @returns {number} Below 2⁴⁸. */
const randomNumber = () => crypto.getRandomValues(new Uint16Array(3)).reduce((number, part) => number * 2 ** 16 + part, 0);

/** Ids for what the server hasn't heard of yet. A table's is part of its address, so it can't be negative. */
export const localPlayerId = () => -1 - randomNumber();
export const localTableId = () => FIRST_LOCAL_TABLE + randomNumber();
/** @param {number} id */
export const isLocal = (id) => id < 0 || id >= FIRST_LOCAL_TABLE;

/**
 * Gives a function from an id to the server's for the same player or table, where it has given one.
 * @param {Storage} storage
 * @returns {(id: number) => number}
 */
export function serverIds(storage) {
  /** @type {Map<number, number>} */
  const ids = new Map(storage.recall("ids"));
  return (id) => ids.get(id) ?? id;
}

/**
 * @param {Storage} storage
 * @param {number[]} sent
 * @param {number[]} given The server's id for each.
 */
export function learnIds(storage, sent, given) {
  const learnt = sent.map((id, index) => [id, given[index]]).filter(([id]) => isLocal(id));
  if (learnt.length) storage.remember("ids", [...(storage.recall("ids") ?? []), ...learnt].slice(-IDS_KEPT));
}

/**
 * @param {Item} item
 * @returns {item is Unsent}
 */
export const isRound = (item) => !("change" in item);

/**
 * What a phone that shows this sheet knows of.
 * @param {Sheet} sheet
 * @returns {Seen}
 */
export function seenOn({ session, rows }) {
  const next = session.next_round, standing = new Set(rows.map((row) => row.round.number));
  const latest = Array.from({ length: Math.min(VOIDS_NOTED, next - 1) }, (_each, back) => next - 1 - back);
  return { next, missing: latest.filter((number) => !standing.has(number)) };
}

/**
 * Release 1 stored the number that a round expected, and whether it had been `sent`. Its request is rebuilt
 * exactly, since the server may hold an answer to it.
 * @param {any} old
 * @param {number} firstNumber The lowest that any of its table's rounds expected.
 * @returns {Unsent}
 */
function upgraded({ number, sent, ...old }, firstNumber) {
  const request = sent ? { ...old.entered, number, setup: old.setup, played_at: old.playedAt } : undefined;
  return { ...old, begunAt: old.playedAt, seen: { next: firstNumber, missing: [] }, request };
}

export class UnsentWork {
  /**
   * @param {Storage} storage
   * @param {string} place The club's slug and the session's id, as "hechi.7".
   */
  constructor(storage, place) {
    this.storage = storage;
    this.prefix = `pending.${place}.`;
    this.ownKey = `mine.${place}`;
    /** Counts this page's writes, so that it can tell when to draw again. */
    this.writes = 0;
  }

  /** @returns {Item[]} In the order in which they go to the server. */
  all() {
    const stored = this.storage.keysUnder(this.prefix).map((key) => this.storage.recall(key)).filter(Boolean), serverId = serverIds(this.storage);
    const firstNumber = Math.min(...stored.filter(isRound).map((/** @type {any} */ each) => each.seen?.next ?? each.number));
    return stored
      .map((each) => (each.seen || each.change ? each : upgraded(each, firstNumber)))
      .map((each) => ({ ...each, ...(each.players && { players: each.players.map(serverId) }), ...(each.resting && { resting: each.resting.map(serverId) }) }))
      .sort((one, other) => one.order - other.order);
  }

  rounds() {
    return this.all().filter(isRound);
  }

  changes() {
    return /** @type {Change[]} */ (this.all().filter((item) => !isRound(item)));
  }

  /**
   * As it is stored now, if it still is.
   * @template {Item} Same
   * @param {Same} item
   */
  latest(item) {
    return /** @type {Same | undefined} */ (this.all().find((each) => each.key === item.key));
  }

  /** @param {Item} item False if it won't survive a reload. */
  put(item) {
    this.writes += 1;
    return this.storage.remember(this.prefix + item.key, item);
  }

  /**
   * @param {Item} item
   * @param {Partial<Unsent> | Partial<Change>} changes
   */
  amend(item, changes) {
    const latest = this.latest(item);
    if (latest) this.put(/** @type {Item} */ ({ ...latest, ...changes }));
  }

  /** @param {Item} item */
  remove(item) {
    this.writes += 1;
    this.storage.forget(this.prefix + item.key);
  }

  /** @returns {number[]} The numbers of the rounds on the sheet that this phone entered too. */
  own() {
    return this.storage.recall(this.ownKey) ?? [];
  }

  /** @param {number[]} numbers */
  setOwn(numbers) {
    this.writes += 1;
    this.storage.remember(this.ownKey, numbers.slice(-OWN_KEPT));
  }
}
