// For an admin on a phone: the join link, who has come by it, new phones, and what a former admin left behind.
import { Api } from "../lib/api.js";
import { attempt, confirmed, openDialog, toast } from "../lib/dialogs.js";
import { field, h, icon, segments } from "../lib/dom.js";
import { gettext } from "../lib/words.js";
import { takeAlong } from "../moving/take-along.js";
import { formDialog } from "../parts/form-dialog.js";
import { deleteGroupDialog } from "./deleted-groups.js";
import { erasureCard } from "./leaving.js";
import { ASK_EVERY_MS, newPhoneCard } from "./new-phone.js";
import { ROLES, covers, drawPage, linkCard } from "./parts.js";

/** @import { Erasure, JoinLink, Member, NewPhone, Paused } from "./types.js" */
/** @typedef {{ role: string, link: JoinLink | null, names: Map<number, string>, again: () => Promise<void> }} Page */

const slug = location.pathname.split("/")[2], api = new Api(`clubs/${slug}/`);
const remove = (/** @type {string} */ path) => api.request("DELETE", path, undefined);

/** @param {Page} page */
async function invitation({ link, again }) {
  const make = async (/** @type {string} */ role) => (await api.post("join-link/", { role }), again());
  const replace = attempt(async (/** @type {string} */ role) => {
    if (await confirmed(gettext("Make a new link?"), gettext("The old link stops working. Those who have joined stay as they are."), gettext("Make a new one"))) await make(role);
  });
  if (!link?.url) {
    return [
      h("p", gettext("One link in your group's chat lets everybody in. Each taps their own name, and needs no password.")),
      h("button.button.primary.big", { onclick: attempt(() => make("scorer")) }, icon("qr"), gettext("Make the join link")),
      h("button.button.quiet", { onclick: attempt(() => make("viewer")) }, gettext("Make one for watching only")),
    ];
  }
  if (link.paused) return h("p.notice", gettext("The join link is paused. Keep it or remove it above."));
  const turnOff = attempt(async () => {
    if (!(await confirmed(gettext("Turn the link off?"), gettext("The old link stops working. Those who have joined stay as they are."), gettext("Turn off")))) return;
    await remove("join-link/");
    await again();
  });
  const roles = [["scorer", gettext("Can keep score")], ["viewer", gettext("Can only watch")]];
  return [
    h("p.centre", gettext("Drop this in your group's chat. Whoever has it can join.")),
    linkCard(link.url, await api.get("join-link/qr/", { text: true })),
    segments(gettext("Those who join"), roles, link.role, (/** @type {string} */ role) => role === link.role || replace(role)),
    h(".pair", h("button.button.quiet", { onclick: () => replace(link.role) }, gettext("Make a new one")), h("button.button.quiet.danger", { onclick: turnOff }, gettext("Turn off"))),
  ];
}

/**
 * @param {Member} member
 * @param {Page} page
 */
function removeDialog(member, { link, again }) {
  const renew = h("input", { type: "checkbox", checked: true });
  const fields = [
    h("p", gettext("What they recorded stays.")),
    covers(member.role, "admin") && h("p", gettext("The links, table codes, webhooks and scheduled reports that they set up are paused, until you choose what to keep.")),
    link && h("label.row", renew, h("span.grow", gettext("Make a new join link, or they can come back by the old one"))),
  ];
  formDialog(gettext("Remove {name}?", { name: member.user }), fields, gettext("Remove from the group"), async () => {
    await remove(`members/${member.id}/?renew_join_link=${renew.checked}`);
    await again();
  });
}

/**
 * @param {Member} member
 * @param {Page} page
 */
function wayBackDialog(member, { link, again }) {
  const renew = h("input", { type: "checkbox", checked: true }), title = gettext("Let them back in");
  const fields = [
    h("p", gettext("You get a link for {name}. With no link: they open the join link on the new phone and tap their name, and you approve here.", { name: member.user })),
    link && h("label.row", renew, h("span.grow", gettext("Make a new join link, in case the old phone is lost"))),
  ];
  formDialog(title, fields, gettext("Make their link"), async () => {
    const { url, qr } = await api.post(`members/${member.id}/way-back/`, { renew_join_link: renew.checked });
    const words = gettext("Send this to {name} alone. It moves their role and record to the phone that opens it, and shuts the old one out. It works once, for a day.", { name: member.user });
    await again();
    openDialog(title, h("p", words), linkCard(url, qr));
  });
}

/**
 * @param {Member} member
 * @param {Page} page
 */
function memberDialog(member, page) {
  const then = (/** @type {() => unknown} */ work) => attempt(async () => (await work(), dialog.close()));
  const release = async () => (await remove(`players/${member.player}/claim/`), page.again());
  const roles = Object.keys(ROLES).filter((role) => covers(page.role, role));
  const choice = h("select", roles.map((role) => h("option", { value: role, selected: role === member.role }, ROLES[role])));
  const changeRole = then(async () => (await api.patch(`members/${member.id}/`, { role: choice.value }), page.again()));
  const others = !member.you && covers(page.role, member.role);
  const dialog = openDialog(
    member.shown_as,
    others && h(".row.to-the-foot", h(".grow", field(gettext("Role"), choice)), h("button.button", { onclick: changeRole }, gettext("Save"))),
    member.player !== null && h("button.button", { onclick: then(release) }, gettext("They are not {name}", { name: page.names.get(member.player) })),
    others && h("button.button", { onclick: then(() => wayBackDialog(member, page)) }, gettext("Lost phone: let them back in")),
    others && h("button.button.danger", { onclick: then(() => removeDialog(member, page)) }, gettext("Remove from the group")),
  );
}

/**
 * @param {Member} member
 * @param {Page} page
 */
function memberRow(member, page) {
  const player = member.player === null ? gettext("Has chosen no player") : gettext("Plays as {name}", { name: page.names.get(member.player) });
  const inside = [h("span.grow.two-lines", h("span", member.shown_as), h("small.muted", player)), h("span.badge", ROLES[member.role])];
  const anythingToDo = member.player !== null || (!member.you && covers(page.role, member.role));
  return anythingToDo ? h("button", { onclick: () => memberDialog(member, page) }, inside, icon("next")) : h("div", inside);
}

/**
 * @param {Paused} paused
 * @param {Page} page
 */
function pausedCard({ id, label, destination, admin }, { again }) {
  const settle = (/** @type {string} */ how) => attempt(async () => (await api.post(`paused/${id}/${how}/`), again()));
  return h(
    ".panel.stack",
    h(".two-lines", h("b", label), h("span", destination), h("small.muted", gettext("Made by {name}, with a role, token or device that has gone", { name: admin }))),
    h(".pair", h("button.button", { onclick: settle("keep") }, gettext("Keep")), h("button.button.danger", { onclick: settle("drop") }, gettext("Remove"))),
  );
}

let timer = 0;

/**
 * Draws the page again once other phones are waiting than those shown.
 * @param {NewPhone[]} shown
 * @param {() => Promise<void>} again
 */
function watchForPhones(shown, again) {
  const ids = (/** @type {NewPhone[]} */ phones) => String(phones.map(({ id }) => id));
  clearTimeout(timer);
  timer = setTimeout(async () => {
    const waiting = document.hidden ? shown : await api.all("new-phones/").catch(() => shown);
    if (ids(waiting) === ids(shown)) watchForPhones(shown, again);
    else again();
  }, ASK_EVERY_MS);
}

drawPage(async (again) => {
  const noLink = (/** @type {{ code: string }} */ problem) => (problem.code === "no_join_link" ? null : Promise.reject(problem));
  /** @type {[{ name: string }, Member[], { id: number, name: string }[], Paused[], JoinLink | null, NewPhone[], Erasure[]]} */
  const [club, members, players, paused, link, phones, erasures] = await Promise.all([api.get(""), api.all("members/?limit=1000"), api.all("players/?limit=1000"), api.all("paused/"), api.get("join-link/").catch(noLink), api.all("new-phones/"), api.all("erasures/")]);
  watchForPhones(phones, again);
  const page = { role: members.find((member) => member.you)?.role ?? "admin", link, names: new Map(players.map(({ id, name }) => [id, name])), again };
  const rename = () => {
    const box = h("input", { value: club.name, maxlength: 64, "aria-label": gettext("The group's name") });
    formDialog(gettext("The group's name"), box, gettext("Save"), async () => (await api.patch("", { name: box.value }), await again(), toast(gettext("Saved"))));
  };
  return [
    h(".row", h("h2.grow.two-lines", club.name), h("button.button.compact", { onclick: rename }, icon("pen"), gettext("Rename"))),
    phones.map((phone) => newPhoneCard(api, phone, page.names.get(phone.member.player ?? 0) ?? phone.member.user, again)),
    // The latest first: a note that named two of them then gets both names back.
    erasures.reverse().map((erasure) => erasureCard(slug, erasure, again)),
    paused.length > 0 && h("section.stack", h("h3", gettext("Paused: keep or remove each")), paused.map((each) => pausedCard(each, page))),
    h("section.panel.stack", await invitation(page)),
    h("section.stack", h("h3", gettext("Members ({count})", { count: members.length })), h(".list", members.map((member) => memberRow(member, page)))),
    takeAlong(slug),
    page.role === "owner" && h("button.button.quiet.danger", { id: "delete-group", onclick: attempt(() => deleteGroupDialog(slug, club.name)) }, gettext("Delete this group")),
  ];
});
