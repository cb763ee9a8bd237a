"""Counting a round for each of its players. A count's name is words joined by colons: `partner:12:won`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from typing import Any

MOST_AT_A_TABLE = 10
PARTS_OF_A_POINT = 720_720
"""What passes between two players is counted in these. Every number up to 16 divides it, so most shares are exact."""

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


def count_meeting(played: Played, counts: Counts, seat: int, other: int, parts: int, lead: int) -> None:
    """Counts a head-to-head result for both seats: `parts` of a point passed to `seat`, and `lead` says who won."""
    person, opponent = played.people[seat], played.people[other]
    count_result(counts[person], f"versus:{opponent}", parts, lead)
    count_result(counts[opponent], f"versus:{person}", -parts, -lead)


def count_meetings(played: Played, counts: Counts, pairs: Iterable[tuple[int, int]]) -> None:
    """Counts a result for each pair of seats. A loser's points go to the winners, in proportion to what each won."""
    scores = played.scores
    # The two differ only in an imported row that doesn't add up.
    moved = max(sum(each for each in scores.values() if each > 0), -sum(each for each in scores.values() if each < 0))
    for pair in pairs:
        worse, better = sorted(pair, key=scores.__getitem__)
        won, lost = scores[better], -scores[worse]
        parts = PARTS_OF_A_POINT * won * lost // moved if won > 0 and lost > 0 else 0
        count_meeting(played, counts, better, worse, parts, won + lost)


def compare_scores(played: Played, counts: Counts) -> None:
    """Counts a head-to-head result for every pair in a round whose sides aren't known.

    It skips a row with more players than one table seats, as on some old sheets.
    """
    if len(played.scores) <= MOST_AT_A_TABLE:
        count_meetings(played, counts, combinations(played.scores, 2))
