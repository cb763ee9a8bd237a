// Leaving a group and deleting an account, with or without one's name, and an admin's check on a name that was erased so.
import { Api } from "../lib/api.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { forgetGroup } from "../lib/kept.js";
import { keysUnder } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { dayAndTime, leaveFor } from "./parts.js";

/** @import { Erasure, MyClub } from "./types.js" */

const api = new Api();

/**
 * @param {HTMLInputElement} box
 * @param {string} note
 */
const eraseChoice = (box, note) => h("label.row", box, h("span.grow.two-lines", h("span", gettext("Erase my name too")), h("small.muted", note)));

/** @param {string} start Of the keys of the unsent work in question. */
const unsentWarning = (start) => keysUnder(start).length > 0 && h("p.notice.error", gettext("This phone has rounds that aren't sent yet, and it won't be able to send them afterwards."));

/**
 * @param {MyClub} club
 * @param {() => Promise<void>} again
 */
export async function leaveDialog({ slug, name, player }, again) {
  const own = player === null ? null : await api.get(`clubs/${slug}/players/${player}/`);
  const erase = h("input", { type: "checkbox" });
  const note = own
    ? gettext("You play as {name}. That name goes from every sheet and note, and a number takes its place.", { name: own.name })
    : gettext("You have chosen no player, so it goes only from the history of who did what. To take it off the sheets, first choose yours under Me.");
  const fields = [h("p", gettext("Your scores stay in the group. To come back you need its link.")), unsentWarning(`pending.${slug}.`), eraseChoice(erase, note)];
  formDialog(gettext("Leave {name}?", { name }), fields, gettext("Leave the group"), async () => {
    await api.post(`clubs/${slug}/leave/`, { erase_name: erase.checked });
    forgetGroup(slug);
    await again();
  });
}

/** @param {MyClub[]} clubs */
export function deleteAccountDialog(clubs) {
  const title = gettext("Delete my account"), owned = clubs.filter((club) => !club.may_leave && !club.suspended);
  if (owned.length) {
    const rows = owned.map(({ slug, name }) => h("a", { href: `/pad/${slug}/members/` }, h("span.grow", name)));
    openDialog(title, h("p", gettext("You are the only owner of these groups. First make someone else an owner, or delete the group.")), h("nav.list", rows));
    return;
  }
  const erase = h("input", { type: "checkbox" });
  const fields = [
    h("p", gettext("You leave all your groups, and every device, code and password of this account stops working. Your scores stay in the groups.")),
    unsentWarning("pending."),
    eraseChoice(erase, gettext("In each of your groups, a number takes the place of your name and your player's.")),
    h("label.row", h("input", { type: "checkbox", required: true }), h("span.grow", gettext("I understand that the account can't be brought back"))),
  ];
  formDialog(title, fields, title, async () => {
    await api.post("account/delete/", { erase_name: erase.checked });
    await leaveFor("/");
  });
}

/**
 * @param {string} slug
 * @param {Erasure} erasure
 * @param {() => Promise<void>} again
 */
export function erasureCard(slug, { player, joined_at, erased_at, final_at }, again) {
  const path = `clubs/${slug}/players/${player}/`;
  const putBack = attempt(async () => {
    const { name, label } = await api.post(`${path}unerase/`);
    await again();
    const shown = label ? `${name} (${label})` : name;
    toast(gettext("{name} has their name back", { name: shown }));
  });
  const makeFinal = attempt(async () => {
    if (!(await confirmed(gettext("Erase it for good?"), gettext("The name then can't be put back."), gettext("Erase for good")))) return;
    await api.post(`${path}erase/`);
    await again();
  });
  const times = { joined: dayAndTime(joined_at), left: dayAndTime(erased_at), final: dayAndTime(final_at) };
  return h(
    ".panel.stack",
    h("a", { href: `/pad/${slug}/players/${player}/` }, h("b", gettext("The name of player {id} was erased", { id: player }))),
    h("p.small", gettext("A member who joined on {joined} said that this player was them, and left on {left}. If it was someone else's name, you can put it back until {final}.", times)),
    h(".pair", h("button.button", { onclick: putBack }, gettext("Put the name back")), h("button.button.danger", { onclick: makeFinal }, gettext("Erase for good"))),
  );
}
