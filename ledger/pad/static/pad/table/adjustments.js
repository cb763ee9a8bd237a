// Penalties, bonuses and top-ups.
import { openDialog } from "../lib/dialogs.js";
import { field, h, score } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { askReason, playerSelect, reasonInput } from "./corrections.js";

const amountInput = (value) => h("input", { type: "number", inputmode: "numeric", min: 1, max: 1e12, required: true, value });

async function listEarlier(table, dialog, path, reversalPath) {
  const reverse = (row) =>
    askReason(gettext("Take back"), gettext("Entered wrongly"), async (reason) => {
      await table.api.post(reversalPath(row), { reason });
      dialog.close();
      await table.catchUp();
    });
  const line = (row) =>
    h(
      "li",
      h(".grow", h("p.clip", table.nameOf(row.player)), h("p.muted.small.clip", row.reason)),
      score(row.amount),
      row.reversed_at ? h("span.badge", gettext("Taken back")) : table.canAmend && h("button.button.compact", { onclick: () => reverse(row) }, gettext("Take back")),
    );
  try {
    const rows = await table.api.all(`${table.path}${path}?order=newest`);
    if (rows.length) dialog.body.append(h("h3", gettext("So far")), h("ul.list", rows.map(line)));
  } catch (problem) {
    dialog.body.append(h("p.notice.error", problem.message));
  }
}

export function openAdjustments(table) {
  const title = gettext("Penalties and bonuses");
  const [player, amount, reason] = [playerSelect(table.columns()), amountInput(), reasonInput("")];
  const sign = h("select", h("option", { value: -1 }, gettext("Penalty (−)")), h("option", { value: 1 }, gettext("Bonus (+)")));
  const fields = [field(gettext("Player"), player), h(".pair", field(gettext("Kind"), sign), field(gettext("Points"), amount)), field(gettext("Reason"), reason)];
  const write = (key) => table.write("post", "adjustments/", { player: Number(player.value), amount: sign.value * amount.value, reason: reason.value }, { key });
  const dialog = table.canAmend ? formDialog(title, fields, gettext("Save"), write) : openDialog(title);
  listEarlier(table, dialog, "adjustments/", (row) => `adjustments/${row.id}/reverse/`);
}

export function openTopUps(table) {
  const seated = table.columns().filter((column) => column.seat !== null).sort((one, other) => one.holding - other.holding);
  const player = playerSelect(seated.map((column) => ({ ...column, name: gettext("{name} (holds {holding})", column) })));
  const amount = amountInput(table.session.tables.stack);
  const fields = [h("p.muted", gettext("A top-up adds to what a player holds. It is no score.")), field(gettext("Player"), player), field(gettext("Points"), amount)];
  const write = (key) => table.write("post", "top-ups/", { player: Number(player.value), amount: Number(amount.value) }, { key });
  const dialog = formDialog(gettext("Top up"), fields, gettext("Save"), write);
  listEarlier(table, dialog, "top-ups/", (row) => `${table.path}top-ups/${row.id}/reverse/`);
}
