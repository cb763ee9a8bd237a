import { newKey } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";

/** A handler that opens a new session with the same players, seats and rules, once however often it is tapped. */
export function sameTableAgain(api, slug, { game, players, rules }) {
  let key = newKey();
  addEventListener("pageshow", () => (key = newKey()));
  return attempt(async () => {
    const session = await api.post("sessions/", { game, rules, players: [...new Set(players)].map((id) => ({ id })) }, { key });
    location.assign(`/pad/${slug}/${session.id}/`);
  });
}
