"""A printable page that stands alone: it can be saved or mailed, and loads nothing."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language

from ledger.reports.documents import Cell, Closing, Column, Document, Holds, Row, wall_clock

SCRIPT = 'document.querySelector("button").onclick = () => print();'
CONTENT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; "
    f"script-src 'sha256-{b64encode(sha256(SCRIPT.encode()).digest()).decode()}'"
)
# Where the template leaves room for a table's rows. Escaped text can't spell it.
ROWS_GO_HERE = "<!--rows-->"
PORTRAIT_COLUMNS = 10
# In a document of unlike tables, a wider one is set out as records.
MOST_COLUMNS = 8
# Five Chinese characters or fifteen letters, which are never broken over lines.
SHORT_BYTES = 15


def write_page(document: Document, path: Path) -> None:
    several = len(document.tables) > 1 and not document.parted_by
    context = {
        "document": document,
        "language": get_language(),
        "made_at": f"{wall_clock(document.club, timezone.now()):%Y-%m-%d %H:%M}",
        "several": several,
        "most_columns": MOST_COLUMNS,
        "wide": not several and any(len(table.columns) > PORTRAIT_COLUMNS for table in document.tables),
        "script": SCRIPT,
        **document.context,
    }
    *before_each, ending = render_to_string(document.template, context).split(ROWS_GO_HERE)
    with path.open("w", encoding="utf-8") as file:
        for before, table in zip(before_each, document.tables, strict=True):
            file.write(before)
            records = several and len(table.columns) > MOST_COLUMNS
            tags = [f'<td data-heading="{escape(each.heading)}"' if records else "<td" for each in table.columns]
            file.writelines(_row(row, table.columns, tags) for row in table.rows)
        file.write(ending)


def _row(row: Row, columns: Sequence[Column], tags: Sequence[str]) -> str:
    start = '<tr class="closing">' if isinstance(row, Closing) else "<tr>"
    return f"{start}{''.join(map(_cell, row, columns, tags))}</tr>\n"


def _cell(cell: Cell, column: Column, td: str) -> str:
    if cell is None:
        return f"{td}></td>"
    if isinstance(cell, str):
        kind = "n" if column.holds is not Holds.TEXT else "short" if len(cell.encode()) <= SHORT_BYTES else "long"
        return f'{td} class="{kind}">{escape(cell)}</td>'
    if not isinstance(cell, int | float):
        return f'{td} class="day">{cell}</td>'
    if column.holds is Holds.SCORES and cell:
        return f'{td} class="n win">+{cell}</td>' if cell > 0 else f'{td} class="n loss">−{-cell}</td>'
    number = f"{cell:.2f}" if isinstance(cell, float) else str(cell)
    return f'{td} class="n">{number.replace("-", "−")}</td>'
