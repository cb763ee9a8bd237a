// Plays evenings against a real server, and puts every request to the stand-in too: they must answer alike.
//     node held-to-the-server.js CLUB_URL OWNER_TOKEN FIRST_SEED COUNT
import assert from "node:assert/strict";
import { playEvening } from "./evening.js";
import { StandIn } from "./stand-in.js";

const [club, ownerToken, first, count] = process.argv.slice(2);
let clock = 0, names = 0, compared = 0;
const now = () => new Date((clock = Math.max(clock + 1, Date.now()))).toISOString();
const standIn = new StandIn(now), links = new Map();

async function real({ method, path, body, key, version, admin = true }) {
  const token = admin ? ownerToken : links.get(path.split("/")[1]);
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }), ...(version && { "If-Match": `"${version}"` }) };
  const response = await fetch(club + path, { method, headers, body: body && JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

const roundGist = ({ number, version, players, scores, voided, played_at }) => ({ number, version, players, scores, voided, at: Date.parse(played_at) });

/** All of an answer that the queue acts on, but for the server's own times. */
function gist({ status, body }) {
  if (status >= 400) return [status, body.code];
  if (!body.rows) return [status, body.number && roundGist(body)];
  const { players, rules, setup, next_round, closed } = body.session;
  return [status, { players, rules, setup, next_round, closed }, body.rows.map((row) => roundGist(row.round))];
}

const server = {
  now,
  newPlayer: async () => (await real({ method: "POST", path: "players/", body: { name: `Made up ${process.pid}-${++names}` } })).body.id,
  async open(players) {
    const { id, rules } = (await real({ method: "POST", path: "sessions/", body: { game: "niugui", players } })).body;
    links.set(String(id), (await real({ method: "POST", path: `sessions/${id}/links/`, body: { role: "scorer" } })).body.token);
    standIn.open(id, players, rules);
    return { id, rules };
  },
  async ask(request) {
    const answer = await real(request);
    assert.deepEqual(gist(standIn.handle(request)), gist(answer), JSON.stringify([request, answer]));
    compared += 1;
    return answer;
  },
};

for (let seed = Number(first); seed < Number(first) + Number(count); seed += 1) await playEvening(seed, server);
console.log(`${count} evenings, ${compared} answers alike`);
