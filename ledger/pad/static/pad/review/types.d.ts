// The parts of the API's reviews that these pages read. What the server words comes in the reader's language.

import type { Honour } from "../club/honours.js";
import type { Freshness, Game, Period, Person, Standing } from "../club/types.js";

export interface Moment { day: string; session: number | null; round: number | null }
export interface Winner { people: Person[]; detail: string; moment: Moment | null; cards: string[] | null }
export interface Award { key: string; title: string; about: string; players: number[]; figure: string; winners: Winner[] }
export interface Count { key: string; title: string; value: number; figure: string }
export interface Head extends Freshness {
  club_name: string; red_wins: boolean; game: string; game_name: string; games: Game[]; period: Period; periods: Period[];
  title: string; finished: boolean;
}

export interface Month { month: string; name: string; nights: number; rounds: number; players: number; visits: number }
export interface Race { days: string[]; lines: (Person & { points: number[]; place: number | null; days_led: number })[]; summary: string }
export interface ClubEvent { night: number; title: string; day: string; players: number; winners: Person[]; team_winners: Person[] }
export interface Review extends Head { numbers: Count[]; months: Month[]; race: Race; standings: Standing[]; events: ClubEvent[]; awards: Award[] }

export interface Praise { key: string; title: string; text: string }
export interface Companion extends Person { rounds: number; points: number; text: string }
export interface Luck { hands: number; summary: string; types: { type: string; name: string; special: boolean; seen: number; expected: number }[] }
export interface Own extends Person {
  place: number | null; players: number; total: number; league_points: number | null; rounds: number; nights: number; first_day: string;
  praise: Praise; highlights: Praise[]; numbers: Count[]; curve: { day: string; points: number }[];
  best_night: { total: number; rounds: number; moment: Moment } | null;
  partner: Companion | null; nemesis: Companion | null; favourite: Companion | null;
  rarest_hand: { name: string; cards: string[] | null; odds: string; moment: Moment } | null;
  titles: Honour[]; awards: Award[]; luck: Luck | null;
}
export interface OwnReview extends Head { person: Person; review: Own | null }
