import re
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from ledger.dashboard.access import caller_of
from ledger.dashboard.admin.reports.requests import file_fields, subject_fields
from ledger.dashboard.display import badge
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Action
from ledger.reports.models import Report, ReportKind, Schedule
from ledger.reports.ordering import TAKES
from ledger.reports.schedules import (
    SCHEDULED_KINDS,
    add_schedule,
    change_schedule,
    give_standard_schedule,
    next_run_of,
    remove_schedule,
)

SUBJECT = ("player", "game", "min_rounds")


class ScheduleForm(forms.Form):
    period = forms.ChoiceField(
        label=pgettext_lazy("schedule", "how often"),
        choices=Schedule.Period,
        initial=Schedule.Period.WEEKLY,
        widget=forms.RadioSelect,
    )
    kind = forms.ChoiceField(
        label=_("report"),
        choices=[(kind.value, kind.label) for kind in SCHEDULED_KINDS],
        initial=ReportKind.STANDINGS,
        widget=forms.RadioSelect,
    )


class AddSchedule(Action):
    template_name = "dashboard/reports/schedule.html"
    form_class = ScheduleForm
    title = _("Add a report schedule")
    intro = _("The report is made as each period ends, by the club's time zone and day. A week ends on Sunday.")

    def adapt(self, form: Any) -> None:
        subject = subject_fields(self.club)
        subject["player"].required = False
        form.fields |= {name: subject[name] for name in SUBJECT} | file_fields()
        form.fields["recipients"] = forms.CharField(
            label=_("email to"),
            required=False,
            widget=forms.Textarea({"rows": 3}),
            help_text=_("One address on each line.")
            if settings.SMTP_URL
            else _("No email is sent until whoever runs the server sets NIUTALLY_SMTP_URL. Reports are still made."),
        )
        form.fields["active"] = forms.BooleanField(
            label=pgettext_lazy("schedule", "active"), required=False, initial=True
        )

    def choices(self, data: dict[str, Any]) -> dict[str, Any]:
        """The form's data as a schedule's choices, without the hidden fields that its kind doesn't take."""
        shown = {name: value for name, value in data.items() if name not in SUBJECT or name in TAKES[data["kind"]]}
        addresses = [each for each in re.split(r"[\s,;，；、]+", data["recipients"]) if each]
        return {name: getattr(value, "pk", value) for name, value in shown.items()} | {"recipients": addresses}

    def perform(self, data: dict[str, Any]) -> None:
        add_schedule(self.caller, **self.choices(data))


class ChangeSchedule(AddSchedule):
    edits = True

    def get_title(self) -> str:
        return str(self.row)

    def get_initial(self) -> dict[str, Any]:
        return forms.model_to_dict(self.row) | {"recipients": "\n".join(self.row.recipients)}

    def buttons(self) -> list[Button]:
        made = Button(_("Its reports"), f"{url_of(Report)}?schedule={self.row.pk}", "description")
        remove = Button(_("Remove this schedule"), url_of(self.row, "remove"), "delete", "danger")
        return [made] if self.row.standard else [made, remove]

    def perform(self, data: dict[str, Any]) -> None:
        change_schedule(self.caller, self.row.pk, **self.choices(data))


class RemoveSchedule(Action):
    title = submit_label = _("Remove this schedule")
    intro = _("The reports that it has made will stay.")
    done_message = _("The schedule has been removed.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        remove_schedule(self.caller, self.row.pk)
        return url_of(Schedule)


@admin.register(Schedule)
class ScheduleAdmin(ClubAdmin):
    list_display = ("what", "format", "language", "email_to", "next_run")
    list_select_related = ("club", "player")
    ordering = ("pk",)
    list_pages = {"add": AddSchedule}
    row_pages = {"change": ChangeSchedule, "remove": RemoveSchedule}

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        give_standard_schedule(caller_of(request).club)
        return super().changelist_view(request, extra_context)

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(AddSchedule.title, url_of(Schedule, "add"), "add", "primary")]

    @admin.display(description=_("report schedule"))
    def what(self, row: Schedule) -> str:
        return " · ".join(str(part) for part in (row, row.player, row.get_game_display()) if part)

    @admin.display(description=_("email to"))
    def email_to(self, row: Schedule) -> str:
        if row.recipients and not settings.SMTP_URL:
            return badge(_("Email isn't set up"), "warn")
        return ", ".join(row.recipients)

    @admin.display(description=_("next report"))
    def next_run(self, row: Schedule) -> object:
        if not row.active:
            return badge(pgettext_lazy("schedule", "Paused"))
        return next_run_of(row) or badge(_("No season is due to end"))


add_to_sidebar(Section.SHEETS, _("report schedules"), "admin:reports_schedule_changelist", "event_repeat", 15)
