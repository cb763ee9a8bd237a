// What is being entered, as the forms' pure functions change it.
import assert from "node:assert/strict";
import test from "node:test";

// Dialogs listen to the window from the start. Nothing here draws.
Object.assign(globalThis, { addEventListener() {}, history: {} });
const PAD = "../../ledger/pad/static/pad";
const { answered, differs, inForm, newDraft, reseated, resultOf, steppedBack } = await import(`${PAD}/forms/draft.js`);
const { pressed, typingAt } = await import(`${PAD}/forms/by-hand.js`);
const niugui = await import(`${PAD}/forms/niugui.js`);
const niuniu = await import(`${PAD}/forms/niuniu.js`);
const { betting, bidding, called, holding, questionOf } = await import(`${PAD}/forms/niuniu-answers.js`);
const { withPlayer, withSeatToggled } = await import(`${PAD}/table/who-played.js`);

const NIUGUI = {
  endings: { pair: { BB: "sweep", BRB: "narrow", BRBR: "narrow", RR: "routed" }, solo: { B: "solo" } },
  outcomes: [["sweep", 2, -2], ["narrow", 1, -1], ["routed", -2, 2], ["solo", 9, -3]].map(([outcome, black, red]) => ({ outcome, name: outcome, black, red })),
};
const TYPES = ["niu_niu", "niu_9", "niu_7", "niu_1"].map((type) => ({ type, name: type }));
const NIUNIU = { types: TYPES, base: 1, top_multiplier: 4, banker: "bid", bid: { max: 4 }, bet: { max: 5 }, type_ties: "ask" };

function settingFor(game, count, { out = [], holdings = [], ...tables } = {}) {
  const seats = Array.from({ length: count }, (_each, seat) => ({ player: 10 + seat, name: `P${seat}`, holding: holdings[seat] ?? null }));
  const playing = [...seats.keys()].filter((seat) => !out.includes(seat));
  return { game, tables: { ...(game === "niugui" ? NIUGUI : NIUNIU), ...tables }, seats, playing, chairs: playing, due: 0, bets: [], basis: {} };
}

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Each step goes through JSON, as a reload would take it, and is frozen, so that nothing may change it in place. */
const after = (draft, changes) => frozen(JSON.parse(JSON.stringify(answered(draft, changes))));
const keys = (draft, ...pressing) => pressing.reduce((now, key) => after(now, pressed(now.answers, now.setting, key)), draft);
const question = (draft) => questionOf(draft.answers, draft.setting, draft.form);
const tap = (draft, seat) => (draft.form === "result" ? niugui.tapped(draft.answers, seat) : niuniu.tapped(draft.answers, question(draft), seat));
const seats = (draft, ...tapping) => tapping.reduce((now, seat) => after(now, tap(now, seat)), draft);
const calls = (draft, ...types) => types.reduce((now, type) => after(now, called(now.answers, question(now).seats[0], type)), draft);
const byHand = (scores, options) => newDraft(settingFor("niuniu", scores.length, options), undefined, { entered: { scores }, scores, facts: {} });
const scoresOf = (draft) => resultOf(draft)?.entered.scores;

test("by hand, the last score is whatever balances the others", () => {
  const draft = newDraft(settingFor("niuniu", 3), "scores");

  assert.equal(resultOf(keys(draft, "1", "0")), null);
  assert.deepEqual(scoresOf(keys(draft, "1", "0", "next", "-", "4")), [10, -4, -6]);
  assert.deepEqual(scoresOf(keys(draft, "0", "7", "next", "4", "-")), [7, -4, -3]);
  assert.equal(resultOf(keys(draft, "1", "next", "2", "next", "3")), null);
  assert.equal(resultOf(keys(draft, "1", "next", "2", "next", "-")), null);
  assert.equal(scoresOf(keys(draft, ..."1234567890123456", "next", "0"))[0], 12345678901);
});

test("the first digit replaces a score that is being corrected, with or without a sign before it", () => {
  const first = (old, ...pressing) => scoresOf(keys(byHand([old, -old]), ...pressing))[0];

  assert.deepEqual([first(30, "-", "3"), first(-30, "-", "3"), first(30, "3", "-"), first(30, "-", "-", "3")], [-3, -3, -3, -3]);
  assert.deepEqual([first(30, "3"), first(-30, "3"), first(-30, "+", "3"), first(30, "erase")], [3, 3, 3, 3]);
  assert.deepEqual([first(30, "-"), first(-30, "+"), first(30, "-", "3", "5")], [-30, 30, -35]);
});

test("what an imported round gave the club stays out of the balance", () => {
  assert.deepEqual(scoresOf(keys(byHand([8, -10]), "5")), [5, -7]);
});

test("another form loses nothing, and stepping back returns to the form of that tap", () => {
  const half = seats(newDraft(settingFor("niugui", 4)), 0, 2, 0), elsewhere = keys(inForm(half, "scores"), "5");

  assert.deepEqual(resultOf(seats(inForm(elsewhere, "result"), 2)).scores, [2, -2, 2, -2]);
  assert.deepEqual(steppedBack(steppedBack(elsewhere)), steppedBack(half));
});

test("a Niugui correction opens as it was entered, and one answer can be changed", () => {
  const entered = { spade_2: 0, spade_3: 2, finish: [0, 1, 2, 3] };
  const opened = newDraft(settingFor("niugui", 4), undefined, { entered, scores: [1, -1, 1, -1], facts: {} });
  const changed = seats(after(opened, { spade3: null }), 1);

  assert.deepEqual(resultOf(opened).scores, [1, -1, 1, -1]);
  assert.deepEqual(resultOf(changed).entered, { spade_2: 0, spade_3: 1, finish: [0, 1], sitting_out: [] });
  assert.deepEqual([differs(opened, opened), differs(inForm(opened, "scores"), opened), differs(changed, opened)], [false, false, true]);
  assert.equal(differs(seats(after(changed, { spade3: null }), 2), opened), false);
});

test("retyping the same scores is no change, and another player in a seat is one", () => {
  const opened = byHand([5, -5]), [first, second] = opened.setting.seats;

  assert.equal(differs(keys(after(opened, typingAt(1)), "-", "5"), opened), false);
  assert.equal(differs(reseated(opened, { ...opened.setting, seats: [first, { ...second, player: 99 }] }), opened), true);
});

test("whoever comes in takes over from whoever goes out", () => {
  const played = seats(newDraft(settingFor("niugui", 5, { out: [4] })), 0, 2, 0, 2), other = reseated(played, settingFor("niugui", 5, { out: [2] }));

  assert.deepEqual(resultOf(other).entered, { spade_2: 0, spade_3: 4, finish: [0, 4], sitting_out: [2] });
  assert.equal(steppedBack(other).answers.spade3, 4);
  assert.deepEqual(scoresOf(reseated(byHand([9, -4, -5, null], { out: [3] }), settingFor("niuniu", 4, { out: [1] }))), [9, null, -5, -4]);
});

test("changing who sat out keeps a Niuniu hand that has just been corrected", () => {
  const entered = { banker: 0, seats: [{ bid: 2, type: "niu_7" }, { type: "niu_1" }, { bet: 3, type: "niu_1" }, null] };
  const opened = newDraft(settingFor("niuniu", 4, { out: [3] }), undefined, { entered, scores: [8, -2, -6, null], facts: { banker: 0, types: ["niu_7", "niu_1", "niu_1", null] } });
  const corrected = calls(seats(opened, 1), "niu_9"), seated = (out) => reseated(corrected, settingFor("niuniu", 4, { out }));
  const kept = [{ bid: 2, type: "niu_7" }, { bet: 1, type: "niu_9" }];

  assert.deepEqual(resultOf(seated([2, 3])).entered.seats, [...kept, null, null]);
  assert.deepEqual(resultOf(seated([2])).entered.seats, [...kept, null, { bet: 3, type: "niu_1" }]);
  assert.deepEqual(resultOf(calls(seated([]), "niu_niu")).entered.seats, [...kept, { bet: 3, type: "niu_1" }, { bet: 1, type: "niu_niu" }]);
  assert.equal(question(seated([0, 3])).asks, "banker");
});

test("a tie with the banker is asked at once, and again if either hand changes", () => {
  const banked = seats(newDraft(settingFor("niuniu", 3)), 1), tied = calls(after(banked, bidding(banked.answers, 2)), "niu_7", "niu_7");
  const done = calls(seats(tied, 2), "niu_1");

  assert.deepEqual([question(tied), tap(tied, 0)], [{ asks: "tie", seats: [2, 1] }, null]);
  assert.deepEqual(resultOf(done).entered.seats[2], { bet: 1, type: "niu_7", beats_banker: true });
  assert.equal(question(calls(seats(calls(seats(done, 1), "niu_9"), 1), "niu_7")).asks, "tie");
});

test("with no banker the best of equal hands is asked for", () => {
  const level = calls(newDraft(settingFor("niuniu", 3, { banker: "none" })), "niu_9", "niu_1", "niu_9");

  assert.deepEqual(question(level), { asks: "best", seats: [0, 2] });
  assert.equal(resultOf(seats(level, 2)).entered.best, 2);
});

test("a bet is held to the stack, and types and cards share the bank and the bets", () => {
  let draft = newDraft(settingFor("niuniu", 2, { banker: "fixed", holdings: [50, 9] }));
  draft = inForm(after(draft, betting(draft.answers, 1, 5, true)), "cards");
  const hands = [["AS", "2S", "3S", "4S", "6H"], ["AH", "2H", "3H", "4H", "6S"]];
  for (const seat of [0, 1]) draft = after(draft, holding(draft.answers, seat, hands[seat]));

  assert.deepEqual(resultOf(draft).entered.seats, [{ cards: hands[0] }, { bet: 2, cards: hands[1] }]);
});

test("a line-up never seats one player twice, or too few", () => {
  const lineup = frozen({ seats: [1, 2, 3, 4, 5], names: [..."ABCDE"], out: [4], rules: {} });

  assert.deepEqual(withPlayer(lineup, 0, 3, "C"), { ...lineup, seats: [3, 2, 1, 4, 5], names: [..."CBADE"] });
  assert.deepEqual(withPlayer(lineup, 0, 9, "Z").seats, [9, 2, 3, 4, 5]);
  assert.deepEqual([withSeatToggled(lineup, 0, 4).out, withSeatToggled(lineup, 0, 2).out, withSeatToggled(lineup, 4, 2).out], [[0], [4, 0], []]);
});
