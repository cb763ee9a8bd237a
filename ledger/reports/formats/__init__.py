"""Each format writes a document to a path, and may keep scratch files in that path's folder."""

from pathlib import Path

from ledger.reports.documents import Document
from ledger.reports.formats.page import write_page
from ledger.reports.formats.plain import write_csv, write_csv_archive
from ledger.reports.formats.workbook import write_workbook

_WRITERS = {"xlsx": write_workbook, "csv": write_csv, "zip": write_csv_archive, "html": write_page}

MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "zip": "application/zip",
    "html": "text/html; charset=utf-8",
}


def write_document(document: Document, extension: str, path: Path) -> None:
    _WRITERS[extension](document, path)
