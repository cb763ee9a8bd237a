// What each phase of Niuniu asks of a seat.
import { cards } from "../lib/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { hand, sameCards } from "./hand.js";

const MOST_BUTTONS = 12;

const ask = (text) => h("p.prompt.mine", { role: "status" }, text);
const choice = (text, onclick, look) => h("button.button.big", { class: look, "data-key": text, onclick }, text);

export function controls(deal) {
  const { view } = deal, { own, seat, phase } = view;
  if (view.waiting.includes(seat)) return phase === "arranging" ? arranging(deal) : entry(deal, seat, (action) => deal.act(action));
  const names = listed(view.waiting.map((other) => deal.name(other)));
  return [
    phase === "bidding" && h("h2.centre", own.bid ? gettext("You bid ×{bid}", own) : gettext("You didn't bid")),
    phase === "betting" && view.table.banker === seat && h("h2.centre", gettext("You are the banker")),
    own.best && [h("h2.centre", `${own.best.name} ×${own.best.multiplier}`), bestOf(own.best)],
    phase === "showdown" && h("button.button", { onclick: () => mend(deal) }, gettext("Change my hand")),
    h("p.prompt", { role: "status" }, gettext("Waiting for {names}", { names })),
  ];
}

const bestOf = (best) => h(".best", best.triple ? [cards(best.triple), cards(best.pair)] : cards(best.cards));

function mend(deal) {
  const send = async (action) => (await deal.act(action)) && dialog.close();
  const dialog = openDialog(gettext("Change my hand"), showing(deal, deal.view.seat, send));
}

/** A seat's bid, bet or hand. The scorer uses it too, at a table with real cards. */
export function entry(deal, seat, send) {
  const { phase, table, waiting } = deal.view;
  if (phase === "bidding") return [ask(gettext("Bid for the bank")), factors(deal, 0, table.max_bid, (bid) => send({ bid }))];
  if (phase === "betting") {
    const most = table.max_bets[seat];
    const limited = table.stacks[seat] !== null && h("p.muted.small.centre", gettext("Holding {stack}, you may bet up to ×{most}", { stack: table.stacks[seat], most }));
    return [ask(gettext("Place your bet")), factors(deal, 1, most, (bet) => send({ bet })), limited];
  }
  if (!waiting.includes(seat) || !table.question) return showing(deal, seat, send);
  if (table.question === "best") {
    return [ask(gettext("The types are equal. Whose hand is best?")), h(".choices.wide", waiting.map((best) => choice(deal.name(best), () => send({ best }))))];
  }
  const rivals = [[seat, true], [table.banker, false]];
  return [
    ask(gettext("Both have {type}. Whose hand is higher?", { type: table.hands[seat].name })),
    h(".choices.wide", rivals.map(([winner, wins]) => choice(deal.name(winner), () => send({ beats_banker: wins })))),
  ];
}

/** A one-line form. What is typed outlives the redrawing that others' moves bring. */
function typed(deal, key, attributes, send) {
  deal.typed ??= {};
  const input = h("input", { ...attributes, required: true, value: deal.typed[key], "data-key": key, oninput: () => (deal.typed[key] = input.value) });
  input.onfocus = () => input.type === "text" && input.setSelectionRange(input.value.length, input.value.length);
  const onsubmit = (event) => (event.preventDefault(), send(input.value));
  return h("form.row", { onsubmit }, input, h("button.button.compact", { type: "submit" }, gettext("OK")));
}

function factors(deal, least, most, send) {
  const shown = Array.from({ length: Math.min(most - least + 1, MOST_BUTTONS) }, (_, index) => least + index);
  const other = { type: "number", inputmode: "numeric", min: least, max: most, placeholder: `${least}–${most}`, "aria-label": `${least}–${most}` };
  return [
    h(".choices", shown.map((factor) => choice(factor ? `×${factor}` : gettext("No bid"), () => send(factor), factor ? "primary" : "none"))),
    shown.at(-1) < most && typed(deal, `factor.${deal.view.phase}`, other, (text) => send(Number(text))),
  ];
}

function showing(deal, seat, send) {
  const types = [...deal.view.table.types].reverse();
  const hint = gettext("Or the five cards: 3S 7H 10C 4D RJ");
  return [
    ask(gettext("What does the hand make?")),
    h(".types", types.map(({ type, name }) => h("button.button", { "data-key": type, onclick: () => send({ type }) }, name))),
    typed(deal, `cards.${seat}`, { type: "text", placeholder: hint, "aria-label": hint, autocomplete: "off", autocapitalize: "characters" }, (text) => send({ cards: text })),
  ];
}

function arranging(deal) {
  const { view, picked } = deal;
  const points = picked.map((code) => view.own.points[view.hand.indexOf(code)]);
  const ten = picked.length === 3 && view.legal_plays.some((play) => sameCards(play, picked));
  const box = (text, look) => h("span.box", { class: look }, text);
  const total = points.includes(null) ? "?" : points.reduce((sum, each) => sum + each, 0);
  const boxes = [0, 1, 2].map((index) => [index > 0 && "+", box(index < points.length ? (points[index] ?? "?") : "")]);
  return [
    ask(picked.length < 3 ? gettext("Pick three cards that make 10, 20 or 30") : ten ? gettext("That makes a ten!") : gettext("No ten there. Try other cards.")),
    h(".sum", boxes, "=", box(ten && total === "?" ? "✓" : picked.length ? total : "", ten && "good")),
    hand(deal, { most: 3 }),
    h(
      ".row",
      h("button.button.big.grow", { "data-key": "best", onclick: () => deal.act({}) }, gettext("Find my best")),
      h("button.button.big.grow.primary", { "data-key": "show", disabled: !ten, onclick: () => deal.act({ cards: picked }) }, gettext("Use these")),
    ),
  ];
}
