"""A period's play in one game, added up by person from the derived rows."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import NamedTuple

from ledger.clubs.models import Club, Player
from ledger.review.values import Moment, RarestHand
from ledger.stats.models import ClubDay, PlayerDay
from ledger.stats.periods import Period
from ledger.stats.records import Pairing, head_to_head

ROUNDS_TO_COMPARE = 20
NIGHTS_TO_COMPARE = 3


class Day(NamedTuple):
    """The columns of a `PlayerDay` that a review needs."""

    day: date
    total: int
    rounds: int
    rounds_so_far: int
    low: int
    only_session: int | None
    results: str
    counts: dict[str, int]

    @property
    def moment(self) -> Moment:
        return Moment(self.day, self.only_session)

    @property
    def scored(self) -> int:
        """The total without penalties and bonuses."""
        return self.counts.get("scored", 0)


@dataclass
class Person:
    """One person's part in the period."""

    player: Player
    days: list[Day] = field(default_factory=list)
    """In order, those with only a penalty or a bonus too."""
    counts: Counter[str] = field(default_factory=Counter)
    opponents: list[Pairing] = field(default_factory=list)
    rarest_hand: RarestHand | None = None

    @cached_property
    def nights(self) -> list[Day]:
        return [each for each in self.days if each.rounds]

    @cached_property
    def total(self) -> int:
        return sum(each.total for each in self.days)

    @cached_property
    def rounds(self) -> int:
        return sum(each.rounds for each in self.days)

    @property
    def is_new(self) -> bool:
        """Whether their first round of this game lies in the period."""
        return self.nights[0].rounds_so_far == self.nights[0].rounds

    def night_of_most(self, measure: Callable[[Day], int]) -> Day:
        """The night with the most by `measure`, and of equals the latest."""
        return max(reversed(self.nights), key=measure)

    def night_of_most_counted(self, name: str) -> Day:
        return self.night_of_most(lambda night: night.counts.get(name, 0))

    @cached_property
    def best_night(self) -> Day:
        return self.night_of_most(lambda night: night.total)

    @cached_property
    def streak(self) -> tuple[int, Day]:
        """The most rounds won in a row, and the night of the last of them."""
        run, longest = 0, (0, self.nights[0])
        for night in self.nights:
            for letter in night.results:
                run = run + 1 if letter == "W" else 0
                if run >= longest[0]:
                    longest = run, night
        return longest

    @cached_property
    def comeback(self) -> Day | None:
        """The night of their longest climb from below zero to an end above it."""
        turned = [each for each in self.nights if each.low < 0 < each.scored]
        return max(reversed(turned), key=lambda night: night.scored - night.low, default=None)

    @cached_property
    def halves(self) -> tuple[list[Day], list[Day]] | None:
        """Their earlier and later nights, or None if either half is too little to compare."""
        middle = len(self.nights) // 2
        halves = self.nights[:middle], self.nights[middle:]
        enough = all(sum(night.rounds for night in half) >= ROUNDS_TO_COMPARE for half in halves)
        return halves if enough and middle >= NIGHTS_TO_COMPARE else None


@dataclass
class Play:
    period: Period
    players: dict[int, Player]
    """All of the club's, by id."""
    people: dict[int, Person]
    """Those who played a round, by id."""
    nights: list[ClubDay]
    has_past: bool
    """Whether the club played this game before the period."""


def read_play(club: Club, game: str, period: Period) -> Play:
    """Reads one row for each of the period's days and players, and none for its rounds. Call it in one snapshot."""
    players, everyone = club.players.in_bulk(), dict[int, Person]()
    rows = PlayerDay.objects.filter(club=club, game=game, day__range=period.span).order_by("day")
    for person_id, *columns in rows.values_list("player", *Day._fields):
        if person_id not in everyone:
            everyone[person_id] = Person(players[person_id])
        everyone[person_id].days.append(Day(*columns))
    people = {pk: person for pk, person in sorted(everyone.items()) if person.nights}
    for person in people.values():
        person.counts = summed(each.counts for each in person.nights)
        person.opponents = head_to_head(person.counts, players)
    played = ClubDay.objects.filter(club=club, game=game, rounds__gt=0)
    nights = list(played.filter(day__range=period.span).order_by("day"))
    return Play(period, players, people, nights, played.filter(day__lt=period.span[0]).exists())


def summed(counts: Iterable[dict[str, int]]) -> Counter[str]:
    together: Counter[str] = Counter()
    for each in counts:
        together.update(each)
    return together
