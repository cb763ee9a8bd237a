// Niuniu on the phone: who wins, who pays what, and who banks next.
import { NIUNIU } from "./data.js";
import { bestHand } from "./niuniu-hands.js";
/** @import { Game, GameRules, Hand, HouseRules, Payment } from "./shapes.js" */

/** @typedef {{ seat: number, bet: number, holding: number, hand: Hand, beatsBanker?: boolean }} Player */

/** @type {Record<string, string>} The house rule without which a type can't be dealt. */
const NEEDS = NIUNIU.needs;

/** @type {(rules: HouseRules) => string[]} Strongest first. */
const typesInPlay = (rules) => [...rules.specials, ...NIUNIU.ordinary].filter((type) => !NEEDS[type] || rules[NEEDS[type]]);

/** @param {HouseRules} rules If `bank_from` isn't in play, the next higher type in the standard order stands in. */
function typesTakingBank(rules) {
  const inPlay = typesInPlay(rules), least = NIUNIU.types.slice(0, NIUNIU.types.indexOf(rules.bank_from) + 1).filter((type) => inPlay.includes(type)).pop();
  return least ? inPlay.slice(0, inPlay.indexOf(least) + 1) : [];
}

/** @type {(game: Game, type: string) => Game["hand_types"][0] | undefined} */
const described = (game, type) => game.hand_types.find((each) => each.type === type);

/** @type {(playing: number[], seat: number) => number} That seat if it plays, else the next one round the table that does. */
const firstFrom = (playing, seat) => playing.find((each) => each >= seat) ?? playing[0];

/** @type {(banker: number, count: number, rules: HouseRules, due: number) => number} Unless a hand takes the bank. */
function dueAfter(banker, count, rules, due) {
  if (["bid", "none"].includes(rules.banker)) return due;
  return rules.banker === "rotate" ? (banker + 1) % count : banker;
}

/**
 * Claims met in proportion: by largest remainder, the earlier first on a tie. In BigInt, for the products can pass 2⁵³.
 * @param {number} funds
 * @param {number[]} claims
 */
function shareOut(funds, claims) {
  const total = claims.reduce((sum, claim) => sum + BigInt(claim), BigInt(0));
  if (funds >= total) return claims;
  const parts = claims.map((claim) => BigInt(claim) * BigInt(funds)), shares = parts.map((part) => Number(part / total));
  const byRemainder = [...claims.keys()].sort((one, other) => Number((parts[other] % total) - (parts[one] % total)) || one - other);
  for (const at of byRemainder.slice(0, funds - shares.reduce((sum, share) => sum + share, 0))) shares[at] += 1;
  return shares;
}

/**
 * Losers pay first, as far as their stacks go, and the banker pays the winners out of what there is then.
 * @param {Player} centre The banker, or with none the best hand.
 * @param {Player[]} losers
 * @param {Player[]} winners
 * @param {number} base
 * @param {number} bid
 * @returns {Payment[]}
 */
function paymentsOf(centre, losers, winners, base, bid) {
  /** @type {(payer: Player, payee: Player, bet: number) => Omit<Payment, "paid">} */
  const debt = (payer, { seat, hand: { type, multiplier } }, bet) => ({ payer: payer.seat, payee: seat, type, base, bid, bet, multiplier, owed: base * bid * bet * multiplier });
  const collected = losers.map((loser) => debt(loser, centre, loser.bet)).map((each, at) => ({ ...each, paid: Math.min(each.owed, losers[at].holding) }));
  const debts = winners.map((winner) => debt(centre, winner, winner.bet));
  const shares = shareOut(collected.reduce((funds, { paid }) => funds + paid, centre.holding), debts.map(({ owed }) => owed));
  return [...collected, ...debts.map((each, at) => ({ ...each, paid: shares[at] }))];
}

/** @type {GameRules} */
export const niuniu = {
  tables(game, rules) {
    const { base, banker, type_ties, jokers, faces, stack } = rules;
    const types = typesInPlay(rules).map((type) => ({ ...described(game, type), multiplier: rules.multipliers[type] }));
    return {
      ...{ types, base, banker, type_ties, jokers, faces, stack },
      bid: { min: 0, max: rules.max_bid },
      bet: { min: 1, max: rules.max_bet },
      types_taking_bank: typesTakingBank(rules),
      max_players: faces ? game.max_players : NIUNIU.mostWithoutFaces[Number(jokers)],
      top_multiplier: Math.max(...types.map((each) => each.multiplier)),
    };
  },

  evaluate(game, cards, rules) {
    const hand = bestHand(cards, rules);
    return { ...hand, name: described(game, hand.type)?.name };
  },

  settle(game, entered, { rules, stacks, due }, playing, count) {
    const types = typesInPlay(rules);
    /** @type {Player[]} */
    const players = playing.map((seat) => {
      const { bet = 1, cards, type, beats_banker: beatsBanker } = entered.seats[seat];
      const hand = cards ? bestHand(cards, rules) : { cards: null, type, multiplier: rules.multipliers[type], strength: null, triple: null, pair: null, jokers: {} };
      return { seat, bet, beatsBanker, holding: Math.max(0, stacks?.[seat] ?? Infinity), hand: { ...hand, name: described(game, hand.type)?.name } };
    });
    /** @type {(one: Player, other: Player) => number} Above zero if the first is better, and zero if only the table can say. */
    const compare = ({ hand: one }, { hand: other }) => (one.strength !== null && other.strength !== null ? one.strength - other.strength : types.indexOf(other.type) - types.indexOf(one.type));
    /** @type {(some: Player[]) => Player} */
    const bestOf = (some) => players.find(({ seat }) => seat === entered.best) ?? some.reduce((best, each) => (compare(each, best) > 0 ? each : best));

    const bids = playing.map((seat) => (rules.banker === "bid" ? (entered.seats[seat].bid ?? 0) : 0)), bid = Math.max(1, ...bids);
    const banker = rules.banker === "none" ? null : (entered.banker ?? (rules.banker === "bid" ? playing[bids.indexOf(Math.max(...bids))] : firstFrom(playing, due)));
    const centre = players.find(({ seat }) => seat === banker) ?? bestOf(players), others = players.filter((each) => each !== centre);
    const wins = (/** @type {Player} */ each) =>
      banker !== null && !(rules.type_ties === "banker" && each.hand.type === centre.hand.type) && (compare(each, centre) || Number(each.beatsBanker)) > 0;
    const winners = others.filter(wins), payments = paymentsOf(centre, others.filter((each) => !wins(each)), winners, rules.base, bid);
    const best = winners.length ? bestOf(winners) : centre, takesBank = rules.banker === "niu_niu" && typesTakingBank(rules).includes(best.hand.type);

    /** @type {<Value>(value: (player: Player) => Value) => (Value | null)[]} */
    const bySeat = (value) => Array.from({ length: count }, (_each, seat) => (playing.includes(seat) ? value(players[playing.indexOf(seat)]) : null));
    return {
      ...{ banker, bid, payments, outcome: null },
      scores: bySeat(({ seat }) => payments.reduce((sum, { payer, payee, paid }) => sum + (payee === seat ? paid : payer === seat ? -paid : 0), 0)),
      facts: { banker, bid, bets: bySeat(({ seat, bet }) => (seat === banker ? null : bet)), types: bySeat(({ hand }) => hand.type) },
      hands: bySeat(({ hand }) => hand),
      due: takesBank ? best.seat : dueAfter(centre.seat, count, rules, due),
    };
  },

  dueAfterRow: ({ rules, due }, playing, count) => dueAfter(firstFrom(playing, due), count, rules, due),
};
