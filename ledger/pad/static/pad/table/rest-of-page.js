// All of the session's page but the entering of a round. It is loaded once the seats are drawn.
import { nightStrip } from "../../nights/strip.js";
import "../install.js";
import { iconButton, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import "../unsent-everywhere.js";
import { betweenRounds } from "./between-rounds.js";
import { drawChart } from "./chart.js";
import { guardLeaving } from "./leaving.js";
import { openLinkedRound } from "./linked-round.js";
import { isLocked } from "./lock.js";
import { openMenu } from "./menu.js";
import { closeNotices, dealNotice, notices, shutOut } from "./notices.js";
import { openShare } from "./share.js";
import { drawSheet } from "./sheet.js";
import { announcer } from "./speech.js";
import { drawTotals } from "./totals.js";
/** @import { Table } from "./shapes.js" */

const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Table} table @param {() => void} redraw */
export function restOfPage(table, redraw) {
  let atNight = false, lastTab = "";
  const tellNight = nightStrip(table, part("notices"), () => ((atNight = true), redraw())), announce = announcer(table);
  guardLeaving(table);
  // A tablet shows the panes that a phone hides.
  addEventListener("resize", () => redraw());

  /** @param {string} tab @param {boolean} entering Whether a round is half entered. @param {boolean} onlyEntry */
  function draw(tab, entering, onlyEntry) {
    document.body.classList.toggle("locked", isLocked());
    if (!table.sheet) return closeNotices(), void show(part("notices"), shutOut(table));
    show(part("notices"), notices(table, table.admitted && table.canScore && table.queue.trouble, entering), dealNotice(table));
    if (onlyEntry) return;
    openLinkedRound(table);
    tellNight();
    announce();
    drawTotals(table);
    if (part("chart").offsetParent) drawChart(part("chart"), table);
    if (part("sheet").offsetParent) drawSheet(part("sheet"), table, tab !== lastTab);
    lastTab = tab;
  }

  return {
    draw,
    betweenRounds: (/** @type {Parameters<typeof betweenRounds>[1]} */ seating) => betweenRounds(table, seating, atNight),
    share: () => table.canScore && table.onServer && !isLocked() && iconButton("qr", gettext("Share"), () => openShare(table)),
    openMenu: () => openMenu(table),
  };
}
