// Which tables this phone has been at, and the links that let it in.
import { forget, keysUnder, recall, remember } from "../lib/storage.js";
import { FIRST_ROWS } from "./unsent.js";

const TABLES_KEPT = 8;

export const signedIn = "signedIn" in document.body.dataset;
export const dealingOff = "dealingOff" in document.body.dataset;
export const tablePath = (slug, id) => `/pad/${slug}/${id}/`;
export const unsentKeys = (place) => keysUnder(`pending.${place}.`);
export const unsentPlaces = () => [...new Set(keysUnder("pending.").map((key) => key.split(".").slice(1, 3).join(".")))];

/** Tokens in the order to try them; null is the signed-in cookie. The link just opened comes first. */
export function credentials(place) {
  const opened = location.hash.match(/^#(nl_[\w-]+)/)?.[1];
  const kept = recall(`table.${place}`)?.token;
  const found = [...new Set([opened, signedIn ? null : undefined, kept || undefined])].filter((each) => each !== undefined);
  return found.length ? found : [null];
}

/** Most recent first. */
export function keptTables() {
  const tables = keysUnder("table.").map(recall);
  return tables.filter(Boolean).sort((one, other) => other.seenAt - one.seenAt);
}

export function keepTable(table) {
  const { place, slug, id, club, game, role } = table, sheet = { ...table.sheet, rows: table.sheet.rows.slice(-FIRST_ROWS) };
  const before = recall(`table.${place}`);
  // Looking at the watching link must not cost this phone its scoring link.
  const keepsScoring = before?.token && before.role === "scorer" && !table.canScore;
  const link = keepsScoring ? { token: before.token, role: "scorer" } : { token: table.api.token ?? before?.token, role };
  remember(`table.${place}`, { place, slug, id, club, game, sheet, ...link, seenAt: Date.now() });
  if (before) return;
  for (const old of keptTables().slice(TABLES_KEPT)) if (!unsentKeys(old.place).length) forgetTable(old.place);
}

/** All but its unsent rounds. */
export function forgetTable(place) {
  for (const kind of ["table", "chairs", "mine", "draft"]) forget(`${kind}.${place}`);
}
