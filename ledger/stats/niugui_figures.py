"""Old import paths for Niugui's figures, kept because a release offered them. See `ledger.per_game`."""

from ledger.per_game.niugui.statistics import ROUNDS_TO_RANK_A_PARTNER, NiuguiFigures, Solos, niugui_figures
from ledger.stats.club_ratings import Rating, club_ratings

__all__ = ["ROUNDS_TO_RANK_A_PARTNER", "NiuguiFigures", "Rating", "Solos", "club_ratings", "niugui_figures"]
