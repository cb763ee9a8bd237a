// Entering a round of the past: a correction, or one that was forgotten.
import { differs, formOf, inForm, newDraft, reseated } from "../forms/draft.js";
import { openDialog, toast } from "../lib/dialogs.js";
import { field, h, icon } from "../lib/dom.js";
import { equal } from "../lib/equal.js";
import { gettext, listed, signed } from "../lib/words.js";
import { writing } from "../parts/form-dialog.js";
import { drawEntry } from "./entry.js";
import { chairsFor } from "./seating.js";
import { openWhoPlayed } from "./who-played.js";
/** @import { Draft, Result, Setting } from "../forms/shapes.js" */
/** @import { Table } from "./shapes.js" */
/** @import { Lineup, Neighbour } from "./who-played.js" */

/** @type {(round: any) => Lineup} */
const lineupOf = ({ seats, names, rules, players }) => ({ seats, names, rules, out: [...seats.keys()].filter((seat) => players[seat] === null) });

/** @type {(table: Table, round: any, lineup: Lineup, forgotten: boolean) => Setting} The table as it was at that round, but for the line-up. */
function settingAt(table, round, { seats: players, names, out, rules }, forgotten) {
  const stacks = table.stacksFor(round, players, rules, forgotten), due = round.due % players.length;
  const seats = players.map((player, seat) => ({ player, name: names[seat], holding: stacks?.[seat] ?? null }));
  const playing = [...seats.keys()].filter((seat) => !out.includes(seat));
  const bets = players.map((player) => round.facts?.bets?.[round.seats.indexOf(player)]);
  return { game: table.session.game, tables: table.tablesUnder(rules), seats, playing, chairs: chairsFor(table, { seats, playing }), due, bets, basis: { rules, stacks, due } };
}

/**
 * The server names a round by its number, which stops matching the sheet once a round has been voided or added.
 * @template T
 * @param {string} name The round as the sheet calls it.
 * @param {Promise<T>} change
 */
export function naming(name, change) {
  return change.catch((problem) => {
    if (["stale_round", "round_void", "already_void", "not_void"].includes(problem.code)) problem.message = gettext("{round} has just been changed on another phone. Close this, and look at it again.", { round: name });
    throw problem;
  });
}

/** @type {(draft: Draft, round: any, title: string) => Element} */
function asItStands(draft, round, title) {
  const scores = round.scores.flatMap((/** @type {number | null} */ score, /** @type {number} */ seat) => (score === null ? [] : `${round.names[seat]}\u00a0${signed(score)}`));
  return h(".panel.before", h("h3", gettext("Before: {title}", { title })), h("p", formOf(draft).inWords?.(round, round.names)), h("p", scores.join("\u2003")));
}

/**
 * @param {Table} table
 * @param {any} row The one to correct, or the one after a forgotten round.
 * @param {object} how
 * @param {string} how.title
 * @param {string} how.reason
 * @param {string} [how.corrects] The title of the round as it stands.
 * @param {Neighbour[]} [how.neighbours]
 * @param {(entered: any, about: any) => Promise<unknown>} how.write
 */
function enterPast(table, row, { title, reason, corrects, neighbours = [], write }) {
  /** @type {any} */
  const round = table.roundOf(row);
  if (!table.tablesUnder(round.rules)) return toast(gettext("Loading…"));
  const forgotten = corrects === undefined;
  let lineup = lineupOf(round);
  const opened = newDraft(settingAt(table, round, lineup, forgotten), undefined, forgotten ? undefined : round);
  let draft = opened;
  /** @type {Result} */
  let saving;
  const dialog = openDialog(title);
  dialog.classList.add("whole-screen", "entering");
  const save = writing(async () => {
    await write(saving.entered, { seats: lineup.seats, names: lineup.names, rules: lineup.rules, reason, title: saving.title });
    dialog.close();
    if (!document.querySelector("#toasts .toast")) toast(gettext("Saved"));
  });

  /** @param {Lineup} chosen Under other rules, or in other seats, the answers would mean something else. */
  function seat(chosen) {
    const setting = settingAt(table, round, chosen, forgotten), keeps = equal(chosen.rules, lineup.rules) && chosen.seats.length >= lineup.seats.length;
    draft = keeps && (!forgotten || draft.steps.length) ? reseated(draft, setting) : inForm(newDraft(setting), draft.form);
    lineup = chosen;
    draw();
  }

  function source() {
    const from = (/** @type {(keyof Lineup)[]} */ ...parts) => [...neighbours].reverse().find((each) => parts.every((part) => equal(each.lineup[part], lineup[part])))?.label;
    const out = lineup.out.length > 0 && gettext("Sitting out: {names}", { names: listed(lineup.out.map((each) => lineup.names[each])) });
    const players = from("seats", "out"), rules = from("rules");
    return h("p.muted.small", [players && gettext("Players: {as}", { as: players }), rules && gettext("Rules: {as}", { as: rules }), out].filter(Boolean).join(" · "));
  }

  const choosePlayers = () => openWhoPlayed(table, lineup, neighbours, seat);

  function draw() {
    const changed = forgotten || differs(draft, opened);
    const oninput = (/** @type {{ target: HTMLInputElement }} */ { target }) => (reason = target.value);
    const onfocus = (/** @type {{ target: HTMLInputElement }} */ { target }) => target.select();
    drawEntry(dialog.body, draft, {
      change: (next) => ((draft = next), draw()),
      settle: (entered, basis) => table.settle(entered, basis),
      action: changed ? gettext("Save") : gettext("No change"),
      save: changed ? (result) => ((saving = result), dialog.body.querySelector("[data-key=reason]").reportValidity() && save()) : null,
      heading: h("button.button.quiet.grow.who", { "data-key": "who", onclick: choosePlayers }, icon("people"), h("span.clip", gettext("Who played?"))),
      below: [
        save.error,
        source(),
        corrects !== undefined && asItStands(opened, round, corrects),
        field(gettext("Reason"), h("input", { held: false, "data-key": "reason", value: reason, required: true, maxlength: 200, oninput, onfocus })),
      ],
      mending: !forgotten,
    });
  }

  draw();
  // Where the seats or the rules changed just there, only the scorer knows on which side the round fell.
  if (neighbours.some((each) => !equal([each.lineup.seats, each.lineup.rules], [lineup.seats, lineup.rules]))) choosePlayers();
}

/** @type {(table: Table, row: any, title: string) => void} `title` is the round's own. */
export function openCorrection(table, row, title) {
  const number = row.ordinal;
  enterPast(table, row, {
    ...{ title: gettext("Correct round {number}", { number }), reason: gettext("Entered wrongly"), corrects: title },
    write: (entered, about) => naming(gettext("Round {number}", { number }), table.correct(row, entered, about)),
  });
}

/** @type {(table: Table, later: any) => void} */
export function openForgotten(table, later) {
  const earlier = table.rows().filter((/** @type {any} */ row) => row.ordinal === later.ordinal - 1);
  enterPast(table, later, {
    ...{ title: gettext("Add one before round {number}", { number: later.ordinal }), reason: gettext("Forgot to enter it") },
    neighbours: [...earlier, later].map((row) => ({ label: gettext("as in round {number}", { number: row.ordinal }), lineup: lineupOf(table.roundOf(row)) })),
    write: (entered, about) => table.addBefore(later, entered, about),
  });
}
