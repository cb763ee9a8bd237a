// One session as this phone knows it: the server's sheet, with the rounds not yet sent laid over it.
import { Api } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { follow } from "../lib/live.js";
import * as storage from "../lib/storage.js";
import { calendarDay, gettext } from "../lib/words.js";
import { nameOf } from "../parts/player-picker.js";
import { credentials, forgetTable, keepTable } from "./access.js";
import { joined, withUnsent } from "./provisional.js";
import { Queue } from "./queue.js";
import { publishRotation } from "./seating.js";
import { FIRST_ROWS, freshest, orNewerKept } from "./sender.js";

const LATEST_ROWS = 10;
export const MOST_ROWS = 5000;
const RETRY_MS = 3000;

const shutsOut = (problem) => [401, 403, 404].includes(problem.status);

export class Table {
  constructor(slug, id, onChange) {
    Object.assign(this, { slug, id, place: `${slug}.${id}`, path: `sessions/${id}/`, changed: onChange });
    const { club, game, role, sheet } = storage.recall(`table.${this.place}`) ?? {};
    Object.assign(this, { club, game, role, sheet, deal: null, rowsWanted: FIRST_ROWS, reachable: true });
    this.api = new Api(`clubs/${slug}/`, credentials(this.place)[0]);
    this.queue = new Queue(this, storage);
  }

  get session() {
    return this.sheet?.session;
  }

  get canScore() {
    return Boolean(this.role) && this.role !== "viewer";
  }

  /** What the server would let this phone do now. A sheet kept by an earlier release doesn't say. */
  get may() {
    return this.session.may ?? {};
  }

  get canAmend() {
    return Boolean(this.may.amend);
  }

  get title() {
    return this.session.title || this.game.name;
  }

  nameOf(playerId) {
    const column = this.session.totals.find((each) => each.player === playerId);
    return column ? nameOf(column) : `#${playerId}`;
  }

  /** Finds a credential that works, and keeps trying while the server is away. */
  async join() {
    this.admitted = false;
    this.stopFollowing?.();
    this.changed();
    let refusal;
    for (const token of credentials(this.place)) {
      try {
        return await this.joinWith(new Api(this.api.base, token));
      } catch (problem) {
        if (problem.passing) return this.lose(() => this.join(), problem);
        if (!shutsOut(problem)) throw problem;
        refusal ??= { byLink: Boolean(token), status: problem.status, code: problem.code, message: problem.message };
      }
    }
    forgetTable(this.place);
    Object.assign(this, { refusal, sheet: null });
    this.changed();
  }

  async joinWith(api) {
    const asked = ["/me/", "", "/games/", `${this.path}sheet/?last=${this.rowsWanted}`];
    const [me, club, games, sheet] = await Promise.all(asked.map((path) => api.get(path)));
    const role = me.clubs.find((each) => each.slug === this.slug).role;
    Object.assign(this, { api, club, role, admitted: true, refusal: null, game: games.results.find((each) => each.key === sheet.session.game) });
    this.take(sheet);
    const onEvent = (kind) => {
      if (["ready", "deal.started", "deal.settled", "deal.abandoned"].includes(kind)) this.findDeal();
      if (!kind.startsWith("deal.")) this.catchUp(kind === "round.recorded");
    };
    const onState = (state) => {
      if (state === "refused") setTimeout(() => this.admitted && this.join(), RETRY_MS);
      this.following = state === "live";
      if (state !== "live") this.catchUp();
    };
    this.stopFollowing = follow(api, `${this.path}stream/`, onEvent, onState);
    this.retry();
  }

  /** Sets `deal` to the id of the refereed round in play. If the network fails, the next connection asks again. */
  async findDeal() {
    const asked = (this.dealAsked = this.api.get(`${this.path}deals/?ended=false`).catch(() => null));
    const answer = await asked;
    if (!answer || asked !== this.dealAsked) return;
    this.deal = answer.results[0]?.id ?? null;
    this.changed();
  }

  lose(again, problem) {
    this.reachable = false;
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(again, Math.max(RETRY_MS, problem.waitMs || 0));
    this.changed();
  }

  take(sheet) {
    Object.assign(this, { sheet, reachable: true });
    keepTable(this);
    this.changed();
  }

  readSheet(rows) {
    return this.api.get(`${this.path}sheet/?last=${rows}`);
  }

  async readRows(whole) {
    const latest = !whole && (await this.readSheet(LATEST_ROWS));
    return (latest && this.sheet && joined(this.sheet, latest)) || this.readSheet(this.rowsWanted);
  }

  /** After another tab, or a later page of this one, may have worked on this table's unsent rounds. */
  followOtherPages() {
    this.sheet &&= orNewerKept(storage, this.place, this.sheet);
    this.changed();
    this.catchUp(true);
  }

  /**
   * Reads the sheet as it is after this call. Calls that come while one is under way share the next.
   * While the stream has told of nothing but new rounds, the last few rows are enough.
   */
  refresh() {
    const read = async () => {
      const whole = this.pastChanged || !this.following;
      Object.assign(this, { nextRead: null, pastChanged: false });
      try {
        this.take(await freshest(storage, this.place, () => this.readRows(whole)));
      } catch (problem) {
        this.pastChanged ||= whole;
        throw problem;
      }
    };
    if (!this.nextRead) this.lastRead = this.nextRead = Promise.resolve(this.lastRead).then(read, read);
    return this.nextRead;
  }

  catchUp(onlyNewRounds = false) {
    this.pastChanged ||= !onlyNewRounds;
    return this.inTouch(async () => (await this.refresh(), this.sendAll()));
  }

  /** Shows what has just been queued, undone or decided, and sends it. With the network down it waits its turn. */
  send() {
    this.changed();
    return this.reachable && this.inTouch(() => this.sendAll());
  }

  retry() {
    this.queue.decide([], {});
    return this.send();
  }

  async sendAll() {
    if (!this.canScore) return;
    await this.queue.flush();
    if (this.publishing) return;
    this.publishing = true;
    try {
      while (!this.queue.shown().length && (await publishRotation(this)));
    } finally {
      this.publishing = false;
    }
  }

  async inTouch(work) {
    if (!this.admitted) return;
    try {
      await work();
    } catch (problem) {
      if (problem.passing) this.lose(() => this.catchUp(), problem);
      else if (!this.admitted) return;
      else if (shutsOut(problem)) this.join();
      else throw problem;
    }
  }

  warn(words) {
    toast(words);
  }

  /** The pad gives every round its time, so the server doesn't warn of another day. */
  recorded({ day, warnings = [] }) {
    const otherDay = day !== this.session.day && day !== this.dayWarnedOf;
    const words = otherDay && gettext("This table was opened for {opened}, but this round counts on {day}.", { opened: calendarDay(this.session.day), day: calendarDay(day) });
    this.dayWarnedOf = day;
    if (words || warnings.length) toast([words, ...warnings].filter(Boolean).join(" "));
  }

  /** A write to this session that can't wait for the network. */
  async write(method, path, body, options) {
    const answer = await this.api[method](this.path + path, body, options);
    await this.catchUp();
    if (answer.warnings?.length) toast(answer.warnings.join(" "));
    return answer;
  }

  /** `rows` are the sheet's and then the unsent ones, which have `pending`; `columns` have the totals of all that count. */
  view(sheet = this.sheet) {
    const { rows, columns } = withUnsent(sheet, this.queue.shown(), this.queue.heldUp);
    return { rows, columns: columns.map((column) => ({ ...column, name: nameOf(column) })) };
  }

  rows() {
    return this.view().rows;
  }

  columns() {
    return this.view().columns;
  }
}
