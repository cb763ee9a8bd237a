"""Uploading a score sheet. The browser sends the file with every preview, so the server never keeps it."""

from datetime import date
from typing import Any
from urllib.parse import unquote

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from ledger.access.limits import count_upload
from ledger.clubs.game_choice import game_choices
from ledger.dashboard.admin.imports.preview import describe_plan, describe_reading, describe_refusal
from ledger.dashboard.admin.imports.sheet_view import SheetView
from ledger.dashboard.fields import DayField
from ledger.dashboard.navigation import url_of
from ledger.dashboard.pages import Page
from ledger.imports.importing import import_sheet
from ledger.imports.planning import plan_import, read_for_club
from ledger.imports.sheets.choices import COLUMN_ROLES, QUESTIONS, ROW_ROLES, Choices
from ledger.imports.sheets.evenings import Reading
from ledger.imports.sheets.limits import too_large
from ledger.play.moments import YEARS
from ledger.refusals import Invalid, Refusal

NEXT_PAGE = "Next-Page"


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("score sheet"),
        allow_empty_file=True,
        help_text=_("CSV, TSV, XLSX or XLS. It isn't kept on the server."),
    )
    game = forms.ChoiceField(label=_("game"), choices=game_choices)
    date = DayField(label=_("date"), required=False, help_text=_("For rounds that the sheet doesn't date."))
    year = forms.IntegerField(
        label=_("Year of the first date that has none"), required=False, min_value=YEARS[0], max_value=YEARS[-1]
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name, (question, answers) in QUESTIONS.items():
            choices = [("", _("Work it out")), *answers.items()]
            self.fields[name] = forms.ChoiceField(label=question, choices=choices, required=False)

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in (*QUESTIONS, "year")]


class UploadSheet(Page):
    template_name = "dashboard/imports/upload.html"
    title = _("Import a score sheet")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        limit = {"most_bytes": settings.MAX_UPLOAD_BYTES, "too_large": too_large("bytes").detail}
        return super().get_context_data(form=UploadForm(), **limit, **more)

    def post(self, request: HttpRequest) -> HttpResponse:
        """Gives the preview, as a part of the page; or imports, and says which page comes next."""
        shown: dict[str, Any] = {"encoding": request.POST.get("encoding", "")}
        view = SheetView(self._sent("column"), self._sent("row"), every_row="every_row" in request.POST)
        try:
            game, reading = self._read()
            chosen = self._players(reading)
            shown |= describe_reading(self.club, reading, view, chosen)
            shown |= describe_plan(plan_import(self.club, game, reading, chosen), self._sent("day"))
            if "import" not in request.POST:
                return TemplateResponse(request, "dashboard/imports/preview.html", shown)
            # Without the tick, a second click or a resent form can't import the sheet twice.
            sheet, _plan = import_sheet(self.caller, game, reading, chosen, repeat="again" in request.POST)
        except Refusal as refusal:
            shown = describe_refusal(refusal, view, self._tabs()) | shown
            return TemplateResponse(request, "dashboard/imports/preview.html", shown, status=refusal.status)
        messages.success(request, _("Rounds imported: %(count)s.") % {"count": sheet.round_count})
        return HttpResponse(status=201, headers={NEXT_PAGE: url_of(sheet)})

    def _read(self) -> tuple[str, Reading]:
        # The server stops reading at the limit, so what it has of a longer file is only a part.
        if int(self.request.META.get("CONTENT_LENGTH") or 0) > settings.MAX_UPLOAD_BYTES:
            raise too_large("bytes")
        count_upload(self.request)
        form = UploadForm(self.request.POST, self.request.FILES)
        if not form.is_valid():
            field = next(field for field in form if field.errors)
            raise Invalid("unknown_choice", f"{field.label}: {field.errors[0]}")
        data = form.cleaned_data
        answers = {name: data[name] for name in (*QUESTIONS, "year", "game")}
        for option, field_name, roles in (("columns", "column", COLUMN_ROLES), ("rows", "row", ROW_ROLES)):
            answers[option] = {key: role for key, role in self._sent(field_name).items() if role in roles}
        choices = Choices(**answers, day=data["date"], tabs=self._tabs(), dates=self._dates())
        # The page keeps every choice, even one that this reading has no place for.
        return data["game"], read_for_club(self.club, data["file"].read(), data["file"].name, choices, lenient=True)

    def _sent(self, prefix: str) -> dict[str, str]:
        """Reads the preview's choices, by what each is about. Each is sent as the choice, a colon and that key."""
        pairs = (value.partition(":") for value in self.request.POST.getlist(prefix))
        return {name: choice for choice, _colon, name in pairs if choice}

    def _dates(self) -> dict[int | str, date]:
        try:
            return {key: date.fromisoformat(day) for key, day in self._sent("day").items()}
        except ValueError:
            raise Invalid("bad_date", str(_("An evening's date must be such as 2026-03-20."))) from None

    def _tabs(self) -> list[int]:
        return [int(number) for number in self.request.POST.getlist("tab") if _is_id(number)]

    def _players(self, reading: Reading) -> dict[str, int | str]:
        """Who each of the sheet's names was said to be, sent as a player's id or as = and another of its names.

        A choice for a name that has gone is dropped.
        """
        names = set(reading.names)
        sent = {name: pick for name, pick in self._sent("player").items() if name in names}
        chosen: dict[str, int | str] = {name: int(pick) for name, pick in sent.items() if _is_id(pick)}
        same = {name: unquote(pick[1:]) for name, pick in sent.items() if pick.startswith("=")}
        return chosen | {name: chosen.get(other, other) for name, other in same.items() if other in names}


def _is_id(text: str) -> bool:
    return text.isdecimal() and len(text) < 19
