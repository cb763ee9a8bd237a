// A phone with the pad's real queue, and a scorer who knows what was played and answers every question truthfully.
import assert from "node:assert/strict";
import { Api, newKey, Problem } from "../../../ledger/pad/static/pad/lib/api.js";
import { Queue } from "../../../ledger/pad/static/pad/table/queue.js";
import { freshest, orNewerKept, sendUnsent } from "../../../ledger/pad/static/pad/table/sender.js";
import { seenOn, UnsentRounds } from "../../../ledger/pad/static/pad/table/unsent.js";
import { memoryStorage } from "../browser.js";
import { scoresOf } from "./stand-in.js";

const unlessAway = (problem) => assert.ok(problem instanceof Problem && problem.passing, problem);

export class Phone {
  storage = memoryStorage();
  online = true;
  /** The round being entered, between its first tap and Confirm. */
  draft = null;

  constructor(evening) {
    this.evening = evening;
  }

  /** Loads a table's page. Whatever the page before was waiting for never reaches it. */
  open(table) {
    const page = (this.page = { table, place: table.place, path: table.path, api: new Api(), changed() {}, recorded() {}, warn() {} });
    page.sheet = this.storage.recall(`table.${table.place}`)?.sheet;
    page.api.request = (method, path, body, options) => this.evening.network.carry(this, { method, path, body, ...options, admin: false }, () => this.page === page);
    const read = async () => {
      page.sheet = await freshest(this.storage, table.place, () => page.api.get(`${table.path}sheet/`));
      this.storage.remember(`table.${table.place}`, { sheet: page.sheet });
    };
    page.refresh = () => (page.lastRead = Promise.resolve(page.lastRead).then(read, read));
    this.queue = new Queue(page, this.storage);
    this.catchUp();
  }

  catchUp() {
    const { page, queue } = this;
    page.refresh().then(() => queue.flush()).catch(unlessAway);
  }

  send() {
    this.queue.flush().catch(unlessAway);
  }

  unsentAt(table) {
    return new UnsentRounds(this.storage, table.place).all();
  }

  /** As every page does for the tables that aren't open. With the open one, it is a second tab. */
  sendFromElsewhere(table) {
    this.evening.count("sent from another page");
    sendUnsent(table.place, [this.page.api], this.storage, () => {});
  }

  /** As the table's page does on a storage event. */
  followOtherPages() {
    this.page.sheet &&= orNewerKept(this.storage, this.page.place, this.page.sheet);
  }

  /** What was played, for each round that the screen shows. */
  visible() {
    const { evening, page, queue } = this;
    return [...page.sheet.rows.map((row) => evening.playedFor(row.round.played_at)), ...queue.shown().map((item) => evening.playedFor(item.playedAt))];
  }

  mayEnter(played) {
    return this.page.table === played.table && this.page.sheet && !this.draft && this.visible().every((each) => each.index < played.index);
  }

  /** Taps the players by name. For someone whom this phone doesn't show yet, it taps whoever they replaced. */
  begin(played, slip = false) {
    const { players, rules, setup } = this.page.sheet.session;
    const newcomers = played.players.filter((id) => !players.includes(id));
    const really = players.map((id) => (played.players.includes(id) ? id : newcomers.shift()));
    this.draft = { played, slip, really, players, rules, setup, seen: seenOn(this.page.sheet), begunAt: this.evening.server.now() };
  }

  confirm() {
    const { played, slip, really, ...begun } = this.draft, entered = played.enteredFor(really, slip);
    const playedAt = this.evening.stamp(played, { really, slip });
    this.draft = null;
    this.queue.add({ ...begun, entered, playedAt, scores: scoresOf(entered, really.length, begun.rules), names: [], title: "" });
    this.send();
    return playedAt;
  }

  /** "Add one before", or a plain entry if nothing later is on the sheet. */
  addForgotten(played) {
    const { evening, page, queue } = this;
    if (page.table !== played.table || !page.sheet || queue.shown().length || this.visible().includes(played)) return;
    if (this.draft && this.draft.played.index <= played.index) return;
    const later = page.sheet.rows.find((row) => evening.playedFor(row.round.played_at).index > played.index)?.round;
    const { players, rules } = played;
    if (later) {
      const body = { ...played.enteredFor(players), players, rules, played_at: evening.stamp(played, {}) };
      const done = () => (evening.count("forgotten round added"), page.refresh());
      queue.forgottenBefore(later)(body, newKey()).then(done).catch((problem) => assert.ok(problem instanceof Problem, problem));
    } else if (!this.draft) {
      this.begin(played);
      Object.assign(this.draft, { players, rules, really: players, keepsPlayers: true, keepsRules: true });
      this.confirm();
    }
  }

  answer() {
    const { evening, queue } = this, trouble = this.page.sheet && queue.trouble;
    if (!trouble) return;
    const { kind, item } = trouble;
    evening.count(`asked: ${kind}`);
    assert.notEqual(kind, "refused", trouble.problem);
    if (kind === "clash") this.compare(queue.compare(trouble));
    if (kind === "seats") queue.decide([item], { players: evening.entryOf(item.playedAt).really, keepsPlayers: true });
    if (kind === "rules") queue.decide([item], { rules: evening.playedFor(item.playedAt).rules, keepsRules: true });
    if (kind === "closed") return;
    this.send();
  }

  compare(comparison) {
    const { evening } = this, theirs = comparison.theirs.map((round) => evening.playedFor(round.played_at));
    const mine = comparison.mine.map((item) => evening.playedFor(item.playedAt));
    const isRight = (their) => theirs[their].isRecordedBy(comparison.theirs[their]);
    if (comparison.places.some((place, their) => place && (theirs[their] !== mine[place.at] || !isRight(their)))) {
      evening.count("a guess was wrong");
      comparison.unpair();
    } else if (comparison.guesses) evening.count("guesses were right");
    for (let question; (question = comparison.question); ) {
      const { their, from, to } = question, at = mine.filter((each) => each.index < theirs[their].index).length;
      assert.ok(from <= at && at + Number(mine[at] === theirs[their]) <= to, "the true answer must be on offer");
      const useMine = mine[at] === theirs[their] && !evening.entryOf(comparison.mine[at].playedAt).slip && (!isRight(their) || evening.chance(0.2));
      if (useMine) evening.count("used mine");
      comparison.answer(their, mine[at] === theirs[their] ? { at, keep: useMine ? "mine" : "theirs" } : { at });
    }
    this.queue.accept(comparison);
  }
}
