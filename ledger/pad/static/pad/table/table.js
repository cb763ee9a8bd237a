// One session as this phone knows it, kept in touch with the server. scorebook.js has what can be read of it and done to it.
import { Api } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { follow } from "../lib/live.js";
import * as storage from "../lib/storage.js";
import { calendarDay, gettext } from "../lib/words.js";
import { credentials, forgetTable, keepTable, tablePath } from "./access.js";
import { followOpened, openOnServer } from "./changes.js";
import { joined } from "./provisional.js";
import { Scorebook } from "./scorebook.js";
import { freshest, orNewerKept } from "./sender.js";
import { FIRST_ROWS, isLocal } from "./unsent.js";

const LATEST_ROWS = 10;
export const MOST_ROWS = 5000;
const RETRY_MS = 3000;
/** How long a dialog waits for the server's word before it closes, and leaves its change to the queue. */
const PATIENCE_MS = 2000;

const shutsOut = (problem) => [401, 403, 404].includes(problem.status);

export class Table extends Scorebook {
  constructor(slug, id, onChange) {
    super(storage, followOpened(`${slug}.${id}`, storage));
    const { club, role } = storage.recall(`table.${this.place}`) ?? {};
    Object.assign(this, { slug, club, role, changed: onChange, deal: null, rowsWanted: FIRST_ROWS, reachable: true });
    this.api = new Api(`clubs/${slug}/`, credentials(this.place)[0]);
    if (this.id !== id) this.showAddress();
    this.takeOldRotation();
  }

  get id() {
    return Number(this.place.split(".")[1]);
  }

  /** False for a table that was started on this phone, until the server has heard of it. */
  get onServer() {
    return !isLocal(this.id);
  }

  get canScore() {
    return Boolean(this.role) && this.role !== "viewer";
  }

  get canAmend() {
    return Boolean(this.may.amend);
  }

  get title() {
    return this.session.title || this.game.name;
  }

  /** An earlier release kept an unsent rotation apart from the queue. */
  takeOldRotation() {
    const { setup, seats } = storage.recall(`resting.${this.place}`) ?? {}, session = this.sheet?.session;
    if (seats && setup === session?.setup) this.queue.add({ change: "setup", resting: seats.map((seat) => session.players[seat]), setup, madeAt: session.changed_at });
    storage.forget(`resting.${this.place}`);
  }

  /** After the first screen, and while the network is there: with no service worker they couldn't be had later. */
  async loadRules() {
    if (this.gameRules || !this.canScore || !this.sheet) return;
    const rules = await import("../rules/games.js").catch(() => null);
    if (!rules || this.gameRules) return;
    this.useRules(rules);
    this.changed();
  }

  showAddress() {
    history.replaceState(history.state, "", tablePath(this.slug, this.id));
  }

  moveTo(place) {
    const moved = super.moveTo(place);
    if (moved) this.showAddress();
    return moved;
  }

  /** Finds a credential that works, and keeps trying while the server is away. */
  async join() {
    this.admitted = false;
    this.stopFollowing?.();
    this.changed();
    this.loadRules();
    let refusal;
    for (const token of credentials(this.place)) {
      try {
        const api = new Api(this.api.base, token);
        this.moveTo(await openOnServer(this.place, api, storage));
        return await this.joinWith(api);
      } catch (problem) {
        if (problem.passing) return this.lose(() => this.join(), problem);
        if (!shutsOut(problem) && !this.onServer && problem.status) return this.holdOpening(problem);
        if (!shutsOut(problem)) throw problem;
        refusal ??= { byLink: Boolean(token), status: problem.status, code: problem.code, message: problem.message };
      }
    }
    if (this.onServer) forgetTable(this.place);
    Object.assign(this, { refusal, sheet: null });
    this.changed();
  }

  /** The server won't open the table as it was started, so the scorer is asked. Scoring goes on meanwhile. */
  holdOpening(problem) {
    // Another tab may have opened it since, which is what makes a key reused.
    if (this.moveTo(followOpened(this.place, storage))) return this.join();
    this.queue.obstacle = { kind: "change", item: this.queue.stored.all()[0], problem };
    Object.assign(this, { admitted: true, reachable: true });
    this.changed();
  }

  async joinWith(api) {
    const asked = ["/me/", "", "/games/", `${this.path}sheet/?last=${this.rowsWanted}`];
    const [me, club, games, sheet] = await Promise.all(asked.map((path) => api.get(path)));
    const role = me.clubs.find((each) => each.slug === this.slug).role;
    Object.assign(this, { api, club, role, admitted: true, refusal: null, game: games.results.find((each) => each.key === sheet.session.game) });
    this.take(sheet);
    this.loadRules();
    this.retry();
    const onEvent = (kind) => {
      if (["ready", "deal.started", "deal.settled", "deal.abandoned"].includes(kind)) this.findDeal();
      if (!kind.startsWith("deal.")) this.catchUp(kind === "round.recorded");
    };
    const onState = (state) => {
      if (state === "refused") setTimeout(() => this.admitted && this.join(), RETRY_MS);
      this.following = state === "live";
      if (state !== "live") this.catchUp();
    };
    this.stopFollowing?.();
    this.stopFollowing = follow(api, `${this.path}stream/`, onEvent, onState);
  }

  /** Sets `deal` to the id of the refereed round in play, and `hasDeals`. If the network fails, the next connection asks again. */
  async findDeal() {
    const asked = (this.dealAsked = this.api.get(`${this.path}deals/?order=newest&limit=1`).catch(() => null));
    const answer = await asked;
    if (!answer || asked !== this.dealAsked) return;
    const [last] = answer.results;
    this.deal = last && !last.ended_at ? last.id : null;
    this.hasDeals = Boolean(last);
    this.changed();
  }

  lose(again, problem) {
    this.reachable = false;
    if (this.queue.stored.all().length) storage.askToKeep();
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

  /** After another tab, or a later page of this one, may have worked on this table's unsent work. */
  followOtherPages() {
    this.laidOver = null;
    if (this.moveTo(followOpened(this.place, storage))) return this.join();
    this.sheet &&= orNewerKept(storage, this.place, this.sheet);
    this.changed();
    if (this.onServer) this.catchUp(true);
  }

  /**
   * Reads the sheet as it is after this call. Calls that come while one is under way share the next.
   * While nothing but new rounds has happened, the last few rows are enough.
   */
  refresh(pastChanged = false) {
    this.pastChanged ||= pastChanged;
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

  /** Shows what has just been stored, undone or decided, and sends it. With the network down it waits its turn. */
  send() {
    if (!this.reachable) storage.askToKeep();
    this.changed();
    if (this.onServer) return this.reachable && this.inTouch(() => this.sendAll());
    return this.admitted && !this.queue.obstacle && this.join();
  }

  /** A refusal that comes while the scorer still waits is thrown, for their dialog to show, and the change is let go. */
  async deliver(item) {
    this.awaited = item.key;
    await Promise.race([this.send(), new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))]);
    const { obstacle } = this.queue, refusal = obstacle?.item.key === item.key && obstacle.problem;
    if (refusal) this.queue.discard(item);
    this.awaited = null;
    this.changed();
    if (refusal) throw refusal;
  }

  retry() {
    this.queue.decide([], {});
    return this.send();
  }

  sendAll() {
    return this.canScore && this.queue.flush();
  }

  async inTouch(work) {
    if (!this.admitted || !this.onServer) return;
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

  /** A table link may name by id only those who have sat here. */
  reseat(players, sittingOut) {
    const byId = ({ id }) => !this.api.token || id < 0 || this.session.totals.some(({ player }) => player === id);
    return super.reseat(players.map((player) => (byId(player) ? player : { name: player.name, label: player.label })), sittingOut);
  }

  async end() {
    await super.end();
    if (!this.reachable) toast([gettext("It is kept on this phone. Open the pad when there is a network, and it goes in."), storage.safariWarning()].filter(Boolean).join(" "));
  }

  async reopen() {
    if (this.takeBackEnd()) this.send();
    else await this.write("post", "reopen/");
  }

  /** The club's players who can be seated. A table link may not list them. */
  async knownPlayers() {
    if (this.api.token) return [];
    const { knownPlayers } = await import("../club/keeping.js");
    const known = await knownPlayers(this.slug, [this.session]), here = this.session.totals.map(({ player, name, label }) => ({ id: player, name, label }));
    // Offline, the phone's copy of the list lacks whoever is new.
    return [...here.filter((each) => !known.some(({ id, name }) => id === each.id || (each.id < 0 && name === each.name))), ...known];
  }
}
