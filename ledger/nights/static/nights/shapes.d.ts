// What the scripts read of `night-board/`.
export interface Named { player: number; name: string; label: string }
export interface Seat extends Named { total: number | null }
export interface Table { number: number; name: string; seats: Seat[]; rounds: number; finished: boolean }
export interface Seating { number: number; state: string; final: boolean; tables: Table[]; sitting_out: Named[] }
export interface Figures { place: number; total: number; match_points: number; opponents_points: number; decided_by: string | null }
export interface Standing extends Named, Figures { rounds: number; present: boolean; team: string; cut_after: number | null; substitute_for: number[] }
export interface Team extends Figures { name: string }
export interface Board {
  id: number;
  club: string;
  club_name: string;
  game: string;
  title: string;
  day: string;
  start_time: string | null;
  place: string;
  red_wins: boolean;
  ranking: string;
  bye_points: number;
  ended_at: string | null;
  corrected: boolean;
  seatings: number;
  seating: Seating | null;
  standings: Standing[];
  teams: Team[];
}
