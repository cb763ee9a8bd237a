// What the simulated evenings don't reach.
import assert from "node:assert/strict";
import test from "node:test";
import { Api, Problem } from "../../ledger/pad/static/pad/lib/api.js";
import * as gameRules from "../../ledger/pad/static/pad/rules/games.js";
import { looksTheSame } from "../../ledger/pad/static/pad/table/comparison.js";
import { joined, withUnsent } from "../../ledger/pad/static/pad/table/provisional.js";
import { Scorebook } from "../../ledger/pad/static/pad/table/scorebook.js";
import { freshest } from "../../ledger/pad/static/pad/table/sender.js";
import { seenOn } from "../../ledger/pad/static/pad/table/unsent.js";
import { memoryStorage } from "./browser.js";
import { GAME, scoresOf, standInServer } from "./simulation/stand-in.js";

const PLAYERS = [11, 12, 13, 14];
const sweep = (one, other) => ({ spade_2: one, spade_3: other, finish: [one, other], sitting_out: [] });
const [X, Y, Z] = [sweep(0, 1), sweep(0, 2), sweep(0, 3)];

async function aTable(players = PLAYERS) {
  const server = standInServer(), rules = { ...GAME.rules };
  const { id } = (await server.ask({ method: "POST", path: "sessions/", body: { players: players.map((each) => ({ name: `Player ${each}` })) } }, { players })).body;
  async function phone() {
    const host = new Scorebook(memoryStorage(), `club.${id}`), { queue } = host;
    Object.assign(host, { game: GAME, api: new Api(), now: server.now, warnings: [], changed() {}, recorded() {}, send() {}, warn: (words) => host.warnings.push(words) });
    host.refresh = async () => (host.sheet = await host.api.get(`${host.path}sheet/`));
    host.api.request = async (method, path, body, options) => {
      const answer = await server.ask({ method, path, body, ...options });
      if (answer.status >= 400) throw new Problem(answer.status, answer.body);
      return answer.body;
    };
    await host.refresh();
    host.useRules(gameRules);
    const begin = (entered) => ({ entered, players: PLAYERS, rules, setup: 0, seen: seenOn(host.sheet), scores: scoresOf(entered, 4, rules), begunAt: server.now(), playedAt: server.now() });
    const send = async (...rounds) => (rounds.forEach((each) => queue.add(begin(each))), await host.refresh(), queue.flush());
    return { host, queue, begin, send, sheet: async () => (await host.refresh()).rows.map((row) => row.round.entered) };
  }
  return [await phone(), await phone()];
}

test("a phone's own forgotten round is no clash for the round that it had begun", async () => {
  const [a, b] = await aTable();
  await b.send(Y);
  await a.host.refresh();
  const begun = a.begin(Z);
  await a.host.addBefore(a.host.rows()[0], X, {});
  a.queue.add(begun);
  await a.send();

  assert.deepEqual(await a.sheet(), [X, Y, Z]);
});

test("a rotation made offline stands if it was made after another phone's, and not if before", async () => {
  const [a, b] = await aTable([...PLAYERS, 15]);
  await b.host.rest([11]);
  await a.host.rest([12]);
  await b.send();
  await a.send();
  assert.deepEqual(a.host.session.sitting_out, [1]);

  await a.host.rest([13]);
  await b.host.rest([14]);
  await b.send();
  await a.send();
  assert.deepEqual(a.host.session.sitting_out, [3]);
});

test("a round that is restored while its copy is on the way is asked about, though this phone entered both", async () => {
  const [a, b] = await aTable();
  await a.send(X);
  await a.host.voidRound(a.host.rows()[0], "A slip");
  a.queue.add(a.begin(X));
  const { request } = a.host.api;
  a.host.api.request = async (method, path, ...rest) => {
    if (path.endsWith("/rounds/")) await b.host.api.post(`${b.host.path}rounds/1/restore/`, { next_round: 2 });
    return request(method, path, ...rest);
  };
  await a.send();

  assert.deepEqual([await a.sheet(), a.queue.trouble.kind, a.queue.compare(a.queue.trouble).guesses], [[X], "clash", 1]);
});

test("a restoring that arrives after the round's copy is asked about", async () => {
  const [a, b] = await aTable();
  await a.send(X);
  const restore = await a.host.voidRound(a.host.rows()[0], "A slip");
  await a.send();
  await restore();
  await b.host.refresh();
  await b.send(X);
  await a.queue.flush();

  assert.deepEqual([await a.sheet(), a.queue.trouble.twins.map(({ number }) => number)], [[X], [2]]);
});

test("a correction made offline doesn't overwrite another phone's unasked, and needs no question if they agree", async () => {
  const [a, b] = await aTable();
  await a.send(X, X);
  await b.host.refresh();
  for (const [phone, second] of [[a, Y], [b, Z]]) for (const [row, entered] of [Y, second].entries()) await phone.host.correct(phone.host.rows()[row], entered, { reason: "A slip" });
  await b.send();
  await a.send();

  assert.deepEqual([await a.sheet(), a.queue.trouble.item.number, a.queue.trouble.problem.code], [[Y, Z], 2, "stale_round"]);
});

test("a correction that changes nothing stores nothing", async () => {
  const [a] = await aTable();
  await a.send(X);
  await a.host.correct(a.host.rows()[0], { finish: X.finish, spade_3: 1, spade_2: 0 }, { reason: "A slip" });

  assert.equal(a.host.unsentCount, 0);
});

test("an end made offline doesn't stop a table at which another phone has kept score since", async () => {
  const [a, b] = await aTable();
  await a.host.end();
  await b.send(X);
  await a.send();

  assert.deepEqual([a.host.session.closed, a.host.unsentCount, a.host.warnings.length], [false, 0, 1]);
});

test("a rotation is let go if the session has ended, and holds nothing up", async () => {
  const [a, b] = await aTable([...PLAYERS, 15]);
  await a.host.rest([11]);
  await b.host.end();
  await b.send();
  await a.send();

  assert.deepEqual([a.queue.trouble, a.host.unsentCount], [null, 0]);
});

test("rounds that score alike are not paired if their sides, bankers or types differ", () => {
  const nothing = { players: PLAYERS, scores: [0, 0, 0, 0] }, escape = { ...nothing, entered: { spade_2: 0, spade_3: 0 } };
  const called = (banker, types) => ({ players: [1, 2], scores: [1, -1], entered: { banker }, facts: { banker, types } });

  assert.equal(looksTheSame(escape, { ...nothing, entered: { spade_2: 0, spade_3: 1 } }), false);
  assert.equal(looksTheSame(escape, { ...nothing, entered: { scores: nothing.scores } }), true);
  assert.deepEqual([called(0, ["niu_2", "niu_1"]), called(1, ["niu_2", "niu_1"]), called(0, ["niu_3", "niu_1"])].map((each) => looksTheSame(each, called(0, ["niu_2", "niu_1"]))), [true, false, false]);
});

test("a voided round is not offered as theirs", async () => {
  const [a, b] = await aTable();
  await b.send(X);
  await b.host.api.post(`${b.host.path}rounds/1/void/`);
  await a.send(X);

  assert.deepEqual(await a.sheet(), [X]);
});

test("a round that was void when mine was begun, and has been restored, is compared with it", async () => {
  const [a] = await aTable(), round = { number: 1, players: PLAYERS, scores: [2, 2, -2, -2] };
  a.host.sheet.session.next_round = 2;
  a.queue.add(a.begin(X));
  assert.equal(a.queue.trouble, null);

  a.host.sheet.rows.push({ round });

  assert.deepEqual(a.queue.trouble.theirs, [round]);
});

test("after a restore from a backup, rounds that take the old numbers count as unseen", async () => {
  const [a, b] = await aTable();
  await b.send(X);
  a.queue.add({ ...a.begin(Y), seen: { next: 9, missing: [] } });
  a.queue.stored.setOwn([7, 8]);
  await a.send();

  assert.deepEqual([await a.sheet(), a.queue.stored.own()], [[X, Y], [2]]);
});

test("a round from before a house rule existed was played under its default", async () => {
  const [a] = await aTable(), { request } = a.host.api, games = [{ key: "niugui", rule_fields: [{ name: "base", default: 5 }] }];
  a.host.api.request = async (method, path, ...rest) => (path === "/games/" ? { results: games } : request(method, path, ...rest));
  a.queue.add({ ...a.begin(X), rules: {}, keepsRules: true });
  await a.send();

  assert.deepEqual(a.host.sheet.rows[0].round.scores, [10, 10, -10, -10]);
});

test("a sheet that another tab stored during a read wins if it is newer, but one stored before doesn't", async () => {
  const at = (second) => ({ session: { changed_at: `2026-01-01T00:00:0${second}Z` } }), storage = memoryStorage();
  const readWhileStoring = async () => (storage.remember("table.club.1", { sheet: at(5) }), at(3));

  assert.deepEqual(await freshest(storage, "club.1", readWhileStoring), at(5));
  assert.deepEqual(await freshest(storage, "club.1", async () => at(1)), at(1));
});

test("hands shown in full are paired by their cards, whatever the order of cards and seats", () => {
  const [low, high] = [["2S", "3H", "4C", "6D", "8S"], ["KS", "QH", "TC", "2D", "AS"]];
  const round = { players: [1, 2], scores: [-1, 1], entered: { seats: [{ cards: low }, { cards: high }] } };
  const mine = (players) => ({ players, scores: null, entered: { seats: [{ cards: [...high].reverse() }, { cards: low }] } });

  assert.deepEqual([looksTheSame(round, mine([2, 1])), looksTheSame(round, mine([1, 2]))], [true, false]);
});

const column = (player, total) => ({ player, total, holding: null });
const row = (ordinal, running) => ({ ordinal, round: { number: ordinal, seats: [1, 2], scores: [1, -1] }, changes: [1, -1], running: [running, -running] });
const sheetOf = (...rows) => ({ session: { players: [1, 2], rules: {}, totals: [column(1, 3), column(2, -3)] }, adjusted: [0, 0], rows, round_count: rows.at(-1).ordinal });

test("an unsent round gives a column to someone who has left, and counts unless it is held up", () => {
  const unsent = [{ players: [1, 7], names: ["Ann", "Gus"], scores: [-5, 5] }];
  const totals = (heldUp) => withUnsent(sheetOf(row(3, 3)), unsent, heldUp).columns.map(({ total, place }) => [total, place]);

  assert.deepEqual(totals(false), [[-2, 2], [-3, 3], [5, 1]]);
  assert.deepEqual(totals(true), [[3, 1], [-3, 3], [0, 2]]);
});

test("the last rows join those above them only if nothing above has changed", () => {
  const kept = sheetOf(row(1, 1), row(2, 2), row(3, 3));

  assert.deepEqual(joined(kept, sheetOf(row(3, 3), row(4, 4))).rows, [...kept.rows, row(4, 4)]);
  assert.equal(joined(kept, sheetOf(row(3, 9), row(4, 10))), null);
  assert.equal(joined(kept, sheetOf(row(5, 5), row(6, 6))), null);
});

test("a busy server is asked again under the same key, but not for ever", async (context) => {
  const keys = [];
  let busyFor = 2;
  context.mock.method(globalThis, "fetch", async (_url, { headers }) => {
    keys.push(headers["Idempotency-Key"]);
    return busyFor-- > 0 ? new Response('{"code": "unavailable"}', { status: 503, headers: { "Retry-After": "0" } }) : new Response('{"number": 1}');
  });
  const post = () => new Api("", "token").post("rounds/", {}, { key: "once" });

  assert.deepEqual([await post(), keys], [{ number: 1 }, ["once", "once", "once"]]);
  busyFor = Infinity;
  await assert.rejects(post, { status: 503, passing: true });
});
