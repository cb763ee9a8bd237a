// A row of scores on the pad's own keypad, since a phone's number keys may have no minus.
import { h, icon, lengthOf, score } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";

const MOST_DIGITS = 12;

const valueOf = (typed) => (/\d/.test(typed ?? "") ? Number(typed) || 0 : null);

function start({ seats, chairs }, round) {
  const typed = seats.map((_player, seat) => (round && chairs.slice(0, -1).includes(seat) ? String(round.scores[seat] ?? "") : ""));
  return { typed, cursor: chairs[0], fresh: true };
}

function keypad({ typed, cursor, fresh }, next, set) {
  const text = typed[cursor];
  const write = (value) => set({ typed: typed.map((old, seat) => (seat === cursor ? value : old)), fresh: false });
  const key = (name, face, onclick, label) => h("button.key", { "data-key": `key-${name}`, "aria-label": label, onclick }, face);
  const press = (digit) => {
    const kept = fresh ? "" : text.replace(/^(-?)0$/, "$1");
    if (kept.replace("-", "").length < MOST_DIGITS) write(kept + digit);
  };
  const digits = (list) => [...list].map((digit) => key(digit, digit, () => press(digit)));
  return h(
    ".keypad",
    { role: "group", "aria-label": gettext("Keypad") },
    digits("123"),
    key("erase", icon("erase"), () => write(text.slice(0, -1)), gettext("Delete a digit")),
    digits("456"),
    key("sign", "+/−", () => write(text.startsWith("-") ? text.slice(1) : `-${text}`), gettext("Plus or minus")),
    digits("789"),
    key("next", gettext("Next"), () => set({ cursor: next, fresh: true })),
    digits("0"),
  );
}

function view(state, { seats, chairs }, set) {
  const { typed, cursor } = state;
  const values = typed.map(valueOf);
  const blanks = chairs.filter((seat) => values[seat] === null);
  const sum = values.reduce((total, value) => total + (value ?? 0), 0);
  const balanced = blanks.length === 1 || (blanks.length === 0 && sum === 0);
  const scores = values.map((value, seat) => (blanks.length === 1 && seat === blanks[0] ? 0 - sum : value));
  const shown = (seat) => {
    if (scores[seat] === null) return typed[seat] ? "−" : null;
    return values[seat] === null ? h("span.filled", "=", score(scores[seat])) : score(scores[seat]);
  };
  const next = chairs[(chairs.indexOf(cursor) + 1) % chairs.length];
  const off = !blanks.length && sum !== 0;
  return {
    prompt: off ? gettext("Off by {amount}", { amount: signed(sum) }) : seats[cursor].name,
    centre: scores[cursor] !== null ? h("span.display", { style: lengthOf(scores[cursor]) }, signed(scores[cursor])) : typed[cursor] ? h("span.display", "−") : h("span.display.blank", "?"),
    seat: (seat) => ({ mark: h("span.typed", shown(seat)), active: seat === cursor, tap: () => set({ cursor: seat, fresh: true }) }),
    controls: keypad(state, next, set),
    result: balanced && { entered: { scores: values }, scores, title: gettext("Entered by hand"), exact: true },
  };
}

export const byHand = { key: "scores", label: () => gettext("By hand"), reads: (round) => Boolean(round.entered.scores), start, view };
