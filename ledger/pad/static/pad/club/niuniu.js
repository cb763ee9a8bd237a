// Niuniu on a player's page: banking, and hands beside their odds.
import { gettext, language } from "../lib/words.js";

/** @import { Hand, HandType, OwnFigures, Tally } from "./types.js" */

/**
 * The rarest are up to three special types, each with its latest hand, or else one other.
 * @param {{ as_banker: Tally, as_player: Tally, without_banker: Tally, hands: number, rare_hands: number, hand_types: HandType[], rarest_hands: Hand[] }} own
 * @returns {Partial<OwnFigures>}
 */
export function niuniu({ as_banker, as_player, without_banker, hands, rare_hands, hand_types, rarest_hands }) {
  // A type that the club doesn't play has no odds under its rules.
  const held = hand_types.filter((each) => each.seen && each.chance).sort((one, other) => one.chance - other.chance);
  return {
    headline: hands ? [String(rare_hands), gettext("Rare hands")] : undefined,
    roles: [[gettext("As banker"), as_banker], [gettext("As player"), as_player], [gettext("With no banker"), without_banker]],
    hands: hands ? hand_types : [],
    rarest: held.slice(0, rarest_hands.length || 1).map((each) => ({
      ...each,
      odds: gettext("1 hand in {count}", { count: Math.round(1 / each.chance).toLocaleString(language) }),
      example: rarest_hands.find((hand) => hand.type === each.type),
    })),
  };
}
