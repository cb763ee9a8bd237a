// The best that five Niuniu cards make. data.js says what plain ranks make, and this tries each choice for the jokers.
import { DECK, NIUNIU } from "./data.js";
/** @import { Hand, HouseRules } from "./shapes.js" */

/** @typedef {{ type: string, height: number, standIns: string[] }} Option `standIns` are the jokers' ranks, highest first. */

/** @type {Record<string, number>} */
const POINTS = NIUNIU.points;
/** @type {Record<string, Record<string, number>>} By special type, then by five ranks: the run, triple or four. */
const HEIGHTS = NIUNIU.heights;
const PLAIN = [...DECK.ranks].flatMap((rank) => [...DECK.suits].map((suit) => rank + suit));
const PAIRS = [0, 1, 2, 3].flatMap((first) => [1, 2, 3, 4].slice(first).map((second) => [first, second]));
const [HEIGHTS_A_TYPE, PLACES_A_HEIGHT] = [16, 64];

/** @param {string} card */
const isJoker = (card) => DECK.jokers.includes(card);
/** @param {string[]} cards Or their ranks alone. */
const spelt = (cards) => cards.map((card) => card[0]).sort((one, other) => DECK.ranks.indexOf(other) - DECK.ranks.indexOf(one)).join("");
/** @type {(three: string, rules: HouseRules) => boolean} */
const serves = (three, rules) => NIUNIU.threes.some(({ needs, ranks }) => needs.every((name) => rules[name]) && ranks.includes(three));
/** @param {string[]} cards */
const niuOf = (cards) => NIUNIU.niuByPoints[cards.reduce((sum, card) => sum + POINTS[card[0]], 0) % 10];

/**
 * Each type that five ranks make, with its height.
 * @param {string} five
 * @param {boolean} suited
 * @param {HouseRules} rules
 * @returns {[string, number][]}
 */
function madeBy(five, suited, rules) {
  /** @type {[string, number][]} */
  const made = Object.keys(HEIGHTS).filter((type) => five in HEIGHTS[type]).map((type) => [type, HEIGHTS[type][five]]);
  if (suited && new Set(five).size === five.length) {
    made.push(["flush", 0]);
    if (five in HEIGHTS.straight) made.push(["straight_flush", HEIGHTS.straight[five]]);
  }
  for (const [first, second] of PAIRS) {
    if (serves(five.slice(0, first) + five.slice(first + 1, second) + five.slice(second + 1), rules)) made.push([niuOf([five[first], five[second]]), 0]);
  }
  return [...made, ["no_niu", 0]];
}

/**
 * Every way to fill a hand. Higher ranks come first, and a fifth card of one rank last, since it is one already held.
 * @param {string[]} plain
 * @param {HouseRules} rules
 * @returns {Option[]}
 */
function optionsOf(plain, rules) {
  const ranks = [...DECK.ranks].reverse().filter((rank) => rules.faces || !NIUNIU.faces.includes(rank));
  const choices = plain.length === 5 ? [[]] : ranks.flatMap((rank, at) => (plain.length === 4 ? [[rank]] : ranks.slice(at).map((lower) => [rank, lower])));
  const oneRank = new Set(spelt(plain)).size === 1, suited = plain.every((card) => card[1] === plain[0][1]);
  const isFifth = (/** @type {string[]} */ standIns) => Number(oneRank && standIns.every((rank) => rank === plain[0][0]));
  const options = choices
    .sort((one, other) => isFifth(one) - isFifth(other))
    .flatMap((standIns) => madeBy(spelt([...plain, ...standIns]), suited, rules).map(([type, height]) => ({ type, height, standIns })));
  const hydrogen = oneRank && !(rules.hydrogen_needs_four && plain.length === 3);
  return hydrogen ? [...options, ...options.filter(({ type }) => type === "bomb").map((bomb) => ({ ...bomb, type: "hydrogen_bomb" }))] : options;
}

/**
 * The card that each joker becomes: the highest of the rank needed, and one not held if possible. The red joker gets the higher.
 * @param {string[]} cards
 * @param {Option} option
 */
function jokersIn(cards, { type, standIns }) {
  const suits = type.endsWith("flush") ? cards.filter((card) => !isJoker(card)).map((card) => card[1]) : [...DECK.suits].reverse();
  /** @type {Record<string, string>} */
  const jokers = {};
  [...DECK.jokers].reverse().filter((joker) => cards.includes(joker)).forEach((joker, index) => {
    const ofRank = suits.map((suit) => standIns[index] + suit);
    jokers[joker] = ofRank.find((card) => !cards.includes(card) && !Object.values(jokers).includes(card)) ?? ofRank[0];
  });
  return jokers;
}

/**
 * The three and the two that make a niu. Searching in deck order gives the same split however the hand was entered.
 * @param {string[]} cards
 * @param {Record<string, string>} jokers
 * @param {string} type
 * @param {HouseRules} rules
 */
function split(cards, jokers, type, rules) {
  const inOrder = [...PLAIN, ...DECK.jokers].filter((card) => cards.includes(card));
  const counted = (/** @type {string[]} */ some) => some.map((card) => jokers[card] ?? card);
  const ways = PAIRS.map((places) => places.map((at) => inOrder[at])).map((two) => ({ triple: cards.filter((card) => !two.includes(card)), pair: cards.filter((card) => two.includes(card)) }));
  return ways.find(({ triple, pair }) => niuOf(counted(pair)) === type && serves(spelt(counted(triple)), rules)) ?? { triple: null, pair: null };
}

/**
 * @param {string[]} cards Five of the house's deck.
 * @param {HouseRules} rules
 * @returns {Hand}
 */
export function bestHand(cards, rules) {
  const weakestFirst = [...rules.specials, ...NIUNIU.ordinary].reverse();
  const worth = (/** @type {Option} */ { type, height }) => weakestFirst.indexOf(type) * HEIGHTS_A_TYPE + height;
  const best = optionsOf(cards.filter((card) => !isJoker(card)), rules).reduce((most, option) => (worth(option) > worth(most) ? option : most));
  const { type } = best, asRun = type === "straight" || (type === "straight_flush" && rules.straight_flush_ties === "straight");
  const height = asRun || type === "bomb" || type === "full_house" ? best.height : 0;
  const aces = asRun && height === DECK.runs.length - 1 ? DECK.suits.length : 0;
  const tieOrder = [...PLAIN.slice(aces), ...PLAIN.slice(0, aces), ...(rules.joker_ties === "highest" ? DECK.jokers : [])];
  const strength = worth({ ...best, height }) * PLACES_A_HEIGHT + Math.max(...cards.map((card) => tieOrder.indexOf(card) + 1));
  const jokers = jokersIn(cards, best);
  return { cards, type, multiplier: rules.multipliers[type], strength, jokers, ...split(cards, jokers, type, rules) };
}
