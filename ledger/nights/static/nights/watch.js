// Following a night by the link in the address.
import { Api, setClockBy } from "../pad/lib/api.js";

const PATIENCE_MS = 10000;

export const api = new Api("", encodeURIComponent(location.hash.slice(1)) || "none");
addEventListener("hashchange", () => location.reload());

/** Asks every `everyMs`; the server answers 304 until something changes. `onState` gets "live", "lost" or "refused". Gives a function that stops it. */
export function watch(path, everyMs, onAnswer, onState, client = api) {
  let etag, stopped;

  async function ask() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), PATIENCE_MS);
    const headers = { ...client.headers(), ...(etag && { "If-None-Match": etag }) };
    const response = await fetch(client.url(path), { headers, cache: "no-store", signal: patience.signal });
    setClockBy(response);
    if (response.ok) {
      onAnswer(await response.json());
      etag = response.headers.get("ETag");
    }
    return response.status === 401 ? "refused" : response.status < 400 ? "live" : "lost";
  }

  (async function again() {
    const state = document.hidden && etag ? "live" : await ask().catch(() => "lost");
    onState(state);
    if (state !== "refused" && !stopped) setTimeout(again, everyMs);
  })();
  return () => (stopped = true);
}
