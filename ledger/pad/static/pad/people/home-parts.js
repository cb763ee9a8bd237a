// What the three tabs show about the account and its groups.
import { Api, Problem } from "../lib/api.js";
import { attempt, confirmed } from "../lib/dialogs.js";
import { h, icon, show } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { deletedGroups } from "./deleted-groups.js";
import "./signed-out.js";
import { playerChips } from "./who-are-you.js";

/** @import { Account, Claimable, MyClub } from "./types.js" */

const runs = (/** @type {MyClub} */ club) => ["admin", "owner"].includes(club.role);
const membersPage = (/** @type {MyClub} */ club) => `/pad/${club.slug}/members/`;

/** @returns {Promise<Account | null>} Null where it can't be had, since the page does without it. */
const account = () => new Api().get("account/").catch(() => null);

/**
 * For a member who has claimed no player.
 * @param {Api} api
 * @param {() => unknown} onClaimed
 */
export function claimPicker(api, onClaimed) {
  const place = h(".stack.roomy");

  async function draw() {
    const [players, { claimed }] = await Promise.all([api.all("players/?retired=false&limit=1000"), api.get("claims/")]);
    if (!players.length) return show(place, h("p.muted", gettext("Nobody has played here yet. Come back after your first table.")));
    const button = h("button.button.primary.big.confirm", { disabled: true }, gettext("This is me"));
    const offered = players.map((/** @type {Claimable} */ player) => ({ ...player, claimed: claimed.includes(player.id) }));
    const chips = playerChips(offered, (player) => {
      button.disabled = !player;
      button.onclick = attempt(async () => (await api.post(`players/${player?.id}/claim/`), onClaimed()));
    });
    return show(place, chips.element, h("p.muted.small", gettext("Not listed? Come back after your first table. Taken by someone else? An admin can undo that.")), button);
  }

  draw().catch((problem) => {
    if (!(problem instanceof Problem)) throw problem;
    show(place, h("p.notice", problem.message));
  });
  return h("section.stack.roomy", h("h2", gettext("Which player are you?")), place);
}

/**
 * @param {string} href
 * @param {string} picture
 * @param {string} words
 */
const linkRow = (href, picture, words) => h("a", { href }, icon(picture), h("span.grow", words), icon("next"));

/**
 * What an admin should see to next, for the top of the first tab.
 * @param {MyClub} club
 */
export async function homeNotices(club) {
  if (!runs(club)) return [];
  const own = club.role === "owner" ? await account() : null;
  const rows = [
    Boolean(club.new_phones) && linkRow(membersPage(club), "people", gettext("Someone on a new phone is waiting for you to let them in")),
    Boolean(club.paused) && linkRow(membersPage(club), "warn", gettext("Some links are paused, since their maker has gone. Choose what to keep.")),
    Boolean(club.erasures) && linkRow(membersPage(club), "warn", gettext("Someone has left and erased a player's name. Check that it was theirs.")),
    club.members === 1 && linkRow(membersPage(club), "people", gettext("Invite the others, so that everyone sees their own record")),
    own && !own.has_password && !own.has_recovery_code && linkRow("/account/", "warn", gettext("Lose this phone and you lose the group. Save a recovery code")),
  ].filter(Boolean);
  return rows.length ? [h("nav.list.small", { "aria-label": gettext("To do") }, rows)] : [];
}

/**
 * Rows for the list at the foot of 我的.
 * @param {MyClub} club
 */
export function accountLinks(club) {
  const release = attempt(async () => {
    if (!(await confirmed(gettext("Not you?"), gettext("You then choose your player again. No score changes."), gettext("Choose again")))) return;
    await new Api(`clubs/${club.slug}/`).request("DELETE", `players/${club.player}/claim/`, undefined);
    location.reload();
  });
  return [
    runs(club) && linkRow(membersPage(club), "people", gettext("Members and invitations")),
    linkRow("/account/", "sliders", gettext("Account and devices")),
    club.player !== null && h("a", { href: "#", role: "button", onclick: release }, icon("swap"), h("span.grow", gettext("Not you?")), icon("next")),
  ];
}

/** For an account that is in no club. */
export function noClub() {
  const start = h("a.button.primary.big", { href: "/start/", hidden: true, held: true }, icon("plus"), gettext("Start a group"));
  account().then((own) => (start.hidden = !own?.may_start_group));
  const deleted = h("div", { held: true });
  deletedGroups().then((list) => show(deleted, list), () => {});
  return h(".stack.roomy", h("p.notice", gettext("You are in no group yet. To join one, open the link in its chat.")), start, deleted, h("nav.list", linkRow("/account/", "sliders", gettext("Account and devices"))));
}
