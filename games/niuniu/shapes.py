"""What a hand can make, whatever the house rules.

A hand's type depends only on its shape: the ranks of its plain cards, and whether they share a suit. The 3,162,510
hands have 10,738 shapes, few enough to try every joker substitution on each.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

from games.cards import RANKS, RUNS
from games.niuniu.hand_types import ORDINARY

Ranks = tuple[int, ...]
"""Places in `RANKS` (the ace is 0, the king 12), highest first."""

HAND_SIZE = 5
POINTS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)
SUITED_TYPES = ("flush", "straight_flush")
_TEN = RANKS.index("T")
_DESCENDING = range(len(RANKS) - 1, -1, -1)
_RANK_KEYS: tuple[int, ...] = tuple(5**rank for rank in range(len(RANKS)))
_RUN_HEIGHTS = {tuple(sorted(map(RANKS.index, run), reverse=True)): height for height, run in enumerate(RUNS)}


class Shape(NamedTuple):
    ranks: Ranks
    suited: bool

    @property
    def jokers(self) -> int:
        return HAND_SIZE - len(self.ranks)


class Option(NamedTuple):
    """The best way for a shape to make one type."""

    height: int
    """The run's place in `RUNS`, or the rank of the triple or four; else 0."""
    joker_ranks: Ranks


def rank_key(ranks: Ranks) -> int:
    """A count of each rank, in base 5. The key of two groups together is the sum of theirs."""
    return sum(map(_RANK_KEYS.__getitem__, ranks))


@cache
def options_by_shape() -> Mapping[Shape, Mapping[str, Option]]:
    mixed = {rank_key(shape.ranks): _types_of(shape) for shape in _shapes(HAND_SIZE) if not shape.suited}
    suited = mixed | {rank_key(shape.ranks): _types_of(shape) for shape in _shapes(HAND_SIZE) if shape.suited}
    shapes = (shape for size in (5, 4, 3) for shape in _shapes(size))
    return {shape: _substitute(shape, suited if shape.suited else mixed) for shape in shapes}


def _shapes(size: int) -> Iterator[Shape]:
    for ranks in combinations_with_replacement(_DESCENDING, size):
        if ranks.count(ranks[0]) < HAND_SIZE:
            yield Shape(ranks, suited=False)
    for ranks in combinations(_DESCENDING, size):
        yield Shape(ranks, suited=True)


@cache
def _substitutions(jokers: int) -> list[tuple[Ranks, int]]:
    """Highest first, so that the first to make a type is the one to report."""
    return [(ranks, rank_key(ranks)) for ranks in combinations_with_replacement(_DESCENDING, jokers)]


def _substitute(shape: Shape, types_by_key: Mapping[int, Sequence[tuple[str, int]]]) -> dict[str, Option]:
    options: dict[str, Option] = {}
    held = rank_key(shape.ranks)
    one_rank = len(set(shape.ranks)) == 1
    for joker_ranks, added in _substitutions(shape.jokers):
        # A fifth card of a rank would make nothing that a card from the deck doesn't.
        if one_rank and set(joker_ranks) == set(shape.ranks):
            continue
        for kind, height in types_by_key[held + added]:
            if kind not in options or height > options[kind].height:
                options[kind] = Option(height, joker_ranks)
    if one_rank:
        options["hydrogen_bomb"] = options["bomb"]
    return options


def _types_of(shape: Shape) -> list[tuple[str, int]]:
    """Every type that five plain cards make, each with its height."""
    return [*_sets(shape.ranks), *_runs(shape), *((kind, 0) for kind in _point_types(shape.ranks))]


def _sets(ranks: Ranks) -> Iterator[tuple[str, int]]:
    if len(set(ranks)) == 2:
        middle = ranks[2]  # Always in the larger set.
        yield "bomb" if ranks.count(middle) == 4 else "full_house", middle


def _runs(shape: Shape) -> Iterator[tuple[str, int]]:
    height = _RUN_HEIGHTS.get(shape.ranks)
    if height is not None:
        yield "straight", height
    if shape.suited:
        yield "flush", 0
    if shape.suited and height is not None:
        yield "straight_flush", height


def _point_types(ranks: Ranks) -> Iterator[str]:
    points = [POINTS[rank] for rank in ranks]
    total = sum(points)
    if points[0] < 5 and total <= 10:
        yield "five_small"
    if ranks[3] > _TEN and ranks[4] >= _TEN:
        yield "four_faces" if ranks[4] == _TEN else "five_faces"
    has_ten = not {10, 20, 30}.isdisjoint(map(sum, combinations(points, 3)))
    yield ORDINARY[-total % 10] if has_ten else "no_niu"
