"""Refereed rounds, to read. No page here opens a deal's cards, bids or tokens."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.referee import SETTLED
from ledger.clubs.history import history_names
from ledger.dashboard.access import caller_of
from ledger.dashboard.display import badge
from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.deals.finding import players_of
from ledger.deals.models import ABANDONED, Deal, SeatKey


@admin.register(Deal)
class DealAdmin(HistoryAdmin):
    club_field = "session__club"
    list_display = ("__str__", "session", "progress", "step", "round", "started_at", "by")
    list_select_related = ("session", "round")
    link_filters = ("session__id__exact",)
    fields = ("session", "players", "progress", "step", "round", "by", "started_at", "ended_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("hidden")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        names = history_names(caller_of(request).club, (deal.started_by for deal in rows), for_admin=True)
        for deal in rows:
            deal.actor_name = names[deal.started_by]

    def row_buttons(self, request: HttpRequest, row: Deal) -> list[Button]:
        on_the_pad = reverse("pad:deal", args=[row.session.club.slug, row.session_id, row.pk])
        return [
            Button(_("Replay") if row.round_id else _("Open on the pad"), on_the_pad, "playing_cards", "primary"),
            Button(_("Who held the seats"), f"{url_of(SeatKey)}?deal__id__exact={row.pk}", "key"),
        ]

    @admin.display(description=_("players"))
    def players(self, deal: Deal) -> str:
        return " · ".join(map(str, players_of(deal)))

    @admin.display(description=_("status"))
    def progress(self, deal: Deal) -> str:
        ended = {SETTLED: badge(_("Settled"), "good"), ABANDONED: badge(_("Abandoned"))}
        return ended.get(deal.phase, badge(_("In play"), "warn"))


@admin.register(SeatKey)
class SeatKeyAdmin(HistoryAdmin):
    club_field = "deal__session__club"
    list_display = ("player", "deal", "claimed", "issued_at", "by", "first_used_at", "replaced_at")
    list_select_related = ("deal", "player")
    link_filters = ("deal__id__exact",)
    fields = ("deal", "seat", "player", "claimed", "by", "issued_at", "first_used_at", "spent_at", "replaced_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("deal__hidden")


def _in_use(request: HttpRequest) -> bool:
    """Whether the server deals, or the club has deals from when it did."""
    return settings.DEALING or Deal.objects.filter(session__club=caller_of(request).club).exists()


add_to_sidebar(Section.PLAY, _("refereed rounds"), "admin:deals_deal_changelist", "playing_cards", 45, _in_use)
add_to_sidebar(Section.RECORDS, _("seat keys"), "admin:deals_seatkey_changelist", "key", 80, _in_use)
