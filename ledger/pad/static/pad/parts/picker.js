// The whole deck, to pick a hand from.
import { card, cardName, faceOf, isJoker, isRed } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const RANKS = "A23456789TJQK";
const JOKER_AFTER = { S: "BJ", H: "RJ" };

/** Tapping a `held` card puts it back. The rest of `used` are greyed out. `hold` gets the new hand. */
export function cardPicker({ held, used, most, jokers = true, hold }) {
  const key = (code) => {
    const mine = held.includes(code), [rank, suit] = faceOf(code);
    const onclick = () => hold(mine ? held.filter((each) => each !== code) : [...held, code]);
    const disabled = !mine && (used.includes(code) || held.length >= most);
    const options = { class: isRed(code) && "red", "aria-label": cardName(code), "aria-pressed": mine, "data-key": code };
    return h("button.pick", { ...options, disabled, onclick }, isJoker(code) ? h("small", rank, suit) : [h("i", suit), rank]);
  };
  const suit = (letter) => h(".suit", [...RANKS].map((rank) => key(rank + letter)), jokers && JOKER_AFTER[letter] && key(JOKER_AFTER[letter]));
  return h(".picker", { role: "group", "aria-label": gettext("The deck") }, [..."SHCD"].map(suit));
}

export function handSlots(held, size) {
  return h("span.cards.slots", Array.from({ length: size }, (_slot, index) => (held[index] ? card(held[index]) : h("span.card.empty"))));
}
