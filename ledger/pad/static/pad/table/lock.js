// "Lock to this table". The lock is a cookie that holds the table's address. ledger/api/table_lock.py keeps the account to
// that table while it is there, and theme.js does the same for pages that open with no network.
import { toast } from "../lib/dialogs.js";
import { field, h } from "../lib/dom.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
/** @import { Table } from "./shapes.js" */

const LOCK_MS = 12 * 3600_000;
const FREE_TRIES = 3, FIRST_WAIT_MS = 30_000;

/** @type {(address: string, until: number) => void} */
const setCookie = (address, until) => void (document.cookie = `table_lock=${address}; path=/; samesite=lax; max-age=${Math.ceil((until - Date.now()) / 1000)}`);
const lockedTo = () => document.cookie.match(/(?:^|; )table_lock=([^;]+)/)?.[1];
const pinInput = () => h("input.pin", { inputmode: "numeric", pattern: "[0-9]{4}", maxlength: 4, required: true, autocomplete: "off" });

export const isLocked = () => Boolean(lockedTo());

/** @param {Table} table */
export function openLock(table) {
  const pin = pinInput(), again = pinInput();
  const words = gettext("Whoever holds this phone can keep score here, and reach nothing else of yours in Niutally. It unlocks with these digits, or by itself after 12 hours.");
  formDialog(gettext("Lock to this table"), [h("p.muted", words), h(".pair", field(gettext("Four digits"), pin), field(gettext("Once more"), again))], gettext("Lock"), () => {
    if (pin.value !== again.value) return toast(gettext("The two don't match.")), false;
    const until = Date.now() + LOCK_MS;
    remember("lock", { pin: pin.value, until, misses: 0, missedAt: 0 });
    setCookie(location.pathname, until);
    table.changed();
    return true;
  });
}

/** @param {Table} table */
export function openUnlock(table) {
  const pin = pinInput();
  formDialog(gettext("Unlock"), field(gettext("Four digits"), pin), gettext("Unlock"), () => {
    const lock = recall("lock");
    const wait = lock?.misses >= FREE_TRIES ? lock.missedAt + FIRST_WAIT_MS * 2 ** (lock.misses - FREE_TRIES) - Date.now() : 0;
    if (wait > 0) return toast(gettext("Too many wrong tries. Wait {seconds} seconds.", { seconds: Math.ceil(wait / 1000) })), false;
    if (lock && pin.value !== lock.pin) {
      remember("lock", { ...lock, misses: lock.misses + 1, missedAt: Date.now() });
      pin.value = "";
      return toast(gettext("Those aren't the digits.")), false;
    }
    forget("lock");
    setCookie("", 0);
    table.changed();
    return true;
  });
}
