// What the club's pages share: whose club it is, the choices kept in the address, and drawing afresh on coming back.
import { Problem } from "../lib/api.js";
import { copies, CopyingApi } from "../lib/copies.js";
import { h, icon, show } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { gettext, language } from "../lib/words.js";

/** @import { Freshness, Member } from "./types.js" */

const CATCHING_UP_MS = 3000;

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name */
export const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";

/**
 * A query string of those values that aren't empty.
 * @param {Record<string, unknown>} values
 */
export const query = (values) => String(new URLSearchParams(Object.entries(values).filter(([, value]) => (value ?? "") !== "").map(([name, value]) => [name, String(value)])));

/**
 * Keeps choices in the address, so that Back and a reload find them again.
 * @param {Record<string, string>} changes
 */
export function ask(changes) {
  const search = query({ ...Object.fromEntries(new URLSearchParams(location.search)), ...changes });
  history.replaceState(history.state, "", location.pathname + (search && `?${search}`));
}

/** @param {Member} member */
export const apiOf = (member) => new CopyingApi(`clubs/${member.slug}/`);

/**
 * The club in the address, or else the one last looked at. Its name heads the page.
 * @returns {Promise<Member | undefined>}
 */
export async function chosenClub() {
  /** @type {Member[]} */
  const clubs = await new CopyingApi().all("clubs/");
  const member = [asked("club"), recall("club")].map((slug) => clubs.find((each) => each.slug === slug)).find(Boolean) ?? clubs[0];
  if (!member) return undefined;
  remember("club", member.slug);
  const choose = h("select", { "aria-label": gettext("Club"), onchange: () => location.replace(`${location.pathname}?club=${choose.value}`) }, clubs.map(({ slug, name }) => h("option", { value: slug, selected: slug === member.slug }, name)));
  show(part("club-name"), h("span.clip", member.name), clubs.length > 1 && [icon("down"), choose]);
  show(part("club-admin"), ["admin", "owner"].includes(member.role) && !member.suspended && h("a.button.quiet.compact", { href: `/admin/?club=${member.slug}` }, gettext("Admin")));
  return member;
}

/** @param {Freshness} figures */
export function freshnessNote({ catching_up, stuck }) {
  if (stuck) return h("p.notice.error", { role: "status" }, gettext("Statistics are stuck, and leave out the latest rounds. Totals and places are right. Please tell whoever runs the server."));
  return catching_up && h("p.muted.small.centre", { role: "status" }, gettext("Adding the latest rounds to the statistics…"));
}

/**
 * Says so if anything just read came from this phone's copies.
 * @param {() => void} again
 * @param {string} [words]
 */
function offlineNote(again, words) {
  if (!copies.since) return false;
  const time = new Date(copies.since).toLocaleString(language, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
  return h(".notice.row", { role: "status" }, h("span.grow", words ?? gettext("Offline. This is how it stood at {time}.", { time })), h("button.button.compact", { onclick: again }, gettext("Try again")));
}

/** @typedef {(again: () => void) => Promise<{ content: unknown, figures?: Freshness, note?: string }>} Load `note` is what to say if the phone is offline. */

/**
 * Gives a function that loads and draws. Of several loads under way, the last one asked for wins.
 * @param {HTMLElement} place
 * @param {Load} load
 * @param {() => unknown} [without] What can still be shown when loading fails.
 */
export function drawing(place, load, without) {
  let latest = 0, timer = 0;
  return async function draw() {
    const turn = ++latest;
    clearTimeout(timer);
    place.setAttribute("aria-busy", "true");
    const { content, figures } = await load(draw).catch((problem) => {
      if (!(problem instanceof Problem)) throw problem;
      const next = problem.status === 401
        ? h("a.button", { href: `/signin/?${query({ next: location.pathname + location.search })}` }, gettext("Sign in"))
        : problem.passing && h("button.button", { onclick: draw }, gettext("Try again"));
      return { content: [h("p.notice", problem.message), next, without?.()], figures: undefined };
    });
    if (turn !== latest) return;
    const unfolded = [...place.querySelectorAll("details[open]")].map((each) => each.id);
    show(place, content).removeAttribute("aria-busy");
    for (const each of place.querySelectorAll("details")) each.open ||= unfolded.includes(each.id);
    if (figures?.catching_up && !figures.stuck && !copies.since) timer = setTimeout(() => document.hidden || draw(), CATCHING_UP_MS);
  };
}

/**
 * Draws now, and again whenever the page comes back into view or this phone's waiting rounds have been sent.
 * @param {Parameters<typeof drawing>} what
 */
export function keepDrawn(...what) {
  const [place, load, without] = what;
  /** @type {Load} */
  const noted = async (again) => {
    copies.since = null;
    const loaded = await load(again);
    return { ...loaded, content: [offlineNote(again, loaded.note), loaded.content] };
  };
  const draw = drawing(place, noted, without);
  addEventListener("online", draw);
  addEventListener("pageshow", ({ persisted }) => persisted && draw());
  addEventListener("unsent-rounds-sent", draw);
  document.addEventListener("visibilitychange", () => document.hidden || draw());
  return draw();
}
