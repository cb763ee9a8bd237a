// The totals, large enough to read from across the table, on a screen that stays awake.
import { openDialog } from "../lib/dialogs.js";
import { h, score, show, widthOf } from "../lib/dom.js";
import { gettext, signed } from "../lib/words.js";
import { ranked } from "./chart.js";
/** @import { Table } from "./shapes.js" */

/** @type {ReturnType<typeof openDialog> | undefined} */
let dialog;
/** @type {WakeLockSentinel | undefined} */
let awake;

/** @param {Table} table A browser allows it only under HTTPS, and takes it back whenever the page is hidden. */
async function keepAwake(table) {
  if (!dialog?.open || document.hidden) return;
  awake = await navigator.wakeLock?.request("screen").catch(() => undefined);
  if (!dialog.open) awake?.release();
  drawTotals(table);
}

/** @param {Table} table */
export function drawTotals(table) {
  if (!dialog?.open) return;
  const { columns, count } = table.view();
  /** @type {{ name: string, total: number }[]} */
  const lines = ranked(columns), digits = Math.max(...lines.map(({ total }) => signed(total).length));
  const facts = [gettext("Rounds: {count}", { count }), !table.reachable && gettext("Offline"), !awake && gettext("This browser may let the screen sleep.")];
  show(
    dialog.body,
    h("ol.totals", { class: lines.length > 4 && "many", style: { "--lines": lines.length, "--digits": digits } }, lines.map(({ name, total }) => h("li", h("span.grow.clip", { style: widthOf(name) }, name), score(total)))),
    h("p.muted.small.centre", facts.filter(Boolean).join(" · ")),
  );
}

/** @param {Table} table */
export function openTotals(table) {
  const wake = () => keepAwake(table);
  dialog = openDialog(gettext("Big totals"));
  dialog.classList.add("whole-screen", "across");
  document.addEventListener("visibilitychange", wake);
  dialog.addEventListener("close", () => (document.removeEventListener("visibilitychange", wake), awake?.release()));
  drawTotals(table);
  wake();
}
