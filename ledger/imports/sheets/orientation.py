"""Brings a tab to one shape: a column for each player, and a line for each round."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ledger.imports.sheets import words
from ledger.imports.sheets.dates import date_in
from ledger.imports.sheets.gathering import gather_scores
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import is_number, is_round_label, number_in

SAMPLE = 300


def upright(tab: Tab, players_in: str) -> Iterator[tuple[Sequence[Line], Tab]]:
    """Each part of the tab, after the title lines that were set aside to turn it."""
    if not players_in and (gathered := gather_scores(tab)):
        yield (), gathered
    elif players_in == "rows" or (not players_in and _players_in_rows(tab)):
        yield from _turned_parts(tab)
    else:
        yield (), tab


def _names_rounds(line: Line) -> bool:
    filled = line.filled[:SAMPLE]
    labels = sum(map(is_round_label, filled))
    return labels >= (1 if any(map(words.is_corner, filled)) else 2) and not any(map(is_number, filled))


def _counts_rounds(line: Line) -> bool:
    """姓名, 1, 2, 3, either way round."""
    numbers = sorted(value for cell in line.cells if (value := number_in(cell)) is not None)
    cornered = any(map(words.is_corner, line.filled)) or (len(numbers) > 3 and not _could_be_name(line.cells[0]))
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and cornered


def _could_be_name(cell: str) -> bool:
    return not (words.is_no_score(cell) or is_number(cell) or is_round_label(cell) or date_in(cell))


def _balanced_share(lines: Sequence[Sequence[str]]) -> float:
    """Of the lines with scores, how many make zero, with or without a round's number at either end."""
    found = ([value for cell in line if (value := number_in(cell)) is not None] for line in lines)
    scored = [values for values in found if len(values) > 1 and min(values) < 0]
    return sum(sum(values) in (0, values[0], values[-1]) for values in scored) / max(len(scored), 1)


def _players_in_rows(tab: Tab) -> bool:
    rows = [line.cells[:SAMPLE] for line in tab.lines[:SAMPLE]]
    down, across = _balanced_share(rows), _balanced_share(list(zip(*rows, strict=True)))
    scored = [row for row in rows if any(map(is_number, row))]
    named = any(sum(map(_could_be_name, cells)) >= max(2, len(cells) - 2) for cells in zip(*scored, strict=True))
    if any(_names_rounds(line) or (named and _counts_rounds(line)) for line in tab.lines[:SAMPLE]):
        return down <= max(across, 0.5)
    return named and across >= 0.5 and across > down


def _heads_a_part(line: Line) -> bool:
    filled = line.filled
    named = len(filled) > 1 and any(words.plain(cell) in words.NAME for cell in (*filled[:2], filled[-1]))
    return named or _names_rounds(line) or _counts_rounds(line)


def _turned_parts(tab: Tab) -> Iterator[tuple[Sequence[Line], Tab]]:
    lines = tab.lines
    starts = [index for index, line in enumerate(lines) if _heads_a_part(line) and not _has_loss(line)]
    if not starts:
        first = next((index for index, line in enumerate(lines) if _has_loss(line) or _numbers(line) > 1), 0)
        starts = [first - 1 if first and len(lines[first - 1].filled) > 1 else first]
    starts = [start - 1 if start and _dates(lines[start - 1]) > 1 else start for start in starts]
    titles = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        yield titles, _names_first(tab.turn([line for line in lines[start:end] if len(line.filled) > 1]))
        titles = [line for line in lines[start:end] if len(line.filled) == 1]


def _names_first(tab: Tab) -> Tab:
    """The names may stand to the right of the scores."""
    first = next((index for index, line in enumerate(tab.lines) if _has_loss(line)), 0)
    names = [line for line in tab.lines if not _has_loss(line) and sum(map(_could_be_name, line.cells)) > 1]
    if not names or tab.lines.index(names[0]) < first:
        return tab
    return replace(tab, lines=[*names, *(line for line in tab.lines if line not in names)])


def _numbers(line: Line) -> int:
    return sum(map(is_number, line.cells))


def _dates(line: Line) -> int:
    return sum(date_in(cell) is not None for cell in line.filled)


def _has_loss(line: Line) -> bool:
    return any((number_in(cell) or 0) < 0 for cell in line.cells)
