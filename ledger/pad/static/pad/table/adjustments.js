// Penalties, bonuses and top-ups.
import { openDialog } from "../lib/dialogs.js";
import { field, h, score, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { askReason, playerSelect, reasonInput } from "./corrections.js";

const amountInput = (value) => h("input", { type: "number", inputmode: "numeric", min: 1, max: 1e12, required: true, value });

/** Those that wait on this phone, and then the server's. */
async function listEarlier(table, dialog, change, path, reversalPath) {
  const reverse = (row) =>
    askReason(gettext("Take back"), gettext("Entered wrongly"), async (reason) => {
      await table.api.post(reversalPath(row), { reason });
      dialog.close();
      await table.catchUp();
    });
  const drop = (item) => {
    // Once it has been tried it may have arrived, and only the server can take it back.
    if (table.queue.stored.latest(item)?.tried === undefined) table.queue.discard(item);
    dialog.close();
    table.send();
  };
  const takeBack = (onclick) => table.canAmend && h("button.button.compact", { onclick }, gettext("Take back"));
  const line = (player, { reason, amount }, ...rest) => h("li", h(".grow", h("p.clip", table.nameOf(player)), h("p.muted.small.clip", reason)), score(amount), rest);
  const unsent = table.queue.stored.changes().filter((item) => item.change === change).reverse();
  const waiting = unsent.map((item) => line(item.players[0], item, h("span.badge", gettext("Not sent")), !item.tried && takeBack(() => drop(item))));
  const list = h(".stack");
  const draw = (lines, notice) => show(list, lines.length > 0 && [h("h3", gettext("So far")), h("ul.list", lines)], notice);
  dialog.body.append(draw(waiting));
  if (!table.onServer) return;
  try {
    const rows = await table.api.all(`${table.path}${path}?order=newest`);
    draw([...waiting, ...rows.map((row) => line(row.player, row, row.reversed_at ? h("span.badge", gettext("Taken back")) : takeBack(() => reverse(row))))]);
  } catch (problem) {
    draw(waiting, h("p.notice", problem.passing ? gettext("Those already sent are listed when there is a network.") : problem.message));
  }
}

export function openAdjustments(table) {
  const title = gettext("Penalties and bonuses");
  const [player, amount, reason] = [playerSelect(table.columns()), amountInput(), reasonInput("")];
  const sign = h("select", h("option", { value: -1 }, gettext("Penalty (−)")), h("option", { value: 1 }, gettext("Bonus (+)")));
  const fields = [field(gettext("Player"), player), h(".pair", field(gettext("Kind"), sign), field(gettext("Points"), amount)), field(gettext("Reason"), reason)];
  const write = () => table.adjust(Number(player.value), sign.value * amount.value, reason.value);
  const dialog = table.canAmend ? formDialog(title, fields, gettext("Save"), write) : openDialog(title);
  listEarlier(table, dialog, "adjust", "adjustments/", (row) => `adjustments/${row.id}/reverse/`);
}

export function openTopUps(table) {
  const seated = table.columns().filter((column) => column.seat !== null).sort((one, other) => one.holding - other.holding);
  const player = playerSelect(seated.map((column) => ({ ...column, name: gettext("{name} (holds {holding})", column) })));
  const amount = amountInput(table.session.tables.stack);
  const fields = [h("p.muted", gettext("A top-up adds to what a player holds. It is no score.")), field(gettext("Player"), player), field(gettext("Points"), amount)];
  const write = () => table.topUp(Number(player.value), Number(amount.value));
  const dialog = formDialog(gettext("Top up"), fields, gettext("Save"), write);
  listEarlier(table, dialog, "top-up", "top-ups/", (row) => `${table.path}top-ups/${row.id}/reverse/`);
}
