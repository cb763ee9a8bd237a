"""Brings a table that lists names and scores to a line for each round, with a column for each player added."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import time
from decimal import Decimal
from functools import cache, lru_cache
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from games.contract import MAX_SEATS
from games.text import clip
from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.columns import Column, Columns
from ledger.imports.sheets.dates import date_in, hints_at_a_date, time_in
from ledger.imports.sheets.grid import Gatherer, Line
from ledger.imports.sheets.numbers import is_number, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Notices, Question
from ledger.imports.sheets.tables import Table


@dataclass(slots=True)
class _Score:
    line: Line
    name: str
    """Blank for a line that only parts rounds, such as a date."""
    column: int
    points: int | Decimal
    label: tuple[Hashable, ...] = ()
    second: int = 0


Round = list[_Score]


def gather(columns: Columns, notices: Notices) -> Table:
    table = columns.table
    names, scores = ([each.index for each in columns.every if each.role == role] for role in ("name", "score"))
    if not names or len(names) != len(scores):
        text = _("This looks like a list of names and scores. Say which column holds the names, and which the scores.")
        raise Question("unclear_columns", table.tab.place(table.heading), text, "columns")
    found = list(_scores(table, names, scores, columns.labelled))
    rounds = _runs(found, lambda each: each.line) if len(names) > 1 else _Parting(columns, found, notices).rounds()
    seats = {name: at for at, name in enumerate({each.name: 0 for each in found if each.name}, len(table.names))}
    whole = replace(table, names=[*table.names, *seats], given=columns.every, origins={})
    whole.running = set(seats.values()) if words.says_running(table.names[scores[0]]) else set()
    whole.lines = Gatherer().lines(_line(whole, columns.indexes("club"), seats, each) for each in rounds)
    whole.names = whole.names[: len(whole.lines[0].cells)] if whole.lines else []
    return whole


def _scores(table: Table, names: Sequence[int], scores: Sequence[int], labelled: bool) -> Iterator[_Score]:
    """A name keeps its first spelling. With several on a line, a blank is whoever sat there before."""
    spellings: dict[str, str] = {}
    spelled, seated = cache(lambda name: spellings.setdefault(name_key(name), name)), [""] * len(names)
    for line in table.lines:
        cells = line.cells
        if not any(is_number(cells[at]) for at in scores):
            text = cells[names[0]] or " ".join(line.filled)
            dates = len(line.filled) < 3 and hints_at_a_date(text) and not cells[scores[0]]
            if dates or (cells == table.heading.cells and not labelled):
                yield _Score(line, "", scores[0], 0)
                continue
            # The headings again, or a line of units.
            if not cells[names[0]] or words.plain(cells[scores[0]]) in (words.plain(table.names[scores[0]]), "分"):
                continue
        for seat, (name_at, at) in enumerate(zip(names, scores, strict=True)):
            name = seated[seat] = cells[name_at] or (seated[seat] if len(names) > 1 else "")
            if name and (cells[at] or len(names) == 1 < len(line.filled)):
                yield _Score(line, spelled(name), at, number_in(cells[at]) or 0)
            elif number_in(cells[at]) and not any(map(words.says_total, cells)):
                raise BadSheet("no_name", table.column(name_at, line), _("These scores have no name."))


def _line(table: Table, club: Sequence[int], seats: dict[str, int], scores: Round) -> tuple[int, list[str]]:
    above = list(zip(*{each.line.number: each.line.cells for each in scores}.values(), strict=True))
    cells = [next(filter(None, column), "") for column in above] + [""] * len(seats)
    for at in club:
        cells[at] = str(sum(number_in(cell) or 0 for cell in above[at]))
    origins = table.origins[scores[0].line.number] = {}
    for each in scores if scores[0].name else ():
        if (seat := seats[each.name]) in origins:
            raise BadSheet("name_twice", table.tab.place(each.line), _("One name has two scores in this round."))
        cells[seat], origins[seat] = each.line.cells[each.column], (each.line, each.column)
    return scores[0].line.number, cells


@lru_cache(maxsize=4096)
def _label(cell: str, role: str) -> Hashable:
    """Equal however it is written."""
    return (date_in(cell, expected=True) if role == "date" else round_number(cell)) or name_key(cell)


def _runs(scores: Round, key: Callable[[_Score], object]) -> list[Round]:
    return [list(run) for _key, run in groupby(scores, key)]


def _apart(one: Round, other: Round) -> bool:
    return {each.name for each in one}.isdisjoint(each.name for each in other)


class _Parting:
    """With a row for each score, a round ends where a label changes, a name comes again or there is a pause."""

    def __init__(self, columns: Columns, scores: Round, notices: Notices) -> None:
        self.columns, self.scores, self.notices, self.club = columns, scores, notices, columns.indexes("club")
        for column in (each for each in columns.of("round", "ignore") if not each.chosen):
            column.role = "round" if self._labels_rounds(column) else "ignore"
        dates = columns.of("date", "time")
        clocks = [each for each in dates if each.role == "time" or each.mostly(time_in)]
        self.labels = columns.of("round", "session", *(() if clocks else ("date",)))
        self.numbered = any(each.word not in words.TABLE for each in columns.of("round"))
        for column in self.labels:
            for each, cell in self._down(column):
                each.label += (_label(cell, column.role),)
        days: dict[Hashable, int] = {}
        for (each, day), (_each, cell) in zip(*map(self._down, clocks and (dates[0], clocks[0])), strict=True):
            clock = time_in(cell, expected=True) or time()
            hours = days.setdefault(date_in(day, expected=True), len(days) * 24) + clock.hour
            each.second = hours * 3600 + clock.minute * 60 + clock.second

    def _down(self, column: Column) -> Iterator[tuple[_Score, str]]:
        """A blank is as above."""
        above = ""
        for each in self.scores:
            cell = each.line.cells[column.index]
            yield each, (above := cell if cell and cell not in words.DITTO else above)

    def _labels_rounds(self, column: Column) -> bool:
        """Not where it counts the rows. One that no heading explains must be filled in, and part some round."""

        def cell(score: _Score) -> str:
            return score.line.cells[column.index]

        runs = _runs(self.scores, cell)
        if column.role == "round" or words.parts_rounds(column.heading):
            alike = _runs(sorted(self.scores, key=cell), cell)
            return (
                "" in column.cells or len(runs) < len(self.scores) * 0.75 or self._faults(alike) * 2 < len(self.scores)
            )
        if "" in column.cells or self._faults(runs):
            return False
        others = self.columns.indexes("date", "time", "round")
        for one, after in pairwise(runs):
            if _apart(one, after) and all(after[0].line.cells[at] in ("", one[-1].line.cells[at]) for at in others):
                text = _("Rows that are alike in this column make zero, so it was taken to tell the rounds apart.")
                self.notices.add("column_parts_rounds", self.columns.table.column(column.index), text)
                return True
        return False

    def _is_even(self, scores: Round) -> bool:
        fee = sum(number_in(each.line.cells[at]) or 0 for at in self.club for each in scores)
        return not scores[0].name or (len(scores) > 1 and abs(sum(each.points for each in scores)) in (0, abs(fee)))

    def _faults(self, rounds: Iterable[Round]) -> int:
        return sum(len(each) for each in rounds if not self._is_even(each))

    def rounds(self) -> list[Round]:
        # The pause that parts rounds is longer where each row has a time of its own, and where rounds have numbers.
        pause = (0, 60, 3600)[self.numbered + bool(self._faults(_runs(self.scores, lambda each: each.second)))]
        runs = _runs(self.scores, lambda each: each.label if each.name else each.line)
        rounds = [each for run in runs for each in self._split(run, pause)]
        if not self._faults(rounds):
            return rounds
        # Sorted by name or by score, a name's second row with some label is of the second round with that label.
        seen, scattered = Counter[Hashable](), dict[Hashable, Round]()
        for each in self.scores:
            key = (each.label, each.second // 86400 if self.numbered else each.second) if each.name else each.line
            seen[key, each.name] += 1
            scattered.setdefault((key, seen[key, each.name]), []).append(each)
        return self._rejoined(min(rounds, list(scattered.values()), key=self._faults))

    def _split(self, run: Round, least_pause: int) -> Iterator[Round]:
        start = even = longest = 0
        latest: dict[str, int] = {}
        for at, each in enumerate(run):
            pause, again = abs(each.second - run[max(at - 1, 0)].second), latest.get(each.name, -1)
            even = at if start < at < start + MAX_SEATS and self._is_even(run[start:at]) else even
            if again >= start or (even == at and pause > max(least_pause, 3 * longest)):
                # Someone new may have begun the round in which a name comes again.
                yield run[start : (start := even if even > again else at)]
                longest = pause = 0
            latest[each.name], longest = at, max(longest, pause)
        yield run[start:]

    def _rejoined(self, pieces: list[Round]) -> list[Round]:
        """A label that is missing or mistyped, or a name written twice, cuts a round into pieces."""
        rounds = pieces[:1]
        for piece in pieces[1:]:
            last = rounds[-1]
            fits = piece[0].name and (_apart(last, piece) or (self.numbered and last[0].label == piece[0].label))
            if (
                not fits
                or len(last) > MAX_SEATS
                or self._is_even(last)
                or (len(last) > 1 < len(piece) and self._is_even(piece))
            ):
                rounds.append(piece)
                continue
            last += piece
            for column in self.labels if self._is_even(last) else ():
                lines = {cell: each.line for each in last if (cell := each.line.cells[column.index])}
                if len({_label(cell, column.role) for cell in lines}) > 1:
                    odd, *_more, usual = sorted(lines, key=[each.line.cells[column.index] for each in last].count)
                    text = _("This says “%(cell)s”, but its score makes zero with rows that say “%(other)s”.")
                    place, cells = (
                        self.columns.table.column(column.index, lines[odd]),
                        {"cell": clip(odd), "other": clip(usual)},
                    )
                    raise Question("round_unclear", place, text % cells, "columns")
        return rounds
