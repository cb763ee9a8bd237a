// The routes that the queue uses, in memory, for one club playing Niugui's sweeps and solos. A thousand evenings on the real
// server would take most of an hour. `held-to-the-server.js` checks that the two answer alike.

export const GAME = { key: "niugui", name: "Niugui", min_players: 4, max_players: 4, outcomes: [], rules: { base: 1, points: { sweep: 2, edge: 1, solo: 3 } } };

class Refusal {
  constructor(status, code, more) {
    Object.assign(this, { status, body: { code, detail: code, ...more } });
  }
}

export function scoresOf({ spade_2, spade_3, sitting_out }, seats, { base }) {
  const [black, red] = spade_2 === spade_3 ? [9, -3] : [2, -2];
  return Array.from({ length: seats }, (_each, seat) => (sitting_out.includes(seat) ? null : base * (seat === spade_2 || seat === spade_3 ? black : red)));
}

function settled({ spade_2, spade_3, finish, sitting_out, players, rules }) {
  const entered = { spade_2, spade_3, finish, sitting_out }, scores = scoresOf(entered, players.length, rules);
  return { entered, scores, seats: players, rules, players: players.map((id, seat) => (scores[seat] === null ? null : id)) };
}

const sum = (numbers) => numbers.reduce((total, number) => total + (number ?? 0), 0);

export class StandIn {
  sessions = new Map();
  answers = new Map();
  /** Ids by name. */
  names = new Map();
  lastId = 0;

  constructor(now) {
    this.now = now;
  }

  /** Gives { status, body }. `role` is "link", "scorer" or "admin". New ids are taken from `real`, the server's answer, if there is one. */
  handle({ method, path, body, key, version, role }, real) {
    const meaning = JSON.stringify([method, path, body]), stored = this.answers.get(key);
    if (stored) return stored.meaning === meaning ? structuredClone(stored.answer) : new Refusal(422, "key_reused");
    const [kind, id, route, number, verb] = path.split("?")[0].split("/");
    const session = this.sessions.get(Number(id)), round = session?.rounds.find((each) => each.number === Number(number));
    try {
      const name = [method.toLowerCase(), id ? route : kind, verb].filter(Boolean).join("_"), status = /^post_(rounds|sessions|players|adjustments)$/.test(name) ? 201 : 200;
      const answer = structuredClone({ status, body: this[name]({ session, round, number, body, version, role, real }) });
      if (method !== "GET" && session) session.changed_at = this.now();
      if (key) this.answers.set(key, { meaning, answer });
      return structuredClone(answer);
    } catch (refusal) {
      if (refusal instanceof Refusal) return structuredClone(refusal);
      throw refusal;
    }
  }

  idOf(player, realId) {
    if (!player.name) return player;
    if (!this.names.has(player.name)) this.names.set(player.name, realId ?? ++this.lastId);
    return this.names.get(player.name);
  }

  post_players({ body, real }) {
    if (this.names.has(body.name)) throw new Refusal(409, "name_taken");
    return { id: this.idOf(body, real?.id) };
  }

  post_sessions({ body, real }) {
    const id = real?.id ?? ++this.lastId, players = body.players.map((each, seat) => this.idOf(each, real?.players?.[seat]));
    const session = { id, game: "niugui", players, rules: real?.rules ?? { ...GAME.rules, ...body.rules }, opened_at: body.opened_at ?? this.now(), changed_at: this.now() };
    this.sessions.set(id, { ...session, sitting_out: [], setup: 0, next_round: 1, due_seat: 0, closed: false, rounds: [], changes: [], amounts: [], seated: new Set(players) });
    return this.get_sheet({ session: this.sessions.get(id) }).session;
  }

  get_sheet({ session: { rounds, changes, amounts, seated, ...session } }) {
    const standing = rounds.map((round, index) => ({ ...round, position: index + 1 })).filter((round) => !round.voided);
    const listed = [...new Set([...session.players, ...standing.flatMap((round) => round.players.filter(Boolean)), ...amounts.map(({ player }) => player)])];
    const adjusted = listed.map((id) => sum(amounts.filter(({ player }) => player === id).map(({ amount }) => amount)));
    const totals = listed.map((player, index) => {
      const scores = standing.map((round) => round.scores[round.players.indexOf(player)]).filter((score) => score !== undefined);
      return { player, name: [...this.names].find(([, id]) => id === player)[0], total: sum(scores) + adjusted[index], rounds: scores.length, holding: null };
    });
    const rows = standing.map(({ rules, ...round }) => ({ round, setting: { rules, stacks: null, due: 0, next_due: 0 } }));
    return { session: { ...session, totals }, rows, adjusted, round_count: rows.length };
  }

  get_setups({ session, number }) {
    return { since: new Date(Math.min(...session.changes.slice(number - 1).map(({ at }) => at))).toISOString() };
  }

  /** Someone who sat out still does after a change of seats, unless `sitting_out` says otherwise. */
  change(session, { players = session.players, sitting_out, rules }, at, confirmed = []) {
    const resting = session.sitting_out.map((seat) => players.indexOf(session.players[seat])).filter((seat) => seat >= 0);
    const next = { players, sitting_out: (sitting_out ?? resting).sort(), rules: { ...session.rules, ...rules } };
    const parts = [...confirmed, ...Object.keys(next).filter((part) => JSON.stringify(next[part]) !== JSON.stringify(session[part]))];
    players.forEach((id) => session.seated.add(id));
    Object.assign(session, next);
    if (parts.length) session.setup = session.changes.push({ at, parts });
  }

  patch({ session, body }) {
    this.change(session, body, Date.parse(this.now()));
    return {};
  }

  post_setups({ session, body, real }) {
    if (session.closed) throw new Refusal(409, "session_closed");
    const at = Date.parse(body.made_at), later = session.changes.slice(body.setup).filter((each) => each.at > at), was = { ...session };
    const latest = (part) => Math.max(0, ...later.filter(({ parts }) => parts.includes(part)).map((each) => each.at));
    const players = body.players?.map((each, seat) => this.idOf(each, real?.players?.[seat])), resting = players ? body.resting?.map((seat) => players[seat]) : body.resting;
    if (players) this.change(session, { players }, at);
    if (players && latest("players")) this.change(session, { players: was.players, sitting_out: was.sitting_out }, latest("players"));
    const stands = !latest("sitting_out") && resting?.every((id) => session.players.includes(id));
    const sitting_out = stands ? resting.map((id) => session.players.indexOf(id)) : undefined;
    this.change(session, { sitting_out, rules: latest("rules") ? {} : body.rules }, at, stands && !players ? ["sitting_out"] : []);
    return { players: players ?? [] };
  }

  post_close({ session, body }) {
    if (!session.closed) Object.assign(session, { closed: true, closed_at: body.closed_at ?? this.now(), abandoned: body.abandoned });
    return {};
  }

  post_reopen({ session }) {
    Object.assign(session, { closed: false, closed_at: null });
    return {};
  }

  post_resume({ session, role }) {
    if (role === "link") throw new Refusal(403, "table_only");
    if (session.closed && !session.abandoned) throw new Refusal(409, "session_closed");
    return this.post_reopen({ session });
  }

  post_adjustments({ session, body, role }) {
    if (session.closed && role !== "admin") throw new Refusal(403, "closed_needs_admin");
    session.amounts.push(body);
    return {};
  }

  post_rounds({ session, body, role }) {
    if (session.closed && !(role === "admin" && body.before)) throw new Refusal(409, "session_closed");
    if (body.number !== session.next_round) throw new Refusal(409, body.number < session.next_round ? "round_taken" : "round_out_of_order");
    if (!body.before && body.setup !== session.setup) throw new Refusal(409, "stale_setup");
    if (session.rounds.some((each) => !each.voided && body.still_void?.includes(each.number))) throw new Refusal(409, "round_restored");
    if (body.players.some((id) => !session.seated.has(id))) throw new Refusal(422, "not_seated");
    const round = { ...settled(body), number: session.next_round++, version: 1, voided: false, played_at: body.played_at ?? session.rounds.find((each) => each.number === body.before).played_at };
    session.rounds.splice(body.before ? session.rounds.findIndex((each) => each.number === body.before) : Infinity, 0, round);
    return round;
  }

  amendable({ session, round, version, role }, voided, code) {
    if (session.closed && role !== "admin") throw new Refusal(403, "closed_needs_admin");
    if (version && version !== round.version) throw new Refusal(412, "stale_round", { round });
    if (round.voided !== voided) throw new Refusal(409, code, { round });
    return round;
  }

  put_rounds(request) {
    const round = this.amendable(request, false, "round_void"), values = settled(request.body);
    const valuesOf = ({ entered, seats, rules }) => JSON.stringify([entered, seats, rules.base]);
    return valuesOf(values) === valuesOf(round) ? round : Object.assign(round, values, { version: round.version + 1 });
  }

  post_rounds_void(request) {
    const round = this.amendable(request, false, "already_void");
    return Object.assign(round, { voided: true, version: round.version + 1 });
  }

  post_rounds_restore(request) {
    const { session, body, role } = request;
    if ((!session.closed || role === "admin") && body.next_round !== session.next_round) throw new Refusal(409, "round_taken");
    const round = this.amendable(request, true, "not_void");
    return Object.assign(round, { voided: false, version: round.version + 1 });
  }
}

/** What an evening needs of a server: a clock, answers, and the sweep that closes abandoned sessions. */
export function standInServer() {
  let clock = Date.UTC(2026, 0, 1);
  const now = () => new Date((clock += 1000)).toISOString(), standIn = new StandIn(now);
  return {
    now,
    ask: async (request, real) => standIn.handle(request, real),
    sweep: () => standIn.sessions.forEach((session) => standIn.post_close({ session, body: { abandoned: true } })),
  };
}
