// Starting a table on the phone. Its session is opened on the server at once, or whenever the server can be reached.
import { newKey } from "../lib/api.js";
import { tablesUnder } from "../rules/games.js";
import { seatingFields } from "./scorebook.js";
import { localTableId, UnsentWork } from "./unsent.js";
/** @import { Game } from "../rules/shapes.js" */
/** @import { Player } from "./scorebook.js" */
/** @import { Rules, Storage } from "./shapes.js" */

/** @typedef {{ slug: string, time_zone: string, day_turns_at: number }} Club */

/** @type {(club: Club, moment: string) => string} By its wall clock: 00:10 still belongs to the evening before. */
function clubDay({ time_zone: timeZone, day_turns_at: turnsAt }, moment) {
  const parts = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "numeric", day: "numeric", hour: "numeric", hourCycle: "h23" }).formatToParts(new Date(moment));
  const [year, month, day, hour] = ["year", "month", "day", "hour"].map((name) => Number(parts.find(({ type }) => type === name)?.value));
  return new Date(Date.UTC(year, month - 1, day, hour - turnsAt)).toISOString().slice(0, 10);
}

/**
 * Stores a table with an empty sheet, as the server would answer with it, and the request to open it. Gives its place.
 * @param {Storage} storage
 * @param {Club} club
 * @param {Game} game
 * @param {{ players: Player[], rules: Rules, title?: string, madeAt: string }} table
 * @returns {string | null} Null if the browser won't store it.
 */
export function startOnPhone(storage, club, game, { players, rules: given, title = "", madeAt }) {
  const seating = seatingFields(game, players), id = localTableId(), { slug } = club, place = `${slug}.${id}`, rules = { ...game.rules, ...given };
  const totals = players.map(({ name, label = "" }, seat) => ({ player: seating.players[seat], name, label, total: 0, place: 1, rounds: 0, seat, holding: rules.stack ?? null }));
  const session = {
    ...{ id, game: game.key, title, players: seating.players, sitting_out: [], rules, tables: tablesUnder(game, rules), totals },
    ...{ setup: 0, next_round: 1, due_seat: 0, day: clubDay(club, madeAt), opened_at: madeAt, changed_at: madeAt, closed: false, may: { record: true, amend: true } },
  };
  const sheet = { session, rows: [], adjusted: totals.map(() => 0), round_count: 0 };
  const work = new UnsentWork(storage, place), opening = /** @type {const} */ ({ change: "open", key: newKey(), order: 0, madeAt, game: game.key, rules, title, ...seating });
  if (storage.remember(`table.${place}`, { place, slug, id, club, game, sheet, role: "scorer", seenAt: Date.now() }) && work.put(opening)) return place;
  forgetUnopened(storage, place);
  return null;
}

/**
 * @param {Storage} storage
 * @param {string} place
 */
export function forgetUnopened(storage, place) {
  for (const key of [...storage.keysUnder(`pending.${place}.`), `table.${place}`]) storage.forget(key);
}
