"""What each column of a table holds. A heading proposes, and the rule that a round makes zero decides."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise

from django.utils.translation import gettext as _

from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.dates import date_in, is_short_date, time_in
from ledger.imports.sheets.headings import check_names, name_columns
from ledger.imports.sheets.numbers import is_number, is_round_label, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Notices
from ledger.imports.sheets.tables import Table

SAMPLE = 500
MOST_TRIALS = 40


@dataclass(frozen=True, slots=True)
class Columns:
    """Indexes into a line's cells."""

    players: dict[int, str]
    club: list[int]
    round: int | None
    dates: list[int]
    others: list[int]
    running: bool
    """The headings say that the players' columns are running totals."""
    unused: list[int]
    """Those of `others` that hold numbers."""


class _Column:
    def __init__(self, index: int, heading: str, cells: Sequence[str], choices: Choices) -> None:
        self.index, self.heading, self.cells, self.word = index, heading, cells, words.plain(heading)
        self.chosen = next((role for name, role in choices.columns.items() if name_key(name) == name_key(heading)), "")
        self.counts = Counter(cell for cell in cells if cell)
        self.filled = self.count(lambda cell: not words.is_no_score(cell))
        self.numbers = self.count(is_number)
        self.losses = self.count(lambda cell: (number_in(cell) or 0) < 0)
        self.gains = self.count(lambda cell: (number_in(cell) or 0) > 0)

    def count(self, test: Callable[[str], object]) -> int:
        return sum(count for cell, count in self.counts.items() if test(cell))

    def mostly(self, test: Callable[[str], object]) -> bool:
        return self.count(test) * 2 > self.filled > 0

    @property
    def numeric(self) -> bool:
        """A column of nothing but marks for sitting out is a player's too."""
        return self.numbers * 2 >= self.filled and bool(self.counts)

    @property
    def counts_up(self) -> bool:
        numbers = [number for cell in self.cells[:SAMPLE] if (number := round_number(cell)) is not None]
        steps = Counter(later - earlier for earlier, later in pairwise(numbers))
        return not self.losses and max(steps[1], steps[-1]) > (len(numbers) - 1) * 0.7 > 0

    @property
    def numbers_rounds(self) -> bool:
        if words.is_corner(self.heading):
            return not self.losses and not self.mostly(date_in) and not self.mostly(is_short_date)
        return self.mostly(is_round_label)

    @property
    def dated(self) -> bool:
        if words.is_date_heading(self.heading):
            return True
        if self.word in words.NOTES:
            return False
        short = not self.index and not self.losses and self.mostly(is_short_date)
        return short or self.mostly(lambda cell: date_in(cell) or time_in(cell))

    @property
    def for_club(self) -> bool:
        """A fee goes one way. A column that both wins and loses is someone with an odd nickname."""
        if self.chosen:
            return self.chosen == "club"
        return self.word in words.POT or (words.is_fee(self.heading) and not (self.losses and self.gains))


def read_columns(table: Table, choices: Choices, notices: Notices) -> Columns:
    cells = zip(*(line.cells for line in table.lines), strict=True)
    every = [_Column(index, table.names[index], column, choices) for index, column in enumerate(cells)]
    free = [each for each in every if each.chosen in ("", "ignore") and each.counts and not each.for_club]
    club = [each.index for each in every if each.for_club and each.numbers]
    labels = [each for each in free if each.numbers_rounds]
    spare = [each for each in free if not each.chosen and each not in labels and each.numeric]
    likely = [each for each in spare if each.heading and not words.is_heading_word(each.heading) and not each.dated]
    likely += [each for each in every if each.chosen == "player"]
    names, running = name_columns(table, sorted(each.index for each in likely))
    if running and len(running) < len(names):
        # Each player has both kinds of column, and the round's own scores are enough.
        twins = {name for index, name in names.items() if index not in running}
        doubles = {index for index in running if names[index] in twins}
        likely, spare = ([each for each in some if each.index not in doubles] for some in (likely, spare))
    players = _balancing(table, likely, [each for each in spare if each not in likely], club)
    names, running = name_columns(table, sorted(each.index for each in players))
    rest = [each for each in free if each not in players]
    numbering = max(labels or [each for each in rest if each.counts_up and not each.dated], key=_variety, default=None)
    dates = [each for each in rest if each is not numbering and not each.chosen and each.dated]
    others = [each for each in rest if each is not numbering and each not in dates]
    if len(names) > 1:
        _report(table, every, players, [each for each in others if each in spare], notices)
    return Columns(
        players=check_names(table, names) if len(names) > 1 else {},
        club=club,
        round=numbering.index if numbering else None,
        dates=[each.index for each in dates],
        others=[each.index for each in others],
        running=len(running) * 2 > len(names),
        unused=[each.index for each in others if each.heading and each.numbers and (each in spare or each.chosen)],
    )


def _variety(column: _Column) -> int:
    return len(column.counts)


def _balancing(table: Table, likely: list[_Column], doubtful: list[_Column], club: list[int]) -> list[_Column]:
    """The likely columns, unless one small change makes the rounds add up to zero where they didn't."""
    step = len(table.lines) // SAMPLE + 1
    found = ([number_in(cell) or 0 for cell in line.cells] for line in table.lines[::step])
    rows = [row for row in found if min(row) < 0]

    def balanced(columns: Collection[_Column]) -> int:
        return sum(_makes_zero(row, columns, club) for row in rows)

    if (as_it_is := balanced(likely)) == len(rows):
        return likely
    doubtful = [each for each in doubtful if each.losses or each.numbers * 2 > len(table.lines)]
    trials = [[*likely, each] for each in doubtful] + [likely + [each for each in doubtful if each.losses]]
    if as_it_is * 2 <= len(rows):
        removable = [each for each in likely if not each.chosen and each.losses + each.gains > 1]
        removable.sort(key=lambda each: each.losses)
        trials += [[each for each in likely if each is not extra] for extra in removable]
        trials.insert(0, [each for each in likely if each not in removable or each.losses])
    fits = {frozenset(trial): balanced(trial) for trial in trials[:MOST_TRIALS] if len(trial) > 1}
    best = max(fits.values(), default=0)
    winners = [trial for trial, fit in fits.items() if fit == best]
    return list(winners[0]) if len(winners) == 1 and best > max(as_it_is, len(rows) / 2) else likely


def _makes_zero(row: Sequence[int | Decimal], columns: Collection[_Column], club: list[int]) -> bool:
    return abs(sum(row[each.index] for each in columns)) in (0, abs(sum(row[index] for index in club)))


def _is_unlike_the_rest(column: _Column, players: list[_Column]) -> bool:
    """Such as a fee or a check sum, under a heading that no list has."""
    last = column.index == max(each.index for each in players) and not words.says_running(column.heading)
    return (
        last
        and column.numbers > 0
        and len(players) > 4
        and not column.losses
        and (column.numbers > 4 or not column.gains)
    )


def blank_unclear() -> str:
    return _("With only spaces between the scores, a blank can't be placed. Write - for whoever sat out.")


def _report(table: Table, every: list[_Column], players: list[_Column], left: list[_Column], notices: Notices) -> None:
    for each in every:
        place, known = table.column(each.index), words.is_heading_word(each.heading) or words.is_club(each.heading)
        if each.chosen:
            continue
        if each in players and known:
            text = _("The heading doesn't look like a name, but the rounds need these scores, so it is a player.")
            notices.add("heading_is_player", place, text)
        elif each in players and _is_unlike_the_rest(each, players):
            text = _("This column never loses, but was read as a player. If it isn't one, say what it is.")
            notices.add("column_never_loses", place, text)
        elif each in left and not known and each.losses + each.gains:
            text = _("The rounds add up to zero without these numbers, so they were left out.")
            notices.add("column_left_out", place, text)
        elif each.heading and not known and not each.counts and not table.tab.turned:
            if table.tab.spaced:
                raise BadSheet("blank_unclear", place, blank_unclear())
            notices.add("column_empty", place, _("There are no scores under this heading, so it was left out."))
