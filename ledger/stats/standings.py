from dataclasses import dataclass
from datetime import date

from ledger.clubs.models import Club, Player
from ledger.play.totals import Sums, places
from ledger.snapshots import one_snapshot
from ledger.stats.balances import sums_by_person
from ledger.stats.progress import Freshness


@dataclass(frozen=True, slots=True)
class Standing:
    player: Player
    total: int
    rounds: int
    place: int | None
    """None for someone with too few rounds to be ranked."""

    @property
    def ranked(self) -> bool:
        return self.place is not None


def standings(
    club: Club,
    game: str,
    first_day: date | None = None,
    last_day: date | None = None,
    min_rounds: int = 0,
    freshness: Freshness | None = None,
) -> list[Standing]:
    """Best first, then the unranked, over the club's days with both ends included. Void rounds count for nothing."""
    with one_snapshot():
        people = sums_by_person(club, game, first_day, last_day, freshness or Freshness.of(club))
        players = Player.objects.in_bulk([person for person, sums in people.items() if sums != Sums()])
    listed = sorted(players, key=lambda each: (people[each].rounds < min_rounds, -people[each].total, each))
    ranked = [person for person in listed if people[person].rounds >= min_rounds]
    place_of = dict(zip(ranked, places([people[person].total for person in ranked]), strict=True))
    return [Standing(players[each], people[each].total, people[each].rounds, place_of.get(each)) for each in listed]
