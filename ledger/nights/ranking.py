"""Match points, opponents' points and places. Standard library only, with no database."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, TypeVar

TIE_BREAKS = ("match_points", "opponents_points", "total", "draw")
# These come before a night's own order: who reached the final, how they did in it, how many cuts they made, and who
# played at all.
CRITERIA = ("finalist", "final", "cut", "played", *TIE_BREAKS)

Who = TypeVar("Who", int, str)


@dataclass(frozen=True, slots=True)
class SeatingResult:
    mates: Mapping[int, Sequence[int]]
    """The table-mates of each who had a table."""
    totals: Mapping[int, int]
    """In this seating alone."""
    byes: Collection[int] = ()

    def match_points(self, player: int) -> int:
        """2 for each table-mate whose total the player beat, and 1 for each they equalled."""
        own, others = self.totals.get(player, 0), [self.totals.get(each, 0) for each in self.mates[player]]
        return sum(2 if own > other else own == other for other in others)


def match_points(seatings: Iterable[SeatingResult], for_a_bye: int) -> Counter[int]:
    points: Counter[int] = Counter()
    for seating in seatings:
        points.update({player: seating.match_points(player) for player in seating.mates})
        points.update(dict.fromkeys(seating.byes, for_a_bye))
    return points


def opponents_points(seatings: Iterable[SeatingResult], points: Counter[int]) -> Counter[int]:
    """Each player's sum of their table-mates' match `points`, counted once for each meeting."""
    sums: Counter[int] = Counter()
    for seating in seatings:
        sums.update({player: sum(points[each] for each in mates) for player, mates in seating.mates.items()})
    return sums


@dataclass(frozen=True, slots=True)
class Placed(Generic[Who]):
    who: Who
    place: int
    decided_by: str | None
    """The last criterion that it took to part them from those above and below. None for a shared place."""


def rank(figures: Mapping[Who, Mapping[str, int]], order: Sequence[str]) -> list[Placed[Who]]:
    """Places the figures, best first, by each criterion of `order` in turn. Equals share a place.

    More is better, except of `draw`.
    """
    keys = {who: [each[name] if name == "draw" else -each[name] for name in order] for who, each in figures.items()}
    ranked = sorted(keys, key=lambda who: (keys[who], who))
    parted_at = [
        next((at for at in range(len(order)) if keys[one][at] != keys[other][at]), len(order))
        for one, other in pairwise(ranked)
    ]
    placed: list[Placed[Who]] = []
    for index, who in enumerate(ranked):
        shared = index and parted_at[index - 1] == len(order)
        deepest = max(parted_at[max(0, index - 1) : index + 1], default=len(order) - 1)
        decided_by = order[deepest] if deepest < len(order) else None
        placed.append(Placed(who, placed[-1].place if shared else index + 1, decided_by))
    return placed
