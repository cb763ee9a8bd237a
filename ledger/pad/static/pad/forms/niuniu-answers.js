// A round of Niuniu as it is being entered: what is asked next, what each tap changes, and what is saved.
/** @import { Answers, Form, Setting } from "./shapes.js" */

// The answers: the `banker` (null where nobody banks) and the `bid`, undefined until given; those `tied` for the bank, and whether
// lots are `drawing`; by seat, `bids`, `bets`, `types`, `hands`, and who `beats` the banker on a tie; the `best` of tied hands;
// and `cursor`, a seat that the scorer has gone back to.

/** @typedef {"types" | "cards"} By */
/** @typedef {{ asks: "tied" | "banker" | "bid" | "hand" | "tie" | "best", seats: number[] }} Question */

export const HAND = 5;

/** @type {(list: any[], index: number, value: unknown) => any[]} */
const withAt = (list, index, value) => Object.assign([...list], { [index]: value });

/** @type {(setting: Setting, round?: import("./shapes.js").Earlier) => Answers} */
function firstBank({ tables, playing, due }, round) {
  if (tables.banker === "none") return { banker: null, bid: 1 };
  const banker = round?.facts.banker;
  // A bid of 0 is a pass, and where everyone passed it counts as 1.
  if (playing.includes(banker)) return { banker, bid: tables.banker === "bid" ? (round?.entered.seats[banker].bid ?? 0) : 1 };
  if (tables.banker === "bid") return { banker: undefined, bid: tables.bid.max > 1 ? undefined : 1 };
  return { banker: playing.find((seat) => seat >= due) ?? playing[0], bid: 1 };
}

/** @type {Form["start"]} */
export function start(setting, round) {
  const given = setting.seats.map((_player, seat) => round?.entered.seats?.[seat]);
  return {
    ...firstBank(setting, round),
    tied: [],
    // The pad doesn't ask for losing bids, but a round that has them keeps them for as long as its bank stays.
    bids: given.map((seat) => seat?.bid ?? null),
    bets: given.map((each, seat) => (each ? each.bet : setting.bets[seat]) ?? 1),
    types: given.map((each, seat) => (each && round?.facts.types?.[seat]) ?? null),
    hands: given.map((seat) => seat?.cards ?? []),
    beats: given.map((seat) => seat?.beats_banker ?? null),
    // An app may have said what each held.
    stacks: given.map((seat) => seat?.stack ?? null),
    best: round?.entered.best ?? null,
    cursor: null,
  };
}

/** @type {(setting: Setting) => Answers} */
export const withoutBanker = (setting) => ({ banker: undefined, bid: firstBank(setting).bid, tied: [], bids: [], beats: [], best: null, cursor: null });

/** @type {Form["handOver"]} */
export function handOver(answers, setting, from, to) {
  const heir = (/** @type {number} */ seat) => (seat === from ? to : seat);
  const lists = ["bids", "bets", "types", "hands", "beats", "stacks"].map((name) => [name, withAt(withAt(answers[name], to ?? from, answers[name][from]), from, null)]);
  const moved = { ...Object.fromEntries(lists), banker: heir(answers.banker), best: heir(answers.best), tied: answers.tied.map(heir), cursor: null };
  return answers.banker === from && to === undefined ? { ...moved, ...withoutBanker(setting) } : moved;
}

/** @type {(answers: Answers, setting: Setting, seat: number) => number} What the seat's stack allows. */
export function largestBet({ bid }, { tables, seats }, seat) {
  const affordable = Math.floor((seats[seat].holding ?? Infinity) / (tables.base * (bid || 1) * tables.top_multiplier));
  return Math.max(1, Math.min(tables.bet.max, affordable));
}

/** @type {typeof largestBet} */
export const betOf = (answers, setting, seat) => Math.min(answers.bets[seat] ?? 1, largestBet(answers, setting, seat));

/** @type {(answers: Answers, seat: number) => string[]} */
export const handOf = ({ hands }, seat) => hands[seat] ?? [];

/** @type {(answers: Answers, seat: number, by: By) => boolean} */
export const isGiven = (answers, seat, by) => (by === "types" ? Boolean(answers.types[seat]) : handOf(answers, seat).length === HAND);

/** @type {(answers: Answers, seat: number, type: string) => Answers} Ties that the new type bears on are asked again. */
export function called({ types, beats, banker, best }, seat, type) {
  if (types[seat] === type) return { cursor: null, beats: withAt(beats, seat, null), best: beats[seat] == null ? null : best };
  return { types: withAt(types, seat, type), beats: seat === banker ? [] : withAt(beats, seat, null), best: null, cursor: null };
}

/** @type {(answers: Answers, seat: number, cards: string[]) => Answers} */
export const holding = ({ hands }, seat, cards) => ({ hands: withAt(hands, seat, cards), cursor: cards.length === HAND ? null : seat });

/** @type {(answers: Answers, seat: number, bet: number, done: boolean) => Answers} */
export const betting = ({ bets }, seat, bet, done) => ({ bets: withAt(bets, seat, bet), cursor: done ? null : seat });

/** @type {(answers: Answers, bid: number) => Answers} A losing bid above the new one would take the bank away. */
export const bidding = ({ bids }, bid) => ({ bid, bids: bids.map((/** @type {number} */ other) => Math.min(other, bid) || null) });

/** @type {(answers: Answers, question: Question, winner: number) => Answers} */
export const won = ({ beats }, { asks, seats: [seat] }, winner) => (asks === "best" ? { best: winner } : { beats: withAt(beats, seat, winner === seat) });

/** @type {(answers: Answers, tables: any, seat: number) => boolean} Whether the table must say who won. */
const tiesWithBanker = ({ types, banker }, tables, seat) =>
  tables.type_ties !== "banker" && banker !== null && seat !== banker && Boolean(types[seat]) && types[seat] === types[banker];

/** @type {(answers: Answers, setting: Setting) => number[]} The seats that may hold the best hand. None where that doesn't matter. */
function contenders(answers, { tables, playing }) {
  const { types, banker, beats } = answers;
  // The session's table of types lists the strongest first.
  const rankOf = (/** @type {string} */ type) => tables.types.findIndex((/** @type {any} */ each) => each.type === type);
  const top = Math.min(...playing.map((seat) => rankOf(types[seat])));
  // Tables that the phone kept from an earlier release have no such list.
  const takesBank = top < (tables.types_taking_bank?.length ?? rankOf("niu_niu") + 1);
  if (tables.banker !== "none" && !(tables.banker === "niu_niu" && takesBank)) return [];
  const level = playing.filter((seat) => rankOf(types[seat]) === top);
  if (!level.includes(banker)) return level;
  const ahead = level.filter((seat) => tiesWithBanker(answers, tables, seat) && beats[seat]);
  return ahead.length ? ahead : [banker];
}

/** @type {(answers: Answers, setting: Setting, by: By) => Question | null} What is still open, and about which seats. */
export function questionOf(answers, setting, by) {
  const { banker, bid, beats, best } = answers, { chairs, tables } = setting;
  if (answers.drawing) return { asks: "tied", seats: answers.tied };
  if (banker === undefined) return { asks: "banker", seats: [] };
  if (bid === undefined) return { asks: "bid", seats: [banker] };
  const first = Math.max(0, chairs.indexOf(banker)), order = [...chairs.slice(first), ...chairs.slice(0, first)];
  const tied = order.find((seat) => by === "types" && tiesWithBanker(answers, tables, seat) && beats[seat] == null);
  if (tied !== undefined) return { asks: "tie", seats: [tied, banker] };
  const current = answers.cursor ?? order.find((seat) => !isGiven(answers, seat, by));
  if (current !== undefined) return { asks: "hand", seats: [current] };
  const top = by === "types" ? contenders(answers, setting) : [];
  return top.length > 1 && !top.includes(best) ? { asks: "best", seats: top } : null;
}

/** @type {(answers: Answers, setting: Setting, by: By) => object | null} The round as the API takes it. Null until it is decided. */
export function enteredOf(answers, setting, by) {
  // Going back to look at a seat leaves the round decided.
  if (questionOf({ ...answers, cursor: null }, setting, by)) return null;
  const { banker, bid, bids, tied, types, beats, stacks } = answers, { tables, playing } = setting;
  const top = by === "types" ? contenders(answers, setting) : [], best = top.length > 1 ? answers.best : top[0];
  const seatOf = (/** @type {number} */ seat) => ({
    ...(bids[seat] && { bid: bids[seat] }),
    ...(tables.banker === "bid" && (seat === banker || tied.includes(seat)) && { bid }),
    ...(seat !== banker && { bet: betOf(answers, setting, seat) }),
    ...(stacks[seat] != null && { stack: stacks[seat] }),
    ...(by === "cards" ? { cards: handOf(answers, seat) } : { type: types[seat] }),
    ...(by === "types" && tiesWithBanker(answers, tables, seat) && { beats_banker: beats[seat] }),
  });
  const seats = setting.seats.map((_player, seat) => (playing.includes(seat) ? seatOf(seat) : null));
  return { seats, ...(banker !== null && { banker }), ...(best !== undefined && { best }) };
}
