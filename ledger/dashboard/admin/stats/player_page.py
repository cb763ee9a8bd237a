from itertools import islice
from typing import Any

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.callers import actor_names
from ledger.clubs.models import Player
from ledger.clubs.players import get_player, referenced_player
from ledger.dashboard.game_admin import GameAdmin
from ledger.dashboard.navigation import Button, add_buttons, add_page
from ledger.dashboard.stats_pages import PeriodForm, StatsPage, chart
from ledger.game_parts import part_of
from ledger.journal.models import Account
from ledger.refusals import Missing
from ledger.stats.periods import ALL_TIME
from ledger.stats.player_figures import player_figures
from ledger.stats.progress import Freshness
from ledger.stats.statement import Statement

LINES_ON_THE_PAGE = 8
LINES_ON_A_STATEMENT = 100


class AboutPlayer(StatsPage):
    person: Player

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        player = get_player(self.club, kwargs["player_id"])
        self.person = referenced_player(self.club, player.pk) if player.merged_into_id else player

    def game(self, freshness: Freshness) -> str:
        """The game to show: the one asked for, or else the first that they have played."""
        if self.request.GET.get("game"):
            return self.chosen_game()
        accounts = Account.objects.filter(player__in=freshness.merges.ids_of(self.person.pk))
        played = set(accounts.values_list("game", flat=True)) or GAMES
        return self.chosen_game(next(key for key in GAMES if key in played))

    def latest_lines(self, game: str, freshness: Freshness, count: int, before: int | None = None) -> dict[str, Any]:
        statement = Statement(self.club, self.person.pk, game, freshness=freshness)
        found = list(islice(statement.lines(newest_first=True, beyond=before, at_a_time=count + 2), count + 1))
        names = actor_names(line.actor for line in found)
        older = found[count - 1].transaction if len(found) > count else None
        return {"lines": [(line, names[line.actor]) for line in found[:count]], "older": older}

    def trail(self) -> list[Button]:
        return [Button(_("Standings"), reverse("admin:standings"))]


class PlayerPage(AboutPlayer):
    def get_title(self) -> str:
        return str(self.person)

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        game = self.game(freshness)
        form = PeriodForm(self.club, self.request.GET)
        period = (self.request.GET.get("period") and form.chosen()) or form.periods[ALL_TIME]
        figures = player_figures(self.club, self.person.pk, game, freshness, period)
        own = part_of(game, GameAdmin)
        self.template_name = own.player_template
        days = [each.day for each in figures.history]
        return {
            "game": game,
            "person": self.person,
            "period": period,
            "periods": form.periods.values(),
            "figures": figures,
            "catching_up": figures.catching_up,
            "balance": chart("balance", days, (gettext("balance"), [each.balance for each in figures.history])),
            **self.latest_lines(game, freshness, LINES_ON_THE_PAGE),
            **own.player_context(figures),
        }


class StatementCursor(forms.Form):
    before = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


class StatementPage(AboutPlayer):
    title = _("Statement")
    template_name = "dashboard/stats/statement.html"

    def trail(self) -> list[Button]:
        return [*super().trail(), Button(str(self.person), page_of(self.person))]

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        if not (cursor := StatementCursor(self.request.GET)).is_valid():
            raise Missing("page_not_found", gettext("There is no such page in this club."))
        game, before = self.game(freshness), cursor.cleaned_data["before"]
        return {"game": game, "before": before, **self.latest_lines(game, freshness, LINES_ON_A_STATEMENT, before)}


def page_of(player: Player) -> str:
    return reverse("admin:player_page", args=[player.pk])


add_page("standings/players/<int:player_id>/", PlayerPage.as_view(), "player_page")
add_page("standings/players/<int:player_id>/statement/", StatementPage.as_view(), "player_statement")
add_buttons(Player, lambda player: [Button(_("Statistics"), page_of(player), "monitoring", "primary")])
