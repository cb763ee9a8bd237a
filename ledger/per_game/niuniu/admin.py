"""Niuniu in the admin: its form for a round."""

from ledger.dashboard.game_admin import GameAdmin
from ledger.per_game.niuniu.round_form import NiuniuForm


class NiuniuAdmin(GameAdmin):
    round_form = NiuniuForm
