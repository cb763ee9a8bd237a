// Niugui on a player's page: sides, partners and 双牛.
import { gettext } from "../lib/words.js";

/** @import { OwnFigures, Pairing, Rating, Tally } from "./types.js" */

/**
 * @param {{ as_black: Tally, as_red: Tally, alone: Tally, partners: Pairing[], rating: Rating | null, solos: { made: number, caught: number } }} own
 * @returns {Partial<OwnFigures>}
 */
export const niugui = ({ as_black, as_red, alone, partners, rating, solos }) => ({
  headline: rating && !rating.provisional ? [rating.rating.toFixed(1), gettext("Rating")] : undefined,
  roles: [[gettext("As black"), as_black], [gettext("As red"), as_red], [gettext("Alone"), alone]],
  partners,
  feats: [[gettext("Solos won"), solos.made], [gettext("Solos caught"), solos.caught]],
});
