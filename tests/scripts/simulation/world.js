// What every simulated evening has: seeded chance, a bad network, and pages that run the pad's own code.
import assert from "node:assert/strict";
import { setImmediate as settle } from "node:timers/promises";
import { Api, Problem } from "../../../ledger/pad/static/pad/lib/api.js";
import * as rules from "../../../ledger/pad/static/pad/rules/games.js";
import { followOpened, openOnServer } from "../../../ledger/pad/static/pad/table/changes.js";
import { Scorebook } from "../../../ledger/pad/static/pad/table/scorebook.js";
import { freshest, orNewerKept } from "../../../ledger/pad/static/pad/table/sender.js";
import { isLocal } from "../../../ledger/pad/static/pad/table/unsent.js";
import { GAME } from "./stand-in.js";

let names = 0;

export const newName = () => `Made up ${process.pid}-${++names}`;
export const byPlayer = (players, scores) => Object.fromEntries(players.flatMap((id, seat) => (scores[seat] === null ? [] : [[id, scores[seat]]])));
const unlessAway = (problem) => assert.ok(problem instanceof Problem && problem.passing, problem);

/** Numbers from 0 up to 1, by a linear congruential generator's high bits. */
function randomFrom(seed) {
  let state = BigInt(seed) * 0x9e3779b97f4a7c15n;
  return () => Number((state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n)) >> 32n) / 2 ** 32;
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
    for (const phone of this.evening.phones) phone.page?.followOtherPages();
  }

  async deliverStraggler() {
    if (this.stragglers.length && (await this.evening.server.ask(this.evening.takeOne(this.stragglers))).status < 300) this.evening.count("late request taken");
  }

  async drain() {
    await settle();
    while (this.inTransit.length) await this.move();
  }
}

export class World {
  /** `tally` counts what befell the phones. */
  constructor(seed, server, tally) {
    Object.assign(this, { server, tally, random: randomFrom(seed), network: new Network(this) });
  }

  chance = (odds) => this.random() < odds;
  pick = (list) => list[Math.floor(this.random() * list.length)];
  takeOne = (list) => list.splice(Math.floor(this.random() * list.length), 1)[0];
  count = (what) => void (this.tally[what] = (this.tally[what] ?? 0) + 1);

  /** The club's admin, whose network works. */
  async asAdmin(method, path, body) {
    const answer = await this.server.ask({ method, path, body, role: "admin" });
    assert.ok(answer.status < 300, JSON.stringify(answer));
    return answer.body;
  }

  static async play(seed, server, tally = {}) {
    try {
      await new this(seed, server, tally).play();
    } catch (fault) {
      throw new Error(`${this.name} of seed ${seed} went wrong.`, { cause: fault });
    }
  }
}

/** A table's page, as table.js is but for the DOM. Whatever the phone's page before was waiting for never reaches it. */
export class Page extends Scorebook {
  constructor(phone, place) {
    super(phone.storage, followOpened(place, phone.storage));
    Object.assign(this, { phone, api: new Api(), game: this.game ?? GAME });
    this.api.request = (method, path, body, options) => phone.evening.network.carry(phone, { method, path, body, ...options, role: phone.role }, () => phone.page === this);
    this.useRules(rules);
  }

  get onServer() {
    return !isLocal(Number(this.place.split(".")[1]));
  }

  changed() {}
  recorded() {}
  warn() {}

  now() {
    return this.phone.evening.server.now();
  }

  refresh() {
    const read = async () => {
      this.sheet = await freshest(this.storage, this.place, () => this.api.get(`${this.path}sheet/`));
      this.storage.remember(`table.${this.place}`, { game: this.game, sheet: this.sheet });
    };
    return (this.lastRead = Promise.resolve(this.lastRead).then(read, read));
  }

  async catchUp() {
    try {
      this.moveTo(await openOnServer(this.place, this.api, this.storage));
      await this.refresh();
      await this.queue.flush();
    } catch (problem) {
      unlessAway(problem);
    }
  }

  send() {
    if (this.onServer) this.queue.flush().catch(unlessAway);
  }

  /** As on a storage event. */
  followOtherPages() {
    this.laidOver = null;
    this.moveTo(followOpened(this.place, this.storage));
    this.sheet &&= orNewerKept(this.storage, this.place, this.sheet);
  }
}
