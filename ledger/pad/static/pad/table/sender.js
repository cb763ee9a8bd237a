// Sends the unsent rounds of a table whose page isn't open.
import { Problem } from "../lib/api.js";
import { Queue } from "./queue.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Sheet, Storage } from "./shapes.js" */

/** How many of a sheet's last rows a phone reads and keeps. */
export const FIRST_ROWS = 200;

/**
 * Tries each credential in turn. "away" if the server is, and "held" if the scorer must open the table's page.
 * @param {string} place
 * @param {Api[]} apis Under the table's club.
 * @param {Storage} storage
 * @param {(words: string) => void} warn
 * @returns {Promise<"sent" | "away" | "held">}
 */
export async function sendUnsent(place, apis, storage, warn) {
  const path = `sessions/${place.split(".")[1]}/`;
  for (const api of apis) {
    /** @returns {Promise<Sheet>} */
    const read = async () => {
      const sheet = await api.get(`${path}sheet/?last=${FIRST_ROWS}`), kept = storage.recall(`table.${place}`);
      // If the table is next opened offline, its sheet must have the rounds that have left the queue.
      if (kept) storage.remember(`table.${place}`, { ...kept, sheet });
      return sheet;
    };
    try {
      const host = { place, path, api, warn, sheet: await read(), refresh: async () => void (host.sheet = await read()), changed() {}, recorded() {} };
      const queue = new Queue(host, storage);
      await queue.flush();
      if (!queue.stored.all().length) return "sent";
      if (queue.obstacle?.problem?.status !== 403) return "held";
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      if (problem.passing) return "away";
    }
  }
  return "held";
}
