// What the rules on the phone take and give. The fields are named as the API names them.
import type { Entered, Scores } from "../table/shapes.js";

export type HouseRules = Record<string, any>;

/** An entry of `games/`. Names come from it, in the reader's language. */
export interface Game {
  key: string;
  name: string;
  min_players: number;
  max_players: number;
  hand_types: { type: string; name: string; special?: boolean }[];
  outcomes: { outcome: string; name: string }[];
  places?: string[];
  rules: HouseRules;
  rule_fields: { name: string; label: string; default: unknown }[];
}

/** All that a round's scores depend on besides what was entered. */
export interface Setting {
  rules: HouseRules;
  /** By seat, where stacks are in play. */
  stacks?: number[] | null;
  due: number;
  /** Player ids by seat. */
  seats?: number[];
}

export interface Hand {
  cards: string[] | null;
  type: string;
  name?: string;
  multiplier: number;
  strength: number | null;
  triple: string[] | null;
  pair: string[] | null;
  jokers: Record<string, string>;
}

export interface Payment {
  payer: number;
  payee: number;
  type: string;
  base: number;
  bid: number;
  bet: number;
  multiplier: number;
  owed: number;
  paid: number;
}

export interface Settlement {
  scores: Scores;
  outcome: string | null;
  facts: Record<string, any>;
  /** The seat due to bank next. */
  due: number;
  banker?: number | null;
  bid?: number;
  hands?: (Hand | null)[];
  payments?: Payment[];
}

/** One game's rules. `playing` lists the seats that play, of `count`. */
export interface GameRules {
  tables(game: Game, rules: HouseRules): Record<string, any>;
  evaluate(game: Game, cards: string[], rules: HouseRules): { type: string | null; [field: string]: any };
  settle(game: Game, entered: Entered, setting: Setting, playing: number[], count: number): Settlement;
  /** After a round that was entered by its scores. */
  dueAfterRow(setting: Setting, playing: number[], count: number): number;
}
