"""A player's statement. Their figures are on the pad, to which the admin links."""

from itertools import islice
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.history import history_names
from ledger.clubs.models import Player
from ledger.clubs.players import get_player, referenced_player
from ledger.dashboard.navigation import Button, add_buttons, add_page, url_of
from ledger.dashboard.stats_pages import PeriodForm, StatsPage
from ledger.journal.models import Account
from ledger.refusals import Missing
from ledger.reports.models import Report
from ledger.stats.periods import ALL_TIME
from ledger.stats.progress import Freshness
from ledger.stats.statement import Statement

LINES = 100


class StatementCursor(forms.Form):
    before = forms.IntegerField(required=False, min_value=0, max_value=2**63 - 1)


class StatementPage(StatsPage):
    title = _("Statement")
    template_name = "dashboard/stats/statement.html"
    person: Player

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        player = get_player(self.club, kwargs["player_id"])
        self.person = referenced_player(self.club, player.pk) if player.merged_into_id else player

    def trail(self) -> list[Button]:
        return [Button(_("Standings"), reverse("admin:standings")), Button(str(self.person), url_of(self.person))]

    def game(self, freshness: Freshness) -> str:
        """The game to show: the one asked for, or else the first that they have played."""
        if self.request.GET.get("game"):
            return self.chosen_game()
        accounts = Account.objects.filter(player__in=freshness.merges.ids_of(self.person.pk))
        played = set(accounts.values_list("game", flat=True)) or GAMES
        return self.chosen_game(next(key for key in GAMES if key in played))

    def figures(self, freshness: Freshness) -> dict[str, Any]:
        if not (cursor := StatementCursor(self.request.GET)).is_valid():
            raise Missing("not_found", gettext("There is no such page in this club."))
        game, before = self.game(freshness), cursor.cleaned_data["before"]
        form = PeriodForm(self.club, freshness, {"period": ALL_TIME} | self.request.GET.dict())
        if (period := form.chosen()) is None:
            return {"game": game, "form": form}
        statement = Statement(self.club, self.person.pk, game, period.first_day, period.last_day, freshness)
        found = list(islice(statement.lines(newest_first=True, beyond=before, at_a_time=LINES + 2), LINES + 1))
        names = history_names(self.club, (line.actor for line in found), for_admin=True)
        lines = [(line, names[line.actor]) for line in found[:LINES]]
        older = found[LINES - 1].transaction if len(found) > LINES else None
        days = {"season": period.season_id} if period.season else {"from": period.first_day, "to": period.last_day}
        query = {"player": self.person.pk, "game": game} | {name: value for name, value in days.items() if value}
        export = f"{url_of(Report, 'statement')}?{urlencode(query)}"
        return {"game": game, "form": form, "before": before, "lines": lines, "older": older, "export": export}


def _to_their_figures(player: Player) -> list[Button]:
    return [
        Button(_("Statistics"), reverse("pad:player", args=[player.club.slug, player.pk]), "monitoring", "primary"),
        Button(StatementPage.title, reverse("admin:player_statement", args=[player.pk]), "receipt_long"),
    ]


add_page("standings/players/<int:player_id>/statement/", StatementPage.as_view(), "player_statement")
add_buttons(Player, _to_their_figures)
