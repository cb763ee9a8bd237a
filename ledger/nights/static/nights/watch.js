// Following a night by the link in the address, and the words that its two pages share.
import { Api } from "../pad/lib/api.js";
import { h } from "../pad/lib/dom.js";
import { gettext } from "../pad/lib/words.js";

const PATIENCE_MS = 10000;
let clockError = 0;

export const api = new Api("", encodeURIComponent(location.hash.slice(1)) || "none");
addEventListener("hashchange", () => location.reload());

/** Asks every `everyMs`; the server answers 304 until something changes. `onState` gets "live", "lost" or "refused". */
export function watch(path, everyMs, onAnswer, onState) {
  let etag;

  async function ask() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const headers = { ...api.headers(), ...(etag && { "If-None-Match": etag }) };
    const response = await fetch(api.url(path), { headers, cache: "no-store", signal: patience.signal });
    const drift = Date.parse(response.headers.get("Date")) - Date.now();
    clockError = Math.abs(drift) > 3000 ? drift : 0;
    if (response.ok) {
      onAnswer(await response.json());
      etag = response.headers.get("ETag");
    }
    return response.status === 401 ? "refused" : response.status < 400 ? "live" : "lost";
  }

  (async function again() {
    const state = document.hidden && etag ? "live" : await ask().catch(() => "lost");
    onState(state);
    if (state !== "refused") setTimeout(again, everyMs);
  })();
}

export const now = () => Date.now() + clockError;

function duration(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, at) => (at ? String(part).padStart(2, "0") : part)).join(":");
}

/** A running seating's clock: the time left, or the time played where it has no limit. */
export function clockOf(seating) {
  if (!seating.time_up_at) {
    const played = Math.max(0, Math.floor((now() - Date.parse(seating.started_at)) / 1000));
    return { label: gettext("Time played"), text: duration(played) };
  }
  const left = Math.ceil((Date.parse(seating.time_up_at) - now()) / 1000);
  if (left > 0) return { label: gettext("Time left"), text: duration(left), urgent: left <= 120 };
  return { label: gettext("Finish the round in hand"), text: gettext("Time is up"), urgent: true };
}

export const nameOf = (player) => h("span.clip", player.name, player.label && h("small.muted", ` ${player.label}`));

export function stageOf({ seating, seatings, ended_at }) {
  if (ended_at) return gettext("Final standings");
  if (!seating) return gettext("Every seating has been played");
  const values = { number: seating.number, count: seatings };
  if (seating.state === "running") return gettext("Seating {number} of {count}", values);
  return seating.tables.length ? gettext("Next: seating {number} of {count}", values) : gettext("Checking in");
}

export function progressOf(table, seating) {
  if (table.finished) return gettext("Finished");
  const values = { played: table.rounds, count: seating.rounds };
  return seating.rounds ? gettext("{played} of {count}", values) : gettext("{played} played", values);
}
