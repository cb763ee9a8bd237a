// One seeded evening: three phones keep score over a bad network, and every sheet must end up as what was played.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { Phone } from "./phone.js";
import { scoresOf } from "./stand-in.js";
import { byPlayer, newName, World } from "./world.js";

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

export class Evening extends World {
  tables = [];
  /** By the `played_at` that it carries, which no two share: each entry that any phone made. */
  entries = new Map();
  /** Rounds that the players know to be missing from the sheet. No other may be entered late. */
  forgotten = new Set();
  /** Rounds voided by mistake, as the server answered, which someone may restore. */
  voided = [];
  phones = [1, 2, 3].map(() => new Phone(this));

  entryOf = (moment) => this.entries.get(Date.parse(moment));
  playedFor = (moment) => this.entryOf(moment).played;

  stamp(played, entry, moment = this.server.now()) {
    this.entries.set(Date.parse(moment), { played, ...entry });
    return moment;
  }

  get table() {
    return this.tables.at(-1);
  }

  admin(table, method, path, body) {
    return this.asAdmin(method, table.path + path, body);
  }

  async newPlayer() {
    return (await this.asAdmin("POST", "players/", { name: newName() })).id;
  }

  async roundsAt(table) {
    return (await this.admin(table, "GET", "sheet/")).rows.map((row) => row.round);
  }

  /** Everyone moves to a new table, and the old one is closed whatever is still unsent. */
  async nextTable() {
    if (this.table) await this.admin(this.table, "POST", "close/", {});
    const players = [];
    for (let seats = this.pick([4, 5, 5]); players.length < seats; ) players.push(await this.newPlayer());
    const { id, rules } = await this.asAdmin("POST", "sessions/", { game: "niugui", players });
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
      const newcomer = await this.newPlayer();
      [table.players, table.out] = [players, out].map((ids) => ids.map((id) => (id === leaver ? newcomer : id)));
    }
    this.count(kind);
    const phone = this.pick(this.phones);
    if (kind === "rotation" && phone.shows(table) && table.out.length && table.out.every((id) => phone.page.session.players.includes(id))) return phone.page.rest(table.out);
    await this.admin(table, "PATCH", "", { players: table.players, sitting_out: table.out.map((id) => table.players.indexOf(id)), rules: { base: table.rules.base } });
    await this.admin(table, "POST", "setups/", { resting: table.out, setup: 0, made_at: this.server.now() });
  }

  /** If a phone still holds a copy, nobody enters it again: that copy must not be lost. */
  async voidByMistake() {
    const rounds = await this.roundsAt(this.table), round = this.pick(rounds), played = round && this.playedFor(round.played_at);
    if (!played || played.slipped || this.table.played.slice(played.index).some((each) => each.restorable)) return;
    const answer = await this.admin(this.table, "POST", `rounds/${round.number}/void/`, { reason: "By mistake" });
    // A restored round takes its old place, which is right only if no earlier round can come in behind it.
    played.restorable = rounds.indexOf(round) === played.index;
    if (played.restorable) this.voided.push({ played, round: { ...round, ...answer } });
    const isCopy = (item) => !item.change && this.playedFor(item.playedAt) === played && !item.twin && !item.request;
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
    else if (roll < 0.96 && this.voided.length) phone.restore(this.takeOne(this.voided));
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
      return phone.page.send();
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
    const { players, sitting_out } = (await this.admin(this.table, "GET", "sheet/")).session, resting = sitting_out.map((seat) => players[seat]);
    // Unless told otherwise, the last seat sits out.
    assert.deepEqual(resting.length ? resting : players.slice(4), this.table.out);
  }
}
