// A deal as this phone knows it, kept up to date. The rules and the cards stay on the server.
import { toast } from "../lib/dialogs.js";
import { follow } from "../lib/live.js";
import { claim, clubApi, dealPage, keepSeat, leaveSeat, seatToken, where } from "./access.js";

export class Deal {
  /** `table` is from `tableAccess`. */
  constructor(table) {
    this.table = table;
    this.view = null;
    /** Why there is nothing to show. */
    this.refusal = null;
    this.connected = true;
    /** The seat was this phone's until the scorer gave it a new link. */
    this.shutOut = false;
    /** The cards picked from the hand. */
    this.picked = [];
    /** A replay in progress: { frames, round, at }. */
    this.replay = null;
    this.listeners = new Set();
    this.reading = Promise.resolve();
    this.queued = false;
    this.sending = false;
    this.stop = null;
  }

  get api() {
    return seatToken() ? clubApi(seatToken()) : (this.table?.api ?? clubApi(null));
  }

  get canScore() {
    return Boolean(this.table?.canScore);
  }

  get running() {
    return !this.view.ended_at;
  }

  name(seat) {
    const { name, label } = this.view.seats[seat];
    return label ? `${name} (${label})` : name;
  }

  /** Gives a function that stops it. */
  watch(listener) {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  changed() {
    this.listeners.forEach((listener) => listener());
  }

  listen() {
    this.stop?.();
    const onEvent = (kind, event) => {
      if (kind === "deal.started") this.goOn(event.data.deal);
      else if (kind !== "deal.moved" || !(event.data.deal === where.id && event.data.step <= this.view?.step)) this.refresh();
    };
    const onState = (state) => {
      this.connected = state !== "lost";
      if (state === "refused") this.refresh();
      this.changed();
    };
    this.stop = follow(this.api, `${where.session}stream/`, onEvent, onState);
    return this.refresh();
  }

  /** A phone whose seat was kept follows it. Any other watches, if the table lets it. */
  async goOn(next) {
    await this.refresh();
    if (this.table && !this.view?.next_deal && !this.replay) location.replace(dealPage(next));
  }

  /** One read at a time, and at most one waiting. */
  refresh() {
    if (!this.queued) this.reading = this.reading.then(() => ((this.queued = false), this.read()));
    this.queued = true;
    return this.reading;
  }

  async read() {
    const token = seatToken();
    try {
      const view = await this.api.get(where.deal);
      if (token === seatToken()) this.accept(view);
      // Only once, so that an earlier round can still be looked at.
      if (view.next_deal && !seatToken(view.next_deal) && !this.replay) await this.followOn();
    } catch (error) {
      if (!("status" in error)) throw error;
      if (error.passing) return void setTimeout(() => this.refresh(), 2000);
      if (token && token === seatToken()) this.loseSeat();
      else if (!token) Object.assign(this, { view: null, refusal: error });
      this.changed();
    }
  }

  loseSeat() {
    leaveSeat();
    Object.assign(this, { shutOut: true, view: null });
    this.listen();
  }

  accept(view) {
    if (view.step < this.view?.step) return;
    if (view.waiting.includes(view.seat) && this.view && !this.view.waiting.includes(view.seat)) buzz();
    this.picked = this.picked.filter((card) => view.hand.includes(card));
    this.view = view;
    this.changed();
  }

  async followOn() {
    const kept = await this.api.post(`${where.deal}follow/`);
    keepSeat(kept);
    location.replace(dealPage(kept.deal));
  }

  async sitAt(link) {
    await claim(link);
    this.shutOut = false;
    await this.listen();
  }

  pick(cards) {
    this.picked = cards;
    this.changed();
  }

  /** For this phone's seat, or as the scorer for another. `step` makes a second tap or a retry harmless. */
  act(action, seat = this.view.seat) {
    const own = seat === this.view.seat;
    return this.send(async () => {
      const answer = await (own ? this.api : this.table.api).post(`${where.deal}actions/`, { ...action, seat, step: this.view.step });
      if (!own) return this.refresh();
      this.picked = [];
      this.accept(answer);
    });
  }

  /** One of the scorer's routes. */
  direct(route, body) {
    return this.send(() => this.table.api.post(`${where.deal}${route}/`, body).then(() => this.refresh()));
  }

  /** True if it was taken. */
  async send(request) {
    if (this.sending) return false;
    this.sending = true;
    try {
      await request();
      return true;
    } catch (error) {
      if (!("status" in error)) throw error;
      toast(error.message);
      this.refresh();
      return false;
    } finally {
      this.sending = false;
    }
  }
}

function buzz() {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
}
