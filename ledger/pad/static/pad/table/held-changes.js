// A change that can't go in as it is stays on the phone until the scorer has seen why, and chosen.
import { attempt, confirmed } from "../lib/dialogs.js";
import { field, h } from "../lib/dom.js";
import { clockTime, gettext, listed, signed } from "../lib/words.js";
import { scoreGrid } from "../parts/results.js";
import { forgetTable } from "./access.js";
import { CLOSED } from "./changes.js";
import { nameOf } from "./scorebook.js";
/** @import { Change, Round } from "./shapes.js" */

/** @typedef {import("./scorebook.js").Scorebook & { retry(): unknown, reopen(): Promise<void> }} Table */

const NAME_LENGTH = 64;

/** @type {(label: string, onclick: unknown, look?: string) => HTMLElement} */
const choice = (label, onclick, look = "") => h(`button.button${look}`, { onclick }, label);

const about = (/** @type {string[]} */ ...parts) => parts.join(" · ");

/** @type {(table: Table, item: Change) => string} */
function described(table, { change, names = [], amount = 0, number, resting, players }) {
  // Rounds go by their row on the sheet, which isn't their number.
  const row = table.sheet.rows.find(({ round }) => round.number === number), round = row ? gettext("Round {number}", { number: row.ordinal }) : gettext("Voided round");
  return {
    open: gettext("Starting this table: {names}", { names: listed(names) }),
    setup: players || resting ? gettext("A change of seats: {names}", { names: listed(players ? names : (resting ?? []).map((id) => table.nameOf(id))) }) : gettext("A change of house rules"),
    rename: gettext("Rename"),
    correct: about(gettext("Correct"), round),
    void: about(gettext("Void"), round),
    restore: about(gettext("Restore"), round),
    adjust: about(gettext("Penalties and bonuses"), names[0], signed(amount)),
    "top-up": about(gettext("Top up"), names[0], signed(amount)),
    close: gettext("End session"),
  }[change];
}

/** @type {(table: Table, heading: string, round: { players?: (number | null)[], scores?: Round["scores"] | null }) => unknown} */
const scoresOf = (table, heading, { players = [], scores }) => scores && h(".panel.stack", h("b", heading), scoreGrid(players.map((id) => id && table.nameOf(id)), scores));

/** @type {(table: Table, item: Change, changes: Partial<Change>) => void} */
const decide = (table, item, changes) => (table.queue.decide([item], changes), void table.send());

/**
 * A new name that fits several players by now, or one who can't take the seat.
 * @param {Table} table
 * @param {Change} item
 * @param {number} seat
 * @param {{ name: string, label: string }[]} candidates
 */
function whoIsIt(table, item, seat, candidates) {
  const { names = [] } = item, labels = names.map((_name, at) => item.labels?.[at] ?? null);
  /** @type {(name: string, label: string) => void} */
  const call = (name, label) => decide(table, item, { names: names.map((old, at) => (at === seat ? name : old)), labels: labels.map((old, at) => (at === seat ? label : old)) });
  // With no label it would be one of them after all.
  const name = h("input", { value: names[seat], maxlength: NAME_LENGTH, required: true }), label = h("input", { maxlength: NAME_LENGTH, required: candidates.length > 0 });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), call(name.value, label.value));
  return [
    h("p", h("b", gettext("Who is {name}?", { name: names[seat] }))),
    candidates.map((each) => choice(nameOf(each), () => call(each.name, each.label))),
    h("form.stack", { onsubmit }, h(".pair", field(gettext("Name"), name), field(gettext("What tells them apart"), label)), h("button.button", { type: "submit" }, gettext("Add as a new player"))),
  ];
}

/** @type {(table: Table, item: Change, name: "title" | "reason") => HTMLElement} */
function retyping(table, item, name) {
  const input = h("input", { value: item[name], maxlength: NAME_LENGTH });
  const onsubmit = (/** @type {Event} */ event) => (event.preventDefault(), decide(table, item, { [name]: input.value }));
  return h("form.stack", { onsubmit }, field(name === "title" ? gettext("Name of this session") : gettext("Reason"), input), h("button.button.primary", { type: "submit" }, gettext("Save")));
}

/** @param {Table} table Lets go of all that it has unsent, for a table that can never go in. */
export function discardEverything(table) {
  const discard = async () => {
    if (!(await confirmed(gettext("Discard all that is unsent here?"), gettext("It is only on this phone, and can't be brought back."), gettext("Discard")))) return;
    for (const item of table.queue.stored.all()) table.queue.stored.remove(item);
    forgetTable(table.place);
    location.replace("/");
  };
  return table.queue.stored.all().length > 0 && choice(gettext("Discard all that is unsent"), discard, ".quiet.danger");
}

/**
 * @param {Table} table
 * @param {{ item: Change, problem?: any, twins?: Round[] }} trouble
 */
export function heldChange(table, { item, problem, twins }) {
  const heading = h(".panel.row", h("b.grow", described(table, item)), h("span.muted.small", clockTime(item.madeAt)));
  const drop = () => (table.queue.discard(item), table.send());
  if (twins) {
    return [
      h("p", gettext("Another phone has entered rounds since this one was voided. Is it one of them?")),
      scoresOf(table, gettext("Voided round"), item.row?.round ?? {}),
      twins.map((round) => scoresOf(table, about(gettext("On the sheet"), clockTime(round.played_at)), round)),
      choice(gettext("The same round: keep theirs"), drop),
      choice(gettext("Another round: keep both"), () => decide(table, item, { seen: table.seen() })),
    ];
  }
  if (problem.code === "stale_round") {
    const { round } = problem, inVain = round.voided && item.change === "correct";
    return [
      heading,
      h("p", inVain ? gettext("Another phone has voided this round since.") : gettext("Another phone has changed this round since. Which should stand?")),
      scoresOf(table, gettext("On the sheet"), round),
      scoresOf(table, gettext("Unsent, on this phone"), item),
      choice(gettext("Keep theirs"), drop),
      !inVain && choice(gettext("Use mine"), () => decide(table, item, { version: round.version })),
    ];
  }
  const [, name, seat] = problem.errors?.[0]?.pointer.split("/") ?? [], closed = CLOSED.includes(problem.code);
  return [
    heading,
    !problem.candidates && h("p.notice.error", problem.message),
    name === "players" && Number(item.players?.[seat]) < 0 && whoIsIt(table, item, Number(seat), problem.candidates ?? []),
    (name === "title" || name === "reason") && retyping(table, item, name),
    closed && table.sheet.session.may?.reopen ? choice(gettext("Reopen"), attempt(() => table.reopen())) : choice(gettext("Try again"), () => table.retry()),
    item.change === "open" ? discardEverything(table) : choice(gettext("Discard mine"), drop, ".danger"),
  ];
}
