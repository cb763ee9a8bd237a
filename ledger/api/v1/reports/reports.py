from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.http import FileResponse
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Choice, Day, Flag, GameKey, Integer
from ledger.api.filters import IdParameter, matching
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.reports.downloads import download_of
from ledger.reports.formats import MEDIA_TYPES
from ledger.reports.models import Format, Mailing, Report, ReportKind
from ledger.reports.ordering import get_report, reports_for, request_report, rerun_report
from ledger.reports.states import Cause, State, states_of

LANGUAGES = [code for code, _name in settings.LANGUAGES]


class ReportErrorShape(Shape):
    code = serializers.ChoiceField(Cause.values, source="cause.value")
    detail = serializers.CharField(source="explanation")


class ReportShape(Shape):
    id = serializers.IntegerField(source="row.id")
    kind = serializers.ChoiceField(ReportKind.values, source="row.kind")
    format = serializers.ChoiceField(Format.values, source="row.format")
    language = serializers.ChoiceField(LANGUAGES, source="row.language")
    game = GameKey(allow_null=True, help_text="Null unless the report was narrowed to one game.")
    session = serializers.IntegerField(source="row.session_id", allow_null=True)
    player = serializers.IntegerField(source="row.player_id", allow_null=True)
    season = serializers.IntegerField(source="row.season_id", allow_null=True)
    min_rounds = serializers.IntegerField(source="row.min_rounds")
    schedule = serializers.IntegerField(source="row.schedule_id", allow_null=True)
    status = serializers.ChoiceField(Report.Status.values, help_text="`expired`: it was made, but its file is gone.")
    progress = serializers.IntegerField(source="row.progress", help_text="From 0 to 100.")
    error = ReportErrorShape(allow_null=True, help_text="Why it failed or expired.")
    size = serializers.IntegerField(allow_null=True, help_text="In bytes, once it is done.")
    created_at = serializers.DateTimeField(source="row.created_at")
    finished_at = serializers.DateTimeField(source="row.finished_at", allow_null=True)
    read_at = serializers.DateTimeField(source="row.read_at", allow_null=True, help_text="The moment that it shows.")
    last_transaction = serializers.IntegerField(
        source="row.last_transaction", allow_null=True, help_text="The last of the journal's transactions by then."
    )
    title = TypedText(source="row.title", allow_null=True, help_text="As it was made, in its language. Null before.")
    url = serializers.URLField(help_text="Poll this.")
    download_url = serializers.URLField(allow_null=True, help_text="Once it is done. It needs the same credentials.")

    def get_fields(self) -> dict[str, Any]:
        return {
            **super().get_fields(),
            "from": serializers.DateField(source="row.first_day", allow_null=True),
            "to": serializers.DateField(source="row.last_day", allow_null=True),
        }


class ReportEmailShape(Shape):
    address = serializers.CharField()
    status = serializers.ChoiceField(Mailing.Status.values)
    attempts = serializers.IntegerField()
    sent_at = serializers.DateTimeField(allow_null=True)
    error = serializers.CharField(allow_blank=True, help_text="Why the last attempt failed.")


def present_reports(request: Request, reports: Iterable[Report]) -> list[dict[str, Any]]:
    return ReportShape.each(_view(request, state) for state in states_of(reports))


def _view(request: Request, state: State) -> dict[str, Any]:
    row = state.report
    url = request.build_absolute_uri(reverse("api-report", args=[row.club.slug, row.pk]))
    return {
        "row": row,
        "game": row.game or None,
        "status": state.status.value,
        "error": state if state.cause else None,
        "size": row.size if state.ready else None,
        "url": url,
        "download_url": f"{url}download/" if state.ready else None,
    }


class NewReport(Body):
    kind = Choice(
        choices=ReportKind.values, help_text="`club` is all of the club's data. It and `player_reviews` need an admin."
    )
    format = Choice(choices=Format.values, required=False, help_text="`xlsx` by default. `html` is for printing.")
    language = Choice(choices=LANGUAGES, required=False, help_text="By default, that of `Accept-Language`.")
    session = Integer(required=False, help_text="For `session`, which needs it.")
    player = Integer(required=False, help_text="For `statement`, which needs it.")
    game = GameKey(required=False, help_text="Not for `session` or `club`. Without it, each game.")
    season = Integer(required=False, help_text="In place of `from` and `to`.")
    min_rounds = Integer(required=False, help_text="For `standings`: anyone with fewer is listed without a place.")
    hide_retired = Flag(required=False, help_text="For `standings`: leaves out retired players.")

    def get_fields(self) -> dict[str, Any]:
        return {
            **super().get_fields(),
            "from": Day(source="first_day", required=False, help_text="The first of the club's days to include."),
            "to": Day(source="last_day", required=False, help_text="The last of the club's days to include."),
        }


class ReportQuery(PageQuery):
    kind = Choice(choices=ReportKind.values, required=False)
    schedule = IdParameter()


class Reports(ClubView):
    @club_route("list_reports", Role.VIEWER, query=ReportQuery, answer=page_of(ReportShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The reports asked for and those made on a schedule. Only admins see exports of all the club's data."""
        query = ReportQuery.read(request)
        reports = reports_for(caller).filter(**matching(query, kind="kind", schedule="schedule_id"))
        return page(request, query, reports, lambda some: present_reports(request, some))

    @club_route("request_report", Role.VIEWER, body=NewReport, answer=ReportShape, status=202)
    def post(self, request: Request, caller: Caller) -> Response:
        """Queues a report. Poll its `url`, or wait for the event `report.ready`."""
        [report] = present_reports(request, [request_report(caller, **NewReport.read(request))])
        return Response(report, 202, headers={"Location": report["url"]})


class OneReport(ClubView):
    @club_route("get_report", Role.VIEWER, answer=ReportShape)
    def get(self, request: Request, caller: Caller, report_id: int) -> Response:
        """Its status and progress, and the cause if it failed or its file is gone."""
        return Response(present_reports(request, [get_report(caller, report_id)])[0])


class DownloadReport(ClubView):
    files = {(200, media_type.partition(";")[0]): OpenApiTypes.BINARY for media_type in MEDIA_TYPES.values()}

    @club_route("download_report", Role.VIEWER, answer=files)
    def get(self, request: Request, caller: Caller, report_id: int) -> FileResponse:
        """The file: 409 until it is done, and 410 once it has expired. `club` or a review as CSV is a ZIP."""
        return download_of(get_report(caller, report_id))


class RerunReport(ClubView):
    @club_route("rerun_report", Role.VIEWER, answer=ReportShape)
    def post(self, request: Request, caller: Caller, report_id: int) -> Response:
        """Queues a failed or expired report again, to be made from today's data. Any other is left as it is."""
        Body.read(request)
        return Response(present_reports(request, [rerun_report(caller, report_id)])[0])


class ReportEmails(ClubView):
    @club_route("list_report_emails", Role.ADMIN, query=PageQuery, answer=page_of(ReportEmailShape))
    def get(self, request: Request, caller: Caller, report_id: int) -> Response:
        """Where a scheduled report was sent, and how that went."""
        mailings = get_report(caller, report_id).mailings.all()
        return page(request, PageQuery.read(request), mailings, ReportEmailShape.each)


urlpatterns = [
    path("reports/", Reports.as_view()),
    path("reports/<int:report_id>/", OneReport.as_view(), name="api-report"),
    path("reports/<int:report_id>/download/", DownloadReport.as_view()),
    path("reports/<int:report_id>/rerun/", RerunReport.as_view()),
    path("reports/<int:report_id>/emails/", ReportEmails.as_view()),
]
