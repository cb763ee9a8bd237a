// Sends what was done at a table besides rounds: its start, seats and rules, corrections, penalties and its end.
import { Problem } from "../lib/api.js";
import { gettext } from "../lib/words.js";
import { looksTheSame } from "./comparison.js";
import { amountsShown } from "./provisional.js";
import { isLocal, isRound, learnIds, serverIds, UnsentWork } from "./unsent.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Queue } from "./queue.js" */
/** @import { Change, Round, Sheet, Storage } from "./shapes.js" */

export const CLOSED = ["session_closed", "closed_needs_admin"];

/**
 * The server's answer, or its refusal. Whatever may mend by itself is thrown, and so is a credential that has died.
 * @param {Promise<any>} request
 * @returns {Promise<Round | Problem>}
 */
export function answerTo(request) {
  return request.catch((problem) => {
    if (!(problem instanceof Problem) || problem.passing || problem.status === 401) throw problem;
    return problem;
  });
}

/** @param {Change} item Someone new goes by name, and so becomes whoever has that name by now, if anyone does. */
const references = ({ players, names, labels }) => players?.map((id, seat) => (isLocal(id) ? { name: names?.[seat], label: labels?.[seat] ?? undefined } : id));

/** @type {Record<string, (item: Change, sheet: Sheet) => [method: string, path: string, body?: object]>} */
const REQUESTS = {
  setup(item) {
    const { players, resting, rules, setup, madeAt } = item;
    return ["POST", "setups/", { players: references(item), resting: players ? resting?.map((id) => players.indexOf(id)) : resting, rules, setup, made_at: madeAt }];
  },
  rename: ({ title }) => ["PATCH", "", { title }],
  correct: ({ number, entered, players, rules, reason }) => ["PUT", `rounds/${number}/`, { ...entered, players, rules, reason }],
  void: ({ number, reason }) => ["POST", `rounds/${number}/void/`, { reason }],
  restore: ({ number, reason }, { session }) => ["POST", `rounds/${number}/restore/`, { reason, next_round: session.next_round }],
  adjust: ({ players, amount, reason }) => ["POST", "adjustments/", { player: players?.[0], amount, reason }],
  "top-up": ({ players, amount }) => ["POST", "top-ups/", { player: players?.[0], amount }],
  close: ({ madeAt }) => ["POST", "close/", { closed_at: madeAt }],
};

/**
 * The rounds that other phones have entered since a change was made.
 * @param {Queue} queue
 * @param {Change} item
 */
function unseenSince({ host, stored }, { seen }) {
  const own = stored.own();
  return host.sheet.rows.map(({ round }) => round).filter(({ number }) => seen && number >= seen.next && !own.includes(number));
}

/**
 * Whether another phone has done what a refused change would have.
 * @param {Change} item
 * @param {any} problem
 */
function isDoneAlready(item, { round }) {
  if (item.change === "correct") return round && !round.voided && looksTheSame(round, /** @type {any} */ (item));
  return round && (round.voided ? item.change === "void" : item.change === "restore");
}

/**
 * New seats or rules for a session that has ended matter only to the rounds after them, which name their own.
 * They can't go in without it if it seats someone new.
 * @param {Queue} queue
 * @param {Change} item
 */
function dropUnlessNeeded({ host: { sheet }, stored }, item) {
  const later = stored.all().filter((each) => each.key !== item.key);
  const newcomers = item.players?.filter((id) => !sheet.session.totals.some(({ player }) => player === id)) ?? [];
  if (later.some((each) => each.players?.some((id) => newcomers.includes(id)))) return false;
  for (const round of later.filter(isRound)) stored.amend(round, { ...(item.players && { keepsPlayers: true }), ...(item.rules && { keepsRules: true }) });
  stored.remove(item);
  return true;
}

/**
 * @param {Queue} queue
 * @param {Change} item
 * @param {Problem} problem
 */
async function refused(queue, item, problem) {
  const { stored } = queue;
  // A reused key means that another attempt was taken: another tab's, or one whose answer was lost.
  if (!stored.latest(item) || problem.code === "key_reused" || isDoneAlready(item, problem)) return (stored.remove(item), true);
  if (item.change === "restore" && problem.code === "round_taken") return true;
  if (item.change === "setup" && CLOSED.includes(problem.code) && ((await queue.resumeAfter(problem)) || dropUnlessNeeded(queue, item))) return true;
  return queue.blocked(item, problem);
}

/**
 * One request's worth of progress with a change that is first in its queue.
 * @param {Queue} queue
 * @param {Change} item
 */
export async function sendChange(queue, item) {
  const { host, stored } = queue, { sheet } = host, { change, key, version } = item;
  // Any of them may be the round to restore, entered again.
  const twins = change === "restore" && !sheet.rows.some(({ round }) => round.number === item.number) ? unseenSince(queue, item) : [];
  if (twins.length) {
    queue.obstacle = { kind: "change", item, twins, since: sheet.session.changed_at };
    return true;
  }
  if (change === "close" && !sheet.session.closed && unseenSince(queue, item).some((round) => Date.parse(round.played_at) > Date.parse(item.madeAt))) {
    host.warn(gettext("Another phone went on keeping score after this one ended the session, so it stays open."));
    return (stored.remove(item), true);
  }
  if (!item.tried) stored.amend(item, { tried: true, shownThen: amountsShown(sheet, item) });
  const [method, path, body] = REQUESTS[change](item, sheet);
  const answer = await answerTo(host.api.request(method, host.path + path, body, { key, version }));
  if (change === "setup" && !(answer instanceof Problem)) learnIds(stored.storage, item.players ?? [], /** @type {number[]} */ (answer.players));
  await host.refresh(true);
  if (answer instanceof Problem) return refused(queue, item, answer);
  for (const later of stored.changes()) if (item.number && later.number === item.number) stored.amend(later, { version: answer.version });
  if (answer.warnings?.length) host.warn(answer.warnings.join(" "));
  stored.remove(item);
  return true;
}

/**
 * Moves what the phone has of a table that it started to the place that the server has given it, if it has. Gives the place now.
 * @param {string} place
 * @param {Storage} storage
 */
export function followOpened(place, storage) {
  const [slug, localId] = place.split("."), id = serverIds(storage)(Number(localId)), opened = `${slug}.${id}`;
  if (opened === place) return place;
  const [from, to] = [place, opened].map((each) => new UnsentWork(storage, each));
  for (const item of from.all()) {
    if (isRound(item) || item.change !== "open") to.put(item);
    from.remove(item);
  }
  for (const kind of ["table", "draft", "chairs"]) {
    const kept = storage.recall(`${kind}.${place}`);
    if (kept && !storage.recall(`${kind}.${opened}`)) storage.remember(`${kind}.${opened}`, kind === "table" ? { ...kept, id, place: opened } : kept);
    storage.forget(`${kind}.${place}`);
  }
  return opened;
}

/**
 * Opens the session of a table that was started on this phone, and gives its place. Any other keeps the place that it has.
 * It throws the server's refusal.
 * @param {string} storedAt
 * @param {Api} api
 * @param {Storage} storage
 */
export async function openOnServer(storedAt, api, storage) {
  const place = followOpened(storedAt, storage), item = new UnsentWork(storage, place).changes().find(({ change }) => change === "open");
  if (!item) return place;
  const { game, rules, title, madeAt, key, players = [] } = item;
  const session = await api.post("sessions/", { game, players: references(item), rules, title, opened_at: madeAt }, { key });
  const kept = storage.recall(`table.${place}`);
  learnIds(storage, [Number(place.split(".")[1]), ...players], [session.id, ...session.players]);
  if (kept) storage.remember(`table.${place}`, { ...kept, sheet: { session, rows: [], adjusted: session.totals.map(() => 0), round_count: 0 } });
  return followOpened(place, storage);
}
