"""The list of sessions, and a session's sheet."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.merges import Merges
from ledger.clubs.players import players_named
from ledger.dashboard.access import caller_of
from ledger.dashboard.admin.play import session_changes as changes
from ledger.dashboard.admin.play.adjustments import AdjustInSession, TopUpInSession
from ledger.dashboard.admin.play.entering import AddLastRound, RecordRound
from ledger.dashboard.admin.play.rounds import outcome_name
from ledger.dashboard.display import badge
from ledger.dashboard.filters import OfPlayer, typed_day
from ledger.dashboard.forms.house_rules import rules_in_words
from ledger.dashboard.lists import HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, added_buttons, url_of
from ledger.dashboard.pages import Page
from ledger.dashboard.seated import score_line
from ledger.db.snapshots import one_snapshot
from ledger.play.models import Round, Session, SessionTotal
from ledger.play.sessions import may_reopen
from ledger.play.sheet import sheet_of
from ledger.play.totals import totals_of

ROWS_SHOWN = 200


def state_badge(session: Session) -> str:
    if session.voided_at:
        return badge(_("Voided"), "bad")
    return badge(_("Finished")) if session.closed_at else badge(_("In play"), "good")


class SessionPage(Page):
    template_name = "dashboard/session.html"

    def get_title(self) -> str:
        return str(self.row)

    def buttons(self) -> list[Button]:
        session = self.row
        is_open, stacks = not session.closed_at, GAMES[session.game].starting_stack(session.rules) is not None
        offered = [
            (is_open, Button(_("Record a round"), url_of(session, "record"), "add", "primary")),
            (is_open, Button(changes.ChangeSeats.title, url_of(session, "seats"), "event_seat")),
            (is_open, Button(changes.ChangeRules.title, url_of(session, "rules"), "tune")),
            (is_open and stacks, Button(TopUpInSession.title, url_of(session, "top-up"), "add_card")),
            (not is_open, Button(AddLastRound.title, url_of(session, "last-round"), "playlist_add")),
            (True, Button(AdjustInSession.title, url_of(session, "adjust"), "exposure")),
            (session.next_round > 1, Button(changes.SwapSeats.title, url_of(session, "swap"), "swap_horiz")),
            (True, Button(changes.RenameSession.title, url_of(session, "rename"), "edit")),
            (is_open, Button(changes.CloseSession.title, url_of(session, "close"), "lock")),
            (
                may_reopen(self.caller, session),
                Button(changes.ReopenSession.title, url_of(session, "reopen"), "lock_open"),
            ),
        ]
        void = Button(changes.VoidSession.title, url_of(session, "void"), "block", "danger")
        last = [] if session.voided_at else [void]
        return [button for wanted, button in offered if wanted] + added_buttons(session) + last

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        session = self.row
        with one_snapshot():
            sheet = sheet_of(session, Merges.of(self.club.pk), last=ROWS_SHOWN)
        return super().get_context_data(
            state=state_badge(session),
            sheet=sheet,
            lines=[(line, outcome_name(session.game, line.round)) for line in sheet.rows],
            adjusted=any(sheet.adjusted),
            stacks=GAMES[session.game].starting_stack(session.rules) is not None,
            void=session.rounds.filter(action=Round.Action.VOIDED).order_by("-position")[:ROWS_SHOWN],
            adjustments=session.adjustments.select_related("player").order_by("-id")[:ROWS_SHOWN],
            top_ups=session.top_ups.select_related("player").order_by("-id")[:ROWS_SHOWN],
            rules=rules_in_words(session.game, session.rules),
            all_rounds=f"{url_of(Round)}?session={session.pk}",
            **more,
        )


class InPlay(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[Any]:
        return [("open", _("In play")), ("closed", _("Finished"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(closed_at__isnull=self.value() == "open") if self.value() else queryset


def _played_by(ids: Sequence[int]) -> Q:
    return Q(pk__in=SessionTotal.objects.filter(player__in=ids).values("session"))


class PlayedBy(OfPlayer):
    def condition(self, ids: Sequence[int]) -> Q:
        return _played_by(ids)


@admin.register(Session)
class SessionAdmin(HistoryAdmin):
    list_display = ("name", "day", "game", "standing", "state")
    list_filter = ("game", InPlay, PlayedBy)
    search_fields = ("title",)
    search_help_text = _("A title, a player or a day (2026-03-14)")
    ordering = ("-day", "-pk")
    list_pages = {"open": changes.OpenSession}
    row_pages = {
        "change": SessionPage,
        "record": RecordRound,
        "last-round": AddLastRound,
        "void": changes.VoidSession,
        "seats": changes.ChangeSeats,
        "rules": changes.ChangeRules,
        "rename": changes.RenameSession,
        "swap": changes.SwapSeats,
        "adjust": AdjustInSession,
        "top-up": TopUpInSession,
        "close": changes.CloseSession,
        "reopen": changes.ReopenSession,
    }

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(changes.OpenSession.title, url_of(Session, "open"), "add", "primary")]

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        if not (term := search_term.strip()):
            return queryset, False
        if day := typed_day(term):
            return queryset.filter(day=day), False
        club = caller_of(request).club
        merges = Merges.of(club.pk)
        ids = [each for person in players_named(club, term) for each in merges.ids_of(person.pk)]
        return queryset.filter(Q(title__icontains=term) | Q(external_id=term) | _played_by(ids)), False

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        totals = totals_of(rows, Merges.of(caller_of(request).club.pk))
        for row in rows:
            row.lines = sorted(totals[row.pk], key=lambda line: line.place)

    @admin.display(description=_("session"))
    def name(self, session: Session) -> str:
        return session.title or f"#{session.pk}"

    @admin.display(description=_("total"))
    def standing(self, session: Any) -> str:
        return score_line((line.player, line.total) for line in session.lines)

    @admin.display(description=_("status"))
    def state(self, session: Session) -> str:
        return state_badge(session)


add_to_sidebar(Section.PLAY, _("sessions"), "admin:play_session_changelist", "table_restaurant", 10)
