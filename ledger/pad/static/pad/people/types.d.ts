// The parts of the API's answers that the pages for accounts and members read.

export interface MyClub { slug: string; name: string; role: string; player: number | null; members?: number; paused?: number; may_leave?: boolean }
export interface Account { name: string; username: string; has_password: boolean; has_recovery_code: boolean; may_start_group: boolean }
export interface Device { id: number; name: string; current: boolean; last_used_at: string }
export interface Code { code: string; url: string; qr: string }
export interface Claimable { id: number; name: string; label: string; claimed: boolean }
export interface JoinPreview { slug: string; name: string; role: string; players: Claimable[] }
export interface JoinLink { role: string; url: string | null }
export interface Member { id: number; user: string; role: string; player: number | null; you: boolean }
export interface Paused { id: number; kind: string; destination: string; admin: string }
