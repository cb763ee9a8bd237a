"""A person's places, sides, partners and rating at Niugui."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import permutations, product

from games.niugui.rules import PLAYERS
from ledger.clubs.models import Club, Player
from ledger.play.totals import places
from ledger.stats.club_ratings import Rating, club_ratings
from ledger.stats.counting import Counts, Played, Sides, compare_scores, count_meetings, count_result
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.periods import Period
from ledger.stats.records import Pairing, Record, pairings

ROUNDS_TO_RANK_A_PARTNER = 5


@dataclass(frozen=True, slots=True)
class Solos:
    """双牛: rounds in which one player held both black cards."""

    made: int
    escaped: int
    was_caught: int
    faced: int
    caught: int


@dataclass(frozen=True, slots=True)
class NiuguiFigures:
    places: list[int]
    unplaced: int
    """Rounds that were decided, and left, before this person's place was."""
    as_black: Record
    as_red: Record
    alone: Record
    solos: Solos
    partners: list[Pairing]
    rating: Rating | None


class NiuguiStatistics(GameStatistics):
    rated = True

    def sides(self, played: Played) -> Sides | None:
        """The round's two sides, the smaller first.

        A row entered by hand shows its sides if it has just two different scores.
        """
        if "black" in played.facts:
            one = played.facts["black"]
        elif len(played.scores) == PLAYERS and len(set(played.scores.values())) == 2:
            best = max(played.scores.values())
            one = [seat for seat, score in played.scores.items() if score == best]
        else:
            return None
        other = [seat for seat in played.scores if seat not in one]
        return (one, other) if len(one) <= len(other) else (other, one)

    def count(self, played: Played, counts: Counts) -> None:
        if (sides := self.sides(played)) is None:
            return compare_scores(played, counts)
        count_meetings(played, counts, product(*sides))
        # The three against a lone player aren't counted as partners: only pairs are.
        for seat, other in (pair for side in sides if len(side) == 2 for pair in permutations(side, 2)):
            count_result(counts[played.people[seat]], f"partner:{played.people[other]}", played.scores[seat])
        if played.outcome:
            _count_finish(played, counts)
        return None

    def figures(
        self, club: Club, person: Player, counts: Counter[str], players: Mapping[int, Player], period: Period
    ) -> NiuguiFigures:
        return niugui_figures(club, person, counts, players, period.last_day)


def _count_finish(played: Played, counts: Counts) -> None:
    black, finish = played.facts["black"], played.facts["finish"]
    for seat, score in played.scores.items():
        own = counts[played.people[seat]]
        role = "red" if seat not in black else "black" if len(black) == 2 else "alone"
        count_result(own, f"as:{role}", score)
        own[f"outcome:{role}:{played.outcome}"] += 1
        own[f"place:{finish.index(seat) + 1 if seat in finish else 'unknown'}"] += 1


def niugui_figures(
    club: Club, person: Player, counts: Counter[str], players: Mapping[int, Player], last_day: date | None = None
) -> NiuguiFigures:
    alone, against = (
        [counts[f"outcome:{role}:solo_{end}"] for end in ("win", "escape", "caught")] for role in ("alone", "red")
    )
    return NiuguiFigures(
        places=[counts[f"place:{place}"] for place in range(1, PLAYERS + 1)],
        unplaced=counts["place:unknown"],
        as_black=Record.named("as:black", counts),
        as_red=Record.named("as:red", counts),
        alone=Record.named("as:alone", counts),
        solos=Solos(made=alone[0], escaped=alone[1], was_caught=alone[2], faced=sum(against), caught=against[2]),
        partners=best_first(pairings(counts, "partner", players)),
        rating=next((each for each in club_ratings(club, last_day) if each.player == person), None),
    )


def best_first(partners: list[Pairing]) -> list[Pairing]:
    """Ranks partners by points a round, to the hundredth shown. Those with too few rounds come last, unplaced."""

    def average(partner: Pairing) -> int:
        return round(100 * partner.record.points / partner.record.rounds)

    known = [each for each in partners if each.record.rounds >= ROUNDS_TO_RANK_A_PARTNER]
    known.sort(key=average, reverse=True)
    ranked = zip(known, places([average(each) for each in known]), strict=True)
    return [replace(each, place=place) for each, place in ranked] + partners[len(known) :]
