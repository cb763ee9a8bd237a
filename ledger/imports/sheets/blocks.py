"""Tables that stand side by side in one tab."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ledger.imports.sheets import words
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import number_in

SAMPLE = 100
FEWEST_PLAYERS = 3


def side_by_side(tab: Tab) -> list[Tab]:
    """Parted at an empty column or a second 局, wherever the rounds on both sides make zero by themselves."""
    rows = [line.cells for line in tab.lines[:SAMPLE]]
    columns = list(zip(*rows, strict=True))
    edges = [
        at for at, cells in enumerate(columns) if at and (not any(columns[at - 1]) or words.is_corner(_top(cells)))
    ]
    starts: list[int] = []
    for start, end in pairwise([0, *edges, len(columns)]):
        if _stands_alone([row[start:end] for row in rows]):
            # Its dates or its round numbers may come first.
            starts.append(next((at for at in range(start, -1, -1) if not at or not _leads(columns[at - 1])), 0))
    if len(starts) < 2:
        return [tab]
    return [_block(tab, start, end) for start, end in pairwise([0, *starts[1:], len(columns)])]


def _top(cells: Sequence[str]) -> str:
    return next((cell for cell in cells if words.is_heading_word(cell)), "")


def _leads(cells: Sequence[str]) -> bool:
    return words.is_corner(_top(cells)) or words.is_date_heading(_top(cells))


def _stands_alone(rows: Sequence[Sequence[str]]) -> bool:
    found = ([value for cell in row if (value := number_in(cell)) is not None] for row in rows)
    scored = [values for values in found if values and min(values) < 0]
    # The first number may be the round's, and a mistake or two is for the reader to name.
    players = [values if sum(values) == 0 else values[1:] for values in scored]
    whole = sum(len(values) >= FEWEST_PLAYERS and sum(values) == 0 for values in players)
    return whole > len(scored) * 0.6


def _block(tab: Tab, start: int, end: int) -> Tab:
    lines = [Line(line.number, cells) for line in tab.lines if any(cells := line.cells[start:end])]
    return replace(tab, lines=lines, margin=start)
