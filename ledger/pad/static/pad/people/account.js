// One's own account: its name, the ways back into it, its devices and its groups.
import { Api } from "../lib/api.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { field, h, icon } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { formDialog } from "../parts/form-dialog.js";
import { deletedGroups } from "./deleted-groups.js";
import { deleteAccountDialog, leaveDialog } from "./leaving.js";
import { ROLES, dayAndTime, drawPage, leaveFor, linkCard } from "./parts.js";

/** @import { Account, Code, Device, MyClub } from "./types.js" */
/** @typedef {() => Promise<void>} Again */

const api = new Api();
const hasWayBack = (/** @type {Account} */ account) => account.has_password || account.has_recovery_code;

/**
 * A row of a list: a link if `action` is an address, and else a button.
 * @param {string} title
 * @param {string} note
 * @param {string | Function} action
 */
function row(title, note, action) {
  const inside = [h("span.grow.two-lines", h("span", title), note && h("small.muted", note)), icon("next")];
  return typeof action === "string" ? h("a", { href: action }, inside) : h("button", { onclick: action }, inside);
}

/**
 * @param {string} title
 * @param {string} words
 * @param {Code} code
 */
const codeDialog = (title, words, { code, url, qr }) => openDialog(title, h("p", words), h("p.digits", code.split(" ").map((group) => h("span", `${group} `))), linkCard(url, qr));

/**
 * Makes a recovery code and shows it. It asks first where there is a password, or something to say.
 * @param {Account} account
 * @param {string} why
 * @param {Again} again
 */
async function newRecoveryCode(account, why, again) {
  const box = h("input", { type: "password", autocomplete: "current-password", required: true });
  const make = async () => {
    const code = await api.post("account/recovery-code/", account.has_password ? { password: box.value } : {});
    await again();
    codeDialog(gettext("Recovery code"), gettext("Take a screenshot, or copy the link, and keep it somewhere other than this phone. It is shown only now, and whoever has it is you."), code);
  };
  if (!why && !account.has_password) await make();
  else formDialog(why ? gettext("Make a new recovery code?") : gettext("Recovery code"), [why !== "" && h("p", why), account.has_password && field(gettext("Your password"), box)], why ? gettext("Make a new one") : gettext("Make the code"), make);
}

/**
 * @param {Account} account
 * @param {Again} again
 */
function waysIn(account, again) {
  const recover = attempt(() => newRecoveryCode(account, account.has_recovery_code ? gettext("The one that you saved stops working.") : "", again));
  const addDevice = attempt(async () => {
    const words = gettext("On the other phone or browser, scan this, open the link, or choose “Sign in with a code”. It works once, for 10 minutes. Show it to nobody else.");
    codeDialog(gettext("Use another phone or browser"), words, await api.post("account/device-code/")).addEventListener("close", again);
  });
  const password = account.has_password ? gettext("You sign in as {name}", { name: account.username }) : gettext("None yet");
  return [
    !hasWayBack(account) && h("p.notice", gettext("Only the devices below can open this account. Save a recovery code or set a password, in case you lose them.")),
    h(
      ".list",
      row(gettext("Recovery code"), account.has_recovery_code ? gettext("Made. Tap for a new one") : gettext("None yet"), recover),
      row(gettext("Password"), password, "/password/?next=/account/"),
      row(gettext("Use another phone or browser"), gettext("Also to move from WeChat to your own browser"), addDevice),
    ),
  ];
}

/**
 * @param {Device} device
 * @param {Account} account
 * @param {Again} again
 */
function deviceRow({ id, name, club, role, current, made, made_recovery_code, last_used_at }, account, again) {
  const title = [name || gettext("An app"), club, role && ROLES[role]].filter(Boolean).join(" · ");
  const signOut = attempt(async () => {
    const fields = [
      h("p", title),
      made_recovery_code && h("p.notice", gettext("Your recovery code was made on it, so that ends too. You can make a new one next.")),
      made > 0 && h("p.notice", gettext("The tokens, invitations and webhooks that were made on it stop too ({count}).", { count: made })),
    ];
    formDialog(gettext("Sign this device out?"), fields, gettext("Sign out"), async () => {
      const gone = await api.request("DELETE", `account/devices/${id}/`, undefined);
      await again();
      if (gone.made_recovery_code) await newRecoveryCode(account, gettext("That device is signed out, and the recovery code that it made has ended."), again);
    });
  });
  const time = dayAndTime(last_used_at);
  const words = h("span.grow.two-lines", h("span", title), h("small.muted", current ? gettext("This device") : gettext("Last used {time}", { time })));
  return h("li", words, !current && h("button.button.compact", { onclick: signOut }, gettext("Sign out")));
}

/**
 * @param {MyClub} club
 * @param {Again} again
 */
function clubRow(club, again) {
  const { slug, name, role, may_leave } = club, leave = attempt(() => leaveDialog(club, again));
  const words = h("a.grow.two-lines", { href: `/?club=${slug}` }, h("span", name), h("small.muted", ROLES[role]));
  return h("li", words, may_leave && h("button.button.compact", { onclick: leave }, gettext("Leave the group")));
}

/**
 * @param {Account} account
 * @param {Device[]} devices
 */
function signOutButton(account, devices) {
  const last = !hasWayBack(account) && devices.filter(({ club }) => !club).length === 1;
  const onclick = attempt(async () => {
    const warning = gettext("You have no password, recovery code or other device, so you could never open this account again.");
    if (last && !(await confirmed(gettext("Sign out for good?"), warning, gettext("Sign out")))) return;
    await api.post("signout/");
    await leaveFor("/");
  });
  return h("button.button.quiet.danger", { onclick }, gettext("Sign out"));
}

drawPage(async (again) => {
  /** @type {[Account, Device[], MyClub[], unknown]} */
  const [account, devices, clubs, deleted] = await Promise.all([api.get("account/"), api.all("account/devices/"), api.all("clubs/"), deletedGroups()]);
  const rename = () => {
    const box = h("input", { value: account.name, maxlength: 64 });
    formDialog(gettext("Your name"), field(gettext("The name that admins see. Score sheets keep the player's."), box), gettext("Save"), async () => (await api.patch("account/", { name: box.value }), again()));
  };
  return [
    h(".list", row(account.name, gettext("Your name"), rename)),
    h("section.stack", h("h3", gettext("Signing in")), waysIn(account, again)),
    h("section.stack", h("h3", gettext("Devices")), h("ul.list", devices.map((device) => deviceRow(device, account, again)))),
    h(
      "section.stack",
      h("h3", gettext("Groups")),
      clubs.length > 0 && h("ul.list", clubs.map((club) => clubRow(club, again))),
      account.may_start_group && h("a.button", { href: "/start/" }, icon("plus"), gettext("Start a group")),
      account.may_start_group && h("a.button", { href: "/start/file/" }, icon("sheet"), gettext("Start a group from a file")),
    ),
    deleted,
    signOutButton(account, devices),
    h("button.button.quiet.danger", { onclick: () => deleteAccountDialog(clubs) }, gettext("Delete my account")),
  ];
}).then(() => {
  if (location.search.includes("recovered")) toast(gettext("You are back in. If a phone is lost, sign it out below."));
  if (location.hash !== "#deleted") return;
  document.getElementById("deleted")?.scrollIntoView();
  toast(gettext("The group is deleted."));
  history.replaceState(history.state, "", location.pathname);
});
