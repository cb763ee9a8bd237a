// Server-sent events, read with fetch because EventSource can't send a token.

const LONGEST_SILENCE_MS = 50000;
const LONGEST_WAIT_MS = 5000;

/**
 * Calls `onEvent(kind, data)` for each event, "ready" first on each connection, and resumes after the last one seen.
 * `onState` gets "live", "lost" or "refused". Gives a function that stops it.
 */
export function follow(api, path, onEvent, onState = () => {}) {
  let lastId, connection, timer, failures = 0, stopped = false;

  function drop() {
    clearTimeout(timer);
    connection?.abort();
    connection = null;
  }

  function deliver(block) {
    const fields = {};
    for (const [, name, value] of block.matchAll(/^(\w+): ?([^\n]*)$/gm)) fields[name] = value;
    lastId = fields.id ?? lastId;
    if (!fields.event) return;
    failures = 0;
    if (fields.event === "ready") onState("live");
    onEvent(fields.event, fields.data ? JSON.parse(fields.data) : null);
  }

  async function read(mine) {
    const watchSilence = () => {
      clearTimeout(timer);
      timer = setTimeout(() => mine.abort(), LONGEST_SILENCE_MS);
    };
    watchSilence();
    const headers = { ...api.headers(), Accept: "text/event-stream", ...(lastId && { "Last-Event-ID": lastId }) };
    const response = await fetch(api.url(path), { headers, signal: mine.signal, cache: "no-store" });
    // After a restore the server may not know our place; "ready" then makes the page read everything afresh.
    if ([400, 409, 410, 422].includes(response.status)) lastId = undefined;
    if (!response.ok) return [401, 403, 404].includes(response.status) ? "refused" : "lost";
    const reader = response.body.getReader(), decoder = new TextDecoder();
    for (let rest = "", chunk; !(chunk = await reader.read()).done; ) {
      watchSilence();
      const blocks = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
      rest = blocks.pop();
      blocks.forEach(deliver);
    }
    return "lost";
  }

  async function connect() {
    drop();
    // A browser allows six connections to a host, so a hidden tab gives its own back.
    if (stopped || document.hidden) return;
    const mine = (connection = new AbortController());
    const state = await read(mine).catch(() => "lost");
    if (connection !== mine) return;
    drop();
    onState(state);
    if (state === "lost" && !stopped) timer = setTimeout(connect, Math.min(LONGEST_WAIT_MS, 250 * 2 ** failures++));
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
  return () => ((stopped = true), drop());
}
