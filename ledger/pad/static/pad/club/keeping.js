// What a member needs with no network: read while there is one, so that the phone has copies.
import { Problem } from "../lib/api.js";
import { copies, CopyingApi } from "../lib/copies.js";
import * as storage from "../lib/storage.js";
import { language } from "../lib/words.js";
import { keptTables, signedIn } from "../table/access.js";
import { UnsentWork } from "../table/unsent.js";
import { figuresPath, rankingPath } from "./choosing.js";
/** @import { Member, Ranking } from "./types.js" */

const { COPIES, recall, remember } = storage;
const FRESH_FOR_MS = 3600 * 1000;
const CLUBS_KEPT = 3;

/** @param {string} slug */
const clubApi = (slug) => new CopyingApi(`clubs/${slug}/`);

/**
 * The club's players who can be seated, those of `recent` sessions first.
 * @param {string} slug
 * @param {{ players: number[] }[]} recent
 * @returns {Promise<{ id?: number, name: string, label: string }[]>}
 */
export async function knownPlayers(slug, recent) {
  const order = [...new Set(recent.flatMap((session) => session.players))];
  const rank = (/** @type {{ id: number }} */ { id }) => (order.includes(id) ? order.indexOf(id) : order.length);
  const players = await clubApi(slug).all("players/?limit=1000");
  return players.filter((player) => !player.erased && !player.retired).sort((one, other) => rank(one) - rank(other));
}

/**
 * Those who are on this phone's tables of that club and not in its copy of the club's list, such as last night's newcomers.
 * @param {string} slug
 * @param {{ id?: number, name: string }[]} known
 */
function seenAtTables(slug, known) {
  const tables = keptTables().filter((table) => table.slug === slug);
  const columns = tables.flatMap(({ sheet }) => sheet.session.totals).filter(({ player }) => player > 0 && !known.some(({ id }) => id === player));
  const seatings = tables.flatMap(({ place }) => new UnsentWork(storage, place).changes());
  const newNames = seatings.flatMap(({ players, names }) => names?.filter((_name, seat) => Number(players?.[seat]) < 0) ?? []);
  const found = [...columns.map(({ player, name, label }) => ({ id: player, name, label })), ...newNames.map((name) => ({ name, label: "" }))];
  return found.filter((each, index) => ![...known, ...found.slice(0, index)].some(({ name }) => name === each.name));
}

/** @param {string} slug All that the form for a new table shows. */
export async function forNewTable(slug) {
  const [club, games, recent] = await Promise.all(["", "/games/", "sessions/?order=newest&limit=20"].map((path) => clubApi(slug).get(path)));
  const known = await knownPlayers(slug, recent.results), offline = Boolean(copies.since);
  const lastGame = (offline && keptTables().find((table) => table.slug === slug)?.game.key) || recent.results[0]?.game;
  return { club, games: games.results, known: offline ? [...seenAtTables(slug, known), ...known] : known, lastGame };
}

/** @param {Member} member */
async function readClub({ slug, role, player }) {
  const api = clubApi(slug);
  if (role !== "viewer") await forNewTable(slug);
  /** @type {Ranking} */
  const { games } = await api.get(rankingPath(null, ""));
  for (const game of [null, ...games.map(({ key }) => key)]) {
    if (game) await api.get(rankingPath(game, ""));
    if (player) await api.get(figuresPath(player, await api.get(rankingPath(game, "", player))));
  }
}

/** Reads it all, one request at a time, unless it did so within the hour. */
export async function refreshCopies() {
  const key = `${COPIES}refreshed`, last = recall(key), reader = `${language} ${signedIn} ${recall("club")}`;
  if (last?.reader === reader && Math.abs(Date.now() - last.at) < FRESH_FOR_MS) return;
  try {
    await new CopyingApi().get("games/");
    /** @type {Member[]} */
    const clubs = signedIn ? await new CopyingApi().all("clubs/") : [];
    const chosenFirst = clubs.sort((one, other) => Number(other.slug === recall("club")) - Number(one.slug === recall("club")));
    for (const member of chosenFirst.slice(0, CLUBS_KEPT).reverse()) await readClub(member);
    if (!copies.since) remember(key, { reader, at: Date.now() });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
  }
}
