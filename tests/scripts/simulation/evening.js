// One seeded evening: three phones keep score over a bad network, and every sheet must end up as what was played.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { Problem } from "../../../ledger/pad/static/pad/lib/api.js";
import { Phone } from "./phone.js";
import { scoresOf } from "./stand-in.js";

/** Numbers from 0 up to 1, by a linear congruential generator's high bits. */
function randomFrom(seed) {
  let state = BigInt(seed) * 0x9e3779b97f4a7c15n;
  return () => Number((state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)) >> 32n) / 2 ** 32;
}

const byPlayer = (players, scores) => Object.fromEntries(players.flatMap((id, seat) => (scores[seat] === null ? [] : [[id, scores[seat]]])));

/** A round as it really went. There are few ways for one to go, so that different rounds often look alike. */
class Played {
  constructor(table, black) {
    Object.assign(this, { table, black, index: table.played.length, players: table.players, rules: table.rules, out: table.out });
    this.scores = byPlayer(this.players, scoresOf(this.enteredFor(this.players), this.players.length, this.rules));
  }

  /** With a `slip`, the wrong player is tapped for ♠3. */
  enteredFor(players, slip = false) {
    const wrong = players.find((id) => !this.black.includes(id) && !this.out.includes(id));
    const [spade_2, spade_3] = [this.black[0], slip ? wrong : this.black[1]].map((id) => players.indexOf(id));
    return { spade_2, spade_3, finish: [...new Set([spade_2, spade_3])], sitting_out: this.out.map((id) => players.indexOf(id)) };
  }

  isRecordedBy(round) {
    return JSON.stringify(byPlayer(round.players, round.scores)) === JSON.stringify(this.scores);
  }
}

/** Requests and answers wait here until the evening picks one, and decides its fate. */
class Network {
  inTransit = [];
  /** Requests that their phones have given up on, and that may yet arrive. */
  stragglers = [];
  reliable = false;

  constructor(evening) {
    this.evening = evening;
  }

  carry(phone, request, pageIsOpen) {
    const { evening } = this, sent = JSON.parse(JSON.stringify(request));
    return new Promise((resolve, reject) => {
      const lose = (what) => (evening.count(what), pageIsOpen() && reject(new Problem(0, { code: "offline" })));
      const fails = () => !this.reliable && (!phone.online || evening.chance(0.08));
      const comeBack = ({ status, body }) => (fails() ? lose("answer lost") : pageIsOpen() && (status < 400 ? resolve(body) : reject(new Problem(status, body))));
      this.inTransit.push(async () => {
        if (fails()) {
          if (sent.method !== "GET" && evening.chance(0.3)) this.stragglers.push(sent);
          return lose("request lost");
        }
        const answer = await evening.server.ask(sent);
        this.inTransit.push(() => comeBack(answer));
      });
    });
  }

  async move() {
    if (this.inTransit.length) await this.evening.takeOne(this.inTransit)();
    await settle();
    for (const phone of this.evening.phones) phone.followOtherPages();
  }

  async deliverStraggler() {
    if (this.stragglers.length && (await this.evening.server.ask(this.evening.takeOne(this.stragglers))).status < 300) this.evening.count("late request taken");
  }

  async drain() {
    await settle();
    while (this.inTransit.length) await this.move();
  }
}

class Evening {
  tables = [];
  /** By the `played_at` that it carries, which no two share: each entry that any phone made. */
  entries = new Map();
  /** Rounds that the players know to be missing from the sheet. No other may be entered late. */
  forgotten = new Set();

  constructor(seed, server, tally) {
    Object.assign(this, { server, tally, random: randomFrom(seed), network: new Network(this) });
    this.phones = [1, 2, 3].map(() => new Phone(this));
  }

  chance = (odds) => this.random() < odds;
  pick = (list) => list[Math.floor(this.random() * list.length)];
  takeOne = (list) => list.splice(Math.floor(this.random() * list.length), 1)[0];
  count = (what) => void (this.tally[what] = (this.tally[what] ?? 0) + 1);
  entryOf = (moment) => this.entries.get(Date.parse(moment));
  playedFor = (moment) => this.entryOf(moment).played;

  stamp(played, entry) {
    const moment = this.server.now();
    this.entries.set(Date.parse(moment), { played, ...entry });
    return moment;
  }

  get table() {
    return this.tables.at(-1);
  }

  /** The club's admin, whose network works. */
  async admin(table, method, path, body) {
    const answer = await this.server.ask({ method, path: table.path + path, body, admin: true });
    assert.ok(answer.status < 300, JSON.stringify(answer));
    return answer.body;
  }

  async roundsAt(table) {
    return (await this.admin(table, "GET", "sheet/")).rows.map((row) => row.round);
  }

  /** Everyone moves to a new table, and the old one is closed whatever is still unsent. */
  async nextTable() {
    if (this.table) await this.admin(this.table, "POST", "close/", {});
    const players = [];
    for (let seats = this.pick([4, 5, 5]); players.length < seats; ) players.push(await this.server.newPlayer());
    const { id, rules } = await this.server.open(players);
    this.tables.push({ place: `club.${id}`, path: `sessions/${id}/`, players, rules, out: players.slice(4), played: [] });
    for (const phone of this.phones) {
      if (phone.draft) phone.confirm();
      phone.open(this.table);
    }
  }

  async changeSetup() {
    const { table } = this, { players, out } = table, leaver = this.pick(players), kind = this.pick(["rotation", "rotation", "rotation", "move", "new order", "base"]);
    if (kind === "rotation") table.out = out.map((id) => players[(players.indexOf(id) + 1) % players.length]);
    if (kind === "new order") table.players = [...players.filter((id) => id !== leaver), leaver];
    if (kind === "base") table.rules = { ...table.rules, base: table.rules.base + 1 };
    if (kind === "move") {
      const newcomer = await this.server.newPlayer();
      [table.players, table.out] = [players, out].map((ids) => ids.map((id) => (id === leaver ? newcomer : id)));
    }
    this.count(kind);
    await this.admin(table, "PATCH", "", { players: table.players, sitting_out: table.out.map((id) => table.players.indexOf(id)), rules: { base: table.rules.base } });
  }

  /** If a phone still holds a copy, nobody enters it again: that copy must not be lost. */
  async voidByMistake() {
    const round = this.pick(await this.roundsAt(this.table)), played = round && this.playedFor(round.played_at);
    if (!played || played.slipped) return;
    await this.admin(this.table, "POST", `rounds/${round.number}/void/`, { reason: "By mistake" });
    const isCopy = (item) => this.playedFor(item.playedAt) === played && !item.twin && !item.request;
    if (this.phones.some((phone) => phone.unsentAt(this.table).some(isCopy))) this.count("void with a copy unsent");
    else this.forgotten.add(played);
  }

  async anyMoment() {
    const phone = this.pick(this.phones), roll = this.random();
    if (roll < 0.66) return this.network.move();
    if (roll < 0.76) phone.catchUp();
    else if (roll < 0.84) phone.answer();
    else if (roll < 0.87) phone.online = this.chance(0.55);
    else if (roll < 0.88) phone.open(phone.page.table);
    else if (roll < 0.9) phone.sendFromElsewhere(this.pick(this.tables));
    else if (roll < 0.92) await this.network.deliverStraggler();
    else if (roll < 0.95 && this.forgotten.size) phone.addForgotten(this.pick([...this.forgotten]));
    else if (phone.draft && !phone.draft.slip) phone.confirm();
    await settle();
  }

  async aWhile(most) {
    for (let moments = this.random() * most; moments > 0; moments -= 1) await this.anyMoment();
  }

  /** The scorer notices the slip. One that hasn't left the phone is undone and entered again; any other is corrected. */
  async slipUp(phone, played) {
    played.slipped = true;
    phone.begin(played, true);
    const moment = phone.confirm();
    await this.aWhile(40);
    const item = phone.queue.shown().find((each) => each.playedAt === moment);
    if (item) {
      this.count(item.request ? "undone in flight" : "undone unsent");
      phone.queue.withdraw(item);
      if (phone.mayEnter(played)) phone.begin(played);
      return phone.send();
    }
    const round = (await this.roundsAt(played.table)).find((each) => this.playedFor(each.played_at) === played);
    const { players, rules } = played;
    await this.admin(played.table, "PUT", `rounds/${round.number}/`, { ...played.enteredFor(players), players, rules, reason: "A slip" });
  }

  /** A scorer follows the banner to an earlier table, and comes back. */
  async lookBack() {
    const phone = this.pick(this.phones), table = this.tables.find((each) => phone.unsentAt(each).length);
    if (!table || phone.draft) return;
    phone.open(table);
    await this.aWhile(80);
    if (phone.draft) phone.confirm();
    phone.open(this.table);
  }

  async playRound() {
    const { table } = this, playing = table.players.filter((id) => !table.out.includes(id));
    const played = new Played(table, [this.pick(playing.slice(0, 2)), this.pick(playing.slice(1))]);
    table.played.push(played);
    const scorers = this.phones.filter(() => this.chance(0.5));
    let entered = false;
    for (const phone of scorers) {
      if (!phone.mayEnter(played)) continue;
      if (!entered && this.chance(0.15)) await this.slipUp(phone, played);
      else phone.begin(played);
      entered = true;
      if (phone.draft && this.chance(0.8)) phone.confirm();
      await this.aWhile(12);
    }
    if (!entered) this.forgotten.add(played);
  }

  /** The network mends, the tables are reopened, and each scorer looks at each table until nothing is left to do. */
  async windDown() {
    for (const phone of this.phones) if (phone.draft) phone.confirm();
    this.network.reliable = true;
    for (const table of this.tables.slice(0, -1)) await this.admin(table, "POST", "reopen/", {});
    await this.network.drain();
    for (const table of this.tables) {
      for (const phone of this.phones) {
        phone.open(table);
        await this.network.drain();
        for (let questions = 0; phone.unsentAt(table).length; questions += 1) {
          assert.ok(questions < 50 && phone.queue.trouble, "the queue is stuck");
          phone.answer();
          await this.network.drain();
        }
      }
      const [phone] = this.phones;
      for (const played of this.forgotten) {
        phone.catchUp();
        await this.network.drain();
        phone.addForgotten(played);
        await this.network.drain();
      }
    }
    while (this.network.stragglers.length) await this.network.deliverStraggler();
  }

  async play() {
    await this.nextTable();
    for (let rounds = 0; rounds < 12; rounds += 1) {
      await this.aWhile(40);
      await this.playRound();
      if (this.chance(0.4)) await this.changeSetup();
      if (this.chance(0.12)) await this.voidByMistake();
      if (this.chance(0.08)) await this.nextTable();
      if (this.tables.length > 1) await this.lookBack();
    }
    await this.windDown();
    for (const table of this.tables) {
      const sheet = (await this.roundsAt(table)).map((round) => [this.playedFor(round.played_at).index, byPlayer(round.players, round.scores)]);
      assert.deepEqual(sheet, table.played.map((played) => [played.index, played.scores]));
    }
  }
}

/** `tally` counts what befell the phones. */
export async function playEvening(seed, server, tally = {}) {
  try {
    await new Evening(seed, server, tally).play();
  } catch (fault) {
    throw new Error(`The evening of seed ${seed} went wrong.`, { cause: fault });
  }
}
