"""The tables behind the statistics, to look at. Only the worker and `rebuild_statistics` write them."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.stats.catching_up import DERIVED
from ledger.stats.models import Career, ClubDay, PlayerDay, Progress, RareHand, SessionDay

COLUMNS: dict[Any, tuple[str, ...]] = {
    ClubDay: ("day", "game", "rounds", "sessions", "players"),
    SessionDay: ("day", "session", "first_round", "last_round"),
    PlayerDay: ("day", "game", "player", "rounds", "total", "balance"),
    Career: ("player", "game"),
    RareHand: ("day", "player", "type"),
}

for model, columns in COLUMNS.items():
    admin.site.register(model, HistoryAdmin, list_display=columns)


@admin.register(Progress)
class ProgressAdmin(ClubAdmin):
    list_display = ("club", "last_transaction", "stale_from")

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(each._meta.verbose_name_plural or "", url_of(each)) for each in DERIVED]


add_to_sidebar(Section.RECORDS, _("Statistics"), "admin:stats_progress_changelist", "functions", 80)
