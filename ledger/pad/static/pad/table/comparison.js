// Rounds that other phones added while this one had rounds unsent: which are the same, and in what order they were played.
// Both lists are in order of play, so the answer is one way of weaving them together.
import { seenOn } from "./unsent.js";
/** @import { Entered, Round, Scores, Sheet, Unsent } from "./shapes.js" */

/**
 * Where one of their rounds goes: just before mine at `at`, or, with `keep`, it is that one.
 * @typedef {{ at: number, keep?: "theirs" | "mine", guessed?: boolean }} Place
 */

/**
 * The round that an unsent one goes in front of. None puts it at the end.
 * @param {Sheet} sheet
 * @param {Pick<Unsent, "before">} item
 */
export const roundAfter = (sheet, item) => sheet.rows.find((row) => item.before?.includes(row.round.number))?.round;

/**
 * The rounds that stand where an unsent one would go, and that its phone hadn't seen. Any of them may be the same round.
 * @param {Sheet} sheet
 * @param {Pick<Unsent, "seen" | "before">} item
 * @param {number[]} own
 * @returns {Round[]}
 */
export function rivalsOf(sheet, item, own) {
  const rounds = sheet.rows.map((row) => row.round), after = roundAfter(sheet, item);
  const earlier = (after ? rounds.slice(0, rounds.indexOf(after)) : rounds).filter(({ number }) => !own.includes(number) || item.seen.missing.includes(number));
  const seen = earlier.map(({ number }) => number < item.seen.next && !item.seen.missing.includes(number));
  return earlier.slice(seen.lastIndexOf(true) + 1);
}

/**
 * @param {(number | null)[]} players
 * @param {unknown[]} values By seat.
 */
const byPlayer = (players, values) => players.flatMap((id, seat) => (values[seat] == null ? [] : `${id}:${values[seat]}`)).sort().join();

/** @param {{ players: (number | null)[], entered: Entered }} round */
const cardsOf = ({ players, entered }) =>
  byPlayer(players, (entered.seats ?? []).map((/** @type {{ cards?: string[] } | null} */ seat) => seat?.cards && [...seat.cards].sort()));

/** @typedef {{ players: (number | null)[], entered: Entered, scores?: Scores | null, facts?: Record<string, any> }} Likeness */

/**
 * What tells two rounds with the same scores apart, by player. Each is empty where the round's form doesn't say.
 * @param {Likeness} round
 */
function marksOf({ players, entered, facts }) {
  const bySeat = (/** @type {(seat: number) => unknown} */ mark) => byPlayer(players, players.map((_id, seat) => mark(seat) || null));
  return [bySeat((seat) => seat === entered.spade_2 || seat === entered.spade_3), bySeat((seat) => seat === (facts?.banker ?? entered.banker)), bySeat((seat) => facts?.types?.[seat])];
}

/**
 * Each player has the same cards in both. Or, where one doesn't give the cards, the same score, side and type.
 * @param {Likeness} round
 * @param {Likeness} other
 */
export function looksTheSame(round, other) {
  if (cardsOf(round) && cardsOf(other)) return cardsOf(round) === cardsOf(other);
  if (!round.scores || !other.scores || byPlayer(round.players, round.scores) !== byPlayer(other.players, other.scores)) return false;
  const marks = marksOf(other);
  return marksOf(round).every((mark, index) => !mark || !marks[index] || mark === marks[index]);
}

/**
 * As many look-alikes as keep both lists in order, and of those the nearest in time.
 * @param {Round[]} theirs
 * @param {Unsent[]} mine
 * @returns {[number, number][]} Pairs of indexes.
 */
function likelyPairs(theirs, mine) {
  /** @typedef {{ pairs: [number, number][], apart: number }} Pairing */
  /** @type {(one: Pairing, other: Pairing) => Pairing} */
  const better = (one, other) => ((other.pairs.length - one.pairs.length || one.apart - other.apart) > 0 ? other : one);
  /** @type {Pairing[]} The best for their rounds so far, by how many of mine it may use. */
  let best = Array(mine.length + 1).fill({ pairs: [], apart: 0 });
  theirs.forEach((round, their) => {
    const next = [best[0]];
    mine.forEach((item, my) => {
      const without = better(best[my + 1], next[my]);
      const apart = best[my].apart + Math.abs(Date.parse(round.played_at) - Date.parse(item.playedAt));
      next.push(looksTheSame(round, item) ? better(without, { pairs: [...best[my].pairs, [their, my]], apart }) : without);
    });
    best = next;
  });
  return best[mine.length].pairs;
}

export class Comparison {
  /**
   * Look-alikes start paired. That is only a guess, for two rounds can end alike, so the scorer has the last word.
   * @param {Sheet} sheet
   * @param {Round[]} theirs
   * @param {Unsent[]} mine
   */
  constructor(sheet, theirs, mine) {
    this.sheet = sheet;
    this.theirs = theirs;
    this.mine = mine;
    /** @type {(Place | undefined)[]} By their round. */
    this.places = theirs.map(() => undefined);
    for (const [their, at] of likelyPairs(theirs, mine)) this.places[their] = { at, keep: "theirs", guessed: true };
  }

  get guesses() {
    return this.places.filter((place) => place?.guessed).length;
  }

  /** Drops the guesses and the answers, so that every round of theirs is asked about. */
  unpair() {
    this.places = this.theirs.map(() => undefined);
  }

  /**
   * Mine from `from` up to `to` are those that may come before or after that round of theirs, or be it.
   * @param {number} their
   */
  room(their) {
    const earlier = this.places.slice(0, their).filter(Boolean).pop(), later = this.places.slice(their + 1).find(Boolean);
    return { from: earlier ? earlier.at + (earlier.keep ? 1 : 0) : 0, to: later?.at ?? this.mine.length };
  }

  /** The first round of theirs whose place is open, with its `room`. */
  get question() {
    return this.theirs.map((_round, their) => ({ their, ...this.room(their) })).find(({ their, from, to }) => !this.places[their] && from < to);
  }

  /**
   * @param {number} their
   * @param {Place} place
   */
  answer(their, place) {
    this.places[their] = place;
  }

  /** @returns {{ their?: number, my?: number }[]} The sheet as it would be. A round of theirs with no place yet goes as early as it can. */
  lines(places = this.places) {
    const lines = [];
    let my = 0;
    for (const their of this.theirs.keys()) {
      const place = places[their];
      while (place && my < place.at) lines.push({ my: my++ });
      lines.push(place?.keep ? { their, my: my++ } : { their });
    }
    while (my < this.mine.length) lines.push({ my: my++ });
    return lines;
  }

  /** @returns {[Unsent, Partial<Unsent>][]} What each of mine must remember of the answers. */
  outcome() {
    const numbers = this.sheet.rows.map((row) => row.round.number), lines = this.lines();
    return this.mine.map((item, my) => {
      const line = lines.findIndex((each) => each.my === my), { their } = lines[line];
      const following = lines.slice(line + 1).find((each) => each.their !== undefined)?.their;
      const after = following === undefined ? roundAfter(this.sheet, item) : this.theirs[following];
      const twin = their === undefined ? undefined : { number: this.theirs[their].number, version: this.theirs[their].version, keep: this.places[their]?.keep ?? "theirs" };
      return [item, { twin, before: after ? numbers.slice(numbers.indexOf(after.number)) : [], seen: seenOn(this.sheet) }];
    });
  }
}
