// The parts of the API's answers that the pages for accounts and members read.

export interface MyClub { slug: string; name: string; role: string; player: number | null; members?: number; paused?: number; new_phones?: number; erasures?: number; suspended?: boolean; may_leave?: boolean }
export interface Account { name: string; username: string; has_password: boolean; has_recovery_code: boolean; may_start_group: boolean; deleted_days: number }
export interface DeletedClub { slug: string; name: string; purge_at: string }
export interface Erasure { player: number; joined_at: string; erased_at: string; final_at: string }
export interface Device { id: number; name: string; current: boolean; club: string | null; role: string | null; made_recovery_code: boolean; made: number; last_used_at: string }
export interface Code { code: string; url: string; qr: string }
export interface Claimable { id: number; name: string; label: string; claimed: boolean }
export interface JoinPreview { slug: string; name: string; role: string; players: Claimable[] }
export interface JoinLink { role: string; url: string | null; paused: boolean }
export interface Member { id: number; user: string; shown_as: string; role: string; player: number | null; you: boolean }
export interface Paused { id: number; label: string; destination: string; admin: string }
export interface NewPhone { id: number; digits: string; device: string; member: Member }
