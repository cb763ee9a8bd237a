"""Finds the tables in a tab: each is a row of names, with titles above it and rounds below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ledger.imports.sheets import words
from ledger.imports.sheets.dates import date_in, is_short_date
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import is_number, is_round_label, number_in, round_number
from ledger.imports.sheets.places import BadSheet, Place

# How far above the first scores the names are looked for.
REACH = 30


@dataclass(slots=True)
class Table:
    tab: Tab
    heading: Line
    names: list[str]
    """The heading's cells, completed from the lines next to it."""
    running: set[int]
    """The columns that a second line of headings calls running totals."""
    titles: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    beside_names: Line | None = None
    """A date that was written in the row of names."""

    def column(self, index: int, line: Line | None = None) -> Place:
        return self.tab.place(line, index, self.names[index])


def tables_in(tab: Tab, titles: Sequence[Line]) -> list[Table]:
    # Only a sheet with no loss anywhere needs the second look, and its rounds will be refused by their sums.
    tables = _split(tab, wanting_loss=True) or _split(tab, wanting_loss=False)
    if tables:
        tables[0].titles[:0] = titles
    return tables


def _split(tab: Tab, *, wanting_loss: bool) -> list[Table]:
    """Lines wait until the next scores show whether one of them was a row of names."""
    tables: list[Table] = []
    waiting: list[Line] = []
    nameless: list[Line] = []
    for line in tab.lines:
        values = [value for value in map(number_in, line.cells) if value is not None]
        if len(values) < 2 or (wanting_loss and min(values) > 0) or (not tables and _is_summary(line)):
            waiting.append(line)
            continue
        at = _best_heading(waiting, line, first=not tables) if waiting else None
        if at is not None and tables and _is_next_page(tables[-1], waiting[at], line):
            tables[-1].lines += [each for each in waiting if each is not waiting[at]]
        elif at is not None:
            tables.append(_begin(tab, waiting, at, tables[-1] if tables else None))
        elif tables:
            tables[-1].lines += waiting
        else:
            # One such line may be the totals, above the names.
            waiting.append(line)
            nameless.append(line)
            if len(nameless) > 1:
                break
            continue
        tables[-1].lines.append(line)
        waiting = []
    if tables:
        tables[-1].lines += waiting
    elif nameless and wanting_loss:
        text = _("These scores have no row of names above them. Add one, with a name over each player's scores.")
        raise BadSheet("no_names", tab.place(nameless[0]), text)
    return tables


def _is_next_page(table: Table, heading: Line, scores: Line) -> bool:
    """The same headings again, and the round numbers go on."""
    if heading.cells != table.heading.cells or not words.is_corner(heading.filled[0]):
        return False
    return round_number(scores.filled[0]) == (round_number(table.lines[-1].filled[0]) or -1) + 1 > 0


def _is_summary(line: Line) -> bool:
    ends = line.filled[0], line.filled[-1]
    if any(map(is_round_label, ends)):
        return False
    return any(words.says_total(cell) or words.plain(cell) in words.STATISTIC for cell in ends)


def _is_generic(cell: str) -> bool:
    return words.plain(cell) in words.SCORE or words.plain(cell) in words.RUNNING


def _is_subheading(line: Line) -> bool:
    """得分 and 累计 under each name."""
    own = [cell for cell in line.filled if _is_generic(cell) or not words.is_heading_word(cell)]
    return len(own) > 1 and all(map(_is_generic, own))


def _names(lines: Sequence[Line], at: int) -> list[str]:
    names = list(lines[at].cells)
    if at + 1 < len(lines) and _is_subheading(below := lines[at + 1]):
        for index, cell in enumerate(below.cells):
            if not names[index]:
                # A merged cell has its text in its first column alone.
                names[index] = names[index - 1] if index and _is_generic(cell) else cell
    for index, cell in enumerate(lines[at - 1].cells if at and len(lines[at - 1].filled) > 1 else ()):
        if not names[index] and (words.is_heading_word(cell) or words.is_club(cell)):
            names[index] = cell
    return names


def _best_heading(waiting: Sequence[Line], scores: Line, *, first: bool) -> int | None:
    scored = [index for index, cell in enumerate(scores.cells) if is_number(cell)]
    ranked = [
        (rank, at)
        for at in range(max(len(waiting) - REACH, 0), len(waiting))
        if (rank := _rank(_names(waiting, at), scored, first=first))
    ]
    return max(ranked)[1] if ranked else None


def _rank(names: Sequence[str], scored: Sequence[int], *, first: bool) -> tuple[int, ...] | None:
    """How well a line would name the scores under it. Past the first table, it must leave no doubt."""
    over = [names[index] for index in scored if names[index] and not words.is_dash(names[index])]
    filled = [name for name in names if name]
    if len(over) < max(2, len(scored) / 2) or any((number_in(name) or 0) < 0 for name in over):
        return None
    corner = any(map(words.is_corner, filled))
    own = {name for name in over if not (words.is_heading_word(name) or _is_generic(name) or words.is_no_score(name))}
    texts = {name for name in own if not is_number(name) and not words.is_placeholder(name)}
    covers = len(scored) - len(over) <= 1
    if not corner and not texts and any(map(is_number, filled)):
        # Names that are all numbers, such as 101 and 102, are all different and have no label beside them.
        if len(set(filled)) < len(filled) or not all(map(is_number, filled)):
            return None
        return (covers, 0, False, -1) if first else None
    sure = corner or (len(texts) > 1 and round_number(filled[0]) is None and not _is_remark(filled[0]))
    if not first and not (covers and sure and not all(map(_tells_of_a_round, texts or own or [""]))):
        return None
    # The label of a line of nicknames stands where the corner does, and is no name.
    return covers, len(texts) + sum(map(is_number, own)) + (corner and len(texts) > 1), corner, len(texts)


def _tells_of_a_round(cell: str) -> bool:
    """A hand, a side, or a score with a word after it."""
    return words.is_of_a_hand(cell) or bool(re.match(r"[-+]\d|\d+[^\d号號]", cell))


def _is_remark(label: str) -> bool:
    return words.plain(label) in words.NOTES or words.plain(label) in words.STATISTIC


def _begin(tab: Tab, waiting: list[Line], at: int, previous: Table | None) -> Table:
    table = Table(tab, waiting[at], _names(waiting, at), set())
    for index, name in enumerate(table.names):
        if (name and not is_number(name) and date_in(name)) or (not index and is_short_date(name)):
            table.names[index], table.beside_names = "", Line(table.heading.number, (name,))
    for line in waiting[:at]:
        values = [value for value in map(number_in, line.cells) if value is not None]
        if len(values) > 1 and (min(values) < 0 or _is_summary(line) or (previous and is_number(line.filled[0]))):
            (previous or table).lines.append(line)
        else:
            table.titles.append(line)
    below = waiting[at + 1 :]
    if below and _is_subheading(below[0]):
        table.running = {index for index, cell in enumerate(below.pop(0).cells) if words.plain(cell) in words.RUNNING}
    table.lines += below
    return table
