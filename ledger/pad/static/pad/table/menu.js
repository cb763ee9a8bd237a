// Everything at a table that is done less often than a round.
import { gameParts } from "../forms/games.js";
import { attempt, confirmed, openDialog } from "../lib/dialogs.js";
import { field, h, icon } from "../lib/dom.js";
import { openPreferences, setAppearance } from "../lib/preferences.js";
import { recall } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { openAdjustments, openTopUps } from "./adjustments.js";
import { dealingOff, signedIn } from "./access.js";
import { openSwap, reasonInput } from "./corrections.js";
import { leaveFor } from "./leaving.js";
import { isLocked, openLock, openUnlock } from "./lock.js";
import { openVoided } from "./round.js";
import { turnTable } from "./seating.js";
import { openRules, openSeats } from "./seats.js";
import { canSpeak, isSpeaking, switchSpeech } from "./speech.js";
import { openResults } from "./summary.js";
import { openTotals } from "./totals.js";

async function close(table) {
  const warning = table.club.scorers_amend
    ? gettext("No more rounds can be entered. For a day, scorers can still correct it or reopen it.")
    : gettext("No more rounds can be entered, and only an admin can reopen it.");
  if (await confirmed(gettext("End this session?"), warning, gettext("End session"))) await table.end();
}

function voidSession(table) {
  const reason = reasonInput(gettext("Opened by mistake"));
  const warning = h("p.notice.error", gettext("All its rounds stop counting, and it ends. They stay under Voided rounds."));
  formDialog(gettext("Void this session"), [warning, field(gettext("Reason"), reason)], gettext("Void every round"), (key) => table.write("post", "void/", { reason: reason.value }, { key }));
}

function rename(table) {
  const name = h("input", { value: table.session.title, placeholder: table.game.name });
  formDialog(gettext("Rename"), field(gettext("Name of this session"), name), gettext("Save"), () => table.rename(name.value));
}

/** Groups of [shown, icon, label, what it does with the table], the most used first. */
function entries(table) {
  const { closed, tables, game } = table.session, playing = table.canScore && !closed, played = table.rows().length > 0;
  const { onServer } = table, locked = isLocked(), large = recall("largeText");
  return [
    [
      [playing, "people", gettext("Seats"), openSeats],
      [playing && tables.stack, "plus", gettext("Top up"), openTopUps],
      [true, "trophy", gettext("Big totals"), openTotals],
      [table.canAmend, "plusminus", gettext("Penalties and bonuses"), openAdjustments],
      [playing, "sliders", gettext("House rules"), openRules],
      [played, "share", gettext("Results message"), openResults],
      [playing, "flag", gettext("End session"), close],
      [table.may.reopen && closed && !locked, "flag", gettext("Reopen"), () => table.reopen()],
    ],
    [
      [true, "text", large ? gettext("Usual text") : gettext("Large text"), () => setAppearance("largeText", !large)],
      [canSpeak(), "speaker", isSpeaking() ? gettext("Stop reading rounds aloud") : gettext("Read rounds aloud"), switchSpeech],
      [!closed, "rotate", gettext("Turn the table on this phone"), turnTable],
      [true, "globe", gettext("Language and appearance"), openPreferences],
      [playing && onServer && signedIn && !locked, "lock", gettext("Lock to this table"), openLock],
      [locked, "lock", gettext("Unlock"), openUnlock],
    ],
    [
      [onServer, "undo", gettext("Voided rounds"), openVoided],
      [onServer && table.canAmend && table.sheet.rows.length > 0, "swap", gettext("Swap two players' scores"), openSwap],
      [table.canAmend, "pen", gettext("Rename"), rename],
      [true, "book", gettext("Rules of the game"), () => leaveFor(table, `/rules/${game}/`)],
      [onServer, "lock", gettext("Privacy"), () => leaveFor(table, "/privacy/")],
      [onServer && !locked && gameParts(game).refereed && (!dealingOff || table.hasDeals), "cards", dealingOff ? gettext("Earlier deals") : gettext("Refereed rounds"), () => leaveFor(table, "deals/")],
      [onServer && !locked && table.may.void && (played || !closed), "close", gettext("Void this session"), voidSession],
    ],
  ];
}

export function openMenu(table) {
  const item = ([, picture, label, run]) => h("button", { onclick: attempt(() => (dialog.close(), run(table))) }, icon(picture), label);
  const groups = entries(table).map((group) => group.filter(([shown]) => shown));
  const dialog = openDialog(gettext("Menu"), groups.map((group) => group.length > 0 && h(".list.menu", group.map(item))));
}
