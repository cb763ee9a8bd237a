// Plays evenings of Niuniu on a phone with no network, under varied house rules, and sends them to a real server a part at a time.
// The server's sheet must then be what the phone showed: scores, running totals, holdings and who banks next.
//     node niuniu-offline.js CLUB_URL OWNER_TOKEN SCORER_TOKEN FIRST_SEED COUNT
import assert from "node:assert/strict";
import { Problem } from "../../../ledger/pad/static/pad/lib/api.js";
import { DECK } from "../../../ledger/pad/static/pad/rules/data.js";
import { startOnPhone } from "../../../ledger/pad/static/pad/table/starting.js";
import { memoryStorage } from "../browser.js";
import { newName, Page, World } from "./world.js";

const [club, , token, first, count] = process.argv.slice(2);
const ACTS = ["round", "round", "round", "round", "round", "seats", "rules", "correct", "void", "forgotten", "penalty", "top up"];
let clock = 0;
const server = { now: () => new Date((clock = Math.max(clock + 1, Date.now()))).toISOString() };

async function request(method, path, body, { key, version } = {}) {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }), ...(version && { "If-Match": `"${version}"` }) };
  const response = await fetch(new URL(path, club), { method, headers, body: body && JSON.stringify(body) }), answer = await response.json();
  if (!response.ok) throw new Problem(response.status, answer);
  return answer;
}

const game = (await request("GET", "../../games/")).results.find(({ key }) => key === "niuniu"), clubNow = await request("GET", "");

function shown(page) {
  const { session: { due_seat, day, tables, closed }, columns, rows } = page.overlay(), byName = (values) => Object.fromEntries(columns.map(({ name }, index) => [name, values[index]]));
  const figures = byName(columns.map(({ seat, total, adjusted, place, rounds, holding }) => ({ seat, total, adjusted, place, rounds, holding })));
  return { due_seat, day, tables, closed, figures, rows: rows.map((row) => [byName(row.changes), byName(row.running), page.roundOf(row).facts]) };
}

class NiuniuOffline extends World {
  someRules() {
    return { banker: this.pick(["bid", "rotate", "niu_niu", "niu_niu", "none"]), bank_from: "niu_7", base: this.pick([1, 5]), runs_count: this.chance(0.5), runs_ace_high: this.chance(0.5) };
  }

  /** By cards. Null if too few hold anything. */
  deal({ seats, rules, stacks, due }) {
    const deck = [...[...DECK.ranks].flatMap((rank) => [...DECK.suits].map((suit) => rank + suit)), ...DECK.jokers];
    const playing = [...seats.keys()].filter((seat) => !(stacks?.[seat] <= 0)), sitting_out = [...seats.keys()].filter((seat) => !playing.includes(seat));
    const banker = rules.banker === "none" ? undefined : rules.banker === "bid" ? this.pick(playing) : (playing.find((seat) => seat >= due) ?? playing[0]);
    const hand = (seat) => ({ cards: [1, 2, 3, 4, 5].map(() => this.takeOne(deck)), ...(seat === banker && rules.banker === "bid" && { bid: 3 }) });
    return playing.length > 1 ? { seats: seats.map((_id, seat) => (playing.includes(seat) ? hand(seat) : null)), sitting_out, banker } : null;
  }

  async act(page, kind) {
    const row = this.pick(page.rows()), seated = page.columns().filter(({ seat }) => seat !== null), { player } = this.pick(seated);
    const begun = page.nextRound(), entered = this.deal(kind === "round" || !row ? begun : page.roundOf(row));
    if (kind === "round" && entered) page.record(entered, begun);
    if (kind === "seats") await page.reseat([...seated.filter((each) => each.player !== player).map(({ player: id, name }) => ({ id, name })), { name: newName() }], []);
    if (kind === "rules") await page.changeRules({ ...page.session.rules, ...this.someRules() });
    if (kind === "correct" && row) await page.correct(row, entered, { reason: "A slip" });
    if (kind === "void" && row) await page.voidRound(row, "A slip");
    if (kind === "forgotten" && row) await page.addBefore(row, entered, { reason: "Forgotten" });
    if (kind === "penalty") await page.adjust(player, this.pick([-3, 4]), "A misdeal");
    if (kind === "top up" && page.session.rules.stack) await page.topUp(player, 20);
  }

  async play() {
    const phone = { evening: this, storage: memoryStorage() }, rules = { ...this.someRules(), stack: this.pick([null, 20, 40]) };
    const page = new Page(phone, startOnPhone(phone.storage, clubNow, game, { players: [1, 2, 3, 4].map(() => ({ name: newName() })), rules, madeAt: server.now() }));
    Object.assign(page, { send() {} }).api.request = request;
    for (let part = 0; part < 4; part += 1) {
      for (let acts = 0; acts < 8; acts += 1) await this.act(page, this.pick(ACTS));
      if (part === 3) await page.end();
      const offline = shown(page);
      await page.catchUp();
      assert.deepEqual([page.queue.trouble, page.unsentCount], [null, 0]);
      assert.deepEqual(shown(page), offline);
    }
  }
}

for (let seed = Number(first); seed < Number(first) + Number(count); seed += 1) await NiuniuOffline.play(seed, server);
console.log(`${count} evenings`);
