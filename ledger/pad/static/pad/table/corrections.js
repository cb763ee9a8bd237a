// Putting the past right: a wrong round, a forgotten one, or two players in each other's seats.
import { gameParts } from "../forms/games.js";
import { openDialog, toast } from "../lib/dialogs.js";
import { field, h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog, writing } from "../parts/form-dialog.js";
import { Entry } from "./entry.js";
import { chairsFor } from "./seating.js";
import { sittingOutChoice } from "./sitting-out.js";

export const reasonInput = (usual) => h("input", { value: usual, required: true, maxlength: 200, onfocus: ({ target }) => target.select() });

export function playerSelect(players, chosen = 0) {
  return h("select", players.map(({ player, name }, index) => h("option", { value: player, selected: index === chosen }, name)));
}

export function askReason(action, usual, write) {
  const reason = reasonInput(usual);
  formDialog(action, field(gettext("Reason"), reason), action, () => write(reason.value));
}

/** The table as it was for that round, but for who sat out. */
function settingAt(table, round, out) {
  const columns = table.columns(), { game, tables } = table.session;
  const seats = round.seats.map((id) => ({ name: table.nameOf(id), total: 0, place: columns.length, ...columns.find((column) => column.player === id), holding: null }));
  const playing = [...seats.keys()].filter((seat) => !out.includes(seat));
  return {
    ...{ game, seats, playing, heading: "", uncertain: true },
    tables: gameParts(game).tablesUnder(tables, round.rules, table.game),
    sittingOut: [...seats.keys()].filter((seat) => !playing.includes(seat)),
    chairs: chairsFor(table, { seats, playing }),
    due: round.facts.banker ?? 0,
    bets: round.facts.bets ?? [],
  };
}

function enterAgain(table, { title, usualReason, at, round, preview, write }) {
  const reason = reasonInput(usualReason);
  let entered;
  const save = writing(async (key) => {
    const { warnings = [] } = await write({ ...entered, reason: reason.value }, key);
    dialog.close();
    toast([gettext("Saved"), ...warnings].join(" · "));
  });
  const entry = new Entry({ round, preview, action: gettext("Save"), record: (result) => ((entered = result.entered), reason.reportValidity() && save()) });
  const seat = (out) => (entry.use(settingAt(table, at, out)), entry.reset());
  const wereOut = [...at.scores.keys()].filter((each) => at.scores[each] === null);
  const whoSatOut = sittingOutChoice(at.seats.map((id) => table.nameOf(id)), wereOut, { ...table.game, max_players: table.session.tables.max_players ?? table.game.max_players }, seat);
  seat(wereOut);
  const dialog = openDialog(title, h("label.row.muted.small", h("span", gettext("Reason")), h(".grow", reason)), whoSatOut, save.error, entry.element);
  dialog.classList.add("entering");
}

export function openCorrection(table, round) {
  // Only the session knows what was held at the time, so the preview leaves stacks out.
  const rules = { ...round.rules, ...(round.rules.stack && { stack: null }) };
  enterAgain(table, {
    ...{ title: gettext("Correct this round"), usualReason: gettext("Entered wrongly"), at: round, round },
    preview: (entered) => table.api.post(`/games/${table.session.game}/settle/`, { ...entered, rules }),
    write: (body, key) => table.write("put", `rounds/${round.number}/`, body, { key, version: round.version }),
  });
}

export function openForgotten(table, later) {
  if (table.queue.shown().length) return toast(gettext("Some rounds are still to be sent. Add this one once they are in."));
  const add = table.queue.forgottenBefore(later);
  const preview = async (entered) => {
    const round = await table.api.post(`${table.path}rounds/`, { ...entered, before: later.number, dry_run: true });
    return { ...round.settlement, scores: round.scores };
  };
  enterAgain(table, {
    ...{ title: gettext("Add a forgotten round"), usualReason: gettext("Forgot to enter it"), at: later, preview },
    async write(body, key) {
      const round = await add(body, key);
      await table.catchUp();
      return round;
    },
  });
}

export function openSwap(table) {
  const { rows } = table.sheet, columns = table.columns();
  const roundSelect = () =>
    h("select", rows.map((row) => h("option", { value: row.round.number, selected: row === rows.at(-1) }, gettext("Round {number}", { number: row.ordinal }))));
  const [one, other, first, last] = [playerSelect(columns), playerSelect(columns, 1), roundSelect(), roundSelect()];
  const reason = reasonInput(gettext("They had changed seats"));
  const fields = [
    h("p.muted", gettext("Two players sat in each other's seats, so each was given the other's scores. This gives them back.")),
    h(".pair", field(gettext("Player"), one), field(gettext("Other player"), other), field(gettext("From"), first), field(gettext("To"), last)),
    field(gettext("Reason"), reason),
  ];
  formDialog(gettext("Swap two players' scores"), fields, gettext("Swap"), (key) => {
    const body = { players: [Number(one.value), Number(other.value)], first: Number(first.value), last: Number(last.value) };
    return table.write("post", "swap/", { ...body, reason: reason.value }, { key });
  });
}
