"""The reader's one rule: every number in a file is imported, is checked as a total, or is listed as left out."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from ledger.imports.sheets.columns import Column, Columns
from ledger.imports.sheets.dates import is_date_line
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.limits import MAX_LEFT_OUT, too_large
from ledger.imports.sheets.numbers import is_number
from ledger.imports.sheets.places import Notice, Notices, Place
from ledger.imports.sheets.rows import RowReader, RowRole
from ledger.imports.sheets.tables import Table

USED = ""
REASONS = {
    "outside": _("This is outside the tables of scores."),
    "not_scores": _("This is no score, by its heading or its label."),
    "chosen": _("You chose to leave this out."),
    "empty_round": _("This round has no scores, so it was left out."),
    "column_left_out": _("These numbers were left out: the rounds add up to zero without them."),
    "club_left_out": _("The players' scores add up to zero without this, so nothing went to the club's account."),
    "opening_left_out": _("Opening balances aren't imported."),
    "totals_empty": _("These totals are all 0, so they weren't checked."),
    "totals_disagree": _("These totals disagree with the rounds, and were left out."),
    "table_left_out": _("No rounds were found under these headings, so they were left out."),
    "tab_left_out": _("No rounds were found in this tab."),
    "tab_hidden": _("This tab is hidden, so it was left out."),
    "tab_summary": _("This tab is named as a summary, so it was left out."),
}
_CODES = {why: code for code, why in enumerate([*REASONS, USED], 1)}
# The rest are warned of too.
_QUIET = ("outside", "not_scores", "chosen")


class Account:
    """What became of each cell of one tab. A cell that nothing marks was left out for the reason `otherwise`."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.otherwise = tab, "outside"
        self.marks = {line.number: bytearray(len(line.cells)) for line in tab.lines}

    def mark(self, table: Table, line: Line, why: str, indexes: Iterable[int] | None = None) -> None:
        """Notes that a line's cells, or some of them, are `USED`, or why they aren't."""
        for index in range(len(line.cells)) if indexes is None else indexes:
            if index < len(line.cells) and line.cells[index]:
                row, column = table.tab.cell(line, index)
                self.marks[row][column - 1] = _CODES[why]

    def mark_table(self, reader: RowReader) -> None:
        """Notes what became of each number in a table that was read."""
        table, columns, running = reader.table, reader.columns, any(row.running for row in reader.rows)
        dated = (each for each in table.titles if is_date_line(each.filled) and not table.tab.turned)
        for line in (table.heading, *dated):
            self.mark(table, line, USED)
        fates = [_fate(each, columns) for each in columns.every]
        scores, unused = columns.indexes("player", "club"), [at for at, why in enumerate(fates) if why]
        for row in reader.rows:
            why = row.left_out or ("opening_left_out" if row.role is RowRole.OPENING and not running else USED)
            sources = table.origins.get(row.line.number, ())
            for line in dict.fromkeys(each[1] for each in sources) or [row.line]:
                self.mark(table, line, USED)
                for at in (*unused, *(scores if why else ())):
                    self.mark(table, line, fates[at] or why, [at])
                if row.role is not RowRole.ROUND and not why and abs(row.share) != abs(row.sum):
                    self.mark(table, line, "club_left_out", reader.club)
            for seat, line, at in sources:
                self.mark(table, line, fates[seat] or why, [at])

    def left_out(self) -> Iterator[Notice]:
        """Yields each number that wasn't used. A column in which none was used is one entry."""
        tab, codes = self.tab, [self.otherwise, *_CODES]
        for at in range(len(tab.lines[0].cells) if tab.lines else 0):
            numbers = [(row, codes[self.marks[row][at]]) for row, cells in tab.lines if is_number(cells[at])]
            unused: list[tuple[int | None, str]] = [each for each in numbers if each[1] != USED]
            if len(unused) == len(numbers) > 1:
                unused = [(None, unused[len(unused) // 2][1])]
            for row, why in unused:
                yield Notice(why, Place(tab.number, tab.name, row, at + 1), str(REASONS[why]))


def _fate(column: Column, columns: Columns) -> str:
    numbering = column.index == columns.round or column in columns.table.given
    if column.role not in ("ignore", "round") or (column.role == "round" and numbering):
        return USED
    if (column.chosen or column.proposed) == "club":
        return "club_left_out"
    plain = column.known or not (column.numeric and column.gains + column.losses)
    return "chosen" if column.chosen else "not_scores" if plain else "column_left_out"


def list_left_out(accounts: Sequence[Account], notices: Notices) -> list[Notice]:
    """Lists the numbers that weren't used, and warns once of each reason in a tab that a reader mightn't expect."""
    found, first = list[Notice](), dict[object, Notice]()
    for each in (each for account in accounts for each in account.left_out()):
        found.append(each)
        if len(found) > MAX_LEFT_OUT:
            raise too_large("left_out")
        if each.code not in _QUIET and first.setdefault((each.code, each.place.tab), each) is each:
            notices.add(each.code, each.place, each.text)
    return found
