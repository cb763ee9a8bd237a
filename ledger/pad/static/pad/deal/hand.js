// The player's own cards, to pick from.
import { card, cardName } from "../lib/cards.js";
import { h } from "../lib/dom.js";

export const sameCards = (some, others) => some.length === others.length && some.every((code) => others.includes(code));

/** `idle` says which cards to show as useless now; `most` drops the oldest pick to make room. */
export function hand(deal, { idle = () => false, most = Infinity } = {}) {
  const { picked } = deal;
  const toggle = (code) => deal.pick(picked.includes(code) ? picked.filter((other) => other !== code) : [...picked, code].slice(-most));
  const button = (code) => {
    const options = { "aria-pressed": picked.includes(code), "aria-label": cardName(code), "data-key": code, "data-card": code };
    return h("button", { ...options, class: idle(code) && "idle", onclick: () => toggle(code) }, card(code));
  };
  return h(".hand", { class: deal.view.hand.length <= 5 && "few" }, deal.view.hand.map(button));
}
