// The whole deck, to pick a hand from.
import { cameraButton } from "../camera/button.js";
import { card, cardName, faceOf, isJoker, isRed } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const inSuits = (suits, ranks) => [...suits].flatMap((suit) => [...ranks].map((rank) => rank + suit));
// Six rows of nine fit a phone: a row of A to 9 for each suit, and then the rest.
const DECK = [...inSuits("SHCD", "A23456789"), ...inSuits("SH", "TJQK"), "RJ", ...inSuits("CD", "TJQK"), "BJ"];

/** The `held` cards are lit, and of the others those not `allowed` are greyed out. */
function drawDeck(held, allowed, tap) {
  const key = (code) => {
    const mine = held.includes(code), [rank, suit] = faceOf(code);
    const look = [isRed(code) && "red", isJoker(code) && "joker"].filter(Boolean).join(" ");
    const options = { class: look, "aria-label": cardName(code), "aria-pressed": mine, "data-key": code, "data-once": true };
    return h("button.pick", { ...options, disabled: !mine && !allowed(code), onclick: () => tap(code) }, h("b", rank), h("i", suit));
  };
  return h(".picker", { role: "group", "aria-label": gettext("The deck") }, DECK.map(key));
}

/** The deck and its camera. Tapping a `held` card puts it back. The rest of `used` are greyed out. `hold` gets the new hand. */
export function cardPicker({ held, used, most, fewest = most, jokers = true, faces = true, hold }) {
  const inDeck = (code) => (isJoker(code) ? jokers : faces || !"JQK".includes(code[0]));
  const allowed = (code) => inDeck(code) && !used.includes(code) && held.length < most;
  const tap = (code) => hold(held.includes(code) ? held.filter((each) => each !== code) : [...held, code]);
  const elsewhere = used.filter((code) => !held.includes(code));
  return [drawDeck(held, allowed, tap), cameraButton({ fewest, most, elsewhere, inDeck, drawDeck, hold })];
}

export function handSlots(held, size) {
  return h("span.cards.slots", Array.from({ length: size }, (_slot, index) => (held[index] ? card(held[index]) : h("span.card.empty"))));
}
