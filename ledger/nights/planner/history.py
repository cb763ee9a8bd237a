"""What a night's seatings have come to: who has met, and who has played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations


@dataclass(slots=True)
class History:
    met: Counter[tuple[int, int]] = field(default_factory=Counter)
    """In how many seatings each pair, lower id first, has shared a table."""
    played: Counter[int] = field(default_factory=Counter)
    last_played: frozenset[int] = frozenset()

    @classmethod
    def of(cls, seatings: Iterable[Iterable[Sequence[int]]]) -> "History":
        """Builds it from seatings. A seating's groups may overlap, where people moved in the middle of it."""
        history = cls()
        for seating in seatings:
            groups = [sorted(set(group)) for group in seating]
            history.met.update({pair for group in groups for pair in combinations(group, 2)})
            history.last_played = frozenset(player for group in groups for player in group)
            history.played.update(history.last_played)
        return history

    @property
    def repeats(self) -> int:
        """Meetings after a pair's first."""
        return sum(self.met.values()) - len(self.met)
