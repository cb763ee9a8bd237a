"""Seatings in which few meet twice, or none, from constructions that no search of our size would find."""

from collections.abc import Sequence

from ledger.nights.planner.fields import field_of

Tables = list[list[int]]

# Players 0-20 are three circles of seven, which shift one step a seating; 21-23 stay put.
_FIRST_OF_24 = [[0, 7, 14, 23], [1, 9, 18, 22], [3, 13, 19, 21], [12, 15, 16, 20], [2, 4, 5, 17], [6, 8, 10, 11]]


def design_for(sizes: Sequence[int]) -> list[Tables]:
    """Seatings of the players 0, 1, 2… at tables of these sizes, largest first. Empty where none is known."""
    fours = _in_fours(sum(sizes)) if set(sizes) == {4} else []
    return fours or _across_rows(sizes)


def _in_fours(count: int) -> list[Tables]:
    if count == 24:
        return [
            [[each if each > 20 else each - each % 7 + (each + shift) % 7 for each in table] for table in _FIRST_OF_24]
            for shift in range(7)
        ]
    return _everyone_once(count) if count % 12 == 4 else []


def _everyone_once(count: int) -> list[Tables]:
    """For 3q + 1 players, q a prime power (16, 28, 40, 52, 76…): all meet all once in q seatings."""
    order = count // 3
    if (field := field_of(order)) is None:
        return []
    quarter = order // 4
    first = [
        [((copy + step % 2) % 3, field.power(start + step * quarter)) for step in range(4)]
        for copy in range(3)
        for start in range(quarter)
    ]
    return [
        [
            [shift, order + shift, 2 * order + shift, count - 1],
            *([copy * order + field.add(element, shift) for copy, element in table] for table in first),
        ]
        for shift in range(order)
    ]


def _across_rows(sizes: Sequence[int]) -> list[Tables]:
    """A table takes one player from each row, and each row moves on at its own pace: a transversal design.

    With more rows than tables some rows share a pace, and the search has to part them.
    """
    width, count = len(sizes), sum(sizes)
    if (field := field_of(width)) is None:
        return []

    def shift(row: int, seating: int) -> int:
        return field.power(row % width + seating) if row % width and seating else 0

    seatings = [
        [[row * width + field.add(table, shift(row, seating)) for row in range(sizes[0])] for table in range(width)]
        for seating in range(width)
    ]
    # Those of one row have yet to meet.
    seatings.append([list(range(start, start + sizes[0])) for start in range(0, count, sizes[0])])
    return [[[each for each in table if each < count] for table in tables] for tables in seatings]
