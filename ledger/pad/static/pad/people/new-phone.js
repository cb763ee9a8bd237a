// "That's me, on another phone": asking for it, waiting for an admin, and the admin's card.
import { Api, Problem, newKey } from "../lib/api.js";
import { attempt, toast } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { leaveFor } from "./parts.js";

/** @import { Claimable, NewPhone } from "./types.js" */

export const ASK_EVERY_MS = 3000;
const api = new Api();
let timer = 0;
// Once the server's address has changed an admin lets everybody in, so the choice lasts from card to card.
let renew = true;

const digitsOf = (/** @type {string} */ digits) => h("p.few-digits", digits);

/**
 * The key is kept, since the link in the chat may have been renewed by the time that this phone looks again.
 * @param {string} secret
 * @param {Claimable} player
 */
export async function askToComeBack(secret, player) {
  const key = newKey(), { digits } = await api.post("join/new-phone/", { secret, player: player.id, key });
  remember("newPhone", { key, digits, name: player.name });
}

/**
 * What a phone that has asked shows while it waits, or null if it isn't waiting. Once approved, it leaves for the group.
 * @param {() => Promise<void>} again
 */
export async function waitingView(again) {
  const asked = recall("newPhone");
  clearTimeout(timer);
  if (!asked) return null;
  try {
    const { club } = await api.post("join/new-phone/check/", { key: asked.key, cookie: true });
    if (club) return forget("newPhone"), leaveFor(`/me/?club=${club}`);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    if (!problem.passing) return forget("newPhone"), toast(problem.message), null;
  }
  if (!recall("newPhone")) return null;
  timer = setTimeout(again, ASK_EVERY_MS);
  return [
    h("section.felt.hero", h("h2", asked.name), digitsOf(asked.digits), h("p", { role: "status" }, gettext("Waiting for an admin…"))),
    h("p", gettext("Show or tell these digits to an admin of your group. They approve on their own phone, under Me, then Members and invitations.")),
    h("p.muted.small", gettext("Your role and your record then move to this phone, and the old one leaves the group. You can close this page and open the same link again within a day.")),
    h("button.button.quiet", { onclick: () => (forget("newPhone"), again()) }, gettext("Cancel")),
  ];
}

/**
 * @param {Api} club
 * @param {NewPhone} phone
 * @param {string} name
 * @param {() => Promise<void>} again
 */
export function newPhoneCard(club, { id, digits, device }, name, again) {
  const approve = attempt(async () => {
    await club.post(`new-phones/${id}/approve/`, { renew_join_link: renew });
    toast(renew ? gettext("{name} is let in. The join link is new, so share it again.", { name }) : gettext("{name} is let in.", { name }));
    await again();
  });
  const refuse = attempt(async () => (await club.post(`new-phones/${id}/refuse/`), again()));
  const onchange = (/** @type {{ target: HTMLInputElement }} */ { target }) => ((renew = target.checked), again());
  return h(
    ".panel.stack",
    { "data-key": `phone-${id}` },
    h(".two-lines", h("b", gettext("{name}, on a new phone?", { name })), device && h("small.muted", device)),
    digitsOf(digits),
    h("p", gettext("Approve only if {name} shows or tells you these same digits. That phone gets their role and record.", { name })),
    h("label.row", h("input", { type: "checkbox", checked: renew, onchange }), h("span.grow", gettext("Make a new join link, in case the old phone is lost"))),
    h(".pair", h("button.button", { onclick: refuse }, gettext("Turn away")), h("button.button.primary", { onclick: approve }, gettext("Let them in"))),
  );
}
