"""A tab as lines of text cells, whatever kind of file it came from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ledger.imports.sheets.limits import MAX_CELLS, MAX_ROWS, too_large
from ledger.imports.sheets.places import Place

# Zero-width marks and stray byte-order marks come along when text is pasted.
_EDGES = " \t\r\n\x00\xa0\u3000\u200b\u200e\u200f\u202a\u202c\u202d\u2060\ufeff"


class Line(NamedTuple):
    number: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True, slots=True)
class Tab:
    """Every line has the same width, and none is empty."""

    lines: Sequence[Line]
    number: int | None = None
    """None for a file that has no tabs."""
    name: str = ""
    hidden: bool = False
    turned: Sequence[int] = ()
    """Where the lines are the sheet's columns: the row that each of their cells came from."""
    spaced: bool = False
    """Its cells had only spaces between them, which can't show a blank."""
    margin: int = 0
    """How many of the sheet's columns lie to the left of these."""

    def cell(self, line: Line, index: int) -> tuple[int, int]:
        """The sheet's own row and column of one of a line's cells."""
        return (self.turned[index], line.number) if self.turned else (line.number, self.margin + index + 1)

    def place(self, line: Line | None = None, index: int | None = None, heading: str = "") -> Place:
        row, column = self.cell(line or Line(0, ()), index or 0)
        if index is None:
            row, column = (0, column) if self.turned else (row, 0)
        return Place(self.number, self.name, row or None, column or None, heading=heading)

    def address(self, line: Line) -> str:
        """A line's first cell, such as A4, or 2!A4 in a workbook's second tab."""
        place = self.place(line, 0)
        return f"{f'{self.number}!' if self.number else ''}{place.letter}{place.row}"

    def part(self, start: int, end: int) -> "Tab":
        lines = [Line(line.number, cells) for line in self.lines if any(cells := line.cells[start:end])]
        return replace(self, lines=lines, margin=start)

    def transposed(self, lines: Sequence[Line]) -> "Tab":
        columns = enumerate(zip(*(line.cells for line in lines), strict=True), self.margin + 1)
        turned = [Line(number, cells) for number, cells in columns if any(cells)]
        return replace(self, lines=turned, turned=[line.number for line in lines])


class Gatherer:
    """Makes the lines of one file's tabs, and stops as soon as they pass a limit."""

    rows = area = 0

    def lines(self, rows: Iterable[tuple[int, Sequence[str]]]) -> list[Line]:
        found, same, width = list[Line](), dict[str, str](), 0
        for number, row in rows:
            if not any(row):
                continue
            # A long sheet repeats a few values, so each is kept once.
            cells = [same[cell] if cell in same else same.setdefault(cell, cell.strip().strip(_EDGES)) for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                found.append(Line(number, tuple(cells)))
                width = max(width, len(cells))
                if self.rows + len(found) > MAX_ROWS:
                    raise too_large("rows")
                if self.area + len(found) * width > MAX_CELLS:
                    raise too_large("cells")
        self.rows, self.area = self.rows + len(found), self.area + len(found) * width
        return [Line(number, cells + ("",) * (width - len(cells))) for number, cells in found]
