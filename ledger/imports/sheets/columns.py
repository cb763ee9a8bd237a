"""The role of each column, in every layout. A heading proposes, and the rule that a round makes zero decides."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.dates import date_in, is_short_date, time_in
from ledger.imports.sheets.numbers import is_number, is_round_label, number_in, round_number, share_at_zero
from ledger.imports.sheets.places import BadSheet, Notices, Question
from ledger.imports.sheets.tables import Table, check_names, name_columns, several_each

SAMPLE = 500
MOST_TRIALS = 40


def could_be_name(cell: str) -> bool:
    return not any(
        is_(cell) for is_ in (words.is_no_score, is_number, is_round_label, date_in, time_in, words.is_label)
    )


def blank_unclear() -> str:
    return _("With only spaces between the scores, a blank can't be placed. Write - for whoever sat out.")


class Column:
    def __init__(self, index: int, heading: str, key: str, cells: Sequence[str], chosen: str) -> None:
        self.index, self.heading, self.key, self.cells, self.chosen = index, heading, key, cells, chosen
        self.word, self.known = words.plain(self.heading), words.is_heading_word(self.heading)
        self.counts = Counter(filter(None, cells))
        filled = [cell for cell in cells if cell]
        self.sample = [cell for cell in filled[:: len(filled) // SAMPLE + 1] if not words.is_no_score(cell)]
        self.sample = [cell for cell in self.sample if not words.is_label(cell)] or self.sample
        values = [(value, count) for cell, count in self.counts.items() if (value := number_in(cell)) is not None]
        self.numbers, self.sum = sum(count for _value, count in values), sum(value * count for value, count in values)
        self.losses, self.gains = (sum(count for value, count in values if value * sign > 0) for sign in (-1, 1))
        # A column of nothing but marks for sitting out is a player's too.
        self.numeric = bool(filled) and sum(map(is_number, self.sample)) * 2 >= len(self.sample)
        self.proposed = self._proposed() if filled else "ignore"
        self.role = self.chosen or self.proposed

    def mostly(self, test: Callable[[str], object]) -> bool:
        return sum(bool(test(cell)) for cell in self.sample) * 2 > len(self.sample)

    def _proposed(self) -> str:
        # A fee goes one way. A column that both wins and loses is someone with an odd nickname.
        if self.word in words.POT or (words.is_fee(self.heading) and not (self.losses and self.gains)):
            return "club"
        # Under 姓名, a few dates may stand among many words such as 总分.
        among_words = self.word in words.NAME and not any(map(round_number, self.sample))
        dates = any(map(date_in, self.sample)) if among_words else self.mostly(date_in)
        short = not self.losses and self.mostly(is_short_date)
        # 1号 may be a player, but under 姓名 with no names beside it, it is a day.
        short = short or (words.is_corner(self.heading) and self.mostly(re.compile(r"\d\d?[号號]").fullmatch))
        if not (self.losses or dates or short) if words.is_corner(self.heading) else self.mostly(is_round_label):
            return "round"
        dated = dates or (short and not self.index) or self.mostly(time_in)
        if words.is_date_heading(self.heading) or (dated and self.word not in words.NOTES):
            return "time" if self.mostly(time_in) and not dates and not self.mostly(is_short_date) else "date"
        return "session" if self.word in words.SESSION and not self.losses else "ignore"

    def is_wordy(self, rounds: int) -> bool:
        """Whether words are usual here, so that one doesn't make its row stand out."""
        return self.role not in ("date", "time") and (self.counts.total() - self.numbers) * 3 > rounds

    @property
    def counts_up(self) -> bool:
        numbers = [number for cell in self.cells[:SAMPLE] if (number := round_number(cell)) is not None]
        steps = Counter(later - earlier for earlier, later in pairwise(numbers))
        plausible = not (self.losses or self.known) and (1 in numbers or not self.heading)
        return plausible and max(steps[1], steps[-1]) > (len(numbers) - 1) * 0.7 > 0


def _is_even(column: Column) -> bool:
    return bool(column.losses) and not column.sum


def _make_zero(columns: Sequence[Column]) -> bool:
    return share_at_zero(zip(*(each.cells[:SAMPLE] for each in columns), strict=True)) > 0.5


class Columns:
    """A table, and its columns. One of the two `pick_` methods says where its scores are."""

    def __init__(self, table: Table, choices: Choices, roles: Sequence[str] = ()) -> None:
        self.table, self.listed = table, False
        self.every: list[Column] = list(table.given)
        chosen = {name_key(name): role for name, role in choices.columns.items()}
        cells = zip(*(line.cells for line in table.lines), strict=True)
        for index, (name, key, own) in enumerate(zip(table.names, table.keys(), cells, strict=False)):
            if index >= len(table.given):
                role = chosen.get(name_key(key)) or chosen.get(name_key(name)) or (roles[index] if roles else "")
                self.every.append(Column(index, name, key, own, role))
        self.players: dict[int, str] = {}
        """Names, by index."""
        self.row_roles: dict[int, str] = {}
        """The role of each line that isn't a round, by its number."""
        self.round: int | None = None
        self.running = False
        """The headings say that the players' columns are running totals."""

    def of(self, *roles: str) -> list[Column]:
        return [each for role in roles for each in self.every if each.role == role and each.counts]

    def indexes(self, *roles: str) -> list[int]:
        return [each.index for each in self.of(*roles)]

    @property
    def labelled(self) -> bool:
        """Whether some column may tell one round from another, as one that only counts the rows doesn't."""
        labels = (
            each for each in self.of("round", "session", "date", "time") if not words.is_name_heading(each.heading)
        )
        return any(each.role != "round" or len(each.counts) < len(each.cells) for each in labels)

    def pick_names_and_scores(self) -> bool:
        """Whether the table lists names and scores. Where it is unclear which columns hold them, none is picked."""
        free = [each for each in self.every if not each.chosen]
        numbers = [each for each in self.of("ignore") if each.numeric and not each.chosen]
        titled = [each for each in numbers if words.is_score_heading(each.heading)]
        losing = [each for each in numbers if each.losses and not words.says_total(each.heading)]
        most = max(each.numbers for each in self.every)
        texts = [each for each in free if each.mostly(could_be_name) and each.counts.total() * 2 > most]
        named = [each for each in free if words.is_name_heading(each.heading)]
        named = [each for each in named if each in texts or (titled and not each.losses)]
        names, scores = ([each for each in self.every if each.chosen == role] for role in ("name", "score"))
        paired = [*scores, *(titled or (numbers if len(numbers) + len(scores) == len(names + named) else ()))]
        if len(names + named) == len(paired) > 1 and (_make_zero(paired) or not any(map(_is_even, paired))):
            names, scores = names + named, paired
        else:
            found = named or [each for each in texts if not each.known and each.role == "ignore"]
            if not (names or scores or (found and self._is_list(found, titled, losing, numbers))):
                return False
            even = [each for each in titled or losing if _is_even(each)] or titled or losing
            even.sort(key=lambda each: each.word in words.STANDING)
            names = names or (named[:1] if named and named[0].word in words.NAME else found)
            scores = scores or (even[:1] if titled else even)
            names, scores = ([each for each in some if each.chosen or len(some) == 1] for some in (names, scores))
        for each in self.every:
            unpicked = "ignore" if each in named else each.role
            each.role = "name" if each in names else "score" if each in scores else unpicked
        self.listed = True
        return True

    def _is_list(self, names: list[Column], titled: list[Column], losing: list[Column], numbers: list[Column]) -> bool:
        """As against a column for each player, or a row for each player and a column for each round."""
        others, even = [each for each in losing if each not in titled], any(map(_is_even, losing))
        draws = [each for each in numbers if not (titled or each.known or each.losses or each.gains)]
        tops = [each.heading or each.cells[0] for each in numbers]
        if self.of("player") or any(is_round_label(top) or date_in(top) for top in tops):
            return False
        across = _make_zero([each for each in numbers if each not in titled]) or _make_zero(others)
        if across and (len(others) > 1 or not (titled or even)):
            return False
        if not (words.is_name_heading(names[0].heading) or titled or (even and len(losing) == 1)):
            return False
        if self.labelled or all(max(each.counts.values(), default=2) > 1 for each in names) or len(others + draws) < 2:
            return bool(titled or losing) or (self.labelled and sum(1 + each.losses for each in numbers) > 1)
        # Points, and the same points at some rate, are no two rounds.
        first, *rest = ([number_in(cell) or 0 for cell in each.cells] for each in losing or draws)
        scaled = (all(a * max(other) == b * max(first) for a, b in zip(first, other, strict=True)) for other in rest)
        return (
            bool(rest and losing[0].heading)
            and first not in rest
            and all(scaled)
            and not any(map(words.says_total, tops))
        )

    def pick_players(self, notices: Notices) -> None:
        """Leaves `players` empty where fewer than two columns hold scores."""
        table, own = self.table, self.every[len(self.table.given) :]
        spare = [each for each in own if each.numeric or (table.given and each.counts)]
        spare = [each for each in spare if not each.chosen and each.role not in ("club", "round")]
        likely = [each for each in spare if each.heading and not each.known and each.role == "ignore"]
        likely += [each for each in own if each.chosen == "player"]
        names, running = name_columns(table, sorted(each.index for each in likely))
        # Where each player has both kinds of column, the round's own scores are enough.
        twins = {name for index, name in names.items() if index not in running}
        doubles = [each for each in likely if each.index in running and names[each.index] in twins]
        likely, spare = ([each for each in some if each not in doubles] for some in (likely, spare))
        players = self._balancing(likely, [each for each in spare if each not in likely])
        for each in (*players, *doubles):
            each.role, each.known = "player" if each in players else "ignore", each.known or each in doubles
        counting = [each for each in own if each.role == "ignore" and not each.chosen and each.counts_up]
        labels = [each for each in self.of("round") if each.chosen or each.proposed == "round"]
        if labels := labels or counting:
            numbering = max(labels, key=lambda each: (len(list(groupby(each.cells))), len(each.counts)))
            numbering.role, self.round = "round", numbering.index
        for each in (each for each in self.every if not each.chosen and each not in doubles):
            self._look_over(each, len(players), notices)
        if len(players) > 1:
            names, running = name_columns(table, sorted(each.index for each in players))
            if not table.given and several_each([each.heading for each in players if not each.chosen]):
                text = _("Each player seems to have several columns. Leave out all but the one with their scores.")
                raise Question("unclear_columns", table.column(max(names)), text, "columns")
            self.players, self.running = check_names(table, names), len(running) * 2 > len(names)

    def _balancing(self, likely: list[Column], doubtful: list[Column]) -> list[Column]:
        """The likely columns, unless one small change makes the rounds add up to zero where they didn't."""
        lines, club, start = self.table.lines, self.indexes("club"), len(self.table.given)
        sample = (line.cells for line in lines[:: len(lines) // SAMPLE + 1])
        found = ([number_in(cell) or 0 for cell in cells] for cells in sample if not any(map(words.is_label, cells)))
        rows: list[list[int | Decimal]] = [row for row in found if min([0, *row[start:]]) < 0 < max(row)]

        def balanced(columns: Collection[Column]) -> int:
            sums = (abs(sum(row[each.index] for each in columns)) for row in rows)
            return sum(total in (0, abs(sum(row[at] for at in club))) for row, total in zip(rows, sums, strict=True))

        if (as_it_is := balanced(likely)) == len(rows):
            return likely
        doubtful = [each for each in doubtful if each.losses or each.numbers * 2 > len(lines) > 2]
        trials = [[*likely, each] for each in doubtful] + [likely + [each for each in doubtful if each.losses]]
        if as_it_is * 2 <= len(rows) and not self.table.given:
            spare = [each for each in likely if not each.chosen and each.losses + each.gains > 1]
            groups = [each for each in spare if not each.losses], *([each] for each in spare)
            trials += [[each for each in likely if each not in gone] for gone in groups]
        fits = {frozenset(trial): balanced(trial) for trial in trials[:MOST_TRIALS] if len(trial) > 1}
        best = max(fits.values(), default=0)
        winners = [trial for trial, fit in fits.items() if fit == best]
        return list(winners[0]) if len(winners) == 1 and best > max(as_it_is, len(rows) / 2) else likely

    def question(self, column: Column) -> Question:
        """Asks whether a column is a player's."""
        text = _("This column may be a player's, or hold something else, such as a fee. Say what it is.")
        return Question("unclear_columns", self.table.column(column.index), text, "columns")

    def _look_over(self, each: Column, players: int, notices: Notices) -> None:
        """Asks before leaving out a column that may hold someone's points."""
        place, known = self.table.column(each.index), each.known or words.is_club(each.heading)
        wins_and_loses = each.losses and players > 1 and not (known or words.is_score_heading(each.heading))
        plays = each.losses and each.gains and (each.losses + each.gains) * 2 > len(each.cells)
        if each.role == "player" and known and plays:
            text = _("The heading doesn't look like a name, but the rounds need these scores, so it is a player.")
            notices.add("heading_is_player", place, text)
        elif each.role == "player" and known:
            raise self.question(each)
        elif each.role == "ignore" and each.losses + each.gains and words.is_adjustment(each.heading):
            text = _("This column seems to hold penalties or bonuses. Give them rows of their own, or leave it out.")
            raise Question("unclear_columns", place, text, "columns")
        elif each.role == "ignore" and each.numeric and wins_and_loses and not self.table.given:
            text = _("This may be a player's column, but the rounds make zero only without it.")
            raise Question("unclear_columns", place, text, "columns")
        elif each.heading and players > 1 and not (known or each.counts or self.table.tab.turned or self.table.given):
            if self.table.tab.spaced:
                raise BadSheet("blank_unclear", place, blank_unclear())
            notices.add("column_empty", place, _("There are no scores under this heading, so it was left out."))
