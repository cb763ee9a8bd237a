"""What each line of a table is: a round, the totals, or something to pass over."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from games.text import clip
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.columns import Columns, blank_unclear
from ledger.imports.sheets.dates import date_in, date_of_play, hints_at_a_date, is_short_date, time_in
from ledger.imports.sheets.grid import Line
from ledger.imports.sheets.numbers import decimal_mark, is_number, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Notices, Place, Question
from ledger.imports.sheets.tables import Table


class Kind(Enum):
    ROUND = auto()
    TOTALS = auto()
    OPENING = auto()
    """What each player had before the first round."""
    ADJUSTMENT = auto()
    """Penalties, bonuses or fees, against the club's account."""
    REMARK = auto()


@dataclass(slots=True)
class Row:
    line: Line
    kind: Kind
    number: int | None
    scores: list[int | None]
    share: int = 0
    """What the club's columns hold."""
    running: bool = False
    checked: bool = False
    """Totals that were found by agreeing with the rounds."""


def _may_be_a_name(text: str) -> bool:
    known = words.is_placeholder(text) or words.is_of_a_hand(text) or words.plain(text) in words.SCORE
    return not known and not hints_at_a_date(text)


class RowReader:
    def __init__(self, table: Table, columns: Columns, choices: Choices, notices: Notices) -> None:
        self.table, self.columns, self.choices, self.notices = table, columns, choices, notices
        self.players = list(columns.players)
        self.cells = {line.cells[index] for line in table.lines for index in (*self.players, *columns.club)}
        self.mark = self._decimal_mark()
        self.dash_is_zero = self._dash_is_zero()
        # Nearly every cell of a long sheet is one of a few plain scores.
        self.known: dict[str, int | None] = {"": None}

    def place(self, row: Row) -> Place:
        return replace(self.table.tab.place(row.line), round=row.number)

    def rows(self) -> list[Row]:
        lines = self.table.lines
        last = max(index for index, line in enumerate(lines) if index == 0 or self._scored(line) > 1)
        return [self._row(line, after_the_rounds=index > last) for index, line in enumerate(lines)]

    def _scored(self, line: Line) -> int:
        return sum(is_number(cell := line.cells[index]) or cell in words.DRAW for index in self.players)

    def _number(self, line: Line) -> int | None:
        return None if self.columns.round is None else round_number(line.cells[self.columns.round])

    def _row(self, line: Line, *, after_the_rounds: bool) -> Row:
        number = self._number(line)
        kind = Kind.ROUND if number is not None else self._kind_by_label(line)
        if number == 0 and len({line.cells[index] for index in self.players} - {""}) == 1:
            kind, number = Kind.OPENING, None
        row = Row(line, kind, number, [])
        if kind is Kind.ROUND and self._is_no_round(row, after_the_rounds):
            row.kind = Kind.REMARK
        if row.kind is not Kind.REMARK:
            row.scores = [self._score(row, index) for index in self.players]
            row.share = sum(self._score(row, index) or 0 for index in self.columns.club)
        if row.kind is Kind.ROUND and self.table.tab.spaced and not line.cells[self.players[-1]]:
            raise BadSheet("blank_unclear", self.place(row), blank_unclear())
        return row

    def _labels(self, line: Line) -> Iterator[str]:
        columns = self.columns
        for index in (*([] if columns.round is None else [columns.round]), *columns.dates, *columns.others):
            # What a note says isn't the row's label, unless it is the very word.
            cell = line.cells[index]
            if cell and (words.plain(self.table.names[index]) not in words.NOTES or words.plain(cell) in words.TOTAL):
                yield cell

    def _kind_by_label(self, line: Line) -> Kind:
        for label in self._labels(line):
            word = words.plain(label)
            if word in words.STATISTIC or word in words.NOTES:
                return Kind.REMARK
            if word in words.OPENING:
                return Kind.OPENING
            paid = words.is_club(label) and all((number_in(line.cells[index]) or 0) <= 0 for index in self.players)
            if word in words.ADJUSTMENT or paid:
                return Kind.ADJUSTMENT
            if words.says_total(label):
                return Kind.TOTALS
        return Kind.ROUND

    def _is_no_round(self, row: Row, after_the_rounds: bool) -> bool:
        scored, numbered = self._scored(row.line), row.number is not None
        if scored > 1:
            return False
        cells = [row.line.cells[index] for index in self.players]
        texts = [cell for cell in cells if not (words.is_no_score(cell) or is_number(cell) or cell in words.DRAW)]
        # A formula for the last player's score shows 0 until the others are filled in.
        if not texts and not any(map(number_in, cells)):
            if self.dash_is_zero and (numbered or not after_the_rounds) and any(map(words.is_dash, cells)):
                return False
            if numbered and not after_the_rounds:
                self.notices.add("empty_round", self.place(row), _("This round has no scores, so it was left out."))
            return True
        labelled = bool(texts) or any(not date_in(label) and not time_in(label) for label in self._labels(row.line))
        if numbered or (scored and not (after_the_rounds and labelled) and not is_short_date(row.line.filled[0])):
            return False
        if date_of_play(row.line.filled):
            return True
        if scored:
            self.notices.add("row_left_out", self.place(row), _("This doesn't look like a round, so it was left out."))
        elif not after_the_rounds and any(map(_may_be_a_name, texts)):
            text = _("This was left out. If someone else took a seat here, write the whole row of names again.")
            self.notices.add("row_left_out", self.place(row), text)
        return True

    def _score(self, row: Row, index: int) -> int | None:
        cell = row.line.cells[index]
        if cell in self.known:
            return self.known[cell]
        value = 0 if cell in words.DRAW else number_in(cell, self.mark)
        if value is None and words.is_no_score(cell):
            self.known[cell] = 0 if self.dash_is_zero and words.is_dash(cell) else None
            return self.known[cell]
        if isinstance(value, int) and abs(value) <= MAX_SCORE:
            self.known[cell] = value
            return value
        place = replace(self.table.column(index, row.line), round=row.number)
        if row.kind is Kind.TOTALS and value is None:
            self.notices.add("total_unread", place, _("This total isn't a number, so it wasn't checked."))
            return None
        if cell == "#FORMULA":
            code, text = "not_a_number", _("This formula was never calculated. Open the workbook and save it again.")
        elif value is None:
            code, text = "not_a_number", _("“%(cell)s” isn't a score. Leave the cell blank for someone who sat out.")
        elif isinstance(value, int):
            code, text = "score_too_large", _("“%(cell)s” is beyond the largest score, which is 10^12.")
        else:
            code, text = "not_whole", _("“%(cell)s” isn't a whole number, and scores must be.")
        raise BadSheet(code, place, text % {"cell": clip(cell)})

    def _decimal_mark(self) -> str:
        if self.choices.decimal:
            return "." if self.choices.decimal == "point" else ","
        mark, doubtful = decimal_mark(sorted(self.cells))
        if mark is None and doubtful:
            line = next(line for line in self.table.lines if doubtful in line.cells)
            text = _("The point in “%(cell)s” may mark decimals or thousands.") % {"cell": clip(doubtful)}
            raise Question("ambiguous_number", self.table.column(line.cells.index(doubtful), line), text, "decimal")
        return mark or "."

    def _dash_is_zero(self) -> bool:
        """Accounting formats show 0 as a dash, and people write one for whoever sat out."""
        if self.choices.dashes or not any(map(words.is_dash, self.cells)):
            return self.choices.dashes == "zero"
        if any(number_in(cell) == 0 for cell in self.cells):
            return False
        lines = self.table.lines
        scored = [index for index, line in enumerate(lines) if self._scored(line)]
        for index, line in enumerate(lines[: max(scored, default=0) + 2]):
            dashes = [words.is_dash(line.cells[at]) for at in self.players if line.cells[at]]
            among_rounds = self._number(line) is not None or (self.columns.round is None and scored[0] < index)
            if len(dashes) > 1 and all(dashes) and among_rounds:
                text = _("This round is all dashes and the sheet has no 0, so a dash was read as no points.")
                self.notices.add("dash_is_zero", self.table.tab.place(line), text)
                return True
        return False
