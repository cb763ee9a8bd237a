// One session as this phone knows it: the server's sheet, with the rounds not yet sent laid over it.
import { Api } from "../lib/api.js";
import { follow } from "../lib/live.js";
import { recall } from "../lib/storage.js";
import { nameOf } from "../parts/player-picker.js";
import { credentials, forgetTable, keepTable } from "./access.js";
import { Queue } from "./queue.js";

const FIRST_ROWS = 200;
export const MOST_ROWS = 5000;
const RETRY_MS = 3000;

const shutsOut = (problem) => [401, 403, 404].includes(problem.status);

export class Table {
  constructor(slug, id, onChange) {
    Object.assign(this, { slug, id, place: `${slug}.${id}`, path: `sessions/${id}/`, changed: onChange });
    const { club, game, role, sheet } = recall(`table.${this.place}`) ?? {};
    Object.assign(this, { club, game, role, sheet, deal: null, rowsWanted: FIRST_ROWS, reachable: true });
    this.api = new Api(`clubs/${slug}/`, credentials(this.place)[0]);
    this.queue = new Queue(this);
  }

  get session() {
    return this.sheet?.session;
  }

  get canScore() {
    return Boolean(this.role) && this.role !== "viewer";
  }

  get isAdmin() {
    return ["admin", "owner"].includes(this.role);
  }

  get canAmend() {
    return this.session.closed ? this.isAdmin : this.canScore;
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
    let refusal;
    for (const token of credentials(this.place)) {
      try {
        return await this.joinWith(new Api(this.api.base, token));
      } catch (problem) {
        if (problem.passing) return this.lose(() => this.join());
        if (!shutsOut(problem)) throw problem;
        refusal ??= { byLink: Boolean(token), status: problem.status };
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
    Object.assign(this, { api, club, role, admitted: true, game: games.results.find((each) => each.key === sheet.session.game) });
    this.take(sheet);
    const onEvent = (kind) => {
      if (["ready", "deal.started", "deal.settled", "deal.abandoned"].includes(kind)) this.findDeal();
      if (!kind.startsWith("deal.")) this.catchUp();
    };
    const onState = (state) => {
      if (state === "refused") setTimeout(() => this.admitted && this.join(), RETRY_MS);
      if (state !== "live") this.catchUp();
    };
    this.stopFollowing = follow(api, `${this.path}stream/`, onEvent, onState);
    this.queue.retry();
  }

  /** Sets `deal` to the id of the refereed round in play. If the network fails, the next connection asks again. */
  async findDeal() {
    const asked = (this.dealAsked = this.api.get(`${this.path}deals/?ended=false`).catch(() => null));
    const answer = await asked;
    if (!answer || asked !== this.dealAsked) return;
    this.deal = answer.results[0]?.id ?? null;
    this.changed();
  }

  lose(again) {
    this.reachable = false;
    clearTimeout(this.retryTimer);
    this.retryTimer = setTimeout(again, RETRY_MS);
    this.changed();
  }

  take(sheet) {
    Object.assign(this, { sheet, reachable: true });
    keepTable(this);
    this.changed();
  }

  /** Reads the sheet as it is after this call. Calls that come while one is under way share the next. */
  refresh() {
    const read = async () => {
      this.nextRead = null;
      this.take(await this.api.get(`${this.path}sheet/?last=${this.rowsWanted}`));
    };
    if (!this.nextRead) this.lastRead = this.nextRead = Promise.resolve(this.lastRead).then(read, read);
    return this.nextRead;
  }

  async catchUp() {
    if (!this.admitted) return;
    try {
      await this.refresh();
      await this.queue.flush();
    } catch (problem) {
      if (problem.passing) this.lose(() => this.catchUp());
      else if (!shutsOut(problem)) throw problem;
      else if (this.admitted) this.join();
    }
  }

  /** A write to this session that can't wait for the network. */
  async write(method, path, body, options) {
    const answer = await this.api[method](this.path + path, body, options);
    await this.catchUp();
    return answer;
  }

  /** The sheet's rows and then the unsent ones, which have `pending`. Those held up by a refusal don't count yet. */
  rows() {
    const { totals } = this.session;
    let running = totals.map((column, index) => column.total - this.sheet.adjusted[index]);
    const unsent = this.queue.shown().map((pending, index) => {
      const changes = totals.map((column) => pending.scores?.[pending.players.indexOf(column.player)] ?? null);
      if (!this.queue.trouble) running = running.map((total, column) => total + (changes[column] ?? 0));
      return { ordinal: this.sheet.round_count + index + 1, pending, changes, running };
    });
    return [...this.sheet.rows, ...unsent];
  }

  /** The session's totals, unsent rounds included. */
  columns() {
    const last = this.rows().pop();
    const columns = this.session.totals.map((column, index) => {
      const total = last?.pending ? last.running[index] + this.sheet.adjusted[index] : column.total;
      const holding = column.holding === null ? null : column.holding + total - column.total;
      return { ...column, name: nameOf(column), total, holding };
    });
    return columns.map((column) => ({ ...column, place: 1 + columns.filter((other) => other.total > column.total).length }));
  }
}
