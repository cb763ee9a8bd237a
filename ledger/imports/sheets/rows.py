"""What each line of a table is: a round, the totals, or something to pass over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from enum import Enum
from functools import lru_cache

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from games.text import clip
from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import ROW_ROLES, Choices
from ledger.imports.sheets.columns import Columns, blank_unclear
from ledger.imports.sheets.dates import Calendar, date_in, is_date_line, time_in
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import decimal_mark, has_sides, has_sign, is_number, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Place, Question
from ledger.refusals.codes import InvalidCode

Scores = Sequence[int | None]


class RowRole(Enum):
    ROUND = "round"
    TOTALS = "total"
    OPENING = "opening"
    """What each player had before the first round."""
    ADJUSTMENT = "adjustment"
    """Penalties, bonuses or fees, against the club's account."""
    REMARK = "ignore"


@dataclass(slots=True, eq=False)
class Row:
    line: Line
    role: RowRole
    number: int | None
    scores: Scores
    share: int = 0
    """What the club's columns hold."""
    chosen: bool = False
    """Whoever is importing gave it its role."""
    stands_out: bool = False
    """It isn't labelled as the table's rounds are."""
    left_out: str = ""
    """Why its numbers aren't used: one of `accounting.REASONS`."""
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


def chosen_role(tab: Tab, line: Line, choices: Choices) -> tuple[str, str]:
    """The key that gives a line its role, and that role. Where the line is a column, it may be in `columns`."""
    given = {**choices.columns, **choices.rows} if tab.turned else choices.rows
    if not given:
        return "", ""
    place, roles = tab.place(line), {name_key(key): (key, role) for key, role in given.items() if role in ROW_ROLES}
    labels = (cell for cell in line.cells if cell and not is_number(cell))
    keys = tab.address(line), f"[{place.row or place.letter}]", str(place.row or place.letter), *labels
    return next((roles[key] for key in map(name_key, keys) if key in roles), ("", ""))


@lru_cache(maxsize=4096)
def _is_word(cell: str) -> bool:
    return not (is_number(cell) or is_date_line([cell]) or time_in(cell))


class RowReader:
    def __init__(self, columns: Columns, calendar: Calendar) -> None:
        self.table, self.columns, self.calendar = columns.table, columns, calendar
        self.choices, self.notices, self.scale = calendar.choices, calendar.notices, int(calendar.choices.scale or 1)
        self.players, self.club = list(columns.players), columns.indexes("club")
        self.dates, self.date_doubt = columns.indexes("date", "time"), ""
        self.others = [index for index in columns.indexes("round", "ignore") if index != columns.round]
        # What a list of scores says beside a name is about that player, and not about the round.
        self.labels = columns.of("round", "session", "date", "time", *(() if self.table.given else ("ignore",)))
        self.cells = {cell for column in columns.of("player", "club") for cell in column.counts}
        self.mark, self.dash_is_zero = self._decimal_mark(), self._dash_is_zero()
        # Nearly every cell of a long sheet is one of a few plain scores.
        self.known: dict[str, int | None] = {"": None}
        sessions, session = columns.indexes("session"), ""
        self.rows = [self._row(line) for line in self.table.lines]
        for row in self.of(RowRole.ROUND, RowRole.ADJUSTMENT, RowRole.TOTALS) if sessions else ():
            cells = ((self.table.names[at], row.line.cells[at]) for at in sessions if row.role is not RowRole.TOTALS)
            own = " ".join(f"{name} {cell}" if is_number(cell) else cell for name, cell in cells).strip()
            row.session = session = own if own and not words.is_adjustment(own) else session
        self._look_for_strays()

    def of(self, *roles: RowRole) -> list[Row]:
        return [row for row in self.rows if row.role in roles]

    def sums(self, rows: Sequence[Row]) -> list[int]:
        return [sum(row.scores[seat] or 0 for row in rows) for seat in range(len(self.players))]

    def place(self, row: Row) -> Place:
        return replace(self.table.tab.place(row.line), round=row.number)

    def warn(self, code: str, row: Row, text: str) -> None:
        self.notices.add(code, self.place(row), text)

    def question(self, row: Row, text: str = "") -> Question:
        """Asks for a row's role."""
        label = clip(next(iter(self.labels_of(row.line) or row.line.filled)))
        text = text or _("The row “%(label)s” is unlike the rounds. Say what it is.") % {"label": label}
        return Question("unclear_row", self.place(row), text, "rows", key=self.table.tab.address(row.line))

    def totals_agree(self) -> bool:
        """Whether a row of the sheet's own totals proves that every round counts as it is written."""
        totals = [row.scores for row in self.of(RowRole.TOTALS)]
        return any(self.sums(self.of(RowRole.ROUND, *more)) in totals for more in ((), [RowRole.ADJUSTMENT]) if totals)

    def has_sides(self, scores: Scores) -> bool:
        return has_sides(self.choices.game, scores)

    def _scored(self, line: Line) -> int:
        return sum(is_number(cell := line.cells[index]) or cell in words.DRAW for index in self.players)

    def _number(self, line: Line) -> int | None:
        # A row of totals may add up the rounds' numbers too.
        if self.columns.round is None or words.plain(next(filter(None, line.cells))) in words.TOTAL:
            return None
        return round_number(line.cells[self.columns.round])

    def _row(self, line: Line) -> Row:
        chosen, number = chosen_role(self.table.tab, line, self.choices)[1], self._number(line)
        role = RowRole.ROUND if number is not None else self._role_by_label(line)
        role = RowRole(chosen.replace("penalty", "adjustment") or role)
        if number == 0 and not chosen and len({line.cells[index] for index in self.players} - {""}) == 1:
            role = RowRole.OPENING
        scores = [self.known.get(line.cells[index]) for index in self.players]
        row = Row(line, role, number if role is RowRole.ROUND else None, scores, chosen=bool(chosen))
        if role is RowRole.REMARK:
            row.left_out = "chosen" if chosen else "not_scores"
        elif role is RowRole.ROUND and None in scores and self._has_no_scores(line):
            row.role, row.left_out = RowRole.REMARK, "" if is_date_line(line.filled) else "empty_round"
        elif None in scores or self.club or self.dash_is_zero:
            row.scores = [self._score(row, index) for index in self.players]
            row.share = sum(self._score(row, index) or 0 for index in self.club)
        spaced = self.table.tab.spaced and not self.table.given
        if row.role is RowRole.ROUND and spaced and not line.cells[self.players[-1]]:
            raise BadSheet("blank_unclear", self.place(row), blank_unclear())
        if role is RowRole.ADJUSTMENT and row.sum and chosen != "adjustment":
            self._sign_penalties(row, "minus" if chosen else self.choices.penalties)
        return row

    def labels_of(self, line: Line) -> list[str]:
        """The cells that may say what a row is. A note doesn't, unless it is the very word for totals."""
        cells = ((line.cells[each.index], each.word in words.NOTES) for each in self.labels)
        labels = (cell for cell, is_note in cells if not is_note or words.plain(cell) in words.TOTAL)
        return [cell for cell in labels if cell and _is_word(cell)]

    def _role_by_label(self, line: Line) -> RowRole:
        for label in self.labels_of(line):
            if (word := words.plain(label)) in words.STATISTIC and label not in self.columns.players.values():
                return RowRole.REMARK
            if word in words.OPENING:
                return RowRole.OPENING
            if words.says_total(label):
                return RowRole.TOTALS
            if words.is_adjustment(label) or words.is_club(label):
                return RowRole.ADJUSTMENT
        return RowRole.ROUND

    def _sign_penalties(self, row: Row, answer: str) -> None:
        """Asks whether 罚分 5 takes five points or gives them."""
        if answer == "as_written" or (not row.chosen and any(map(words.says_bonus, self.labels_of(row.line)))):
            return
        for seat, (at, score) in enumerate(zip(self.players, row.scores, strict=True)):
            if score and score > 0 and not has_sign(row.line.cells[at]):
                if not answer:
                    text = _("This penalty has no sign, and as written it would be a bonus.")
                    raise Question("unsigned_penalty", self.table.column(at, row.line), text, "penalties")
                row.scores = [*row.scores[:seat], -score, *row.scores[seat + 1 :]]

    def _has_no_scores(self, line: Line) -> bool:
        cells, numbered = [line.cells[index] for index in self.players], self._number(line) is not None
        if self.dash_is_zero and (numbered or not self.labels_of(line)) and any(map(words.is_dash, cells)):
            return False
        if numbered and not all(words.is_no_score(cell) or is_number(cell) for cell in cells):
            return False
        # A formula for the last player's score shows 0 until the others are filled in.
        dates = line.filled == cells[:1] and is_date_line(line.filled)
        return self._scored(line) < 2 and (dates or not any(map(number_in, cells)))

    def _look_for_strays(self) -> None:
        """Marks the rounds that aren't labelled like the rest, and asks about a name between two rounds."""
        rounds, first = self.of(RowRole.ROUND), self.players[0]
        numbered = sum(row.number is not None for row in rounds) * 2 >= max(sum(not row.sum for row in rounds), 1)
        seldom = [each.index for each in self.labels if each.index < first and not each.is_wordy(len(rounds))]
        for before, row, after in zip([None, *rounds], rounds, [*rounds[1:], None], strict=False):
            if row.number is None:
                fills_gap = after and after.number == ((before and before.number) or 0) + 2
                labelled = any(row.line.cells[at] in self.labels_of(row.line) for at in seldom if row.line.cells[at])
                row.stands_out = labelled or (numbered and not fills_gap)
        known = words.is_no_score, words.is_placeholder, words.is_of_a_hand, words.is_score_heading, date_in, is_number
        counted = [row.line.number for row in self.of(RowRole.ROUND, RowRole.ADJUSTMENT)]
        for row in (row for row in self.rows if counted and not (row.chosen or any(row.scores) or row.number)):
            new = (row.line.cells[at] for at in self.players if row.line.cells[at] != self.table.names[at])
            if any(map(words.says_points, row.line.filled)):
                raise self.question(row, _("This speaks of points. To count them, write a number under the player."))
            named = any(len(cell.encode()) <= 12 and not any(test(cell) for test in known) for cell in new)
            if named and row.left_out == "empty_round" and counted[0] < row.line.number < counted[-1]:
                raise self.question(row, _("If someone else took a seat here, write the whole row of names again."))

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
        if row.role is RowRole.TOTALS and value is None:
            self.notices.add("total_unread", place, _("This total isn't a number, so it wasn't checked."))
            return None
        if row.number is None and not row.chosen and self.columns.round is not None and self.labels_of(row.line):
            raise self.question(row)
        code: InvalidCode
        if cell == "#FORMULA":
            code, text = "not_a_number", _("This formula was never calculated. Open the workbook and save it again.")
        elif value is None:
            code, text = "not_a_number", _("“%(cell)s” isn't a score. Leave the cell blank for someone who sat out.")
        elif not -MAX_SCORE <= value <= MAX_SCORE:
            code, text = "score_too_large", _("“%(cell)s” is beyond the largest score, which is 10^12.")
        else:
            code, text = "not_whole", _("“%(cell)s” isn't a whole number, and scores must be.")
            if not value * 100 % self.scale:
                raise Question(code, place, text % {"cell": clip(cell)}, "scale", ["10", "100"])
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
        for line in self.table.lines:
            dashes = [words.is_dash(line.cells[at]) for at in self.players if line.cells[at]]
            among_rounds = self._number(line) or (self.columns.round is None and line is not self.table.lines[0])
            if len(dashes) > 1 and all(dashes) and among_rounds:
                text = _("This round is all dashes and the sheet has no 0, so a dash was read as no points.")
                self.notices.add("dash_is_zero", self.table.tab.place(line), text)
                return True
        return False
