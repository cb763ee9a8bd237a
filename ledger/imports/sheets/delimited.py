"""Text with a separator between cells: CSV, TSV, and tables typed or pasted from a chat."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice, pairwise

from django.utils.translation import gettext as _

from ledger.imports.sheets.grid import Gatherer, Tab
from ledger.imports.sheets.limits import MAX_CELLS, too_large
from ledger.imports.sheets.numbers import is_number, round_number
from ledger.imports.sheets.places import BadSheet, Place
from ledger.imports.sheets.words import is_corner

EITHER_COMMA = ",，"
# In order of preference. A Chinese keyboard gives either comma, often in the same file.
_SEPARATORS = [",", "\t", ";", "|", "，", "；", "、", EITHER_COMMA, " "]
_SAMPLE_CHARACTERS = 32_000
_SAMPLE_ROWS = 100
_AFTER_A_NAME = re.compile(r"(?<=\D)[:：]")
# What a spreadsheet saves when every row has been formatted.
_MOST_LINES = 1_100_000


def delimited_tab(text: str) -> Tab:
    text = text.rstrip("\x1a")
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise too_large("rows")
    if declared := re.match(r'"?sep=(.)"?[^\w\r\n]*(?:\r\n?|\n)', text, re.I):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text[:_SAMPLE_CHARACTERS], each))
    if separator != " " and sum(map(text.count, separator)) > 4 * MAX_CELLS:
        raise too_large("cells")
    return Tab(Gatherer().lines(_rows(text, separator, 1 if declared else 0)), spaced=separator == " ")


def _rows(text: str, separator: str, number: int) -> Iterator[tuple[int, list[str]]]:
    try:
        for row in _split(text, separator):
            number += 1
            if _swallows_rows(row, separator):
                raise csv.Error
            yield number, row
    except csv.Error:
        detail = _("A quotation mark near here is never closed, or a cell is far too long.")
        raise BadSheet("bad_quotes", Place(row=number or 1), detail) from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    if separator == " ":
        return _with_corner(_AFTER_A_NAME.sub(" ", line).split(maxsplit=MAX_CELLS) for line in lines)
    if separator == EITHER_COMMA:
        return csv.reader((line.replace("，", ",") for line in lines), skipinitialspace=True)
    # The csv module can't take a quote or a line end for a separator.
    return csv.reader(lines, delimiter="," if separator in '"\r\n' else separator, skipinitialspace=True)


def _with_corner(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """Spaces can't show the empty cell above the round numbers, so the names would each be a column too early."""
    for row, below in pairwise(chain(rows, [[]])):
        short = len(below) == len(row) + 1 > 2 and round_number(below[0]) == 1 and is_number(below[-1])
        yield ["", *row] if short and not any(is_number(cell) or is_corner(cell) for cell in row) else row


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """The right separator yields the most numbers, and then the most rows of one width."""
    rows: list[list[str]] = []
    with suppress(csv.Error):
        rows.extend(islice(_split(sample, separator), _SAMPLE_ROWS))
    cells = [cell.strip() for row in rows for cell in row]
    numbers = sum(map(is_number, cells))
    unsplit = sum(not is_number(cell) and bool(re.search(r"\d[,;\t|]|[,;\t|]-?\d|^[,;|]$", cell)) for cell in cells)
    if separator == " ":
        unsplit += sum(cell.endswith((",", ";")) for cell in cells) + sample.count("\t")
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return numbers - unsplit, max(widths.values(), default=0)


def _swallows_rows(row: list[str], separator: str) -> bool:
    """An unclosed quote takes the rows after it for part of one note."""
    lines = (line for cell in row if "\n" in cell or "\r" in cell for line in cell.splitlines()[1:])
    return any(sum(is_number(part.strip()) for part in line.split(separator[0])) > 2 for line in lines)
