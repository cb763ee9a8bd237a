"""What one round adds to each of its players' counts. A count's name is words joined by colons: `partner:12:won`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import permutations
from typing import Any

from games.niugui.rules import PLAYERS
from games.niuniu.rules import MAX_PLAYERS
from games.niuniu.shapes import STANDARD

Counts = defaultdict[int, Counter[str]]
"""By person."""
Sides = tuple[list[int], list[int]]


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


def count_round(game: str, played: Played, counts: Counts) -> None:
    for seat, score in played.scores.items():
        _record(counts[played.people[seat]], "all", score)
    _BY_GAME.get(game, _compare_scores)(played, counts)


def niugui_sides(played: Played) -> Sides | None:
    """Seats, the smaller side first. A row entered by hand shows its sides if it has just two different scores."""
    if "black" in played.facts:
        one = played.facts["black"]
    elif len(played.scores) == PLAYERS and len(set(played.scores.values())) == 2:
        best = max(played.scores.values())
        one = [seat for seat, score in played.scores.items() if score == best]
    else:
        return None
    other = [seat for seat in played.scores if seat not in one]
    return (one, other) if len(one) <= len(other) else (other, one)


def deck_of(rules: Mapping[str, Any]) -> str:
    """Equal for sets of Niuniu's house rules that give every hand type the same odds."""
    # These are named only where they aren't the default, so that counts made before they existed still match.
    changed = [f"/{name}" for name, usual in STANDARD._asdict().items() if rules.get(name, usual) != usual]
    return f"{rules['jokers']:d}{rules['hydrogen_needs_four']:d}/{','.join(rules['specials'])}{''.join(changed)}"


def _record(counts: Counter[str], name: str, points: int, lead: int | None = None) -> None:
    """`lead` decides the result, where the points don't."""
    lead = points if lead is None else lead
    counts[f"{name}:{'won' if lead > 0 else 'lost' if lead < 0 else 'drawn'}"] += 1
    counts[f"{name}:points"] += points


def _compare_scores(played: Played, counts: Counts) -> None:
    """With no sides known, each meets every other. A longer row on an old sheet wasn't one table."""
    if len(played.scores) <= MAX_PLAYERS:
        for (seat, score), (other, theirs) in permutations(played.scores.items(), 2):
            _record(counts[played.people[seat]], f"versus:{played.people[other]}", score, score - theirs)


def _count_niugui(played: Played, counts: Counts) -> None:
    if (sides := niugui_sides(played)) is None:
        return _compare_scores(played, counts)
    for seat, other in permutations(played.scores, 2):
        relation = "partner" if (seat in sides[0]) == (other in sides[0]) else "versus"
        # The three against a lone player aren't counted as partners: only pairs are.
        if relation == "versus" or len(sides[0]) == 2:
            _record(counts[played.people[seat]], f"{relation}:{played.people[other]}", played.scores[seat])
    if played.outcome:
        _count_finish(played, counts)
    return None


def _count_finish(played: Played, counts: Counts) -> None:
    black, finish = played.facts["black"], played.facts["finish"]
    for seat, score in played.scores.items():
        own = counts[played.people[seat]]
        role = "red" if seat not in black else "black" if len(black) == 2 else "alone"
        _record(own, f"as:{role}", score)
        own[f"outcome:{role}:{played.outcome}"] += 1
        own[f"place:{finish.index(seat) + 1 if seat in finish else 'unknown'}"] += 1


def _count_niuniu(played: Played, counts: Counts) -> None:
    if "types" not in played.facts:
        return _compare_scores(played, counts)
    banker, deck = played.facts["banker"], deck_of(played.rules)
    # With no banker, the best hand collects from everyone.
    hub = max(played.scores, key=played.scores.__getitem__) if banker is None else banker
    for seat, score in played.scores.items():
        own = counts[played.people[seat]]
        _record(own, "as:no_banker" if banker is None else "as:banker" if seat == banker else "as:player", score)
        own[f"type:{played.facts['types'][seat]}"] += 1
        own[f"deck:{deck}"] += 1
        if seat != hub:
            _record(own, f"versus:{played.people[hub]}", score)
            _record(counts[played.people[hub]], f"versus:{played.people[seat]}", -score)
    return None


_BY_GAME: dict[str, Callable[[Played, Counts], None]] = {"niugui": _count_niugui, "niuniu": _count_niuniu}
