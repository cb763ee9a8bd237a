// What the pad needs for each game: its forms, and the few things that depend on a round's shape.
import { byHand } from "./by-hand.js";
import { niugui } from "./niugui.js";
import { niuniu } from "./niuniu.js";
/** @import { GameParts } from "./shapes.js" */

/** @type {Record<string, GameParts>} */
const OWN = { niugui, niuniu };
/** @type {GameParts} */
const PLAIN = { forms: [], refereed: false, titleOf: () => undefined };

/** @type {(key: string) => GameParts} A game with no script of its own is scored by hand. */
export function gameParts(key) {
  const own = OWN[key] ?? PLAIN;
  return { ...own, forms: [...own.forms, byHand] };
}
