"""The list of imports, and undoing one."""

from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ledger.clubs.history import history_names
from ledger.dashboard.admin.imports.upload import UploadSheet
from ledger.dashboard.display import badge, link_to
from ledger.dashboard.fields import reason_field
from ledger.dashboard.lists import ClubAdmin
from ledger.dashboard.navigation import Button, Section, add_buttons, add_to_sidebar, url_of
from ledger.dashboard.pages import Action, Page
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.undoing import get_import, undo_import
from ledger.play.models import Session
from ledger.refusals import Conflict

SESSIONS_SHOWN = 200


class ImportPage(Page):
    template_name = "dashboard/imports/import.html"

    def http_method_not_allowed(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        self.row  # noqa: B018 - another club's import is a 404, whatever the method
        return super().http_method_not_allowed(request, *args, **kwargs)

    def get_title(self) -> str:
        return str(self.row)

    def buttons(self) -> list[Button]:
        undo = [] if self.row.undone_at else [Button(_("Undo this import"), url_of(self.row, "undo"), "undo", "danger")]
        return [Button(_("Import another sheet"), url_of(SheetImport, "add"), "upload_file"), *undo]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        sheet = self.row
        parts = sheet.parts.select_related("session").order_by("id")
        return super().get_context_data(
            parts=parts[:SESSIONS_SHOWN],
            more_url=f"{url_of(ImportedSession)}?sheet={sheet.pk}" if parts.count() > SESSIONS_SHOWN else "",
            undone_by=history_names(self.club, [sheet.undone_by], for_admin=True)[sheet.undone_by],
            **more,
        )


class UndoForm(forms.Form):
    reason = reason_field(required=False)


class Undo(Action):
    title = submit_label = _("Undo this import")
    intro = _("Every round that it brought in becomes void and leaves the standings. The players stay.")
    done_message = _("The import has been undone.")
    form_class = UndoForm
    dangerous = True
    once = False

    def perform(self, data: dict[str, Any]) -> SheetImport:
        # A second click finds it undone, which is what was wanted.
        with suppress(Conflict):
            undo_import(self.caller, self.row.pk, data["reason"])
        return get_import(self.club, self.row.pk)


@admin.register(SheetImport)
class SheetImportAdmin(ClubAdmin):
    list_display = ("__str__", "game", "days", "round_count", "by", "created_at", "state")
    list_pages = {"add": UploadSheet}
    row_pages = {"change": ImportPage, "undo": Undo}

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(UploadSheet.title, url_of(SheetImport, "add"), "upload_file", "primary")]

    @admin.display(description=_("played"))
    def days(self, row: SheetImport) -> str:
        return str(row.first_day) if row.first_day == row.last_day else f"{row.first_day} – {row.last_day}"

    @admin.display(description=_("state"))
    def state(self, row: SheetImport) -> str:
        return badge(_("Undone"), "warn") if row.undone_at else badge(_("Imported"), "good")


@admin.register(ImportedSession)
class ImportedSessionAdmin(ClubAdmin):
    club_field = "sheet__club"
    list_display = ("__str__", "its_import", "round_count")
    list_select_related = ("session", "sheet")
    link_filters = ("sheet",)

    @admin.display(description=_("import"))
    def its_import(self, row: ImportedSession) -> str:
        return link_to(row.sheet)


def _from_import(session: Session) -> list[Button]:
    return [
        Button(str(sheet), url_of(sheet), "upload_file") for sheet in SheetImport.objects.filter(parts__session=session)
    ]


add_buttons(Session, _from_import)
add_to_sidebar(Section.SHEETS, _("imports"), "admin:imports_sheetimport_changelist", "upload_file", 50)
add_to_sidebar(Section.RECORDS, _("imported sessions"), "admin:imports_importedsession_changelist", "move_to_inbox", 80)
