// What the entry forms work on. All but `Form` and `Look` are plain values, which a phone can store.

export type Scores = (number | null)[];

/** Who a round is for, and under which rules. */
export interface Setting {
  game: string;
  /** The session's `tables`: what the forms need to know of the house rules. */
  tables: any;
  seats: { player: number; name: string; holding: number | null }[];
  playing: number[];
  /** The playing seats as they are drawn, anticlockwise from the bottom. */
  chairs: number[];
  /** The seat whose turn it is to bank. */
  due: number;
  /** By seat, the bets that carry over. */
  bets: (number | null | undefined)[];
  /** What `Table` gave for this round, and takes back with it. */
  basis: any;
}

/** A round as it stands before its correction. */
export interface Earlier {
  entered: any;
  scores: Scores;
  facts: any;
}

/** What has been tapped so far. Each of a game's forms has its own fields in it. */
export type Answers = Record<string, any>;

export interface Draft {
  setting: Setting;
  /** The key of the form in view. */
  form: string;
  answers: Answers;
  /** How things stood before each tap. */
  steps: { form: string; answers: Answers }[];
}

export interface Result {
  entered: any;
  title: string;
  /** Only where the form can tell them without the rules. */
  scores?: Scores;
}

export interface SeatLook {
  mark?: unknown;
  tag?: unknown;
  tap?: (() => void) | null;
  active?: boolean;
  dim?: boolean;
}

export interface Look {
  prompt: string;
  centre?: unknown;
  seat(seat: number): SeatLook;
  controls?: unknown;
}

export interface Form {
  key: string;
  label(): string;
  /** Whether a correction of this round opens in this form. */
  reads(round: Earlier): boolean;
  start(setting: Setting, round?: Earlier): Answers;
  /** The changes by which seat `to` takes over from `from`. With no `to`, nobody does. */
  handOver(answers: Answers, setting: Setting, from: number, to?: number): Answers;
  /** Null until the round is decided. */
  result(answers: Answers, setting: Setting): Result | null;
  /** `set` takes changes to the answers, and `report` is the decided round as the rules settle it. */
  view(answers: Answers, setting: Setting, set: (changes: Answers) => void, report?: any): Look;
  /** For a correction: keys that ask one question again, and the old entry in words. */
  mending?(answers: Answers, set: (changes: Answers) => void): unknown;
  inWords?(round: Earlier, names: string[]): string | null;
}

export interface GameParts {
  refereed: boolean;
  forms: Form[];
  titleOf(round: any, tables: any, nameOf: (player: number) => string): string | undefined;
}
