// Signing up for an event by its link. This phone remembers whom it signed up, so that it can withdraw them.
import { newKey } from "../pad/lib/api.js";
import { attempt, confirmed } from "../pad/lib/dialogs.js";
import { field, h, show } from "../pad/lib/dom.js";
import { recall, remember } from "../pad/lib/storage.js";
import { calendarDay, gettext, pgettext } from "../pad/lib/words.js";
import { api, watch } from "./watch.js";

/** @typedef {{ id: number, name: string, team: string, waiting: number | null, checked_in: boolean }} SignUp */
/**
 * @typedef {object} Sheet
 * @property {number} id
 * @property {string} title
 * @property {string} club_name
 * @property {string} game_name
 * @property {string} day
 * @property {string | null} start_time
 * @property {string} place
 * @property {number | null} limit
 * @property {boolean} open
 * @property {SignUp[]} signups
 * @property {string | null} board_token
 */
/** @typedef {{ name?: string, keys: Record<number, string>, next: string }} Remembered `keys` is by sign-up. */

const ASK_EVERY_MS = 20000;

const main = /** @type {HTMLElement} */ (document.getElementById("main"));
const trouble = h("p.notice.error", { role: "status" }), above = h(".stack"), below = h(".stack");
const name = h("input", { required: true, maxlength: 64, autocomplete: "off" }), team = h("input", { maxlength: 64, autocomplete: "off" });
const submit = h("button.button.primary.big", { type: "submit" });
const form = h("form.panel.stack", { onsubmit: attempt(signUp), hidden: true }, field(pgettext("night", "Name"), name), field(gettext("Team, if you play for one"), team), submit);
/** @type {Sheet} */
let sheet;

/** @returns {Remembered} */
const remembered = () => recall(`night.signup.${sheet.id}`) ?? { keys: {}, next: "" };

/** The key is kept before it is sent, so that trying again after a lost answer signs nobody up twice. */
async function signUp() {
  const before = remembered(), key = before.next || newKey();
  remember(`night.signup.${sheet.id}`, { ...before, next: key });
  const { id } = await api.post("/night-signup/", { key, name: name.value, team: team.value });
  remember(`night.signup.${sheet.id}`, { name: sheet.signups.find((each) => each.id in before.keys)?.name ?? name.value, keys: { ...before.keys, [id]: key }, next: "" });
  name.value = "";
  draw(await api.get("/night-signup/"));
}

function ownRow(/** @type {SignUp} */ each) {
  const withdraw = attempt(async () => {
    if (!(await confirmed(each.name, gettext("The next on the waiting list gets this place."), gettext("Withdraw")))) return;
    draw(await api.post("/night-signup/withdraw/", { key: remembered().keys[each.id] }));
  });
  const status = each.checked_in ? gettext("Checked in") : each.waiting ? gettext("Number {place} on the waiting list", { place: each.waiting }) : gettext("You have a place");
  return h("li.own", h(".grow", h("b", each.name), h("p.small", status)), sheet.open && !each.checked_in && h("button.button.compact", { onclick: withdraw }, gettext("Withdraw")));
}

/** @type {(title: string, some: SignUp[]) => unknown} */
const list = (title, some) =>
  some.length > 0 &&
  h("section.stack", h("h3", title), h("ol.list.standings", some.map((each, at) => h("li", h("b.muted", at + 1), h("span.name", each.name), h("small.muted", each.team)))));

function draw(/** @type {Sheet} */ answer) {
  sheet = answer;
  const placed = sheet.signups.filter((each) => !each.waiting), own = sheet.signups.filter((each) => each.id in remembered().keys);
  const count = sheet.limit ? `${placed.length} / ${sheet.limit}` : placed.length;
  /** @type {HTMLElement} */ (document.querySelector("h1")).textContent = gettext("Sign-up");
  document.title = sheet.title;
  show(
    above,
    h("section.felt.here", h("p.small", sheet.club_name), h("h2", sheet.title), h("p", [sheet.game_name, calendarDay(sheet.day), sheet.start_time, sheet.place].filter(Boolean).join(" · "))),
    own.length > 0 && h("ul.list", own.map(ownRow)),
    !sheet.open && h("p.notice", gettext("Sign-up is over.")),
    sheet.board_token && (own.length > 0 || !sheet.open) && h("a.button", { href: `/night/me/#${sheet.board_token}` }, gettext("My table and place")),
  );
  form.hidden = !sheet.open;
  show(submit, own.length ? gettext("Sign someone else up") : sheet.limit && placed.length >= sheet.limit ? gettext("Join the waiting list") : gettext("Sign up"));
  show(below, list(gettext("Signed up: {count}", { count }), placed), list(gettext("Waiting list"), sheet.signups.filter((each) => each.waiting)));
}

function onState(/** @type {string} */ state) {
  show(trouble, state === "lost" && gettext("No connection. This may be out of date."));
  if (state === "refused") show(main, h("p.notice", gettext("This sign-up link no longer works. Ask the organiser.")));
}

show(main, trouble, above, form, below);
watch("/night-signup/", ASK_EVERY_MS, draw, onState);
