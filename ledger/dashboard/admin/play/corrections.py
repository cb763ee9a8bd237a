"""Every change made to a round after it was recorded."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from ledger.clubs.history import history_names
from ledger.clubs.merges import Merges
from ledger.dashboard.access import caller_of
from ledger.dashboard.admin.play.rounds import action_badge
from ledger.dashboard.display import link_to
from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Page
from ledger.dashboard.seated import Seated
from ledger.play.models import EarlierVersion


class ToHistory(Page):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect(f"{url_of(self.row.round)}#history")


@admin.register(EarlierVersion)
class CorrectionAdmin(HistoryAdmin):
    """Lists rounds' earlier versions. Who changed one, when and why belong to the version after it."""

    list_title = _("Corrections")
    list_display = ("which", "in_session", "what", "before", "after", "why", "by", "when")
    row_pages = {"change": ToHistory}

    def get_queryset(self, request: HttpRequest) -> QuerySet[EarlierVersion]:
        return super().get_queryset(request).prefetch_related("round__session")

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        later = EarlierVersion.objects.filter(
            round__in={row.round_id for row in rows}, version__in={row.version + 1 for row in rows}
        )
        versions = {(each.round_id, each.version): each for each in later}
        for row in rows:
            row.next = versions.get((row.round_id, row.version + 1), row.round)
        seated = Seated(Merges.of(caller_of(request).club.pk), ([*row.seats, *row.next.seats] for row in rows))
        actors = history_names(caller_of(request).club, (row.next.actor for row in rows), for_admin=True)
        for row in rows:
            row.actor_name, row.lines = actors[row.next.actor], (seated.scores(row), seated.scores(row.next))

    @admin.display(description=_("round"))
    def which(self, row: EarlierVersion) -> str:
        return str(row.round)

    @admin.display(description=_("session"))
    def in_session(self, row: EarlierVersion) -> str:
        return link_to(row.round.session)

    @admin.display(description=_("action"))
    def what(self, row: Any) -> str:
        return action_badge(row.next)

    @admin.display(description=_("before"))
    def before(self, row: Any) -> Any:
        return row.lines[0]

    @admin.display(description=_("after"))
    def after(self, row: Any) -> Any:
        return row.lines[1]

    @admin.display(description=_("reason"))
    def why(self, row: Any) -> Any:
        return row.next.reason

    @admin.display(description=_("when"))
    def when(self, row: Any) -> Any:
        return row.next.written_at


add_to_sidebar(Section.PLAY, _("Corrections"), "admin:play_earlierversion_changelist", "history", 70)
