"""What each line of a table is: a round, the totals, or something to pass over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from enum import Enum, auto

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from games.text import clip
from ledger.imports.sheets import words
from ledger.imports.sheets.columns import Columns, blank_unclear
from ledger.imports.sheets.dates import Calendar, date_in, date_of_play, hints_at_a_date, is_short_date, time_in
from ledger.imports.sheets.games import has_sides
from ledger.imports.sheets.grid import Line
from ledger.imports.sheets.numbers import decimal_mark, is_number, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Place, Question

Scores = Sequence[int | None]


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
    scores: Scores
    share: int = 0
    """What the club's columns hold."""
    running: bool = False
    checked: bool = False
    """Totals that were found by agreeing with the rounds."""
    day: date | None = None
    clock: time | None = None
    session: str = ""

    @property
    def sum(self) -> int:
        return sum(filter(None, self.scores))


def misses(written: Scores, worked_out: Scores) -> list[int]:
    """The seats whose totals are written, and wrong."""
    return [at for at, total in enumerate(written) if total not in (None, worked_out[at] or 0)]


class RowReader:
    def __init__(self, columns: Columns, calendar: Calendar) -> None:
        self.table, self.columns, self.calendar = columns.table, columns, calendar
        self.choices, self.notices, self.scale = calendar.choices, calendar.notices, int(calendar.choices.scale or 1)
        self.players, self.club, self.dates = (
            list(columns.players),
            columns.indexes("club"),
            columns.indexes("date", "time"),
        )
        self.others = [index for index in columns.indexes("round", "ignore") if index != columns.round]
        # What a list of scores says beside a name is about that player, and not about the round.
        self.labels = columns.of("round", "session", "date", "time", *(() if self.table.given else ("ignore",)))
        self.cells = {cell for column in columns.of("player", "club") for cell in column.counts}
        self.mark, self.dash_is_zero = self._decimal_mark(), self._dash_is_zero()
        # Nearly every cell of a long sheet is one of a few plain scores.
        self.known: dict[str, int | None] = {"": None}
        lines, sessions, session = self.table.lines, columns.indexes("session"), ""
        last = next((index for index in reversed(range(len(lines))) if self._scored(lines[index]) > 1), 0)
        self.rows = [self._row(line, after_the_rounds=index > last) for index, line in enumerate(lines)]
        for row in self.rows if sessions else ():
            own = " ".join(row.line.cells[at] for at in sessions).strip() if row.kind is Kind.ROUND else ""
            row.session = session = own or session

    def of(self, *kinds: Kind) -> list[Row]:
        return [row for row in self.rows if row.kind in kinds]

    def sums(self, rows: Sequence[Row]) -> list[int]:
        return [sum(row.scores[seat] or 0 for row in rows) for seat in range(len(self.players))]

    def place(self, row: Row) -> Place:
        return replace(self.table.tab.place(row.line), round=row.number)

    def warn(self, code: str, row: Row, text: str) -> None:
        self.notices.add(code, self.place(row), text)

    def has_sides(self, scores: Scores) -> bool:
        return has_sides(self.choices.game, scores)

    def _scored(self, line: Line) -> int:
        return sum(is_number(cell := line.cells[index]) or cell in words.DRAW for index in self.players)

    def _number(self, line: Line) -> int | None:
        # A row of totals may add up the rounds' numbers too.
        if self.columns.round is None or words.plain(next(filter(None, line.cells))) in words.TOTAL:
            return None
        return round_number(line.cells[self.columns.round])

    def _row(self, line: Line, *, after_the_rounds: bool) -> Row:
        number = self._number(line)
        kind = Kind.ROUND if number is not None else self._kind_by_label(line)
        if number == 0 and len({line.cells[index] for index in self.players} - {""}) == 1:
            kind, number = Kind.OPENING, None
        row = Row(line, kind, number, [self.known.get(line.cells[index]) for index in self.players])
        if None in row.scores or self.club or self.dash_is_zero:
            if kind is Kind.ROUND and self._is_no_round(row, after_the_rounds):
                row.kind = Kind.REMARK
            elif kind is not Kind.REMARK:
                row.scores = [self._score(row, index) for index in self.players]
                row.share = sum(self._score(row, index) or 0 for index in self.club)
        if row.kind is Kind.ROUND and self.table.tab.spaced and not (self.table.given or line.cells[self.players[-1]]):
            raise BadSheet("blank_unclear", self.place(row), blank_unclear())
        return row

    def _labels(self, line: Line) -> list[str]:
        """What a note says isn't the row's label, unless it is the very word."""
        cells = ((line.cells[each.index], each.word in words.NOTES) for each in self.labels)
        return [cell for cell, is_note in cells if cell and (not is_note or words.plain(cell) in words.TOTAL)]

    def _kind_by_label(self, line: Line) -> Kind:
        for label in self._labels(line):
            if (word := words.plain(label)) in words.STATISTIC or word in words.NOTES:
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
        if (scored := self._scored(row.line)) > 1:
            return False
        cells, numbered = [row.line.cells[index] for index in self.players], row.number is not None
        texts = [cell for cell in cells if not (words.is_no_score(cell) or is_number(cell) or cell in words.DRAW)]
        # A formula for the last player's score shows 0 until the others are filled in.
        if not texts and not any(map(number_in, cells)):
            if self.dash_is_zero and (numbered or not after_the_rounds) and any(map(words.is_dash, cells)):
                return False
            if numbered and not after_the_rounds:
                self.warn("empty_round", row, _("This round has no scores, so it was left out."))
            return True
        labelled = bool(texts) or any(not date_in(label) and not time_in(label) for label in self._labels(row.line))
        if numbered or (scored and not (after_the_rounds and labelled) and not is_short_date(row.line.filled[0])):
            return False
        if date_of_play(row.line.filled):
            return True
        known = (words.is_placeholder, words.is_of_a_hand, words.is_score_heading, hints_at_a_date)
        if scored:
            self.warn("row_left_out", row, _("This doesn't look like a round, so it was left out."))
        elif not after_the_rounds and not all(any(test(text) for test in known) for text in texts):
            text = _("This was left out. If someone else took a seat here, write the whole row of names again.")
            self.warn("row_left_out", row, text)
        return True

    def _score(self, row: Row, index: int) -> int | None:
        cell = row.line.cells[index]
        if cell in self.known:
            return self.known[cell]
        value = 0 if cell in words.DRAW else number_in(cell, self.mark)
        if value is None and words.is_no_score(cell):
            return self.known.setdefault(cell, 0 if self.dash_is_zero and words.is_dash(cell) else None)
        if value is not None and -MAX_SCORE <= (value := value * self.scale) <= MAX_SCORE and not value % 1:
            return self.known.setdefault(cell, int(value))
        place = replace(self.table.column(index, row.line), round=row.number)
        if row.kind is Kind.TOTALS and value is None:
            self.notices.add("total_unread", place, _("This total isn't a number, so it wasn't checked."))
            return None
        if cell == "#FORMULA":
            code, text = "not_a_number", _("This formula was never calculated. Open the workbook and save it again.")
        elif value is None:
            code, text = "not_a_number", _("“%(cell)s” isn't a score. Leave the cell blank for someone who sat out.")
        elif not -MAX_SCORE <= value <= MAX_SCORE:
            code, text = "score_too_large", _("“%(cell)s” is beyond the largest score, which is 10^12.")
        else:
            code, text = "not_whole", _("“%(cell)s” isn't a whole number, and scores must be.")
            if not value * 100 % self.scale:
                raise Question(code, place, text % {"cell": clip(cell)}, "scale", but="1")
        raise BadSheet(code, place, text % {"cell": clip(cell)})

    def _decimal_mark(self) -> str:
        mark, doubtful = decimal_mark(sorted(self.cells))
        if not (mark := {"point": ".", "comma": ","}.get(self.choices.decimal, mark)) and doubtful:
            line = next(line for line in self.table.lines if doubtful in line.cells)
            text = _("The point in “%(cell)s” may mark decimals or thousands.") % {"cell": clip(doubtful)}
            raise Question("ambiguous_number", self.table.column(line.cells.index(doubtful), line), text, "decimal")
        return mark or "."

    def _dash_is_zero(self) -> bool:
        """Accounting formats show 0 as a dash, and people write one for whoever sat out."""
        if self.choices.dashes or not any(map(words.is_dash, self.cells)) or 0 in map(number_in, self.cells):
            return self.choices.dashes == "zero"
        lines = self.table.lines
        scored = [index for index, line in enumerate(lines) if self._scored(line)]
        for index, line in enumerate(lines[: max(scored, default=0) + 2]):
            dashes = [words.is_dash(line.cells[at]) for at in self.players if line.cells[at]]
            among_rounds = self._number(line) is not None or (
                self.columns.round is None and min(scored, default=0) < index
            )
            if len(dashes) > 1 and all(dashes) and among_rounds:
                text = _("This round is all dashes and the sheet has no 0, so a dash was read as no points.")
                self.notices.add("dash_is_zero", self.table.tab.place(line), text)
                return True
        return False
