// Everything at a table that is done less often than a round.
import { gameParts } from "../forms/games.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { field, h, icon } from "../lib/dom.js";
import { openPreferences } from "../lib/preferences.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { openAdjustments, openTopUps } from "./adjustments.js";
import { openSwap, reasonInput } from "./corrections.js";
import { leaveFor } from "./leaving.js";
import { openVoided } from "./round.js";
import { turnTable } from "./seating.js";
import { openRules, openSeats } from "./seats.js";
import { openResults } from "./summary.js";

async function close(table) {
  if (table.queue.shown().length) return toast(gettext("Some rounds are still to be sent. End the session once they are in."));
  const warning = table.club.scorers_amend
    ? gettext("No more rounds can be entered. For a day, the club's scorers can still correct it or reopen it.")
    : gettext("No more rounds can be entered, and only an admin of the club can reopen it.");
  if (await confirmed(gettext("End this session?"), warning, gettext("End session"))) await table.write("post", "close/");
}

function voidSession(table) {
  const reason = reasonInput(gettext("Opened by mistake"));
  const warning = h("p.notice.error", gettext("All its rounds stop counting, and it ends. They stay under Voided rounds."));
  formDialog(gettext("Void this session"), [warning, field(gettext("Reason"), reason)], gettext("Void every round"), (key) => table.write("post", "void/", { reason: reason.value }, { key }));
}

function rename(table) {
  const name = h("input", { value: table.session.title, placeholder: table.game.name });
  formDialog(gettext("Rename"), field(gettext("Name of this session"), name), gettext("Save"), (key) => table.write("patch", "", { title: name.value }, { key }));
}

export const reopen = (table) => table.write("post", "reopen/");

/** Groups of [shown, icon, label, what it does with the table]. */
function entries(table) {
  const { closed, tables, game } = table.session, playing = table.canScore && !closed, played = table.sheet.rows.length > 0;
  return [
    [
      [gameParts(game).refereed, "cards", gettext("Refereed rounds"), () => leaveFor(table, "deals/")],
      [playing, "people", gettext("Seats"), openSeats],
      [playing, "sliders", gettext("House rules"), openRules],
      [playing && tables.stack, "plus", gettext("Top up"), openTopUps],
      [table.canAmend, "pen", gettext("Rename"), rename],
      [!closed, "rotate", gettext("Turn the table on this phone"), turnTable],
    ],
    [
      [table.canAmend, "plusminus", gettext("Penalties and bonuses"), openAdjustments],
      [table.canAmend && played, "swap", gettext("Swap two players' scores"), openSwap],
      [true, "undo", gettext("Voided rounds"), openVoided],
    ],
    [
      [played, "share", gettext("Results message"), openResults],
      [true, "book", gettext("Rules of the game"), () => leaveFor(table, `/rules/${game}/`)],
      [true, "globe", gettext("Language and appearance"), openPreferences],
    ],
    [
      [playing, "flag", gettext("End session"), close],
      [table.may.reopen && closed, "flag", gettext("Reopen"), reopen],
      [table.may.void && (played || !closed), "close", gettext("Void this session"), voidSession],
    ],
  ];
}

export function openMenu(table) {
  const item = ([, picture, label, run]) => h("button", { onclick: attempt(() => (dialog.close(), run(table))) }, icon(picture), label);
  const groups = entries(table).map((group) => group.filter(([shown]) => shown));
  const dialog = openDialog(gettext("Menu"), groups.map((group) => group.length > 0 && h(".list.menu", group.map(item))));
}
