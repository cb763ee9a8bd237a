"""Wins, draws, losses and points, read from the counts that `counting` makes."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ledger.clubs.models import Player
from ledger.stats.counting import PARTS_OF_A_POINT


@dataclass(frozen=True, slots=True)
class Record:
    won: int
    drawn: int
    lost: int
    points: int

    @classmethod
    def named(cls, name: str, counts: Counter[str]) -> "Record":
        return cls(*(counts[f"{name}:{part}"] for part in ("won", "drawn", "lost", "points")))

    @property
    def rounds(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def points_a_round(self) -> float | None:
        return self.points / self.rounds if self.rounds else None


@dataclass(frozen=True, slots=True)
class Pairing:
    """A person's record with, or against, one other."""

    player: Player
    record: Record
    place: int | None = None


def others_in(counts: Counter[str], relation: str) -> set[int]:
    return {int(name.split(":")[1]) for name in counts if name.startswith(f"{relation}:")}


def pairings(counts: Counter[str], relation: str, players: Mapping[int, Player]) -> list[Pairing]:
    """A person's record with or against each other player, by `relation`, the most rounds first."""
    found = [Pairing(players[each], Record.named(f"{relation}:{each}", counts)) for each in others_in(counts, relation)]
    return sorted(found, key=lambda each: (-each.record.rounds, each.player.pk))


def head_to_head(counts: Counter[str], players: Mapping[int, Player]) -> list[Pairing]:
    """A person's record against each opponent, with the points that passed between the two."""
    return [
        Pairing(each.player, replace(each.record, points=_whole_points(each.record.points)))
        for each in pairings(counts, "versus", players)
    ]


def _whole_points(parts: int) -> int:
    """Rounds parts of a point to the nearest, and a half away from zero, so that both players see one size."""
    size = (abs(parts) + PARTS_OF_A_POINT // 2) // PARTS_OF_A_POINT
    return size if parts > 0 else -size
