"""Rows as the bytes of a file."""

import csv
import io

import xlsxwriter


def text(rows, separator=",", end="\r\n", **dialect):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end, **dialect).writerows(rows)
    return out.getvalue()


def workbook(tabs, hidden=()):
    """A tuple is a formula and the value stored with it."""
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in tabs.items():
            tab = book.add_worksheet(name)
            if name in hidden:
                tab.hide()
            for row, cells in enumerate(rows):
                for column, cell in enumerate(cells):
                    if isinstance(cell, tuple):
                        tab.write_formula(row, column, cell[0], None, cell[1])
                    else:
                        tab.write(row, column, cell)
    return out.getvalue()
