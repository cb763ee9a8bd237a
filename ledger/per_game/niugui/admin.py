"""Niugui in the admin: its form for a round, and its charts on a player's page."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.dashboard.game_admin import GameAdmin
from ledger.dashboard.stats_pages import chart
from ledger.per_game.niugui.round_form import NiuguiForm
from ledger.per_game.niugui.statistics import ROUNDS_TO_RANK_A_PARTNER, NiuguiFigures
from ledger.refusals import reader_language
from ledger.stats.player_figures import PlayerFigures


class NiuguiAdmin(GameAdmin):
    round_form = NiuguiForm
    player_template = "dashboard/stats/niugui.html"

    def player_context(self, figures: PlayerFigures) -> dict[str, Any]:
        niugui: NiuguiFigures = figures.own
        game, rated = GAMES[figures.game], [each for each in figures.history if each.rated_rounds]
        names = game.tables(game.read_rules(None), reader_language())["places"]
        return {
            "roles": [(_("As black"), niugui.as_black), (_("As red"), niugui.as_red), (_("Alone"), niugui.alone)],
            "places": chart("places", names, (gettext("rounds"), niugui.places)) if any(niugui.places) else None,
            "rating": chart("rating", [each.day for each in rated], (_("Rating"), [each.rating for each in rated])),
            "partner_rounds": ROUNDS_TO_RANK_A_PARTNER,
        }
