// Sends the unsent work of a table whose page isn't open, and keeps the stored sheet in step with them.
import { Problem } from "../lib/api.js";
import { openOnServer } from "./changes.js";
import { Queue } from "./queue.js";
import { FIRST_ROWS } from "./unsent.js";
/** @import { Api } from "../lib/api.js" */
/** @import { Sheet, Storage } from "./shapes.js" */

/**
 * The sheet that another page has stored, if it is newer. That page may have sent this one's rounds, which would then
 * be neither unsent nor on its sheet, and get entered again.
 * @param {Storage} storage
 * @param {string} place
 * @param {Sheet} sheet
 * @returns {Sheet}
 */
export function orNewerKept(storage, place, sheet) {
  const kept = storage.recall(`table.${place}`)?.sheet;
  return kept && Date.parse(kept.session.changed_at) > Date.parse(sheet.session.changed_at) ? kept : sheet;
}

/**
 * What `read` gives, unless another page stored a newer sheet while it was on its way. One stored earlier doesn't
 * count, for a server can be restored from a backup.
 * @param {Storage} storage
 * @param {string} place
 * @param {() => Promise<Sheet>} read
 */
export async function freshest(storage, place, read) {
  const keptAt = () => storage.recall(`table.${place}`)?.sheet.session.changed_at;
  const before = keptAt(), sheet = await read();
  return keptAt() === before ? sheet : orNewerKept(storage, place, sheet);
}

/**
 * Tries each credential in turn. "away" if the server is, and "held" if the scorer must open the table's page.
 * @param {string} storedAt The table's place, which changes if it was started on this phone.
 * @param {Api[]} apis Under the table's club.
 * @param {Storage} storage
 * @param {(words: string) => void} warn
 * @returns {Promise<"sent" | "away" | "held">}
 */
export async function sendUnsent(storedAt, apis, storage, warn) {
  for (const api of apis) {
    try {
      const place = await openOnServer(storedAt, api, storage), path = `sessions/${place.split(".")[1]}/`;
      /** @returns {Promise<Sheet>} */
      const read = async () => {
        const sheet = await freshest(storage, place, () => api.get(`${path}sheet/?last=${FIRST_ROWS}`));
        const kept = storage.recall(`table.${place}`);
        // If the table is next opened offline, its sheet must have the rounds that have left the queue.
        if (kept) storage.remember(`table.${place}`, { ...kept, sheet });
        return sheet;
      };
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
