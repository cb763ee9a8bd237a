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
from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.columns import Column, Columns
from ledger.imports.sheets.dates import date_in, hints_at_a_date, time_in
from ledger.imports.sheets.grid import Gatherer, Line
from ledger.imports.sheets.numbers import is_number, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Question
from ledger.imports.sheets.rows import chosen_role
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
    again: bool = False
    """It may be added to an earlier score of the same name."""


Round = list[_Score]


def gather(columns: Columns, choices: Choices) -> Iterator[Table]:
    """Yields a list as a table, or as several if it has more names than a session seats, to save memory."""
    table = columns.table
    names, scores = ([each.index for each in columns.every if each.role == role] for role in ("name", "score"))
    if not names or len(names) != len(scores):
        text = _("This looks like a list of names and scores. Say which column holds the names, and which the scores.")
        raise Question("unclear_columns", table.tab.place(table.heading), text, "columns")
    # A row that is said to be no round is gathered by itself.
    alone = {line.number for line in table.lines if chosen_role(table.tab, line, choices)[1] not in ("", "round")}
    found = list(_scores(table, names, scores, columns.labelled, alone))
    rest = [each for each in found if each.line.number not in alone] if len(names) == 1 else []
    rounds = _Parting(columns, rest).rounds() if rest else []
    rounds += _runs([each for each in found if not rest or each.line.number in alone], lambda each: each.line)
    part, seated, above = list[Round](), dict[str, None](), dict.fromkeys(columns.indexes("date", "session"), "")
    for each in sorted(rounds, key=lambda each: each[0].line.number):
        own = {at: each[0].line.cells[at] or above[at] for at in above}
        if len(seated) > MAX_SEATS * (3 if own == above else 1) and 1 < len(each) <= MAX_SEATS:
            yield _table(columns, part, seated)
            part, seated, first = [], {}, each[0].line
            each[0].line = Line(first.number, tuple(own.get(at, cell) for at, cell in enumerate(first.cells)))
        part.append(each)
        seated |= {score.name: None for score in each if score.name}
        above = own
    yield _table(columns, part, seated)


def _table(columns: Columns, rounds: Sequence[Round], names: Iterable[str]) -> Table:
    table, seats = columns.table, {name: at for at, name in enumerate(names, len(columns.table.names))}
    running = any(words.says_running(each.heading) for each in columns.of("score"))
    whole = replace(table, names=[*table.names, *seats], given=columns.every, origins={}, running=running)
    whole.lines = Gatherer().lines(_line(whole, columns.indexes("club"), seats, each) for each in rounds)
    whole.names = whole.names[: len(whole.lines[0].cells)] if whole.lines else []
    return whole


def _scores(table: Table, names: list[int], scores: list[int], labelled: bool, alone: set[int]) -> Iterator[_Score]:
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
            elif number_in(cells[at]) and not (line.number in alone or any(map(words.says_total, cells))):
                raise BadSheet("no_name", table.column(name_at, line), _("These scores have no name."))


def _line(table: Table, club: Sequence[int], seats: dict[str, int], scores: Round) -> tuple[int, list[str]]:
    above = list(zip(*{each.line.number: each.line.cells for each in scores}.values(), strict=True))
    cells = [next(filter(None, column), "") for column in above] + [""] * len(seats)
    for at in club:
        cells[at] = str(sum(number_in(cell) or 0 for cell in above[at]))
    origins = table.origins[scores[0].line.number] = []
    for each in scores if scores[0].name else ():
        seat, cell = seats[each.name], each.line.cells[each.column]
        if cells[seat] and not (each.again and is_number(cell) and is_number(cells[seat])):
            raise BadSheet("name_twice", table.tab.place(each.line), _("One name has two scores in this round."))
        cells[seat] = str(each.points + (number_in(cells[seat]) or 0)) if cells[seat] else cell
        origins.append((seat, each.line, each.column))
    return scores[0].line.number, cells


@lru_cache(maxsize=4096)
def _label(cell: str, role: str) -> Hashable:
    """Equal however it is written."""
    return (date_in(cell, expected=True) if role == "date" else round_number(cell)) or name_key(cell)


def _runs(scores: Round, key: Callable[[_Score], object]) -> list[Round]:
    return [list(run) for _key, run in groupby(scores, key)]


class _Parting:
    """Parts a list of scores into rounds, where a label changes, a name comes again or there is a pause."""

    def __init__(self, columns: Columns, scores: Round) -> None:
        self.scores, self.club = scores, columns.indexes("club")
        for column in (each for each in columns.of("round", "ignore") if not each.chosen):
            column.role = self._role_of(column, columns)
        dates = columns.of("date", "time")
        clocks = [each for each in dates if each.role == "time" or each.mostly(time_in)]
        self.labels = columns.of("round", "session", *(() if clocks else ("date",)))
        self.numbered = bool(columns.of("round"))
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
        above = next(iter(column.counts), "") if column.role == "round" else ""
        for each in self.scores:
            cell = each.line.cells[column.index]
            yield each, (above := cell if cell and cell not in words.DITTO else above)

    def _role_of(self, column: Column, columns: Columns) -> str:
        """A column labels rounds by its heading, unless it counts rows; or by parting groups that make zero."""

        def cell(score: _Score) -> str:
            return score.line.cells[column.index]

        runs, others = _runs(self.scores, cell), columns.indexes("date", "time", "round", "session")
        if column.role == "round" or words.parts_rounds(column.heading):
            grouped = self._faults(_runs(sorted(self.scores, key=cell), cell)) * 2 < len(self.scores)
            return "round" if "" in column.cells or len(runs) < len(self.scores) * 0.75 or grouped else "ignore"
        for one, after in pairwise(() if "" in column.cells or self._faults(runs) else runs):
            apart = {each.name for each in one}.isdisjoint(each.name for each in after)
            if apart and all(after[0].line.cells[at] in ("", one[-1].line.cells[at]) for at in others):
                # Two groups who play the same round at once are at two tables.
                return "session" if columns.of("round") else "round"
        return "ignore"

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
        return self._with_returns(min(rounds, list(scattered.values()), key=self._faults))

    def _with_returns(self, pieces: list[Round]) -> list[Round]:
        """Joins an evening's results into one round where someone left and came back, and so has two of them."""
        evenings, rounds = dict[Hashable, list[Round]](), []
        for first, each in ((each[0], each) for each in pieces):
            evenings.setdefault((first.label, first.second // 86400) if first.name else first.line, []).append(each)
        for own in evenings.values():
            whole = [score for piece in own for score in piece]
            mostly_once = len({each.name for each in whole}) * 2 > len(whole)
            joins = self._faults(own) * 2 > len(whole) and (mostly_once or self._is_even(whole))
            rounds += [[replace(each, again=not self.numbered) for each in whole]] if joins else own
        return rounds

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
