"""Publishing a night's result: the sheet to sign, its workbook, certificates, and the public page's link."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.admin.nights.links import link_buttons, shown_link
from ledger.dashboard.navigation import Button
from ledger.dashboard.pages import Page
from ledger.nights.attendance import MAX_PLAYERS
from ledger.nights.remembering import remembered
from ledger.nights.result_sheet import Sheet, SheetRow, sheet_of
from ledger.reports.documents import Column, Document, Holds, Row, Table
from ledger.reports.formats import MEDIA_TYPES, write_document

USUAL_WINNERS = 3


class Results(Page):
    template_name = "dashboard/nights/results.html"
    title = _("Results sheet")

    @property
    def sheet(self) -> Sheet:
        return remembered(self.row, sheet_of)

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return super().get_context_data(sheet=self.sheet, **more)


class Workbook(Results):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        sheet = self.sheet
        with TemporaryDirectory() as folder:
            write_document(_document(sheet), "xlsx", path := Path(folder) / "result.xlsx")
            content = path.read_bytes()
        disposition = content_disposition_header(True, f"{sheet.night} {sheet.status}.xlsx") or ""
        return HttpResponse(content, MEDIA_TYPES["xlsx"], headers={"Content-Disposition": disposition})


def _name_of(row: SheetRow) -> str:
    note = gettext("in place of %(name)s") % {"name": row.replaces}
    return f"{row.name} ({note})" if row.replaces else row.name


def _document(sheet: Sheet) -> Document:
    figures = [
        Column(heading, Holds.SCORES if criterion == "total" else Holds.NUMBERS)
        for criterion, heading in zip(sheet.criteria, sheet.headings, strict=True)
    ]
    seatings = [
        Column(gettext("Seating %(number)s") % {"number": each}, Holds.SCORES) for each in sheet.result.seatings
    ]

    def table(name: str, who: str, beside: str, rows: Sequence[SheetRow], more: list[Column], end: list[Row]) -> Table:
        columns = [Column(gettext("Place"), Holds.NUMBERS, 7), Column(who, width=18)]
        columns += [Column(beside, width=30 if rows is sheet.teams else 12)] if sheet.teams else []
        columns += [*figures, *more, Column(gettext("Decided by"), width=18)]
        cells: list[Row] = [
            [
                row.place,
                _name_of(row),
                *([row.team] if sheet.teams else []),
                *row.figures,
                *(gettext("Bye") if bye else total for total, _points, bye in row.seatings),
                row.decided_by,
            ]
            for row in rows
        ]
        return Table(name, columns, [*cells, *end], len(cells), f"{sheet.status} · {sheet.facts}")

    to_sign = [f"{each} ____________________" for each in (gettext("Chief referee"), gettext("Date"))]
    notes = ["", sheet.method, *sheet.corrections, "", to_sign[0], "", to_sign[1]]
    end: list[Row] = [[None, each] for each in notes]
    tables = [table(gettext("Standings"), gettext("Player"), gettext("Team"), sheet.rows, seatings, end)]
    if sheet.teams:
        tables.append(table(gettext("Teams"), gettext("Team"), gettext("Players"), sheet.teams, [], []))
    return Document(sheet.night.club, f"{sheet.night.club.name} · {sheet.night}", tables)


class WinnersForm(forms.Form):
    places = forms.IntegerField(label=_("down to place"), min_value=1, max_value=MAX_PLAYERS)


class Certificates(Results):
    """Printable certificates for each player and team placed high enough. A shared place gets one each."""

    template_name = "dashboard/nights/certificates.html"
    title = _("Certificates")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        form, sheet = WinnersForm({"places": self.request.GET.get("places", USUAL_WINNERS)}), self.sheet
        last = form.cleaned_data["places"] if form.is_valid() and self.row.ended_at else 0
        winners = [(each, False) for each in sheet.rows if each.place <= last and each.played]
        winners += [(each, True) for each in sheet.teams if each.place <= last]
        titles = {1: gettext("Champion"), 2: gettext("Runner-up"), 3: gettext("Third place")}
        awards = [
            (row, is_team, titles.get(row.place) or gettext("Place %(place)s") % {"place": row.place})
            for row, is_team in winners
        ]
        return super().get_context_data(form=form, awards=awards, **more)


class ResultsLink(Page):
    template_name = "dashboard/nights/results_link.html"
    title = _("Public results page")

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        return super().get_context_data(link=shown_link(self.request, self.row, "results"), **more)

    def buttons(self) -> list[Button]:
        return link_buttons(self.row, "results", _("Publish the results"))
