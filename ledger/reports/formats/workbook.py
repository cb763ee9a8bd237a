"""XLSX, a row at a time. Every cell is written by its type, so no text is ever taken for a formula or a link."""

import re
from datetime import date, datetime
from pathlib import Path
from typing import Any
from unicodedata import east_asian_width

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from ledger.reports.documents import Cell, Closing, Column, Document, Holds, Row, Table

ROWS_PER_TAB = 1_048_576
HEADING_ROW = 2
# A spreadsheet keeps 15 digits, and would round a longer number without a word.
LARGEST_EXACT = 10**15 - 1
A4 = 9
PORTRAIT_WIDTH = 120
SIGNED = "+0;-0;0"
RED, GREEN = "#B91C1C", "#15703A"


def write_workbook(document: Document, path: Path) -> None:
    book = Workbook(path, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    book.set_properties({"title": document.title})
    writer = _Writer(book, document)
    try:
        for table in document.tables:
            writer.add(table)
        book.close()
    except FileCreateError as error:
        raise error.args[0] from error
    finally:
        for tab in book.worksheets():
            tab.row_data_fh.close()


class _Styles:
    def __init__(self, book: Workbook, red_wins: bool, **shared: Any) -> None:
        self.text = book.add_format({**shared, "indent": 1})
        # Stays text even after someone edits the cell.
        self.quoted = book.add_format({**shared, "indent": 1, "quote_prefix": True})
        self.whole = book.add_format({**shared, "num_format": "0"})
        self.fraction = book.add_format({**shared, "num_format": "0.00"})
        # Not colours in the number format: its numbered ones differ from program to program.
        self.win = book.add_format({**shared, "num_format": SIGNED, "font_color": RED if red_wins else GREEN})
        self.loss = book.add_format({**shared, "num_format": SIGNED, "font_color": GREEN if red_wins else RED})
        self.label = book.add_format({**shared, "align": "right"})
        self.day = book.add_format({**shared, "num_format": "yyyy-mm-dd", "align": "left", "indent": 1})
        self.moment = book.add_format({**shared, "num_format": "yyyy-mm-dd hh:mm:ss", "align": "left", "indent": 1})


class _Writer:
    def __init__(self, book: Workbook, document: Document) -> None:
        self.book, self.title = book, document.title
        self.parted = bool(document.parted_by)
        self.plain = _Styles(book, document.club.red_wins)
        self.closing = _Styles(book, document.club.red_wins, bold=True, top=1)
        self.title_style = book.add_format({"bold": True, "font_size": 14})
        self.note_style = book.add_format({"font_color": "#595959"})
        heading = {"bold": True, "bg_color": "#EFEFEF", "bottom": 1, "quote_prefix": True}
        self.over_text = book.add_format({**heading, "indent": 1})
        self.over_numbers = book.add_format({**heading, "align": "right"})

    def add(self, table: Table) -> None:
        """Writes a table to a new tab, and on into further tabs if it is too long for one."""
        part, at = 1, HEADING_ROW + 1
        tab = self._new_tab(table, table.name)
        for row in table.rows:
            if at == ROWS_PER_TAB:
                part, at = part + 1, HEADING_ROW + 1
                tab = self._new_tab(table, f"{table.name[:25]} ({part})")
            self._write_row(tab, at, table, row)
            at += 1
        if table.charted:
            self._draw(tab, table, last=at - 1)

    def _draw(self, tab: Any, table: Table, last: int) -> None:
        chart, first = self.book.add_chart({"type": "line"}), HEADING_ROW + 1
        for index in range(1, len(table.columns)):
            values = {"categories": [tab.name, first, 0, last, 0], "values": [tab.name, first, index, last, index]}
            chart.add_series({"name": [tab.name, HEADING_ROW, index], **values})
        chart.set_x_axis({"label_position": "low"})
        chart.set_size({"width": 800, "height": 420})
        tab.insert_chart(first, len(table.columns) + 1, chart)

    def _new_tab(self, table: Table, name: str) -> Any:
        tab = self.book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", name)[:31])
        tab.write_string(0, 0, self.title, self.title_style)
        # A tab's name isn't printed.
        note = f"{table.name} · {table.note}" if self.parted else table.note or table.name
        tab.write_string(1, 0, note, self.note_style)
        for index, column in enumerate(table.columns):
            tab.set_column(index, index, _width(column))
            style = self.over_text if column.holds is Holds.TEXT else self.over_numbers
            tab.write_string(HEADING_ROW, index, column.heading, style)
        tab.freeze_panes(HEADING_ROW + 1, 0)
        tab.repeat_rows(HEADING_ROW)
        tab.set_paper(A4)
        tab.fit_to_pages(1, 0)
        if sum(map(_width, table.columns)) > PORTRAIT_WIDTH:
            tab.set_landscape()
        return tab

    def _write_row(self, tab: Any, at: int, table: Table, row: Row) -> None:
        styles = self.closing if isinstance(row, Closing) else self.plain
        for index, cell in enumerate(row):
            if cell is not None and cell != "":
                _write_cell(tab, at, index, cell, table.columns[index], styles)
            elif styles is self.closing:
                tab.write_blank(at, index, None, styles.text)


def _write_cell(tab: Any, at: int, index: int, cell: Cell, column: Column, styles: _Styles) -> None:
    if isinstance(cell, int) and abs(cell) <= LARGEST_EXACT:
        scored = cell and column.holds is Holds.SCORES
        tab.write_number(at, index, cell, (styles.win if cell > 0 else styles.loss) if scored else styles.whole)
    elif isinstance(cell, float):
        tab.write_number(at, index, cell, styles.fraction)
    elif isinstance(cell, date):
        tab.write_datetime(at, index, cell, styles.moment if isinstance(cell, datetime) else styles.day)
    elif column.holds is not Holds.TEXT:
        tab.write_string(at, index, str(cell), styles.label)
    else:
        text = str(cell)
        tab.write_string(at, index, text, styles.text if text[0].isalpha() else styles.quoted)


def _width(column: Column) -> int:
    letters = sum(2 if east_asian_width(char) in "WF" else 1 for char in column.heading)
    return max(column.width, min(letters + 3, 40))
