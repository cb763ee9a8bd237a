// What called types come to, going by the session's table of types, which lists the strongest first.

const rankOf = (tables, type) => tables.types.findIndex((each) => each.type === type);

export const typeIn = (tables, type) => tables.types[rankOf(tables, type)];

/** Whether the table must say who won. */
export function tiesWithBanker({ types, banker }, tables, seat) {
  return tables.type_ties !== "banker" && banker !== null && seat !== banker && Boolean(types[seat]) && types[seat] === types[banker];
}

function beatsBanker(state, tables, seat) {
  const { types, banker, beats } = state;
  return tiesWithBanker(state, tables, seat) ? beats[seat] : rankOf(tables, types[seat]) < rankOf(tables, types[banker]);
}

/** The seats that may hold the best hand. None where that doesn't matter. */
export function contenders(state, { tables, playing }) {
  const { types, banker } = state;
  const top = Math.min(...playing.map((seat) => rankOf(tables, types[seat])));
  // Tables that the phone kept from an earlier release have no such list.
  const takesBank = top < (tables.types_taking_bank?.length ?? rankOf(tables, "niu_niu") + 1);
  if (tables.banker !== "none" && !(tables.banker === "niu_niu" && takesBank)) return [];
  const level = playing.filter((seat) => rankOf(tables, types[seat]) === top);
  if (banker === null) return level;
  const ahead = level.filter((seat) => seat !== banker && beatsBanker(state, tables, seat));
  return ahead.length ? ahead : [banker];
}

/** Claims by seat, met in proportion: by largest remainder, the lower seat first on a tie. In BigInt, for the products can pass 2⁵³. */
function shareOut(funds, claims) {
  const total = claims.reduce((sum, claim) => sum + claim, 0);
  if (funds >= total) return claims;
  const parts = claims.map((claim) => BigInt(claim) * BigInt(funds));
  const shares = parts.map((part) => Number(part / BigInt(total)));
  const byRemainder = [...claims.keys()].sort((one, other) => Number((parts[other] % BigInt(total)) - (parts[one] % BigInt(total))) || one - other);
  for (const seat of byRemainder.slice(0, funds - shares.reduce((sum, share) => sum + share, 0))) shares[seat] += 1;
  return shares;
}

/** Provisional. Losers pay first, as far as their stacks go, and the banker pays the winners out of what there is then. */
export function calledScores(state, { tables, seats, playing }, betOf, best) {
  const scores = seats.map((_player, seat) => (playing.includes(seat) ? 0 : null)), claims = seats.map(() => 0);
  const opponent = state.banker ?? best, held = (seat) => seats[seat].holding ?? Infinity;
  const pay = (payer, payee, amount) => ((scores[payer] -= amount), (scores[payee] += amount));
  for (const seat of playing.filter((each) => each !== opponent)) {
    const wins = state.banker !== null && beatsBanker(state, tables, seat);
    const owed = tables.base * Math.max(1, state.bid) * betOf(seat) * typeIn(tables, state.types[wins ? seat : opponent]).multiplier;
    if (wins) claims[seat] = owed;
    else pay(seat, opponent, Math.min(owed, held(seat)));
  }
  shareOut(held(opponent) + scores[opponent], claims).forEach((share, seat) => share && pay(opponent, seat, share));
  return scores;
}

/** The seat due to bank next, for as long as the server hasn't said. */
export function dueAfter(banker, best, { tables, seats, due }) {
  if (["bid", "none"].includes(tables.banker)) return due;
  return tables.banker === "rotate" ? (banker + 1) % seats.length : (best ?? banker);
}
