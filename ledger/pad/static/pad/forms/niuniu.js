// Niuniu, by the types called at the table or by the cards. Under the seats lie a row for stakes and then the keys,
// which stay where they are from the first hand to the last.
import { h, icon } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/words.js";
import { cardPicker, handSlots } from "../parts/picker.js";
import { HAND, betOf, betting, bidding, called, enteredOf, handOf, handOver, holding, isGiven, largestBet, questionOf, start, withoutBanker, won } from "./niuniu-answers.js";
/** @import { By, Question } from "./niuniu-answers.js" */
/** @import { Answers, Earlier, Form, GameParts, Look, SeatLook, Setting } from "./shapes.js" */

/** @typedef {{ answers: Answers, setting: Setting, set: (changes: Answers) => void, by: By, report?: any }} Step */

const MOST_BUTTONS = 6;

/** @type {(name: string | undefined, bid: number) => string} No name where nobody banks. */
function bankTitle(name, bid) {
  if (name === undefined) return gettext("Best hand wins");
  return bid > 1 ? gettext("{name} banks ×{bid}", { name, bid }) : gettext("{name} banks", { name });
}

/** @type {(answers: Answers, setting: Setting) => string} */
const titleOf = ({ banker, bid }, { seats }) => bankTitle(seats[banker]?.name, bid);

/** @type {(step: Step, seat: number) => string | undefined} */
const typeName = ({ answers, setting }, seat) => setting.tables.types.find((/** @type {any} */ each) => each.type === answers.types[seat])?.name;

/**
 * Keys from ×1 up. Past what fits there is a box to type in.
 * @param {{ label: string, seat: number, most: number, chosen?: number }} about
 * @param {(value: number, typed?: boolean) => void} choose
 */
function multipliers({ label, seat, most, chosen = 0 }, choose) {
  const values = Array.from({ length: most > MOST_BUTTONS ? MOST_BUTTONS - 2 : most }, (_each, index) => index + 1);
  const key = (/** @type {number} */ value) =>
    h("button.key", { "aria-pressed": value === chosen, "data-key": `${label}-${value}`, "data-once": true, onclick: () => choose(value) }, `×${value}`);
  // On every digit, since an iPhone doesn't leave the box when a key is tapped.
  const oninput = (/** @type {{ target: HTMLInputElement }} */ { target: box }) => {
    if (!box.reportValidity()) box.value = "";
    choose(Number(box.value) || 1, true);
  };
  const limits = { type: "number", inputmode: "numeric", min: 1, max: most, placeholder: `≤${most}` };
  const box = h("input", { ...limits, held: false, "data-key": `${label} ${seat}`, value: chosen > values.length ? chosen : "", "aria-label": label, oninput });
  return [h("span.muted.small", label), values.map(key), most > values.length && box];
}

/** @type {(step: Step, question: Question) => unknown} What goes in the row for stakes. */
function stakes({ answers, setting, set, by }, { asks, seats: [seat] }) {
  const { tables, playing } = setting, { tied, banker, bid } = answers;
  /** @type {(label: string, changes: () => Answers, disabled?: boolean) => Element} */
  const lots = (label, changes, disabled) => h("button.button.grow", { disabled, onclick: () => set(changes()) }, icon("dice"), label);
  const draw = (/** @type {number[]} */ among) => ({ tied: among, drawing: false, banker: among[crypto.getRandomValues(new Uint32Array(1))[0] % among.length] });
  if (asks === "banker") return lots(tables.banker === "bid" ? gettext("Tied bids? Draw lots") : gettext("Draw lots"), () => ({ drawing: true, tied: [] }));
  if (asks === "tied" && tied.length) return lots(gettext("Draw the banker"), () => draw(tied), tied.length < 2);
  if (asks === "tied") return lots(gettext("Draw among everyone"), () => ({ ...draw(playing), ...(tables.banker === "bid" && { bid: 0 }) }));
  if (asks === "tie" || asks === "best") return h("span.grow.centre.muted", gettext("Tap the winner's seat"));
  if (seat !== banker) {
    const about = { label: gettext("Bet"), seat, most: largestBet(answers, setting, seat), chosen: betOf(answers, setting, seat) };
    return multipliers(about, (bet, typed) => set(betting(answers, seat, bet, !typed && isGiven(answers, seat, by))));
  }
  const bids = tables.banker === "bid" && tables.bid.max > 1;
  return [
    bids ? multipliers({ label: gettext("Bid"), seat, most: tables.bid.max, chosen: bid }, (value) => set(bidding(answers, value))) : h("span.grow.clip.muted", titleOf(answers, setting)),
    h("button.icon-button.other-banker", { "aria-label": gettext("Change the banker"), onclick: () => set(withoutBanker(setting)) }, icon("swap")),
  ];
}

/** @type {(step: Step, question: Question) => string} */
function promptFor(step, { asks, seats: [seat] }) {
  const name = step.setting.seats[seat]?.name;
  if (asks === "tied") return gettext("Who tied?");
  if (asks === "banker") return gettext("Who is the banker?");
  if (asks === "bid") return step.answers.tied.length ? gettext("{name} is drawn. What was the bid?", { name }) : gettext("What did {name} bid?", { name });
  if (asks === "hand") return step.by === "cards" ? name : gettext("What has {name} got?", { name });
  return gettext("Tied on {type}. Who won?", { type: typeName(step, seat) });
}

/** @type {(answers: Answers, question: Question | null, seat: number) => Answers | null} The changes made by a tap on a seat. */
export function tapped(answers, question, seat) {
  if (!question || question.asks === "hand") return { cursor: seat };
  const { asks, seats } = question;
  if (asks === "tied") return { tied: seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat] };
  if (asks === "banker" || asks === "bid") return answers.tied.length ? null : { banker: seat };
  return seats.includes(seat) ? won(answers, question, seat) : null;
}

/** @type {(step: Step, question: Question | null, seat: number) => SeatLook} */
function seatLook(step, question, seat) {
  const { answers, setting, set, by, report } = step, { banker, bid } = answers;
  const changes = tapped(answers, question, seat), held = handOf(answers, seat).length;
  const pips = held > 0 && h("span.pips", { "aria-label": `${held}/${HAND}`, role: "img" }, "●".repeat(held));
  const bank = seat === banker && h("span.badge.gold", pgettext("short", "Bank"), bid > 1 && ` ×${bid}`);
  return {
    tag: bank || (banker !== undefined && h("span.badge", `×${betOf(answers, setting, seat)}`)),
    mark: by === "types" ? typeName(step, seat) : (report?.hands[seat]?.name ?? pips),
    active: question?.seats.includes(seat),
    dim: !changes && question?.asks !== "bid",
    tap: changes && (() => set(changes)),
  };
}

/** @type {(step: Step, seat: number | null) => Element} With no seat to ask, the keys wait. */
function typeKeys({ answers, setting, set }, seat) {
  const key = (/** @type {any} */ { type, name, special }) => {
    const state = seat === null ? { disabled: true } : { "aria-pressed": type === answers.types[seat], onclick: () => set(called(answers, seat, type)) };
    return h("button.key", { class: special && "special", "data-key": type, "data-once": true, ...state }, name);
  };
  return h(".types", { role: "group", "aria-label": gettext("Hand types") }, [...setting.tables.types].reverse().map(key));
}

/** @type {(step: Step) => Look} */
function view(step) {
  const { answers, setting, set, by } = step, question = questionOf(answers, setting, by);
  const seat = (/** @type {number} */ each) => seatLook(step, question, each);
  if (!question) return { prompt: titleOf(answers, setting), seat };
  const { asks, seats: [current] } = question, look = { prompt: promptFor(step, question), seat };
  const row = (/** @type {unknown} */ camera) => h(".multipliers", stakes(step, question), camera);
  if (asks === "banker" || asks === "tied") return { ...look, controls: row(null) };
  if (by === "types") return { ...look, controls: [row(null), typeKeys(step, asks === "hand" ? current : null)] };
  const held = handOf(answers, current), hold = (/** @type {string[]} */ cards) => set(holding(answers, current, cards));
  const used = setting.playing.flatMap((each) => handOf(answers, each)), { jokers, faces } = setting.tables;
  const [deck, camera] = cardPicker({ held, used, most: HAND, jokers, faces, hold });
  if (asks === "bid") return { ...look, controls: row(camera) };
  const done = h("button.button", { disabled: held.length < HAND, onclick: () => hold(held) }, gettext("Done"));
  return { ...look, centre: handSlots(held, HAND), controls: [row(camera), deck, isGiven(answers, current, by) && done] };
}

/** @param {Earlier} round */
const shownInFull = (round) => Boolean(round.entered.seats?.every((/** @type {any} */ seat) => !seat || seat.cards));

/** @type {(by: By, label: Form["label"], reads: Form["reads"]) => Form} */
const form = (by, label, reads) => ({
  ...{ key: by, label, reads, start, handOver },
  result(answers, setting) {
    const entered = enteredOf(answers, setting, by);
    return entered && { entered, title: titleOf(answers, setting) };
  },
  view: (answers, setting, set, report) => view({ answers, setting, set, by, report }),
});

/** @type {GameParts} */
export const niuniu = {
  refereed: true,
  forms: [form("types", () => gettext("Types"), (round) => Boolean(round.entered.seats) && !shownInFull(round)), form("cards", () => gettext("Cards"), shownInFull)],
  titleOf: ({ facts, players }, _tables, nameOf) => bankTitle(facts.banker === null ? undefined : nameOf(players[facts.banker]), facts.bid),
};
