// A row of scores on the pad's own keypad, since a phone's number keys may have no minus.
import { h, icon, lengthOf, score } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
/** @import { Answers, Form, Setting } from "./shapes.js" */

// The answers: `typed` by seat, the seat `typing`, and `replacing`, which is what the next digit is put after if it
// starts the number afresh ("" or "-"), or null if it is added to the end. `share` is what an imported round gave the club.

/** So that the sum of nine is still a score that the server takes. */
const MOST_DIGITS = 11;

/** @type {(typed: string | undefined) => number | null} */
const valueOf = (typed) => (/\d/.test(typed ?? "") ? Number(typed) || 0 : null);

/** @type {(seat: number) => Answers} */
export const typingAt = (seat) => ({ typing: seat, replacing: "" });

/** @type {(answers: Answers, setting: Setting, key: string) => Answers} The changes made by a digit, "+", "-", "erase" or "next". */
export function pressed({ typed, typing, replacing }, { chairs }, key) {
  const text = typed[typing] ?? "", write = (/** @type {string} */ value) => ({ typed: Object.assign([...typed], { [typing]: value }) });
  if (key === "next") return typingAt(chairs[(chairs.indexOf(typing) + 1) % chairs.length]);
  if (key === "erase") return { ...write(text.slice(0, -1)), replacing: null };
  if (key === "+" || key === "-") {
    const sign = key.replace("+", "");
    return { ...write(sign + text.replace("-", "")), replacing: replacing === null ? null : sign };
  }
  const kept = replacing ?? text.replace(/^(-?)0$/, "$1");
  return kept.replace("-", "").length < MOST_DIGITS ? { ...write(kept + key), replacing: null } : {};
}

/** @type {(answers: Answers, setting: Setting) => { scores: (number | null)[], blanks: number[], sum: number }} A single blank takes what balances the rest. */
function balance({ typed, share }, { seats, playing }) {
  const values = seats.map((_player, seat) => (playing.includes(seat) ? valueOf(typed[seat]) : null));
  const blanks = playing.filter((seat) => values[seat] === null), sum = values.reduce((total, value) => total + (value ?? 0), share);
  return { scores: values.map((value, seat) => (blanks.length === 1 && seat === blanks[0] ? 0 - sum : value)), blanks, sum };
}

/** @param {(key: string) => void} press */
function keypad(press) {
  /** @type {(name: string, face?: unknown, label?: string) => Element} */
  const key = (name, face = name, label) =>
    h("button.key", { "data-key": `key-${name}`, "data-once": name === "next", "aria-label": label, onclick: () => press(name) }, face);
  const digits = (/** @type {string} */ list) => [...list].map((digit) => key(digit));
  return h(
    ".keypad",
    { role: "group", "aria-label": gettext("Keypad") },
    [digits("123"), key("erase", icon("erase"), gettext("Delete a digit"))],
    [digits("456"), key("next", gettext("Next"))],
    digits("789"),
    [key("-", "−", gettext("Minus")), key("0"), key("+", "+", gettext("Plus"))],
  );
}

/** @type {Form} */
export const byHand = {
  key: "scores",
  label: () => gettext("By hand"),
  reads: (round) => Boolean(round.entered.scores),

  start({ seats, chairs }, round) {
    const typed = seats.map((_player, seat) => (round && chairs.slice(0, -1).includes(seat) ? String(round.scores[seat]) : ""));
    const share = round?.entered.scores ? round.scores.reduce((/** @type {number} */ rest, value) => rest - (value ?? 0), 0) : 0;
    return { typed, share, ...typingAt(chairs[0]) };
  },

  handOver({ typed, typing }, { chairs }, from, to) {
    return { typed: Object.assign([...typed], { [to ?? from]: typed[from] }, { [from]: "" }), ...(typing === from && typingAt(to ?? chairs[0])) };
  },

  result(answers, setting) {
    const { scores, blanks, sum } = balance(answers, setting);
    // A lone minus is a number that has been begun.
    const decided = blanks.length === 1 ? answers.typed[blanks[0]] !== "-" : !blanks.length && !sum;
    return decided ? { entered: { scores }, scores, title: gettext("Entered by hand") } : null;
  },

  view(answers, setting, set) {
    const { typed, typing } = answers, { scores, blanks, sum } = balance(answers, setting);
    const mark = (/** @type {number} */ seat) => {
      if (typed[seat] === "-") return "−";
      return scores[seat] !== null && (blanks.includes(seat) ? h("span.filled", "=", score(scores[seat])) : score(scores[seat]));
    };
    const value = scores[typing], display = typed[typing] === "-" ? "−" : value === null ? "?" : signed(value);
    return {
      prompt: !blanks.length && sum ? gettext("Off by {amount}", { amount: signed(sum) }) : setting.seats[typing].name,
      centre: h("span.display", { class: display === "?" && "blank", style: lengthOf(value ?? 0) }, display),
      seat: (seat) => ({ mark: mark(seat) && h("span.typed", mark(seat)), active: seat === typing, tap: () => set(typingAt(seat)) }),
      controls: keypad((key) => set(pressed(answers, setting, key))),
    };
  },
};
