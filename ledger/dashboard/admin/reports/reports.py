from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect, JsonResponse
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ledger.clubs.models import Player
from ledger.dashboard.admin.reports.requests import (
    AskForClubData,
    AskForPlayerReviews,
    AskForReview,
    AskForSession,
    AskForStandings,
    AskForStatement,
)
from ledger.dashboard.display import badge, link_to
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_buttons, add_to_sidebar, url_of
from ledger.dashboard.pages import Action, Page
from ledger.play.models import Session
from ledger.refusals import Refusal
from ledger.reports.downloads import download_of
from ledger.reports.models import Format, Mailing, Report, ReportKind, Schedule
from ledger.reports.naming import file_name_of, period_of, subject_of
from ledger.reports.ordering import rerun_report
from ledger.reports.states import State, states_of
from ledger.stats.models import Season

TONES = {Report.Status.DONE: "good", Report.Status.FAILED: "bad", Report.Status.EXPIRED: "warn"}


def status_badge(state: State) -> str:
    return badge(state.status.label, TONES.get(state.status, ""))


def download_button(report: Report) -> Button:
    label, icon = (_("Open to print"), "print") if report.format == Format.HTML else (_("Download"), "download")
    return Button(label, url_of(report, "download"), icon, "primary")


class ReportPage(Action):
    """Shows a report's status, with a button that runs it again."""

    template_name = "dashboard/reports/report.html"
    done_message = ""

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        report = self.row
        return super().get_context_data(
            state=report.state,
            badge=status_badge(report.state),
            subject=" · ".join(subject_of(report)),
            period=period_of(report),
            file_name=file_name_of(report),
            download=download_button(report),
            mailings=report.mailings.order_by("id"),
            **more,
        )

    def get_title(self) -> str:
        return str(self.row)

    def perform(self, data: dict[str, Any]) -> Report:
        return rerun_report(self.caller, self.row.pk)


class Progress(Page):
    def get(self, *args: Any, **kwargs: Any) -> JsonResponse:
        return JsonResponse({"status": self.row.state.status, "progress": self.row.progress})


class Download(Page):
    def get(self, *args: Any, **kwargs: Any) -> HttpResponseBase:  # type: ignore[override]
        try:
            return download_of(self.row)
        except Refusal as refusal:
            if not self.row.state.cause:
                messages.warning(self.request, refusal.detail)
            return HttpResponseRedirect(url_of(self.row))


@admin.register(Report)
class ReportAdmin(ClubAdmin):
    list_display = ("what", "about", "format", "standing", "created_at", "by", "file")
    list_filter = ("kind",)
    list_select_related = ("club", "session", "season")
    link_filters = ("schedule",)
    list_pages = {
        "standings": AskForStandings,
        "session": AskForSession,
        "statement": AskForStatement,
        "club": AskForClubData,
        "review": AskForReview,
        "player_reviews": AskForPlayerReviews,
    }
    row_pages = {"change": ReportPage, "progress": Progress, "download": Download}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        icons = {
            ReportKind.STANDINGS: "leaderboard",
            ReportKind.SESSION: "table",
            ReportKind.STATEMENT: "person",
            ReportKind.REVIEW: "trophy",
            ReportKind.PLAYER_REVIEWS: "groups",
            ReportKind.CLUB: "database",
        }
        exports = (
            Button(_("Export: %(kind)s") % {"kind": kind.label}, url_of(Report, kind.value), icon)
            for kind, icon in icons.items()
        )
        return [*exports, Button(capfirst(_("report schedules")), url_of(Schedule), "event_repeat")]

    def prepare_rows(self, request: HttpRequest, rows: Sequence[Any]) -> None:
        super().prepare_rows(request, rows)
        for row, state in zip(rows, states_of(rows), strict=True):
            row.state = state

    @admin.display(description=_("report"))
    def what(self, row: Report) -> str:
        return str(row)

    @admin.display(description=pgettext_lazy("report", "covers"))
    def about(self, row: Report) -> str:
        return " · ".join(subject_of(row)) or str(_("All time"))

    @admin.display(description=_("status"))
    def standing(self, row: Any) -> str:
        return status_badge(row.state)

    @admin.display(description=_("file"))
    def file(self, row: Any) -> str:
        button = download_button(row)
        return format_html('<a class="nt-link" href="{}">{}</a>', button.url, button.label) if row.state.ready else ""


@admin.register(Mailing)
class MailingAdmin(ClubAdmin):
    club_field = "report__club"
    list_display = ("address", "of_report", "status", "attempts", "sent_at", "error")
    list_filter = ("status",)
    list_select_related = ("report",)

    @admin.display(description=_("report"))
    def of_report(self, row: Mailing) -> str:
        return link_to(row.report)


def _asking(kind: ReportKind, field: str, row_id: int) -> list[Button]:
    label = _("Export: %(kind)s") % {"kind": kind.label}
    return [Button(label, f"{url_of(Report, kind.value)}?{field}={row_id}", "download")]


add_buttons(Session, lambda row: _asking(ReportKind.SESSION, "session", row.pk))
add_buttons(Player, lambda row: _asking(ReportKind.STATEMENT, "player", row.merged_into_id or row.pk))
add_buttons(Season, lambda row: _asking(ReportKind.STANDINGS, "season", row.pk))
add_buttons(Season, lambda row: _asking(ReportKind.REVIEW, "season", row.pk))
add_to_sidebar(Section.SHEETS, _("reports"), "admin:reports_report_changelist", "description", 10)
add_to_sidebar(Section.RECORDS, _("report emails"), "admin:reports_mailing_changelist", "mail", 80)
