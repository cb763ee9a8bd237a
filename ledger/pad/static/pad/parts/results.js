// How a settled round is shown.
import { card, cardName, cards } from "../lib/cards.js";
import { h, icon, score } from "../lib/dom.js";
import { gettext, pgettext, signed } from "../lib/words.js";

export function scoreGrid(names, scores) {
  const cells = scores.map((value, seat) => value !== null && h("li", h("span.clip", names[seat]), " ", score(value))).filter(Boolean);
  const longest = Math.max(...scores.map((value) => signed(value ?? 0).length)), most = longest > 9 ? 2 : longest > 6 ? 3 : 5;
  const columns = Math.ceil(cells.length / Math.ceil(cells.length / most));
  return h("ul.score-grid", { style: { "--columns": columns, "--longest": longest } }, cells);
}

/** The three that make a ten, set apart from the two. */
export function arranged(hand) {
  return h("span.arranged", hand.triple ? [cards(hand.triple), cards(hand.pair)] : cards(hand.cards));
}

export function jokersBecame(hand) {
  const line = ([joker, became]) => h("span.became", gettext("{joker} as", { joker: cardName(joker) }), card(became));
  return Object.entries(hand.jokers ?? {}).map(line);
}

function handRow(hand, name, banks, value) {
  return h(
    "li.hand",
    h(".row", h("b.clip", name), banks && h("span.badge.gold", pgettext("short", "Bank")), h("span.grow"), score(value)),
    h(".row", hand.cards && arranged(hand), h(".grow.called", h("span", `${hand.name} ×${hand.multiplier}`), jokersBecame(hand))),
  );
}

function paymentRow({ payer, payee, base, bid, bet, multiplier, owed, paid }, names) {
  const parties = { payer: names[payer], payee: names[payee] };
  return h(
    "li",
    h("span.unseen", gettext("{payer} pays {payee}", parties)),
    h(".row.grow", { "aria-hidden": true }, h("span.clip", parties.payer), icon("arrow"), h("span.clip", parties.payee)),
    h("span.muted.small", [base, bid, bet, multiplier].join("×"), paid < owed && ` = ${owed}`),
    h("b", paid),
  );
}

/** Each hand, and who pays whom. */
export function showdown({ hands, payments, banker, scores }, names) {
  return [
    h("ul.list", hands.map((hand, seat) => hand && handRow(hand, names[seat], seat === banker, scores[seat]))),
    h(".row.payments-title", h("h3.grow", gettext("Who pays whom")), h("span.muted", gettext("base × bid × bet × hand"))),
    h("ul.list.payments", payments.map((payment) => paymentRow(payment, names))),
  ];
}
