// The whole deck, to pick a hand from.
import { card, cardName, faceOf, isJoker, isRed } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const inSuits = (suits, ranks) => [...suits].flatMap((suit) => [...ranks].map((rank) => rank + suit));
// Six rows of nine fit a phone: a row of A to 9 for each suit, and then the rest.
const DECK = [...inSuits("SHCD", "A23456789"), ...inSuits("SH", "TJQK"), "RJ", ...inSuits("CD", "TJQK"), "BJ"];

/** Tapping a `held` card puts it back. The rest of `used` are greyed out. `hold` gets the new hand. */
export function cardPicker({ held, used, most, jokers = true, hold }) {
  const key = (code) => {
    const mine = held.includes(code), [rank, suit] = faceOf(code);
    const onclick = () => hold(mine ? held.filter((each) => each !== code) : [...held, code]);
    const disabled = !mine && (used.includes(code) || held.length >= most || (isJoker(code) && !jokers));
    const look = [isRed(code) && "red", isJoker(code) && "joker"].filter(Boolean).join(" ");
    const options = { class: look, "aria-label": cardName(code), "aria-pressed": mine, "data-key": code };
    return h("button.pick", { ...options, disabled, onclick }, h("b", rank), h("i", suit));
  };
  return h(".picker", { role: "group", "aria-label": gettext("The deck") }, DECK.map(key));
}

export function handSlots(held, size) {
  return h("span.cards.slots", Array.from({ length: size }, (_slot, index) => (held[index] ? card(held[index]) : h("span.card.empty"))));
}
