// The parts of the API's answers that the club's pages read.

import type { MyClub } from "../people/types.js";

export type Member = MyClub & { suspended: boolean };
export interface Person { player: number; name: string; label: string }
export interface Game { key: string; name: string }
export interface Period {
  key: string; name: string; season: number | null; first_day: string | null; last_day: string | null;
  min_rounds: number; scoring: string; by_placing: boolean;
}
export interface Result { day: string; title: string; place: number; total: number; points: number; counted: boolean }
export interface Standing extends Person {
  total: number; rounds: number; place: number | null;
  league?: { points: number; counted: number; results: Result[] };
}
export interface Rating { rating: number; provisional: boolean; place: number | null }
export interface Row { standing: Standing; rating: Rating | null; form: number[] }
export interface Freshness { catching_up: boolean; stuck: boolean }
export interface Ranking extends Freshness {
  club_name: string; red_wins: boolean; game: string; games: Game[]; period: Period; periods: Period[];
  rows: Row[]; has_retired: boolean;
}

export interface Tally { rounds: number; won: number; drawn: number; lost: number; points: number }
export interface Pairing extends Person { record: Tally; place?: number | null }
export interface Day { day: string; total: number; balance: number }
export interface HandType { type: string; name: string; seen: number; chance: number; expected: number }
export interface Hand { type: string; day: string; session: number; cards: string[] | null }
/** A game's own figures, ready to show. Pairs are of a label and its figure, but for `headline`, whose figure is first. */
export interface OwnFigures {
  headline?: [string, string]; roles: [string, Tally][]; partners: Pairing[]; feats: [string, number][];
  hands: HandType[]; rarest: (HandType & { odds: string; example?: Hand })[];
}
export interface Figures extends Freshness {
  standing: Standing; nights: number; rounds: number; record: Tally; round_streaks: { current: number; longest_winning: number };
  best_nights: Day[]; worst_nights: Day[]; history: Day[]; head_to_head: Pairing[];
  game: string; [ownOfGame: string]: unknown;
}

export interface Session {
  id: number; game: string; title: string; day: string; closed: boolean; players: number[]; rules: object; night?: number | null; night_title?: string | null;
  totals: (Person & { total: number; place: number; rounds: number })[];
}
