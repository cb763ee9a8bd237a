// One seeded evening on a member's phone alone. It starts tables, reseats them, corrects them and ends them, with a network that is
// bad or absent. Its screen must show what was played at every step, and so must the server in the end, once, and dated as played.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { followOpened } from "../../../ledger/pad/static/pad/table/changes.js";
import { sendUnsent } from "../../../ledger/pad/static/pad/table/sender.js";
import { startOnPhone } from "../../../ledger/pad/static/pad/table/starting.js";
import { memoryStorage } from "../browser.js";
import { GAME, scoresOf } from "./stand-in.js";
import { byPlayer, newName, Page, World } from "./world.js";

const CLUB = { slug: "club", time_zone: "Asia/Shanghai", day_turns_at: 6 };
const ACTS = ["round", "round", "round", "round", "rotate", "substitute", "latecomer", "rules", "correct", "void", "undo", "forgotten", "penalty"];

/** People go by name here, since the phone's ids for them change. */
export class EveningAlone extends World {
  tables = [];
  phone = { evening: this, storage: memoryStorage(), role: "scorer", online: false };
  phones = [this.phone];
  /** Ids by name, for those whom the phone knew of beforehand. */
  known = new Map();
  /** The names that the phone took for new. */
  newcomers = [];
  /** Half of the evenings have no network at all. */
  hasNetwork = this.chance(0.5);

  get page() {
    return this.phone.page;
  }

  get table() {
    return this.tables.at(-1);
  }

  /** Someone who isn't at this table: known, new, or new at an earlier table. */
  someone(seated) {
    const free = [...this.known.keys(), ...this.newcomers].filter((name) => !seated.includes(name));
    return free.length && this.chance(0.6) ? this.pick(free) : this.newcomers[this.newcomers.push(newName()) - 1];
  }

  /** As the picker gives them. */
  picked = (name) => ({ id: this.page?.columns().find((column) => column.name === name)?.player ?? this.known.get(name), name });

  start() {
    const seats = [], madeAt = this.server.now();
    while (seats.length < 4) seats.push(this.someone(seats));
    const place = startOnPhone(this.phone.storage, CLUB, GAME, { players: seats.map((name) => ({ id: this.known.get(name), name })), rules: { base: 2 }, madeAt });
    this.tables.push({ place, seats, out: [], base: 2, rounds: [], penalties: {}, openedAt: madeAt });
    this.phone.page = new Page(this.phone, place);
  }

  /** Some result for a round's seats. */
  result({ seats, out, base }) {
    const playing = [...seats.keys()].filter((seat) => !out.includes(seats[seat])), [spade_2, spade_3] = [this.pick(playing), this.pick(playing)];
    const entered = { spade_2, spade_3, finish: [...new Set([spade_2, spade_3])], sitting_out: out.map((name) => seats.indexOf(name)) };
    return { seats, out, base, entered, scores: byPlayer(seats, scoresOf(entered, seats.length, { base })) };
  }

  reseat(seats, out) {
    Object.assign(this.table, { seats, out });
    return this.page.reseat(seats.map(this.picked), out.map((name) => seats.indexOf(name)));
  }

  async act(kind) {
    const { page, table } = this, { seats, out, rounds } = table, at = Math.floor(this.random() * rounds.length), row = page.rows()[at], name = this.pick(seats);
    if (kind === "round") {
      const round = this.result(table);
      rounds.push({ ...round, playedAt: page.record(round.entered, page.nextRound()).playedAt });
    } else if (kind === "rotate" && out.length) {
      table.out = [seats[(seats.indexOf(out[0]) + 1) % seats.length]];
      await page.rest([this.picked(table.out[0]).id]);
    } else if (kind === "substitute") {
      const newcomer = this.someone(seats);
      await this.reseat(...[seats, out].map((names) => names.map((each) => (each === name ? newcomer : each))));
    } else if (kind === "latecomer" && !out.length) await this.reseat([...seats, this.someone(seats)], [name]);
    else if (kind === "rules") await page.changeRules({ ...page.session.rules, base: (table.base += 1) });
    else if (kind === "penalty") {
      table.penalties[name] = (table.penalties[name] ?? 0) - 5;
      await page.adjust(this.picked(name).id, -5, "A misdeal");
    } else if (kind === "correct" && row) await page.correct(row, Object.assign(rounds[at], this.result(rounds[at])).entered, { reason: "A slip" });
    else if (kind === "forgotten" && row) {
      const round = this.result(rounds[at]);
      rounds.splice(at, 0, { ...round, playedAt: (await page.addBefore(row, round.entered, { reason: "Forgotten" })).playedAt });
    } else if ((kind === "void" || kind === "undo") && row) {
      const restore = await page.voidRound(row, "A slip"), [round] = rounds.splice(at, 1);
      if (kind === "undo") await this.aWhile(6, false).then(restore).then(() => rounds.splice(at, 0, round));
    } else return;
    this.count(`${kind}${page.onServer ? "" : " before the server knew the table"}`);
  }

  async aWhile(most, mayReload = true) {
    for (let moments = this.random() * most; moments > 0; moments -= 1) {
      const roll = this.random(), { phone } = this;
      if (roll < 0.75) await this.network.move();
      else if (roll < 0.83) this.page.catchUp();
      else if (roll < 0.87) phone.online = this.hasNetwork && this.chance(0.6);
      else if (roll < 0.89 && mayReload) phone.page = new Page(phone, this.table.place);
      else if (roll < 0.93) sendUnsent(this.pick(this.tables).place, [this.page.api], phone.storage, () => {});
      else if (roll < 0.97) await this.network.deliverStraggler();
      else if (roll < 0.98) await this.gainNamesake();
      await settle();
    }
  }

  async gainNamesake() {
    const name = this.pick(this.newcomers);
    if (name && (await this.server.ask({ method: "POST", path: "players/", body: { name }, role: "admin" })).status === 201) this.count("namesake");
  }

  /** A sheet, the phone's or the server's, must be the table as it was played. */
  compare(table, { session, rounds }) {
    const names = (ids) => ids.map((id) => session.totals.find(({ player }) => player === id)?.name);
    assert.deepEqual(rounds.map((round) => [Date.parse(round.played_at), byPlayer(names(round.seats), round.scores)]), table.rounds.map((round) => [Date.parse(round.playedAt), round.scores]));
    assert.deepEqual([names(session.players), names(session.sitting_out.map((seat) => session.players[seat])), session.rules.base], [table.seats, table.out, table.base]);
    const totalOf = (name) => table.rounds.reduce((total, round) => total + (round.scores[name] ?? 0), table.penalties[name] ?? 0);
    assert.deepEqual(session.totals.map(({ name, total }) => [name, total]), session.totals.map(({ name }) => [name, totalOf(name)]));
  }

  checkScreen() {
    const { page } = this;
    page.followOtherPages();
    assert.equal(page.queue.trouble, null);
    this.compare(this.table, { session: page.session, rounds: page.rows().map((row) => page.roundOf(row)) });
  }

  /** Days later, when the server has taken whatever it knew of for abandoned. */
  async goOnline() {
    this.network.reliable = true;
    while (this.network.stragglers.length && this.chance(0.5)) await this.network.deliverStraggler();
    this.phone.page = new Page(this.phone, this.table.place);
    await this.network.drain();
    this.server.sweep?.();
    for (const table of this.tables) {
      const sent = sendUnsent(table.place, [this.page.api], this.phone.storage, () => {});
      await this.network.drain();
      assert.equal(await sent, "sent");
    }
    while (this.network.stragglers.length) await this.network.deliverStraggler();
  }

  async play() {
    for (const name of [newName(), newName(), newName()]) this.known.set(name, (await this.asAdmin("POST", "players/", { name })).id);
    for (let tables = this.pick([1, 2]); tables > 0; tables -= 1) {
      this.start();
      for (let acts = 0; acts < 16; acts += 1) {
        await this.aWhile(25);
        this.checkScreen();
        await this.act(this.pick(ACTS));
        this.checkScreen();
      }
      await this.page.end();
      this.table.endedBy = this.server.now();
      await this.aWhile(40);
    }
    await this.goOnline();
    assert.deepEqual(this.phone.storage.keysUnder("pending."), []);
    for (const table of this.tables) {
      const { session, rows } = await this.asAdmin("GET", `sessions/${followOpened(table.place, this.phone.storage).split(".")[1]}/sheet/`);
      this.compare(table, { session, rounds: rows.map((row) => row.round) });
      assert.ok(session.closed && Date.parse(session.opened_at) === Date.parse(table.openedAt));
      // Where the end was all that was left to send, the server's sweep came first.
      assert.ok(session.abandoned || Date.parse(session.closed_at) < Date.parse(table.endedBy));
    }
    this.count("evening alone");
  }
}
