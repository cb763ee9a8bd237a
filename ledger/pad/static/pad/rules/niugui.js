// Niugui on the phone: what a finishing order is worth, and what play some cards make.
import { DECK, NIUGUI } from "./data.js";
/** @import { GameRules, HouseRules } from "./shapes.js" */

/** @type {Record<string, Record<string, string>>} */
const ENDINGS = NIUGUI.endings;
/** @type {Record<string, { stake: string | null, black: number, red: number }>} */
const SHARES = NIUGUI.shares;
const LOWEST_FIRST = [...[...NIUGUI.ranks].flatMap((rank) => [...DECK.suits].map((suit) => rank + suit)), ...DECK.jokers];
const HEIGHTS_A_PLAY = 100;

/** @type {(outcome: string, rules: HouseRules) => { black: number, red: number }} */
function worthOf(outcome, rules) {
  const { stake, black, red } = SHARES[outcome], points = stake ? rules.base * rules.points[stake] : 0;
  // Adding zero turns −0 into 0.
  return { black: black * points + 0, red: red * points + 0 };
}

/**
 * @param {string[]} cards
 * @param {HouseRules} rules
 * @returns {[string, number] | null} The kind of play, and its height among those of its kind.
 */
function playOf(cards, rules) {
  const held = LOWEST_FIRST.filter((card) => cards.includes(card)), last = held[held.length - 1];
  // Each joker's code starts with a letter of its own, so they are no pair.
  const ranks = [...new Set(held.map((card) => card[0]))];
  if (ranks.length === 1) return [NIUGUI.plays[held.length - 1], held.length <= 2 ? LOWEST_FIRST.indexOf(last) : NIUGUI.ranks.indexOf(ranks[0])];
  if (held.length !== 5 || (DECK.jokers.includes(last) && !(rules.joker_kicker && ranks.length === 2))) return null;
  // The middle card is always in the larger set.
  if (ranks.length === 2) return [held[1][0] === held[3][0] ? "four_with_one" : "full_house", NIUGUI.ranks.indexOf(held[2][0])];
  const run = DECK.runs.find((each) => [...each].every((rank) => ranks.includes(rank))), suited = held.every((card) => card[1] === last[1]);
  if (!run && !suited) return null;
  const rank = run ? NIUGUI.flushRanks.indexOf(run[4]) : Math.max(...ranks.map((each) => NIUGUI.flushRanks.indexOf(each)));
  const suit = [...DECK.suits].findIndex((each) => held.includes(NIUGUI.flushRanks[rank] + each));
  return [!suited ? "straight" : run ? "straight_flush" : "flush", suited && rules.flush_order === "suit" ? suit * 13 + rank : rank * 4 + suit];
}

/** @type {GameRules} */
export const niugui = {
  tables: (game, rules) => ({ outcomes: game.outcomes.map((each) => ({ ...each, ...worthOf(each.outcome, rules) })), endings: ENDINGS, ...(game.places && { places: game.places }) }),

  evaluate(game, cards, rules) {
    const play = playOf(cards, rules);
    if (!play) return { cards, type: null, name: null, strength: null };
    const [type, height] = play;
    return { cards, type, name: game.hand_types.find((each) => each.type === type)?.name, strength: NIUGUI.plays.indexOf(type) * HEIGHTS_A_PLAY + height };
  },

  settle(_game, entered, { rules, due }, playing, count) {
    const black = playing.filter((seat) => seat === entered.spade_2 || seat === entered.spade_3);
    /** @type {number[]} */
    const finish = entered.finish, rest = playing.filter((seat) => !finish.includes(seat));
    const outcome = ENDINGS[black.length === 1 ? "solo" : "pair"][finish.map((seat) => (black.includes(seat) ? "B" : "R")).join("")], worth = worthOf(outcome, rules);
    const scores = Array.from({ length: count }, (_each, seat) => (black.includes(seat) ? worth.black : playing.includes(seat) ? worth.red : null));
    return { scores, outcome, due, facts: { black, finish: rest.length === 1 ? [...finish, ...rest] : finish } };
  },

  dueAfterRow: ({ due }) => due,
};
