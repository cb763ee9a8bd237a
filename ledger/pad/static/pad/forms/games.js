// What the pad needs for each game: its forms, and the few things that depend on a round's shape.
import { byHand } from "./by-hand.js";
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";

const OWN = { niugui, niuniu };
const PLAIN = { forms: [], refereed: false, titleOf: () => null, tablesUnder: (tables) => tables };

/** A game with no script of its own is scored by hand. */
export function gameParts(key) {
  const own = { ...PLAIN, ...OWN[key] };
  return { ...own, forms: [...own.forms, byHand] };
}
