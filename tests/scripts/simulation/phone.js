// A phone with a table link, and a scorer who knows what was played and answers every question truthfully.
import assert from "node:assert/strict";
import { sendUnsent } from "../../../ledger/pad/static/pad/table/sender.js";
import { UnsentWork } from "../../../ledger/pad/static/pad/table/unsent.js";
import { memoryStorage } from "../browser.js";
import { Page } from "./world.js";

export class Phone {
  storage = memoryStorage();
  online = true;
  role = "link";
  /** The round being entered, between its first tap and Confirm. */
  draft = null;

  constructor(evening) {
    this.evening = evening;
  }

  get queue() {
    return this.page.queue;
  }

  open(table) {
    this.page = Object.assign(new Page(this, table.place), { table });
    this.catchUp();
  }

  catchUp() {
    this.page.catchUp();
  }

  unsentAt(table) {
    return new UnsentWork(this.storage, table.place).all();
  }

  /** As every page does for the tables that aren't open. With the open one, it is a second tab. */
  sendFromElsewhere(table) {
    this.evening.count("sent from another page");
    sendUnsent(table.place, [this.page.api], this.storage, () => {});
  }

  shows(table) {
    return this.page.table === table && Boolean(this.page.sheet);
  }

  /** What was played, for each row that the screen shows. */
  visible() {
    return this.page.rows().map((row) => this.evening.playedFor(this.page.roundOf(row).played_at));
  }

  mayEnter(played) {
    return this.shows(played.table) && !this.draft && this.visible().every((each) => each.index < played.index);
  }

  /** Taps the players by name. For someone whom this phone doesn't show yet, it taps whoever they replaced. */
  begin(played, slip = false) {
    const begun = this.page.nextRound(), newcomers = played.players.filter((id) => !begun.seats.includes(id));
    this.draft = { played, slip, begun, really: begun.seats.map((id) => (played.players.includes(id) ? id : newcomers.shift())) };
  }

  confirm(asBegun = false) {
    const { played, slip, really, begun } = this.draft;
    this.draft = null;
    const { playedAt } = this.page.record(played.enteredFor(really, slip), begun, { asBegun });
    return this.evening.stamp(played, { really, slip }, playedAt);
  }

  /** "Add one before", or a plain entry if nothing later is on the sheet. */
  addForgotten(played) {
    const { evening, page, queue } = this;
    if (!this.shows(played.table) || page.unsentCount || this.visible().includes(played)) return;
    if (this.draft && this.draft.played.index <= played.index) return;
    const later = page.rows()[this.visible().findIndex((each) => each.index > played.index)], { players, rules } = played;
    if (later) {
      evening.count("forgotten round added");
      page.addBefore(later, played.enteredFor(players), { seats: players, rules, reason: "Forgotten" });
      // An evening knows its entries by their times, which two phones might otherwise share.
      queue.stored.amend(queue.shown()[0], { playedAt: evening.stamp(played, { really: players }) });
    } else if (!this.draft) {
      this.draft = { played, really: players, begun: { ...page.nextRound(), seats: players, rules } };
      this.confirm(true);
    }
  }

  /** From Voided rounds. */
  restore({ round, played }) {
    if (!this.shows(played.table) || this.visible().includes(played) || this.draft?.played === played || this.page.sheet.session.next_round <= round.number) return;
    this.evening.count("restored");
    this.page.restore(round, "Voided by mistake");
  }

  answer() {
    const { evening, queue, page } = this, trouble = page.sheet && queue.trouble;
    if (!trouble) return;
    const { kind, item, problem, twins } = trouble;
    if (problem?.code.includes("closed")) return evening.count("asked: closed");
    evening.count(`asked: ${twins ? "restored twin" : kind}`);
    assert.notEqual(kind, "refused", problem);
    if (kind === "clash") this.compare(queue.compare(trouble));
    if (kind === "seats") queue.decide([item], { players: evening.entryOf(item.playedAt).really, keepsPlayers: true });
    if (kind === "rules") queue.decide([item], { rules: evening.playedFor(item.playedAt).rules, keepsRules: true });
    if (kind === "change") {
      assert.equal(item.change, "restore", problem);
      if (twins?.some((round) => evening.playedFor(round.played_at) === evening.playedFor(item.row.round.played_at))) queue.discard(item);
      else queue.decide([item], twins ? { seen: page.seen() } : { version: problem.round.version });
    }
    page.send();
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
