from typing import Any

from django.conf import settings
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Choice, Flag, GameKey, Integer, Text
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.api.v1.reports.reports import LANGUAGES
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.reports.models import Format, Schedule
from ledger.reports.schedules import (
    MOST_RECIPIENTS,
    SCHEDULED_KINDS,
    add_schedule,
    change_schedule,
    get_schedule,
    next_run_of,
    remove_schedule,
    schedules_of,
)

KINDS = [kind.value for kind in SCHEDULED_KINDS]


class ReportScheduleShape(Shape):
    id = serializers.IntegerField(source="row.id")
    period = serializers.ChoiceField(Schedule.Period.values, source="row.period")
    kind = serializers.ChoiceField(KINDS, source="row.kind")
    format = serializers.ChoiceField(Format.values, source="row.format")
    language = serializers.ChoiceField(LANGUAGES, source="row.language")
    game = GameKey(allow_null=True)
    player = serializers.IntegerField(source="row.player_id", allow_null=True)
    min_rounds = serializers.IntegerField(source="row.min_rounds")
    recipients = serializers.ListField(child=serializers.CharField(), source="row.recipients")
    can_email = serializers.BooleanField(help_text="Whether this installation has an SMTP server to send with.")
    active = serializers.BooleanField(source="row.active")
    standard = serializers.BooleanField(source="row.standard", help_text="Every club has it; it can't be removed.")
    next_run = serializers.DateTimeField(allow_null=True, help_text="Null if paused, or no season is due to end.")


def present_schedule(row: Schedule) -> dict[str, Any]:
    return ReportScheduleShape.of(
        {"row": row, "game": row.game or None, "can_email": bool(settings.SMTP_URL), "next_run": next_run_of(row)}
    )


class ReportScheduleChange(Body):
    period = Choice(choices=Schedule.Period.values, required=False)
    kind = Choice(choices=KINDS, required=False, help_text="A new schedule's is `standings` by default.")
    format = Choice(choices=Format.values, required=False)
    language = Choice(choices=LANGUAGES, required=False)
    game = GameKey(required=False, allow_null=True, help_text="Null for every game.")
    player = Integer(required=False, help_text="For `statement`, which needs it.")
    min_rounds = Integer(required=False, help_text="For `standings`.")
    recipients = serializers.ListField(
        child=Text(), required=False, help_text=f"Up to {MOST_RECIPIENTS} email addresses."
    )
    active = Flag(required=False)


class NewReportSchedule(ReportScheduleChange):
    period = Choice(choices=Schedule.Period.values, help_text="Weeks run from Monday to Sunday.")


class ReportSchedules(ClubView):
    @club_route("list_report_schedules", Role.ADMIN, query=PageQuery, answer=page_of(ReportScheduleShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's schedules. Every club starts with one, for its monthly standings."""
        query = PageQuery.read(request)
        return page(request, query, schedules_of(caller.club), lambda some: [*map(present_schedule, some)])

    @club_route("add_report_schedule", Role.ADMIN, body=NewReportSchedule, answer=ReportScheduleShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A report as each period ends in the club's time zone, beginning with the one under way."""
        return Response(present_schedule(add_schedule(caller, **NewReportSchedule.read(request))), 201)


class OneReportSchedule(ClubView):
    @club_route("get_report_schedule", Role.ADMIN, answer=ReportScheduleShape)
    def get(self, request: Request, caller: Caller, schedule_id: int) -> Response:
        """What it makes, for whom, and when next."""
        return Response(present_schedule(get_schedule(caller.club, schedule_id)))

    @club_route("change_report_schedule", Role.ADMIN, body=ReportScheduleChange, answer=ReportScheduleShape)
    def patch(self, request: Request, caller: Caller, schedule_id: int) -> Response:
        """Changes a schedule. If it is resumed or given another period, it goes on from the one under way."""
        return Response(present_schedule(change_schedule(caller, schedule_id, **ReportScheduleChange.read(request))))

    @club_route("remove_report_schedule", Role.ADMIN, answer=ReportScheduleShape)
    def delete(self, request: Request, caller: Caller, schedule_id: int) -> Response:
        """Deletes a schedule. The reports that it made stay."""
        return Response(present_schedule(remove_schedule(caller, schedule_id)))


urlpatterns = [
    path("report-schedules/", ReportSchedules.as_view()),
    path("report-schedules/<int:schedule_id>/", OneReportSchedule.as_view()),
]
