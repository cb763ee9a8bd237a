"""Niuniu in the admin: its form for a round, and its charts on a player's page."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.game_admin import GameAdmin
from ledger.dashboard.stats_pages import chart
from ledger.per_game.niuniu.round_form import NiuniuForm
from ledger.per_game.niuniu.statistics import NiuniuFigures
from ledger.stats.player_figures import PlayerFigures


class NiuniuAdmin(GameAdmin):
    round_form = NiuniuForm
    player_template = "dashboard/stats/niuniu.html"

    def player_context(self, figures: PlayerFigures) -> dict[str, Any]:
        niuniu: NiuniuFigures = figures.own
        roles = [(_("As banker"), niuniu.as_banker), (_("As player"), niuniu.as_player)]
        if niuniu.without_banker.rounds:
            roles.append((_("With no banker"), niuniu.without_banker))
        # One bar for all the rare hands, each of which would be too short to see.
        bars = {each.name: [each] for each in reversed(niuniu.hand_types) if not each.special}
        bars[gettext("Rare hands")] = [each for each in niuniu.hand_types if each.special]
        seen = _("Seen"), [sum(each.seen for each in bar) for bar in bars.values()]
        expected = _("Expected"), [round(sum(each.expected for each in bar), 1) for bar in bars.values()]
        return {"roles": roles, "hands": chart("hands", list(bars), seen, expected)}
