// Opens a table, with or without a network.
import { Api, now, Problem } from "../lib/api.js";
import * as storage from "../lib/storage.js";
import { tablePath } from "../table/access.js";
import { openOnServer } from "../table/changes.js";
import { forgetUnopened, startOnPhone } from "../table/starting.js";
/** @import { Game } from "../rules/shapes.js" */
/** @import { Player } from "../table/scorebook.js" */
/** @import { Club } from "../table/starting.js" */

const PATIENCE_MS = 3000;

/**
 * Gives the address of the new table's page. It throws the server's refusal, if that comes soon.
 * @param {Club} club
 * @param {Game} game
 * @param {{ players: Player[], rules: Record<string, unknown>, title?: string }} table
 * @param {string} key For the request, where the phone can't start the table by itself.
 */
export async function newTable(club, game, table, key) {
  const api = new Api(`clubs/${club.slug}/`);
  // With no service worker, the table's page couldn't open offline.
  const place = navigator.serviceWorker?.controller && startOnPhone(storage, club, game, { ...table, madeAt: now().toISOString() });
  if (!place) {
    const players = table.players.map(({ id, name }) => id ?? { name });
    return tablePath(club.slug, (await api.post("sessions/", { ...table, game: game.key, players }, { key })).id);
  }
  const opened = await Promise.race([openOnServer(place, api, storage), new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS, place))]).catch((problem) => {
    if (problem instanceof Problem && problem.passing) return place;
    forgetUnopened(storage, place);
    throw problem;
  });
  return tablePath(...opened.split("."));
}
