"""A file's tabs. Its kind is told from its bytes, since names such as .xls are often wrong."""

from django.conf import settings
from django.utils.translation import gettext as _

from ledger.imports.sheets.delimited import delimited_tab
from ledger.imports.sheets.encodings import decode
from ledger.imports.sheets.grid import Gatherer, Tab
from ledger.imports.sheets.limits import too_large
from ledger.imports.sheets.markup import is_markup, markup_tables
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices
from ledger.imports.sheets.workbooks import SIGNATURES, workbook_tabs

_OTHER_KINDS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"Rar!", b"7z\xbc", b"\x1f\x8b", b"{\\rtf")


def tabs_in(data: bytes, encoding: str, notices: Notices) -> list[Tab]:
    if len(data) > settings.MAX_UPLOAD_BYTES:
        raise too_large("bytes")
    if data.startswith(SIGNATURES):
        return workbook_tabs(data)
    if data.startswith(_OTHER_KINDS):
        text = _("This is a picture, a document or an archive. A score sheet must be CSV, TSV, XLSX or XLS.")
        raise BadSheet("not_a_sheet", NOWHERE, text)
    text, gatherer = decode(data, encoding, notices), Gatherer()
    if is_markup(text):
        return [Tab(gatherer.lines(rows), number, name) for number, (name, rows) in enumerate(markup_tables(text), 1)]
    return [delimited_tab(text)]
