// One table's unsent rounds in the phone's storage. Every read goes there, since other tabs work on them too.
/** @import { Seen, Sheet, Storage, Unsent } from "./shapes.js" */

const OWN_KEPT = 200;
const VOIDS_NOTED = 20;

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

export class UnsentRounds {
  /**
   * @param {Storage} storage
   * @param {string} place The club's slug and the session's id, as "hechi.7".
   */
  constructor(storage, place) {
    this.storage = storage;
    this.prefix = `pending.${place}.`;
    this.ownKey = `mine.${place}`;
  }

  /** @returns {Unsent[]} In order of play. */
  all() {
    const stored = this.storage.keysUnder(this.prefix).map((key) => this.storage.recall(key)).filter(Boolean);
    const firstNumber = Math.min(...stored.map((each) => each.seen?.next ?? each.number));
    return stored.map((each) => (each.seen ? each : upgraded(each, firstNumber))).sort((one, other) => one.order - other.order);
  }

  /** @param {Unsent} item As it is stored now, if it still is. */
  latest(item) {
    return this.all().find((each) => each.key === item.key);
  }

  /** @param {Unsent} item False if it won't survive a reload. */
  put(item) {
    return this.storage.remember(this.prefix + item.key, item);
  }

  /**
   * @param {Unsent} item
   * @param {Partial<Unsent>} changes
   */
  amend(item, changes) {
    const latest = this.latest(item);
    if (latest) this.put({ ...latest, ...changes });
  }

  /** @param {Unsent} item */
  remove(item) {
    this.storage.forget(this.prefix + item.key);
  }

  /** @returns {number[]} The numbers of the rounds on the sheet that this phone entered too. */
  own() {
    return this.storage.recall(this.ownKey) ?? [];
  }

  /** @param {number[]} numbers */
  setOwn(numbers) {
    this.storage.remember(this.ownKey, numbers.slice(-OWN_KEPT));
  }
}
