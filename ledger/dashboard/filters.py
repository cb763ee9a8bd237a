"""Ways to narrow a list."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.dateparse import parse_date
from django.utils.translation import gettext_lazy as _

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.dashboard.access import caller_of


class OfPlayer(admin.SimpleListFilter):
    """One person's rows, under any id they have had."""

    title = _("player")
    parameter_name = "player"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        people = Player.objects.filter(club=caller_of(request).club, merged_into=None).order_by("retired", "name_key")
        return [(str(person.pk), str(person)) for person in people]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (chosen := self.value()) is None:
            return queryset
        if chosen not in dict(self.lookup_choices):
            return queryset.none()
        return queryset.filter(self.condition(Merges.of(caller_of(request).club.pk).ids_of(int(chosen))))

    def condition(self, ids: Sequence[int]) -> Q:
        return Q(player__in=ids)


def typed_day(text: str) -> date | None:
    """Reads a day typed as 2026-03-14, 2026/3/14 or 2026年3月14日. None if it isn't one."""
    try:
        return parse_date(text.translate(str.maketrans("/.年月", "----", "日")))
    except ValueError:
        return None
