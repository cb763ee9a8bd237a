// The API's answers as far as the table's page reads them, and what it stores.

export type Scores = (number | null)[];
export type Rules = Record<string, unknown>;
/** A round in one of its game's forms. */
export type Entered = { sitting_out?: number[]; [field: string]: any };

export interface Round {
  number: number;
  version: number;
  /** By seat; null for whoever sat out. */
  players: (number | null)[];
  scores: Scores;
  entered: Entered;
  played_at: string;
  day: string;
  warnings?: string[];
}

export interface Column {
  player: number;
  name: string;
  label: string;
  total: number;
  seat: number | null;
  holding: number | null;
}

export interface Session {
  game: string;
  title: string;
  players: number[];
  rules: Rules;
  setup: number;
  next_round: number;
  closed: boolean;
  changed_at: string;
  totals: Column[];
}

export interface Row {
  ordinal: number;
  round: Round;
  changes: Scores;
  running: number[];
}

export interface Sheet {
  session: Session;
  rows: Row[];
  adjusted: number[];
  round_count: number;
}

/** Which rounds a phone knew of: those numbered below `next`, but for the `missing`, which were void. */
export interface Seen {
  next: number;
  missing: number[];
}

/** A confirmed round, with all that stood at its first tap. */
export interface Confirmed {
  entered: Entered;
  players: number[];
  names: string[];
  rules: Rules;
  setup: number;
  seen: Seen;
  begunAt: string;
  playedAt: string;
  /** Provisional, as are `title` and `due`. Null where only the server can read the cards. */
  scores: Scores | null;
  title: string;
  due?: number;
  /** Its players and its rules stand, whatever the session's are by now. */
  keepsPlayers?: boolean;
  keepsRules?: boolean;
}

export interface Unsent extends Confirmed {
  /** Its Idempotency-Key. Every attempt has it, so at most one of them is ever recorded. */
  key: string;
  order: number;
  /** The body of an attempt that has had no answer. */
  request?: { number: number; [field: string]: unknown };
  /** Undone while `request` had no answer. */
  withdrawn?: boolean;
  /** The numbers of the rounds on the sheet that were played after it. */
  before?: number[];
  /** The round on the sheet that the scorer says is this one, and whose entry to keep. */
  twin?: { number: number; version: number; keep: "theirs" | "mine" };
  /** An admin has chosen to add it to the session that has ended. */
  late?: boolean;
}

export interface Storage {
  recall(key: string): any;
  remember(key: string, value: unknown): boolean;
  forget(key: string): void;
  keysUnder(start: string): string[];
}
