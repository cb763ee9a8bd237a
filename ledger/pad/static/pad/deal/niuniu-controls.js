// What each phase of Niuniu asks of a seat.
import { cards } from "../lib/cards.js";
import { openDialog } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext, listed } from "../lib/words.js";
import { cardPicker, handSlots } from "../parts/picker.js";
import { hand, sameCards } from "./hand.js";

const MOST_BUTTONS = 10;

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

function mend(deal, seat = deal.view.seat, send = (action) => deal.act(action)) {
  const sendAndClose = async (action) => (await send(action)) && dialog.close();
  const dialog = openDialog(seat === deal.view.seat ? gettext("Change my hand") : deal.name(seat), showing(deal, seat, sendAndClose));
}

/** A seat's bid, bet or hand. The scorer uses it too, at a table with real cards. */
export function entry(deal, seat, send) {
  const { phase, table, waiting } = deal.view;
  if (phase === "bidding") return [ask(gettext("Bid for the bank")), factors(0, table.max_bid, (bid) => send({ bid }))];
  if (phase === "betting") {
    const most = table.max_bets[seat];
    const limited = table.stacks[seat] !== null && h("p.muted.small.centre", gettext("Holding {stack}, you may bet up to ×{most}", { stack: table.stacks[seat], most }));
    return [ask(gettext("Place your bet")), factors(1, most, (bet) => send({ bet })), limited];
  }
  if (!waiting.includes(seat) || !table.question) return showing(deal, seat, send);
  const slip = h("button.button.quiet", { onclick: () => mend(deal, seat, send) }, gettext("Entered wrongly? Change this hand"));
  if (table.question === "best") {
    return [ask(gettext("The types are equal. Whose hand is best?")), h(".choices.wide", waiting.map((best) => choice(deal.name(best), () => send({ best })))), slip];
  }
  const rivals = [[seat, true], [table.banker, false]];
  return [
    ask(gettext("Both have {type}. Whose hand is higher?", { type: table.hands[seat].name })),
    h(".choices.wide", rivals.map(([winner, wins]) => choice(deal.name(winner), () => send({ beats_banker: wins })))),
    slip,
  ];
}

function factors(least, most, send) {
  const shown = Array.from({ length: Math.min(most - least + 1, MOST_BUTTONS) }, (_, index) => least + index);
  const buttons = shown.map((factor) => choice(factor ? `×${factor}` : gettext("No bid"), () => send(factor), factor ? "primary" : "none"));
  return h(".choices", buttons, shown.at(-1) < most && choice(gettext("More…"), () => typeFactor(least, most, send), "none"));
}

function typeFactor(least, most, send) {
  const input = h("input", { type: "number", inputmode: "numeric", min: least, max: most, required: true, "aria-label": `${least}–${most}` });
  const onsubmit = (event) => (event.preventDefault(), dialog.close(), send(Number(input.value)));
  const dialog = openDialog(`×${least}–${most}`, h("form.row", { onsubmit }, input, h("button.button.compact", { type: "submit" }, gettext("OK"))));
}

function showing(deal, seat, send) {
  const types = [...deal.view.table.types].reverse();
  return [
    ask(gettext("What does the hand make?")),
    h(".types", types.map(({ type, name }) => h("button.button", { "data-key": type, onclick: () => send({ type }) }, name))),
    h("button.button", { onclick: () => pickCards(deal, seat, send) }, icon("cards"), gettext("Not sure? Enter the five cards")),
  ];
}

function pickCards(deal, seat, send) {
  const dialog = openDialog(deal.name(seat)), { hands, jokers, faces } = deal.view.table;
  const used = hands.flatMap((shown, other) => (other !== seat && shown?.cards) || []);
  const hold = (held) => {
    const done = h("button.button.primary", { disabled: held.length < 5, onclick: () => (dialog.close(), send({ cards: held })) }, gettext("OK"));
    show(dialog.body, h(".row", h(".grow", handSlots(held, 5)), done), cardPicker({ held, used, most: 5, jokers, faces, hold }));
  };
  hold([]);
}

function arranging(deal) {
  const { view, picked } = deal;
  const points = picked.map((code) => view.own.points[view.hand.indexOf(code)]);
  const ten = picked.length === 3 && view.legal_plays.some((play) => sameCards(play, picked));
  const box = (text, look) => h("span.box", { class: look }, text);
  const total = points.includes(null) ? "?" : points.reduce((sum, each) => sum + each, 0);
  const boxes = [0, 1, 2].map((index) => [index > 0 && "+", box(index < points.length ? (points[index] ?? "?") : "")]);
  return [
    ask(picked.length < 3 ? gettext("Pick three cards that make 10, 20 or 30") : !ten ? gettext("No ten there. Try other cards.") : total % 10 ? gettext("That serves as a ten!") : gettext("That makes a ten!")),
    view.table.triples_count && h("p.muted.small.centre", gettext("Three of one rank count too.")),
    view.table.runs_count && h("p.muted.small.centre", gettext("Three in a row count too.")),
    h(".sum", boxes, "=", box(ten && total % 10 !== 0 ? "✓" : picked.length ? total : "", ten && "good")),
    hand(deal, { most: 3 }),
    h(
      ".row",
      h("button.button.big.grow", { "data-key": "best", onclick: () => deal.act({}) }, gettext("Find my best")),
      h("button.button.big.grow.primary", { "data-key": "show", disabled: !ten, onclick: () => deal.act({ cards: picked }) }, gettext("Use these")),
    ),
  ];
}
