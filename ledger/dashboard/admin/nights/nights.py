"""Club nights: the list, the room as it is now, and the plan."""

import secrets
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.admin.nights import desk as night_desk
from ledger.dashboard.admin.nights import door as night_door
from ledger.dashboard.admin.nights import entrants as night_entrants
from ledger.dashboard.admin.nights import links as night_links
from ledger.dashboard.admin.nights import results as night_results
from ledger.dashboard.admin.nights import running as night_running
from ledger.dashboard.admin.nights import settings as night_settings
from ledger.dashboard.display import badge
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_buttons, add_to_sidebar, url_of
from ledger.dashboard.pages import Page
from ledger.db.snapshots import one_snapshot
from ledger.nights.cautions import night_warnings
from ledger.nights.codes import board_url
from ledger.nights.models import Attendance, Night, NightAdjustment, NightTable, Seating, SignUp, TableSession
from ledger.nights.moves import sizes_for_those_waiting
from ledger.nights.overview import overview_of, seating_view
from ledger.nights.planning import rematches_in, repeats_in
from ledger.nights.result_sheet import criterion_names, when_and_where
from ledger.nights.signups import is_open
from ledger.nights.state import NightState
from ledger.play.models import Session


class Room(Page):
    template_name = "dashboard/nights/room.html"

    def get_title(self) -> str:
        return str(self.row)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        with one_snapshot():
            state = NightState(self.row)
            overview, rematches = overview_of(state), rematches_in(state)
            warnings, players = night_warnings(state, rematches), state.players(state.present)
        current = overview.current
        tie_breaks = {name: criterion_names()[name] for name in ("final", *self.row.tie_breaks_in_force)}
        return super().get_context_data(
            overview=overview,
            current=current,
            warnings=warnings,
            rematches=[
                (table, players[one], players[other])
                for table, one, other in rematches
                if {one, other} <= players.keys()
            ],
            latest=state.started[-1] if state.started else None,
            present=len(state.present),
            finished=current and sum(table.finished for table in current.tables),
            enough_waiting=current and sizes_for_those_waiting(state, current.seating),
            scored=any(each.line.rounds or each.line.total for each in overview.standings),
            board=board_url(self.row, reverse("pad:night_board")),
            facts=when_and_where(self.row),
            started=bool(state.started),
            standings=[(each, tie_breaks.get(each.line.decided_by or "")) for each in overview.standings],
            now=timezone.now(),
            form_key=secrets.token_hex(16),
            **more,
        )


class Plan(Page):
    template_name = "dashboard/nights/plan.html"
    title = _("All seatings")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        with one_snapshot():
            state = NightState(self.row)
            seatings = [seating_view(state, each) for each in state.seatings]
            return super().get_context_data(seatings=seatings, repeats=repeats_in(state), **more)

    def buttons(self) -> list[Button]:
        again = Button(night_running.Replan.title, url_of(self.row, "replan"), "shuffle")
        return [] if self.row.ended_at else [again]


@admin.register(Night)
class NightAdmin(ClubAdmin):
    list_display = ("night", "game", "day", "status")
    list_filter = ("game",)
    search_fields = ("title",)
    list_pages = {"add": night_settings.NewNight, "add_tournament": night_settings.NewTournament}
    row_pages = {
        "change": Room,
        "plan": Plan,
        "settings": night_settings.ChangeSettings,
        "rules": night_settings.ChangeRules,
        "check_in": night_door.CheckIn,
        "pasted": night_door.PastedNames,
        "signups": night_door.SignUps,
        "entrant": night_entrants.ChangeEntrant,
        "substitute": night_entrants.Substitute,
        "desk": night_desk.Desk,
        "slips": night_desk.PrintSlips,
        "penalty": night_desk.Penalty,
        "results": night_results.Results,
        "workbook": night_results.Workbook,
        "certificates": night_results.Certificates,
        "results_link": night_results.ResultsLink,
        "resume": night_running.ResumeNight,
        "start": night_running.StartSeating,
        "end_seating": night_running.EndSeating,
        "end": night_running.EndNight,
        "move": night_running.Move,
        "seat_waiting": night_running.SeatThoseWaiting,
        "replan": night_running.Replan,
        "board_link": night_links.BoardLink,
        **night_links.pages_for("board", "board_link"),
        **night_links.pages_for("signup", "signups"),
        **night_links.pages_for("results", "results_link"),
        "codes": night_links.PrintCodes,
        "renew_codes": night_links.RenewCodes,
    }

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [
            Button(night_settings.NewNight.title, url_of(Night, "add"), "add", "primary"),
            Button(night_settings.NewTournament.title, url_of(Night, "add_tournament"), "trophy"),
        ]

    @admin.display(description=_("club night"))
    def night(self, night: Night) -> str:
        return str(night)

    @admin.display(description=_("status"))
    def status(self, night: Night) -> str:
        if night.ended_at:
            return badge(Seating.State.ENDED.label)
        return badge(Seating.State.PLANNED.label) if is_open(night) else badge(_("Under way"), "good")


@admin.register(NightTable)
class NightTableAdmin(HistoryAdmin):
    club_field = "night__club"
    list_display = fields = ("number", "name", "night")


@admin.register(Attendance)
class AttendanceAdmin(HistoryAdmin):
    club_field = "night__club"
    list_display = ("player", "night", "arrived_at", "left_at")


@admin.register(Seating)
class SeatingAdmin(HistoryAdmin):
    club_field = "night__club"
    list_display = ("number", "night", "started_at", "ended_at")


@admin.register(TableSession)
class TableSessionAdmin(HistoryAdmin):
    club_field = "seating__night__club"
    list_display = ("session", "seating", "table", "broke_up")


@admin.register(SignUp)
class SignUpAdmin(HistoryAdmin):
    club_field = "night__club"
    list_display = fields = ("name", "player", "team", "night", "created_at")


@admin.register(NightAdjustment)
class NightAdjustmentAdmin(HistoryAdmin):
    club_field = "night__club"
    list_display = ("adjustment", "night")


def _to_its_night(session: Session) -> list[Button]:
    nights = Night.objects.filter(seatings__sessions__session=session)
    return [Button(str(night), url_of(night), "event") for night in nights]


add_buttons(Session, _to_its_night)
add_to_sidebar(Section.PLAY, _("club nights"), "admin:nights_night_changelist", "event", 15)
add_to_sidebar(Section.RECORDS, _("check-ins"), "admin:nights_attendance_changelist", "how_to_reg", 80)
add_to_sidebar(Section.RECORDS, _("seatings"), "admin:nights_seating_changelist", "event_seat", 81)
add_to_sidebar(Section.RECORDS, _("tables of nights"), "admin:nights_nighttable_changelist", "table_bar", 82)
add_to_sidebar(Section.RECORDS, _("sessions of nights"), "admin:nights_tablesession_changelist", "link", 83)
