"""CSV as Chinese Excel and WPS open it: without the byte order mark they would read it as GBK."""

import csv
import re
from collections.abc import Iterable
from io import TextIOWrapper
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from ledger.reports.documents import Cell, Document, Row, Table

ENCODING = "utf-8-sig"
# A formula, or what a spreadsheet would turn into a number or a date. A leading apostrophe is itself escaped,
# so that taking one off always gives the text back.
_MISREAD = re.compile(r"[\t\r\n']|\s*[=+\-@＝＋－＠]|\d[\d.,:/%eE+-]*$")


def as_text(text: str) -> str:
    return f"'{text}" if _MISREAD.match(text) else text


def write_csv(document: Document, path: Path) -> None:
    """One header, then the rows of every table."""
    with path.open("w", encoding=ENCODING, newline="") as file:
        parted = [document.parted_by] if document.parted_by else []
        _write_rows(file, [[*parted, *_headings(document.tables[0])]])
        for table in document.tables:
            _write_rows(file, ((table.name, *row) for row in table.rows) if parted else table.rows)


def write_csv_archive(document: Document, path: Path) -> None:
    """A CSV file for each table."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for table in document.tables:
            member = archive.open(f"{table.name}.csv", "w", force_zip64=table.row_count > 1_000_000)
            with TextIOWrapper(member, ENCODING, newline="") as file:
                _write_rows(file, [_headings(table)])
                _write_rows(file, table.rows)


def _headings(table: Table) -> list[Cell]:
    return [column.heading for column in table.columns]


def _write_rows(file: IO[str], rows: Iterable[Row]) -> None:
    csv.writer(file).writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
