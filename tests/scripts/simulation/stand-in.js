// The routes that the queue uses, in memory, for one club playing Niugui's sweeps and solos. A thousand evenings on the real
// server would take most of an hour. `held-to-the-server.js` checks that the two answer alike.

class Refusal {
  constructor(status, code) {
    Object.assign(this, { status, body: { code, detail: code } });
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

export class StandIn {
  sessions = new Map();
  answers = new Map();

  constructor(now) {
    this.now = now;
  }

  /** Gives { status, body }. `admin` is false for a table link. */
  handle({ method, path, body, key, version, admin }) {
    const meaning = JSON.stringify([method, path, body]), stored = this.answers.get(key);
    if (stored) return stored.meaning === meaning ? structuredClone(stored.answer) : new Refusal(422, "key_reused");
    const [, id, route, number, verb] = path.split("?")[0].split("/");
    const session = this.sessions.get(Number(id)), round = session.rounds.find((each) => each.number === Number(number));
    try {
      const name = [method.toLowerCase(), route, verb].filter(Boolean).join("_");
      const answer = structuredClone({ status: name === "post_rounds" ? 201 : 200, body: this[name]({ session, round, number, body, version, admin }) });
      if (method !== "GET") session.changed_at = this.now();
      if (key) this.answers.set(key, { meaning, answer });
      return structuredClone(answer);
    } catch (refusal) {
      if (refusal instanceof Refusal) return refusal;
      throw refusal;
    }
  }

  open(id, players, rules) {
    this.sessions.set(id, { id, game: "niugui", players, rules, sitting_out: [], setup: 0, next_round: 1, closed: false, changed_at: this.now(), rounds: [], since: [] });
  }

  get_sheet({ session: { rounds, since, ...session } }) {
    return { session, rows: rounds.filter((round) => !round.voided).map((round) => ({ round })) };
  }

  get_setups({ session, number }) {
    return { since: session.since[number] };
  }

  patch({ session, body }) {
    const setupOf = () => JSON.stringify([session.players, session.sitting_out, session.rules]), before = setupOf();
    Object.assign(session, { players: body.players, sitting_out: body.sitting_out, rules: { ...session.rules, ...body.rules } });
    if (setupOf() !== before) session.since[++session.setup] = this.now();
    return {};
  }

  post_close({ session }) {
    session.closed = true;
    return {};
  }

  post_reopen({ session }) {
    session.closed = false;
    return {};
  }

  post_rounds({ session, body, admin }) {
    if (session.closed && !(admin && body.before)) throw new Refusal(409, "session_closed");
    if (body.number !== session.next_round) throw new Refusal(409, body.number < session.next_round ? "round_taken" : "round_out_of_order");
    if (!body.before && body.setup !== session.setup) throw new Refusal(409, "stale_setup");
    const round = { ...settled(body), number: session.next_round++, version: 1, voided: false, played_at: body.played_at };
    session.rounds.splice(body.before ? session.rounds.findIndex((each) => each.number === body.before) : Infinity, 0, round);
    return round;
  }

  amendable({ session, round, version, admin }, codeIfVoid) {
    if (session.closed && !admin) throw new Refusal(403, "closed_needs_admin");
    if (version && version !== round.version) throw new Refusal(412, "stale_round");
    if (round.voided) throw new Refusal(409, codeIfVoid);
    return round;
  }

  put_rounds(request) {
    const round = this.amendable(request, "round_void"), values = settled(request.body);
    const valuesOf = ({ entered, seats, rules }) => JSON.stringify([entered, seats, rules]);
    return valuesOf(values) === valuesOf(round) ? round : Object.assign(round, values, { version: round.version + 1 });
  }

  post_rounds_void(request) {
    const round = this.amendable(request, "already_void");
    return Object.assign(round, { voided: true, version: round.version + 1 });
  }
}

/** What an evening needs of a server: a clock, new players, a new session, and answers. */
export function standInServer() {
  let clock = Date.UTC(2026, 0, 1), ids = 0;
  const now = () => new Date((clock += 1000)).toISOString(), standIn = new StandIn(now);
  return {
    now,
    newPlayer: async () => ++ids,
    open: async (players) => (standIn.open(++ids, players, { base: 1 }), { id: ids, rules: { base: 1 } }),
    ask: async (request) => standIn.handle(request),
  };
}
