// Copies of the server's latest answers, so that the club's pages show their last state with no network.
import { Api, Problem } from "./api.js";
import { COPIES, forget, keysUnder, recall, remember } from "./storage.js";

const INDEX = `${COPIES}index`;
/** In characters. Browsers allow a site some 2.5 million at the least, and unsent rounds need room too. */
const MOST_KEPT = 800_000;
const PATIENCE_MS = 3000;

/** `since` is when the oldest copy that this page has used was made, and null while it has used none. Reset it to ask the server again. */
export const copies = { since: /** @type {number | null} */ (null) };
let serverAnswered = false;

/**
 * Keeps an answer, and lets the oldest go when there are too many.
 * @param {string} key
 * @param {unknown} answer
 */
function keep(key, answer) {
  /** @type {[string, number][]} Keys and sizes, the newest first. */
  const index = [[key, JSON.stringify(answer).length], ...(recall(INDEX) ?? []).filter((/** @type {string[]} */ [each]) => each !== key)];
  let room = MOST_KEPT;
  const staying = index.filter(([, size]) => size <= room && (room -= size) >= 0);
  for (const each of keysUnder(`${COPIES}/`)) if (!staying.some(([kept]) => kept === each)) forget(each);
  if (staying[0]?.[0] === key) remember(key, { at: Date.now(), answer });
  remember(INDEX, staying);
}

export class CopyingApi extends Api {
  /** @param {string} path */
  async get(path) {
    const key = COPIES + this.url(path), copy = recall(key);
    const fromCopy = () => ((copies.since = Math.min(copies.since ?? Infinity, copy.at)), copy.answer);
    if (copy && copies.since) return fromCopy();
    const asked = super.get(path).then((answer) => ((serverAnswered = true), keep(key, answer), answer));
    // A dead network can take long to say so. A server that has answered once is only slow.
    const waited = new Promise((_go, giveUp) => setTimeout(() => copy && !serverAnswered && giveUp(new Problem(0, {})), PATIENCE_MS));
    try {
      return await Promise.race([asked, waited]);
    } catch (problem) {
      if (problem instanceof Problem && problem.passing && copy) return fromCopy();
      if (problem instanceof Problem && problem.status === 401) keysUnder(COPIES).forEach(forget);
      throw problem;
    }
  }
}
