// Everything at a table that is done less often than a round.
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h, icon } from "../lib/dom.js";
import { openPreferences } from "../lib/preferences.js";
import { gettext } from "../lib/words.js";
import { openAdjustments, openTopUps } from "./adjustments.js";
import { openSwap } from "./corrections.js";
import { openVoided } from "./round.js";
import { turnTable } from "./seating.js";
import { openRules, openSeats } from "./seats.js";
import { openResults } from "./summary.js";

async function close(table) {
  if (table.queue.shown().length) return toast(gettext("Some rounds are still to be sent. End the session once they are in."));
  const warning = gettext("No more rounds can be entered, and only an admin of the club can reopen it.");
  if (await confirmed(gettext("End this session?"), warning, gettext("End session"))) await table.write("post", "close/");
}

export const reopen = (table) => table.write("post", "reopen/");

/** Groups of [shown, icon, label, what it does with the table]. */
function entries(table) {
  const { closed, tables, game } = table.session, playing = table.canScore && !closed, played = table.sheet.rows.length > 0;
  return [
    [
      [true, "cards", gettext("Refereed rounds"), () => location.assign("deals/")],
      [playing, "people", gettext("Seats"), openSeats],
      [playing, "sliders", gettext("House rules"), openRules],
      [playing && tables.stack, "plus", gettext("Top up"), openTopUps],
      [!closed, "rotate", gettext("Turn the table on this phone"), turnTable],
    ],
    [
      [table.canAmend, "plusminus", gettext("Penalties and bonuses"), openAdjustments],
      [table.canAmend && played, "swap", gettext("Swap two players' scores"), openSwap],
      [true, "undo", gettext("Voided rounds"), openVoided],
    ],
    [
      [played, "share", gettext("Results message"), openResults],
      [true, "book", gettext("Rules of the game"), () => location.assign(`/rules/${game}/`)],
      [true, "globe", gettext("Language and appearance"), openPreferences],
    ],
    [
      [playing, "flag", gettext("End session"), close],
      [closed && table.isAdmin, "flag", gettext("Reopen"), reopen],
    ],
  ];
}

export function openMenu(table) {
  const item = ([, picture, label, run]) => h("button", { onclick: attempt(() => (dialog.close(), run(table))) }, icon(picture), label);
  const groups = entries(table).map((group) => group.filter(([shown]) => shown));
  const dialog = openDialog(gettext("Menu"), groups.map((group) => group.length > 0 && h(".list.menu", group.map(item))));
}
