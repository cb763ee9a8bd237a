"""Counting a round for each of its players. A count's name is words joined by colons: `partner:12:won`."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import permutations
from typing import Any

MOST_AT_A_TABLE = 10

Counts = defaultdict[int, Counter[str]]
"""By person."""
Sides = tuple[list[int], list[int]]
"""Seats, the smaller side first."""


@dataclass(frozen=True, slots=True)
class Played:
    """A round that stands."""

    id: int
    day: date
    session: int
    people: list[int]
    """By seat, merges folded."""
    scores: dict[int, int]
    """By seat, for those who played."""
    outcome: str
    facts: Mapping[str, Any]
    rules: Mapping[str, Any]
    slip_rounds: Sequence[int] | None = None
    """For a paper slip: by seat, how many rounds its scores are the sums of."""


def count_result(counts: Counter[str], name: str, points: int, lead: int | None = None) -> None:
    """Counts a win, a draw or a loss and its points, for `Record.named`. `lead` decides it where the points don't."""
    lead = points if lead is None else lead
    counts[f"{name}:{'won' if lead > 0 else 'lost' if lead < 0 else 'drawn'}"] += 1
    counts[f"{name}:points"] += points


def compare_scores(played: Played, counts: Counts) -> None:
    """Counts a head-to-head result for every pair in a round whose sides aren't known.

    It skips a row with more players than one table seats, as on some old sheets.
    """
    if len(played.scores) <= MOST_AT_A_TABLE:
        for (seat, score), (other, theirs) in permutations(played.scores.items(), 2):
            count_result(counts[played.people[seat]], f"versus:{played.people[other]}", score, score - theirs)
