import { newKey } from "../lib/api.js";
import { attempt } from "../lib/dialogs.js";

/** A handler that opens a new session with the same players, seats and rules, once however often it is tapped. */
export function sameTableAgain(_api, slug, { game, players, rules, totals }) {
  let key;
  return attempt(async () => {
    const [{ CopyingApi }, { newTable }] = await Promise.all([import("../lib/copies.js"), import("./new-table.js")]);
    const [club, games] = await Promise.all(["", "/games/"].map((path) => new CopyingApi(`clubs/${slug}/`).get(path)));
    // Someone whom the server hasn't heard of yet goes by name.
    const seated = [...new Set(players)].map((id) => totals.find(({ player }) => player === id)).map(({ player, name, label }) => (player > 0 ? { id: player, name, label } : { name }));
    location.assign(await newTable(club, games.results.find((each) => each.key === game), { players: seated, rules }, (key ??= newKey())));
    // The page is on its way out, and a second tap must not open a second table.
    await new Promise((back) => addEventListener("pageshow", back, { once: true }));
    key = undefined;
  });
}
