"""Niugui in the admin: its form for a round."""

from ledger.dashboard.game_admin import GameAdmin
from ledger.per_game.niugui.round_form import NiuguiForm


class NiuguiAdmin(GameAdmin):
    round_form = NiuguiForm
