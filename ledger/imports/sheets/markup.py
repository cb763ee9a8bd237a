"""Tables in HTML or in Excel 2003's XML, which is what many apps put in a file called .xls."""

import re
from html.parser import HTMLParser

from ledger.imports.sheets.limits import MAX_CELLS, MAX_TABS, too_large

Rows = list[tuple[int, list[str]]]


def is_markup(text: str) -> bool:
    return text[:200].lstrip().startswith("<") and bool(re.search(r"<(?:ss:)?table\b", text, re.I))


def markup_tables(text: str) -> list[tuple[str, Rows]]:
    parser = _Tables()
    parser.feed(text)
    return parser.tables


class _Tables(HTMLParser):
    """Collects a document's tables. It expands no entity that the document defines, so a small file stays small."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[tuple[str, Rows]] = []
        self.name, self.row, self.column, self.cells = "", 0, 0, 0
        self.open: tuple[list[str], int] | None = None
        # The last row that a merged cell from above covers, by column.
        self.covered: dict[int, int] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name.removeprefix("ss:"): value or "" for name, value in attrs}
        counts = {name: int(value) for name, value in given.items() if value.isdecimal() and len(value) < 8}
        match tag.removeprefix("ss:"):
            case "worksheet":
                self.name = given.get("name", "")
            case "table":
                self.tables.append((self.name, []))
                self.row, self.covered = 0, {}
                if len(self.tables) > MAX_TABS:
                    raise too_large("tabs")
            case "tr" | "row" if self.tables:
                self.row, self.column, self.open = counts.get("index", self.row + 1), 0, None
                self.tables[-1][1].append((self.row, []))
                self._count(1)
            case "td" | "th" | "cell" if self.tables and self.tables[-1][1]:
                self._open_cell(counts)
            case "comment":
                self.open = None

    def _open_cell(self, counts: dict[str, int]) -> None:
        cells = self.tables[-1][1][-1][1]
        while self.covered.get(self.column, 0) >= self.row:
            self.column += 1
        index = max(counts.get("index", 0) - 1, self.column)
        self.column = index + max(counts.get("colspan", 1), 1) + counts.get("mergeacross", 0)
        self._count(self.column - len(cells))
        cells.extend([""] * (self.column - len(cells)))
        self.covered.update(dict.fromkeys(range(index, self.column), self.row + counts.get("rowspan", 1) - 1))
        self.open = cells, index

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MAX_CELLS:
            raise too_large("cells")

    def handle_endtag(self, tag: str) -> None:
        if tag.removeprefix("ss:") in ("td", "th", "cell", "table"):
            self.open = None

    def handle_data(self, data: str) -> None:
        if self.open:
            cells, index = self.open
            cells[index] += data
