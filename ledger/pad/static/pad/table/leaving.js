// Leaving the table with rounds unsent. They are safe in storage, but with no network and no service worker the page
// can't come back. iOS never fires beforeunload, so the page asks for itself, and shows a notice meanwhile.
import { confirmed } from "../lib/dialogs.js";
import { gettext } from "../lib/words.js";

/** @typedef {{ reachable: boolean, unsentCount: number }} Table */

let agreed = false;

/** @param {Table} table */
export const mustStay = (table) => !table.reachable && table.unsentCount > 0 && !navigator.serviceWorker?.controller;

export const stayWords = () => gettext("Keep this page open. Unsent rounds are only on this phone, and the page can't open again without the network.");

/**
 * @param {Table} table
 * @param {string} address
 */
export async function leaveFor(table, address) {
  agreed = mustStay(table) && Boolean(await confirmed(gettext("Leave with rounds unsent?"), stayWords(), gettext("Leave anyway")));
  if (agreed || !mustStay(table)) location.assign(address);
}

/** @param {Table} table */
export function guardLeaving(table) {
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a[href]:not([download])");
    if (!(link instanceof HTMLAnchorElement) || !mustStay(table)) return;
    event.preventDefault();
    leaveFor(table, link.href);
  });
  addEventListener("pageshow", () => (agreed = false));
  addEventListener("beforeunload", (event) => {
    if (agreed || !mustStay(table)) return;
    event.preventDefault();
    event.returnValue = true;
  });
}
