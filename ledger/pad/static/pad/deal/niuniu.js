// Niuniu on a phone: a line for each player, and below it whatever the phase asks of this one.
import { card, cards } from "../lib/cards.js";
import { h, icon, score, segments } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/words.js";

export { controls, entry } from "./niuniu-controls.js";

export const name = () => gettext("Niuniu");

export function outcome(deal) {
  const { seat, table } = deal.view, round = deal.view.as_played ?? deal.view.round;
  return table.hands[seat] && round.scores[seat] !== null ? [table.hands[seat].name, " ", score(round.scores[seat])] : gettext("Round over");
}

/** What the scorer may choose before dealing. */
export function options(session, chosen, choose) {
  const decks = [[false, gettext("Dealt on the phones")], [true, gettext("Real cards")]];
  return [segments(gettext("The deck"), decks, Boolean(chosen.real_cards), (real) => choose({ real_cards: real })), bankerChoice(session, chosen, choose)];
}

/** Where the bank is fixed or passes on. Until someone is named, it goes to whoever is due and playing. */
function bankerChoice(session, chosen, choose) {
  if (["bid", "none"].includes(session.rules.banker)) return null;
  const playing = session.totals.filter(({ seat, holding }) => seat !== null && holding !== 0 && !chosen.sitting_out.includes(seat));
  const banker = chosen.banker ?? (playing.find(({ seat }) => seat >= session.due_seat) ?? playing[0])?.seat;
  const chip = ({ seat, name }) =>
    h("button.chip", { "aria-pressed": seat === banker, "data-key": `banker:${seat}`, onclick: () => choose({ banker: seat }) }, h("span.clip", name));
  return [h("h3", gettext("Who banks")), h(".wrap", { role: "group", "aria-label": gettext("Who banks") }, playing.map(chip))];
}

export function move(action, deal) {
  if ("bid" in action) return bidWords(action.bid);
  if ("bet" in action) return gettext("Bet ×{bet}", action);
  if ("best" in action) return gettext("{name} has the best hand", { name: deal.name(action.best) });
  if ("beats_banker" in action) return action.beats_banker ? gettext("Beats the banker") : gettext("Loses to the banker");
  return action.cards?.length ? cards(action.cards) : action.type ? gettext("Hand shown") : gettext("Arranged");
}

const bidWords = (bid) => (bid ? gettext("Bid ×{bid}", { bid }) : gettext("No bid"));

function phases({ phase, table }) {
  const all = [
    table.banker_rule === "bid" && ["bidding", pgettext("phase", "Bid")],
    ["betting", pgettext("phase", "Bet")],
    !table.real_cards && ["dealing", pgettext("phase", "Deal")],
    !table.real_cards && ["arranging", pgettext("phase", "Arrange")],
    ["showdown", pgettext("phase", "Show")],
  ].filter(Boolean);
  const now = phase === "settled" ? all.length - 1 : all.findIndex(([key]) => key === phase);
  return h("ol.phases", all.map(([, text], index) => h("li", { class: index < now && "done", "aria-current": index === now && "step" || null }, text)));
}

/** `moment` is the view, or a frame of the replay. */
export function table(deal, moment) {
  const { drawn_among: drawn, banker } = moment.table;
  const playing = deal.view.seats.flatMap((seat, index) => (seat.playing ? [index] : []));
  const draw = moment.phase === "betting" && drawn.length > 0 && { name: deal.name(banker) };
  return h(
    "section.felt.long-table",
    phases(moment),
    h("ul", playing.map((seat) => line(deal, moment, seat))),
    draw && h("p.small.centre", gettext("Equal bids: {name} was drawn to bank", draw)),
  );
}

function line(deal, moment, seat) {
  const { table, round } = moment, shown = table.hands[seat];
  const banks = table.banker === seat, stack = table.stacks[seat];
  const stake = banks
    ? h("span.badge.gold", gettext("Banker ×{bid}", table))
    : table.bets[seat] !== null
      ? h("span.badge", gettext("Bet ×{bet}", { bet: table.bets[seat] }))
      : table.bids[seat] !== null && h("span.faint", bidWords(table.bids[seat]));
  const marks = [stake, stack !== null && ["bidding", "betting"].includes(moment.phase) && h("span.faint", gettext("Holds {stack}", { stack }))];
  return h(
    "li",
    { class: seat === deal.view.seat && "own" },
    h(".who", h("b.clip", deal.name(seat)), h(".marks", marks)),
    handOf(moment, seat),
    h(".verdict", shown && h("b", shown.name), round ? h("span.bubble", score(round.scores[seat])) : !shown && progress(moment, seat)),
  );
}

/** The three that make the ten stand apart from the other two. */
const arranged = (best) => h("span.split", best.triple ? [cards(best.triple), cards(best.pair)] : cards(best.cards));

function handOf({ table, phase, hands }, seat) {
  if (table.hands[seat]?.cards) return arranged(table.hands[seat]);
  if (hands?.[seat].length) return cards(hands[seat]);
  return phase === "arranging" && h("span.cards", Array.from({ length: 5 }, () => card()));
}

function progress({ waiting }, seat) {
  const busy = waiting.includes(seat);
  return h("span.progress", { class: busy && "busy", role: "img", "aria-label": busy ? gettext("Thinking") : gettext("Ready") }, busy ? [h("i"), h("i"), h("i")] : icon("check"));
}
