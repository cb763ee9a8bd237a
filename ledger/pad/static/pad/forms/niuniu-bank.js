// Who banks, at what bid, and what the others bet.
import { h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";

const MOST_BUTTONS = 8;

/** A row of multipliers. Past what fits there is a box to type in. */
export function multipliers(label, most, chosen, choose) {
  const buttons = Array.from({ length: most > MOST_BUTTONS ? 5 : most }, (_each, index) => index + 1).map((value) =>
    h("button.key", { "aria-pressed": value === chosen, "data-key": `${label}-${value}`, onclick: () => choose(value) }, `×${value}`),
  );
  const onchange = ({ target }) => target.reportValidity() && target.value && setTimeout(() => choose(Number(target.value)));
  const limits = { type: "number", inputmode: "numeric", min: 1, max: most, placeholder: `≤${most}` };
  const other = most > MOST_BUTTONS && h("input", { ...limits, value: chosen > 5 ? chosen : "", "aria-label": label, onchange });
  return h(".multipliers", { role: "group", "aria-label": label }, h("span.muted.small", label), buttons, other);
}

/** What the stack allows, going by the session's tables. */
export function largestBet({ tables, seats }, seat, bid) {
  const { holding } = seats[seat];
  if (holding == null) return tables.bet.max;
  return Math.max(1, Math.min(tables.bet.max, Math.floor(holding / (tables.base * Math.max(1, bid) * tables.top_multiplier))));
}

export function firstBank({ tables, playing, due }, round) {
  if (tables.banker === "none") return { banker: null, bid: 1 };
  const banker = round?.facts.banker;
  // A bid of 0 is a pass, and where everyone passed it counts as 1.
  if (playing.includes(banker)) return { banker, bid: tables.banker === "bid" ? (round.entered.seats[banker].bid ?? 0) : 1 };
  if (tables.banker === "bid") return { banker: undefined, bid: tables.bid.max > 1 ? undefined : 1 };
  return { banker: playing.find((seat) => seat >= due) ?? playing[0], bid: 1 };
}

function drawLots(seats) {
  return seats[crypto.getRandomValues(new Uint32Array(1))[0] % seats.length];
}

function askTied({ tied }, { playing, tables }, set) {
  const toggle = (seat) => set({ tied: tied.includes(seat) ? tied.filter((each) => each !== seat) : [...tied, seat] });
  const draw = (among, more) => set({ tied: among, drawing: false, banker: drawLots(among), ...more });
  return {
    prompt: gettext("Who tied?"),
    seat: (seat) => ({ active: tied.includes(seat), tap: () => toggle(seat) }),
    controls: tied.length
      ? h("button.button.primary.big", { disabled: tied.length < 2, onclick: () => draw(tied) }, icon("dice"), gettext("Draw the banker"))
      : h("button.button.big", { onclick: () => draw(playing, tables.banker === "bid" && { bid: 0 }) }, icon("dice"), gettext("Draw among everyone")),
  };
}

/** The question still open about the bank, if there is one. */
export function askBank(state, setting, set) {
  const { tables, seats } = setting;
  if (state.drawing) return askTied(state, setting, set);
  if (state.banker === undefined) {
    const draw = () => set({ drawing: true, tied: [] });
    return {
      prompt: gettext("Who is the banker?"),
      seat: (seat) => ({ tap: () => set({ banker: seat, tied: [] }) }),
      controls: h("button.button", { onclick: draw }, icon("dice"), tables.banker === "bid" ? gettext("Tied bids? Draw lots") : gettext("Draw lots")),
    };
  }
  if (state.bid !== undefined) return null;
  const name = seats[state.banker].name;
  return {
    prompt: state.tied.length ? gettext("{name} is drawn. What was the bid?", { name }) : gettext("What did {name} bid?", { name }),
    seat: (seat) => ({ tap: state.tied.length ? null : () => set({ banker: seat }) }),
    controls: h(".tall", multipliers(gettext("Bid"), tables.bid.max, null, (bid) => set({ bid }))),
  };
}
