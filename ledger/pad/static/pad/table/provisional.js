// The sheet as a phone shows it: the server's, with its own unsent rounds and changes laid over it in order.
import { isRound } from "./unsent.js";
/** @import { Change, Column, Item, Row, Scores, Session, Sheet, ShownRow, Unsent } from "./shapes.js" */

/** @typedef {Omit<ShownRow, "ordinal" | "changes" | "running">} Line */
/** @typedef {Column & { adjusted: number, toppedUp: number }} Account */

/**
 * Where a seat's turn to bank goes when people move: with its player, else to their substitute, else to the next player.
 * @param {number} seat
 * @param {number[]} before
 * @param {number[]} after
 */
export function carrySeat(seat, before, after) {
  if (!after.includes(before[seat]) && seat < after.length && !before.includes(after[seat])) return seat;
  return Math.max(0, after.findIndex((id) => id === [...before.slice(seat), ...before.slice(0, seat)].find((each) => after.includes(each))));
}

/**
 * A sheet that an earlier release kept doesn't list them, and its holdings must tell.
 * @param {Sheet & { topped_up?: number[] }} sheet
 * @param {number} index
 */
function toppedUp({ session: { totals, rules }, topped_up: listed }, index) {
  const { holding, total } = totals[index];
  return listed?.[index] ?? (holding === null ? 0 : holding - Number(rules.stack) - total);
}

/**
 * The sum of its player's penalties and bonuses, or of their top-ups, on the server's sheet. Once that moves, the change has arrived.
 * @param {Sheet} sheet
 * @param {Change} item
 */
export function amountsShown(sheet, { change, players }) {
  if (change !== "adjust" && change !== "top-up") return undefined;
  const index = sheet.session.totals.findIndex(({ player }) => player === players?.[0]);
  return index < 0 ? 0 : change === "adjust" ? sheet.adjusted[index] : toppedUp(sheet, index);
}

/** @type {(item: Unsent, correction: Pick<Change, keyof Change & keyof Unsent>) => Unsent} */
export const corrected = (item, { entered, players, names, rules, scores, outcome, facts, due, title }) =>
  /** @type {Unsent} */ ({ ...item, entered, players, names, rules, scores, outcome, facts, due, title: title ?? item.title });

/** @type {(line: Line) => { seats: number[], scores: Scores, due?: number }} */
const valuesOf = ({ round, pending, setting }) =>
  round ? { seats: round.seats ?? round.players, scores: round.scores, due: setting?.next_due } : { seats: pending?.players ?? [], scores: pending?.scores ?? [], due: pending?.due };

class Overlay {
  /**
   * @param {Sheet} sheet
   * @param {boolean} heldUp
   */
  constructor(sheet, heldUp) {
    this.sheet = sheet;
    this.heldUp = heldUp;
    this.session = { ...sheet.session };
    /** @type {Line[]} */
    this.lines = [...sheet.rows];
    /** @type {Map<number, Account>} */
    this.accounts = new Map(sheet.session.totals.map((column, index) => [column.player, { ...column, adjusted: sheet.adjusted[index], toppedUp: toppedUp(sheet, index) }]));
  }

  /** @param {Item} item Someone new, or who left before any round of theirs arrived, has no column on the server. */
  enrol({ players, names }) {
    players?.forEach((player, seat) => {
      const blank = { player, name: names?.[seat] ?? `#${player}`, label: "", total: 0, place: 1, rounds: 0, seat: null, holding: null, adjusted: 0, toppedUp: 0 };
      if (!this.accounts.has(player)) this.accounts.set(player, blank);
    });
  }

  /**
   * @param {Line} line
   * @param {number} sign
   */
  count(line, sign) {
    const { seats, scores } = valuesOf(line);
    scores.forEach((score, seat) => {
      const account = this.accounts.get(seats[seat]);
      if (account && score !== null && line.counts !== false) Object.assign(account, { total: account.total + sign * score, rounds: account.rounds + sign });
    });
  }

  /** Who banks next, going by the last row alone. */
  dueAfterLast() {
    const { seats, due } = valuesOf(this.lines[this.lines.length - 1] ?? {});
    return due === undefined ? undefined : carrySeat(due, seats, this.session.players);
  }

  /**
   * Puts `added` in place of `removed` rows. As on the server, the bank moves only if that changes what the last row says of it.
   * @param {number} index
   * @param {number} removed
   * @param {Line[]} added
   */
  splice(index, removed, ...added) {
    const atEnd = index === this.lines.length, before = this.dueAfterLast();
    for (const line of this.lines.splice(index, removed, ...added)) this.count(line, -1);
    for (const line of added) this.count(line, 1);
    const due = this.lines.length ? this.dueAfterLast() : 0;
    if (due !== undefined && (atEnd || due !== before)) this.session.due_seat = due;
  }

  /** @param {Item} item The row that it is about, or −1. */
  indexOf(item) {
    const numbers = isRound(item) ? item.before : [item.number];
    return this.lines.findIndex(({ round, pending }) => (pending ? pending.key === item.of : numbers?.includes(round?.number ?? 0)));
  }

  /** @param {Unsent} item */
  addRound(item) {
    const index = this.indexOf(item);
    this.splice(index < 0 ? this.lines.length : index, 0, { pending: item, unsent: true, counts: !this.heldUp && Boolean(item.scores) });
  }

  /** @param {Change} item */
  correct(item) {
    const index = this.indexOf(item), line = this.lines[index], { entered, players: seats = [], rules = {}, scores, outcome = null, facts = {}, due = 0 } = item;
    if (line?.pending) this.splice(index, 1, { ...line, pending: corrected(line.pending, item) });
    if (!line?.round || !scores || !entered) return;
    const round = { ...line.round, entered, seats, players: seats.map((id, seat) => (scores[seat] === null ? null : id)), scores, outcome, facts };
    this.splice(index, 1, { round, unsent: true, setting: { stacks: null, due: 0, ...line.setting, rules, next_due: due } });
  }

  /** @param {Change} item */
  restore(item) {
    const { row } = item;
    if (!row || this.indexOf(item) >= 0) return;
    const later = this.lines.findIndex(({ round }) => !round || round.position > row.round.position);
    this.splice(later < 0 ? this.lines.length : later, 0, { round: { ...row.round }, setting: row.setting, unsent: true });
  }

  /** @param {Change} item */
  setUp({ players, resting, rules, tables }) {
    const { session } = this, seated = players ?? session.players, out = resting ?? session.sitting_out.map((seat) => session.players[seat]);
    session.due_seat = carrySeat(session.due_seat, session.players, seated);
    Object.assign(session, { players: seated, sitting_out: [...seated.keys()].filter((seat) => out.includes(seated[seat])) });
    Object.assign(session, { rules: { ...session.rules, ...rules }, tables: tables ?? session.tables });
  }

  /** @param {Change} item */
  addAmount(item) {
    const account = this.accounts.get(item.players?.[0] ?? 0), { amount = 0 } = item;
    if (!account || (item.tried && item.shownThen !== amountsShown(this.sheet, item))) return;
    if (item.change === "adjust") Object.assign(account, { total: account.total + amount, adjusted: account.adjusted + amount });
    // A holding below zero counts as nothing.
    else account.toppedUp += amount + Math.max(0, -(this.holding(account) ?? 0));
  }

  /** @param {Account} account */
  holding({ toppedUp, total }) {
    const { stack } = this.session.rules;
    return typeof stack === "number" ? stack + toppedUp + total : null;
  }

  /** @param {Item} item */
  apply(item) {
    this.enrol(item);
    if (isRound(item)) return this.addRound(item);
    const { change } = item;
    if (change === "setup") this.setUp(item);
    if (change === "rename") this.session.title = item.title ?? "";
    if (change === "correct") this.correct(item);
    if (change === "void" && this.indexOf(item) >= 0) this.splice(this.indexOf(item), 1);
    if (change === "restore") this.restore(item);
    if (change === "adjust" || change === "top-up") this.addAmount(item);
    // Until the end has been tried, it can be taken back, and anything can still go in before it.
    if (change === "close" && !this.session.closed) Object.assign(this.session, { closed: true, may: { amend: !item.tried, reopen: !item.tried } });
  }

  /** Those seated, in seat order, then those who have left and have anything to show. */
  columns() {
    const { players } = this.session, all = [...this.accounts.values()];
    const hasPlayed = (/** @type {Account} */ { player, total, adjusted, toppedUp, rounds }) => total || adjusted || toppedUp || rounds || this.lines.some((line) => line.pending?.players.includes(player));
    const listed = [...[...new Set(players)].flatMap((id) => this.accounts.get(id) ?? []), ...all.filter((each) => !players.includes(each.player) && hasPlayed(each))];
    return listed.map((account) => {
      const holding = this.holding(account), seat = players.indexOf(account.player);
      return { ...account, seat: seat < 0 ? null : seat, holding: holding && Math.max(0, holding), place: 1 + listed.filter((other) => other.total > account.total).length };
    });
  }
}

/**
 * @param {Sheet} sheet
 * @param {Item[]} unsent
 * @param {boolean} heldUp Whether its rounds wait for the scorer, and so don't count yet.
 * @returns {{ session: Session, columns: Account[], rows: ShownRow[], count: number }} `count` includes rows above those that the phone has.
 */
export function withUnsent(sheet, unsent, heldUp) {
  const overlay = new Overlay(sheet, heldUp);
  for (const item of unsent) overlay.apply(item);
  const columns = overlay.columns(), count = sheet.round_count - sheet.rows.length + overlay.lines.length;
  // Backwards from the totals, since the first rows may be missing.
  let after = columns.map((column) => column.total - column.adjusted);
  const rows = [...overlay.lines].reverse().map((line, back) => {
    const { seats, scores } = valuesOf(line), running = after;
    const changes = columns.map(({ player }) => scores.find((score, seat) => seats[seat] === player && score !== null) ?? null);
    if (line.counts !== false) after = running.map((total, index) => total - (changes[index] ?? 0));
    return { ...line, ordinal: count - back, changes, running };
  });
  return { session: { ...overlay.session, totals: columns }, columns, rows: rows.reverse(), count };
}

/**
 * A newer reading of the last few rows, joined to the rows above them that the phone has. Null if they don't join up.
 * @param {Sheet} kept
 * @param {Sheet} latest
 * @returns {Sheet | null}
 */
export function joined(kept, latest) {
  if (latest.rows.length === latest.round_count) return latest;
  /** @type {(sheet: Sheet, row: Row) => string} */
  const mark = (sheet, row) => JSON.stringify([sheet.session.setup, sheet.session.totals.map((column) => column.player), row.ordinal, row.round.number, row.running]);
  const [first] = latest.rows, at = kept.rows.findIndex((row) => row.ordinal === first.ordinal);
  return at >= 0 && mark(kept, kept.rows[at]) === mark(latest, first) ? { ...latest, rows: [...kept.rows.slice(0, at), ...latest.rows] } : null;
}
