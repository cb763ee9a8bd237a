// Asking why the past is changed, and swapping two players who sat in each other's seats.
import { field, h } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";

export const reasonInput = (usual) => h("input", { value: usual, required: true, maxlength: 200, onfocus: ({ target }) => target.select() });

export function playerSelect(players, chosen = 0) {
  return h("select", players.map(({ player, name }, index) => h("option", { value: player, selected: index === chosen }, name)));
}

export function askReason(action, usual, write) {
  const reason = reasonInput(usual);
  formDialog(action, field(gettext("Reason"), reason), action, () => write(reason.value));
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
    // The server names a round by its number, which may not be its place on the sheet.
    const within = rows.filter((_row, index) => index >= first.selectedIndex && index <= last.selectedIndex);
    const apart = within.find((row) => body.players.some((player) => !row.round.seats.includes(player)));
    if (apart) return table.warn(gettext("These two didn't both have a seat in round {number}.", { number: apart.ordinal })), false;
    return table.write("post", "swap/", { ...body, reason: reason.value }, { key });
  });
}
