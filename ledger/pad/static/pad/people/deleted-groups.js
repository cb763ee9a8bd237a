// Deleting a group, and the list from which its owner brings it back.
import { Api } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";
import { field, h } from "../lib/dom.js";
import { forgetGroup } from "../lib/kept.js";
import { gettext } from "../lib/words.js";
import { takeAlong } from "../moving/take-along.js";
import { formDialog } from "../parts/form-dialog.js";
import { dayAndTime, leaveFor } from "./parts.js";

/** @import { Account, DeletedClub } from "./types.js" */

const api = new Api();

/**
 * @param {string} slug
 * @param {string} name
 */
export async function deleteGroupDialog(slug, name) {
  /** @type {Account} */
  const { deleted_days: days } = await api.get("account/");
  const box = h("input", { name: "name", required: true, autocomplete: "off", autocapitalize: "off" });
  const fields = [
    h("p", gettext("The group goes at once for everyone, with all its scores, and its links stop working.")),
    h("p", days ? gettext("An owner can bring it back for {days} days. After that it is gone for good.", { days }) : gettext("On this server it can't be brought back.")),
    h("p", gettext("Save its file first. With that you can start the group again, here or on another server.")),
    takeAlong(slug),
    field(gettext("To delete it, type its name: {name}", { name }), box),
  ];
  // After a lost answer, the second try finds the group gone.
  const goneAlready = (/** @type {{ code: string }} */ problem) => problem.code === "club_not_found" || Promise.reject(problem);
  formDialog(gettext("Delete this group"), fields, gettext("Delete this group"), async () => {
    await api.post(`clubs/${slug}/delete/`, { name: box.value }).catch(goneAlready);
    forgetGroup(slug);
    await leaveFor("/account/#deleted");
  });
}

/** @param {DeletedClub} club */
function deletedRow({ slug, name, purge_at }) {
  const bringBack = attempt(async () => (await api.post(`clubs/${slug}/undelete/`), leaveFor(`/?club=${slug}`)));
  const words = h("span.grow.two-lines", h("span", name), h("small.muted", gettext("Gone for good on {time}", { time: dayAndTime(purge_at) })));
  return h("li", words, h("button.button.compact", { onclick: bringBack }, gettext("Bring it back")));
}

/** A section with the deleted groups that this account owned, or false if there are none. */
export async function deletedGroups() {
  /** @type {DeletedClub[]} */
  const clubs = await api.all("account/deleted-clubs/");
  return clubs.length > 0 && h("section.stack", { id: "deleted" }, h("h3", gettext("Deleted groups")), h("ul.list", clubs.map(deletedRow)));
}
