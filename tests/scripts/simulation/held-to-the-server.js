// Plays evenings against a real server, and puts every request to the stand-in too: they must answer alike.
//     node held-to-the-server.js CLUB_URL OWNER_TOKEN SCORER_TOKEN FIRST_SEED COUNT
import assert from "node:assert/strict";
import "../browser.js";
import { EveningAlone } from "./alone.js";
import { Evening } from "./evening.js";
import { GAME, StandIn } from "./stand-in.js";

const [club, ownerToken, scorerToken, first, count] = process.argv.slice(2);
let clock = 0, compared = 0;
const now = () => new Date((clock = Math.max(clock + 1, Date.now()))).toISOString();
const standIn = new StandIn(now), links = new Map();

async function real({ method, path, body, key, version, role }) {
  const token = { admin: ownerToken, scorer: scorerToken, link: links.get(path.split("/")[1]) }[role];
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }), ...(version && { "If-Match": `"${version}"` }) };
  const response = await fetch(club + path, { method, headers, body: body && JSON.stringify(body) });
  return { status: response.status, body: await response.json() };
}

const roundGist = ({ number, version, players, scores, voided, played_at }) => ({ number, version, players, scores, voided, at: Date.parse(played_at) });

/** All of an answer that the queue acts on, but for the server's own times. */
function gist({ status, body }) {
  if (status >= 400) return [status, body.code];
  if (!body.rows) return [status, body.number && roundGist(body)];
  const { players, sitting_out, rules, setup, next_round, closed, totals } = body.session;
  const scores = Object.fromEntries(totals.map(({ player, total }, index) => [player, [total, body.adjusted[index]]]));
  return [status, { players, sitting_out, rules, setup, next_round, closed, scores }, body.rows.map((row) => roundGist(row.round))];
}

const server = {
  now,
  async ask(request) {
    const answer = await real(request), { id } = answer.body;
    if (request.path === "sessions/" && id) links.set(String(id), (await real({ method: "POST", path: `sessions/${id}/links/`, body: { role: "scorer" }, role: "admin" })).body.token);
    assert.deepEqual(gist(standIn.handle(request, answer.body)), gist(answer), JSON.stringify([request, answer]));
    compared += 1;
    return answer;
  },
};

Object.assign(GAME.rules, (await real({ method: "GET", path: "", role: "admin" })).body.default_rules.niugui);
for (let seed = Number(first); seed < Number(first) + Number(count); seed += 1) for (const Story of [Evening, EveningAlone]) await Story.play(seed, server);
console.log(`${count} evenings of each kind, ${compared} answers alike`);
