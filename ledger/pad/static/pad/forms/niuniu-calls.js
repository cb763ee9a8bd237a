// What called types come to, going by the session's table of types, which lists the strongest first.

const rankOf = (tables, type) => tables.types.findIndex((each) => each.type === type);

export const typeIn = (tables, type) => tables.types[rankOf(tables, type)];

export function tiesWithBanker({ types, banker }, seat) {
  return banker !== null && seat !== banker && Boolean(types[seat]) && types[seat] === types[banker];
}

function beatsBanker(state, tables, seat) {
  const { types, banker, beats } = state;
  return tiesWithBanker(state, seat) ? beats[seat] : rankOf(tables, types[seat]) < rankOf(tables, types[banker]);
}

/** The seats that may hold the best hand. None where that doesn't matter. */
export function contenders(state, { tables, playing }) {
  const { types, banker } = state;
  const top = Math.min(...playing.map((seat) => rankOf(tables, types[seat])));
  if (tables.banker !== "none" && !(tables.banker === "niu_niu" && top <= rankOf(tables, "niu_niu"))) return [];
  const level = playing.filter((seat) => rankOf(tables, types[seat]) === top);
  if (banker === null) return level;
  const ahead = level.filter((seat) => seat !== banker && beatsBanker(state, tables, seat));
  return ahead.length ? ahead : [banker];
}

/** Provisional: where stacks are in play, the server may pay less. */
export function calledScores(state, { tables, seats, playing }, betOf, best) {
  const scores = seats.map((_player, seat) => (playing.includes(seat) ? 0 : null));
  const opponent = state.banker ?? best;
  for (const seat of playing.filter((each) => each !== opponent)) {
    const wins = state.banker !== null && beatsBanker(state, tables, seat);
    const amount = tables.base * state.bid * betOf(seat) * typeIn(tables, state.types[wins ? seat : opponent]).multiplier;
    scores[seat] += wins ? amount : -amount;
    scores[opponent] -= wins ? amount : -amount;
  }
  return scores;
}

/** The seat due to bank next, for as long as the server hasn't said. */
export function dueAfter(banker, best, { tables, seats, due }) {
  if (["bid", "none"].includes(tables.banker)) return due;
  return tables.banker === "rotate" ? (banker + 1) % seats.length : (best ?? banker);
}
