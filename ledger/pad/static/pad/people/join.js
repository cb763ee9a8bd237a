// Behind a group's join link: say which player you are, and you are in.
import { Api, Problem } from "../lib/api.js";
import { toast } from "../lib/dialogs.js";
import { field, h } from "../lib/dom.js";
import { forget, recall, remember } from "../lib/storage.js";
import { gettext } from "../lib/words.js";
import { writing } from "../parts/form-dialog.js";
import { askToComeBack, waitingView } from "./new-phone.js";
import { drawPage, leaveFor } from "./parts.js";
import { playerCalled, playerChips } from "./who-are-you.js";

/** @import { Claimable, JoinPreview, MyClub } from "./types.js" */

const api = new Api();
// Kept on the phone during a visit to the sign-in page, whose address would put it in a log.
const secret = location.hash.match(/nj_[\w-]{32}/)?.[0] ?? (location.hash ? "" : (recall("joining") ?? ""));

/** @returns {Promise<MyClub[] | null>} Null if nobody is signed in. */
function myClubs() {
  return api.all("clubs/").catch((problem) => {
    if (problem instanceof Problem && problem.status === 401) return null;
    throw problem;
  });
}

/**
 * Every step may be taken twice, so after a lost answer the same tap carries on.
 * @param {JoinPreview} group
 * @param {Claimable | null} player
 * @param {string} name
 */
async function join(group, player, name) {
  if (await myClubs()) await api.post("join/", { secret });
  else await api.post("users/", { name, join: secret, cookie: true });
  if (player) await api.post(`clubs/${group.slug}/players/${player.id}/claim/`);
  forget("joining");
  await leaveFor(`${player ? "/me/" : "/"}?club=${group.slug}`);
}

/**
 * @param {JoinPreview} group
 * @param {boolean} signedIn
 * @param {() => Promise<void>} again
 */
function joinForm(group, signedIn, again) {
  /** @type {Claimable | null} */
  let chosen = null;
  const button = h("button.button.primary.big.confirm", { type: "submit" });
  const typed = h("input", { autocomplete: "nickname", maxlength: 64, oninput: () => (chips.choose(null), choose(null)) });
  const chips = playerChips(group.players, (player) => ((typed.value = ""), choose(player)), true);
  const taken = h("p.notice");

  /** @param {Claimable | null} tapped */
  function choose(tapped) {
    chosen = tapped ?? playerCalled(group.players, typed.value);
    const name = chosen?.name;
    taken.textContent = chosen?.claimed ? gettext("{name} has joined already. If that is you, an admin can let this phone in. If not, type a name that tells you apart.", { name }) : "";
    button.textContent = chosen?.claimed ? gettext("That's me, on another phone") : chosen ? gettext("I am {name}. Join", { name }) : gettext("Join");
    button.disabled = !(chosen || signedIn || typed.value.trim());
  }

  const onsubmit = writing(async () => {
    try {
      if (!chosen?.claimed) await join(group, chosen, chosen?.name ?? typed.value);
      else await askToComeBack(secret, chosen);
    } catch (problem) {
      if (!(problem instanceof Problem && ["already_claimed", "not_claimed"].includes(problem.code))) throw problem;
      toast(problem.message);
    }
    await again();
  });
  choose(null);
  const promise = group.role === "scorer" ? gettext("See your record and the standings, and keep score.") : gettext("See your record and the standings.");
  return h(
    "form.stack.roomy",
    { onsubmit },
    h("section.felt.hero", h("h2", group.name), h("p", promise)),
    group.players.length > 0 && [h("h2", gettext("Which player are you?")), chips.element],
    !signedIn && field(group.players.length ? gettext("Not listed? Type your name") : gettext("Your name"), typed),
    taken,
    onsubmit.error,
    button,
    !signedIn && h("a.button.quiet", { href: "/signin/code/?next=/join/", onclick: () => remember("joining", secret) }, gettext("I have a code or a password")),
  );
}

addEventListener("hashchange", () => location.reload());
drawPage(async (again) => {
  const waiting = await waitingView(again);
  if (waiting) return waiting;
  /** @type {[JoinPreview, MyClub[] | null]} */
  const [group, clubs] = await Promise.all([api.post("join/preview/", { secret }), myClubs()]);
  // The link in the chat is also how members find the group again.
  if (clubs?.some((club) => club.slug === group.slug && club.player)) await join(group, null, "");
  return joinForm(group, clubs !== null, again);
});
