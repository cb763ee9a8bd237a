// What the pad needs for each game: its forms, and the few things that depend on a round's shape.
import { byHand } from "./by-hand.js";
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";

export const GAMES = {
  niugui: { ...niugui, forms: [...niugui.forms, byHand] },
  niuniu: { ...niuniu, forms: [...niuniu.forms, byHand] },
};

/** The same round for players who have moved. `moves[seat]` is where that seat's player sits now, among `count`. */
export function reseated(game, entered, moves, count) {
  const playing = [...moves.keys()].filter((seat) => !entered.sitting_out.includes(seat));
  const seats = [...Array(count).keys()];
  const cameFrom = seats.map((now) => playing.find((seat) => moves[seat] === now));
  const spread = (list) => cameFrom.map((seat) => list[seat] ?? null);
  const moved = entered.scores ? { scores: spread(entered.scores) } : GAMES[game].moved(entered, (seat) => moves[seat], spread);
  return { entered: { ...moved, sitting_out: seats.filter((seat) => cameFrom[seat] === undefined) }, spread };
}
