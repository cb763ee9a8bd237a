"""What a hand can make, before the house rules say which of those types is the best.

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
FACES = "JQK"
_TEN = RANKS.index("T")
_QUEEN_KING_ACE = tuple(map(RANKS.index, "KQA"))
_RANK_KEYS: tuple[int, ...] = tuple(5**rank for rank in range(len(RANKS)))
_RUN_HEIGHTS = {tuple(sorted(map(RANKS.index, run), reverse=True)): height for height, run in enumerate(RUNS)}


class Counting(NamedTuple):
    """The house rules that change what a shape can make."""

    triples_count: bool = False
    runs_count: bool = False
    faces: bool = True
    runs_ace_high: bool = False

    @property
    def ranks(self) -> range:
        """The ranks in the deck, highest first."""
        return range(len(RANKS) - 1 if self.faces else _TEN, -1, -1)

    def serves(self, high: int, middle: int, low: int) -> bool:
        """Whether cards of these ranks may be the three of a niu."""
        return (
            (POINTS[high] + POINTS[middle] + POINTS[low]) % 10 == 0
            or (self.triples_count and high == low)
            or (self.runs_count and high - 1 == middle == low + 1)
            or (self.runs_count and self.runs_ace_high and (high, middle, low) == _QUEEN_KING_ACE)
        )


STANDARD = Counting()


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


def niu_of(points: int) -> str:
    """The type of a hand whose other two cards have so many points."""
    return ORDINARY[-points % 10]


@cache
def options_by_shape(counting: Counting = STANDARD) -> Mapping[Shape, Mapping[str, Option]]:
    """Every shape that the deck can deal, with the best way for it to make each type that it can."""
    shapes = [shape for size in (5, 4, 3) for shape in _shapes(size, counting.ranks)]
    whole = [shape for shape in shapes if not shape.jokers]
    mixed = {rank_key(shape.ranks): _types_of(shape, counting) for shape in whole if not shape.suited}
    suited = mixed | {rank_key(shape.ranks): _types_of(shape, counting) for shape in whole if shape.suited}
    return {shape: _substitute(shape, suited if shape.suited else mixed, counting) for shape in shapes}


def special_types() -> Iterator[tuple[Ranks, str, int]]:
    """Each special type that five ranks make whatever their suits, with its height. Jokers can make five of a rank."""
    for ranks in combinations_with_replacement(STANDARD.ranks, HAND_SIZE):
        made = _types_of(Shape(ranks, suited=False), STANDARD)
        yield from ((ranks, kind, height) for kind, height in made if kind not in ORDINARY)


def _shapes(size: int, in_deck: range) -> Iterator[Shape]:
    for ranks in combinations_with_replacement(in_deck, size):
        if ranks.count(ranks[0]) < HAND_SIZE:
            yield Shape(ranks, suited=False)
    for ranks in combinations(in_deck, size):
        yield Shape(ranks, suited=True)


@cache
def _substitutions(jokers: int, in_deck: range) -> list[tuple[Ranks, int]]:
    """Every choice of ranks for the jokers, highest first, so the first to make a type is the one reported."""
    return [(ranks, rank_key(ranks)) for ranks in combinations_with_replacement(in_deck, jokers)]


def _substitute(
    shape: Shape, types_by_key: Mapping[int, Sequence[tuple[str, int]]], counting: Counting
) -> dict[str, Option]:
    options: dict[str, Option] = {}
    held = rank_key(shape.ranks)
    one_rank = len(set(shape.ranks)) == 1
    for joker_ranks, added in _substitutions(shape.jokers, counting.ranks):
        if one_rank and set(joker_ranks) == set(shape.ranks):
            continue
        for kind, height in types_by_key[held + added]:
            if kind not in options or height > options[kind].height:
                options[kind] = Option(height, joker_ranks)
    if one_rank:
        options["hydrogen_bomb"] = options["bomb"]
        # A fifth card of the rank comes last, as it is one already held. Four 10s need it when there are no faces.
        for kind in _point_types(shape.ranks[:1] * HAND_SIZE, counting):
            options.setdefault(kind, Option(0, shape.ranks[: shape.jokers]))
    return options


def _types_of(shape: Shape, counting: Counting) -> list[tuple[str, int]]:
    """Every type that five plain cards make, each with its height."""
    return [*_sets(shape.ranks), *_runs(shape), *((kind, 0) for kind in _point_types(shape.ranks, counting))]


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


def _point_types(ranks: Ranks, counting: Counting) -> Iterator[str]:
    points = [POINTS[rank] for rank in ranks]
    total = sum(points)
    if points[0] < 5 and total <= 10:
        yield "five_small"
    if ranks[3] > _TEN and ranks[4] >= _TEN:
        yield "four_faces" if ranks[4] == _TEN else "five_faces"
    left = [total - POINTS[a] - POINTS[b] - POINTS[c] for a, b, c in combinations(ranks, 3) if counting.serves(a, b, c)]
    yield min(map(niu_of, left), key=ORDINARY.index, default="no_niu")
