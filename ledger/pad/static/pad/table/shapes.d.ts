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
  /** By seat, with those who sat out. */
  seats: number[];
  position: number;
  scores: Scores;
  outcome: string | null;
  facts: Record<string, any>;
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
  place: number;
  rounds: number;
  seat: number | null;
  holding: number | null;
}

export interface Session {
  id: number;
  game: string;
  title: string;
  players: number[];
  sitting_out: number[];
  rules: Rules;
  tables: Record<string, any>;
  may?: { record?: boolean; amend?: boolean; reopen?: boolean; void?: boolean };
  setup: number;
  next_round: number;
  due_seat: number;
  day: string;
  closed: boolean;
  changed_at: string;
  totals: Column[];
}

export interface Row {
  ordinal: number;
  round: Round;
  changes: Scores;
  running: number[];
  /** Its `rules` are those that differ from the session's. A sheet that an earlier release kept has none. */
  setting?: { rules: Rules; stacks: number[] | null; due: number; next_due: number };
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
  /** Provisional, as are the next four. Null until the phone's rules have loaded. */
  scores: Scores | null;
  outcome?: string | null;
  facts?: Record<string, any>;
  title: string;
  /** The seat due to bank after it. */
  due?: number;
  /** What each seat held, and which was due to bank, before it. */
  stacks?: number[] | null;
  dueBefore?: number;
  /** For a forgotten round: why it is put in. */
  reason?: string;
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
  /** The key of the unsent round that was played after it, until that one has a number. */
  of?: string;
  /** The round on the sheet that the scorer says is this one, and whose entry to keep. */
  twin?: { number: number; version: number; keep: "theirs" | "mine" };
  /** An admin has chosen to add it to the session that has ended. */
  late?: boolean;
}

/** Anything but a round that was done at the table and waits to be sent. Which fields it has depends on `change`. */
export interface Change {
  change: "open" | "setup" | "rename" | "correct" | "void" | "restore" | "adjust" | "top-up" | "close";
  key: string;
  order: number;
  madeAt: string;
  /** A request for it has been begun, and may have arrived. */
  tried?: boolean;
  /** Ids by seat, or the one whom a penalty or top-up is for. `names` and `labels` go with them. */
  players?: number[];
  names?: string[];
  labels?: (string | null)[];
  /** Ids. */
  resting?: number[];
  game?: string;
  /** In a `setup`, only those that changed. `tables` follow from them. */
  rules?: Rules;
  tables?: Record<string, any>;
  setup?: number;
  title?: string;
  reason?: string;
  amount?: number;
  /** What the sheet showed of such amounts when it was first tried. */
  shownThen?: number;
  /** The round that it is about: by `number` and `version`, or while that is unsent by its key, `of`. */
  number?: number;
  version?: number;
  of?: string;
  /** A correction's round, settled. */
  entered?: Entered;
  scores?: Scores | null;
  outcome?: string | null;
  facts?: Record<string, any>;
  due?: number;
  /** The round to restore, and what this phone had seen when it did so. */
  row?: Pick<Row, "round" | "setting">;
  seen?: Seen;
}

export type Item = Unsent | Change;

/** A row as the phone shows it: it has `round` if that is on the server, and else `pending`. */
export interface ShownRow {
  ordinal: number;
  round?: Round;
  setting?: Row["setting"];
  pending?: Unsent;
  /** It, or a change to it, is still to be sent. */
  unsent?: boolean;
  /** False for an unsent round that the totals leave out. */
  counts?: boolean;
  changes: Scores;
  running: number[];
}

export interface Storage {
  recall(key: string): any;
  remember(key: string, value: unknown): boolean;
  forget(key: string): void;
  keysUnder(start: string): string[];
}

/** With the fields that its constructor gives it. */
export type Table = import("./table.js").Table & { club: any; refusal?: unknown; reachable: boolean; deal: number | null; changed(): void };
