"""The standings over a run of days or in a season. They are never behind the journal."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from ledger.clubs.models import Club, Player
from ledger.db.snapshots import one_snapshot
from ledger.play.totals import Sums, places
from ledger.stats.balances import sums_by_person
from ledger.stats.leagues import Result, league_results
from ledger.stats.periods import Period
from ledger.stats.progress import Freshness


@dataclass(frozen=True, slots=True)
class LeagueScore:
    results: list[Result]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.results if each.counted)

    @property
    def counted(self) -> int:
        return sum(each.counted for each in self.results)


@dataclass(frozen=True, slots=True)
class Standing:
    player: Player
    total: int
    rounds: int
    place: int | None
    """None for someone with too few rounds to be ranked."""
    league: LeagueScore | None = None
    """In a league, `total` and `rounds` are those of all its results, counted or not."""

    @property
    def ranked(self) -> bool:
        return self.place is not None

    @property
    def score(self) -> int:
        """The figure that decides the place."""
        return self.league.points if self.league else self.total


def standings(
    club: Club,
    game: str,
    first_day: date | None = None,
    last_day: date | None = None,
    min_rounds: int = 0,
    freshness: Freshness | None = None,
) -> list[Standing]:
    """Ranks players over the club's days, both ends included: best first, then the unranked. Voids don't count."""
    with one_snapshot():
        people = sums_by_person(club, game, first_day, last_day, freshness or Freshness.of(club))
        players = Player.objects.in_bulk([person for person, sums in people.items() if sums != Sums()])
    return _placed(
        (Standing(each, people[pk].total, people[pk].rounds, None) for pk, each in players.items()), min_rounds
    )


def standings_in(
    club: Club, game: str, period: Period, freshness: Freshness | None = None, *, retired: bool = True
) -> list[Standing]:
    """As `standings`, but by its own rules if the period is a league. Without `retired` players, the rest move up."""
    if period.league is None:
        rows = standings(club, game, period.first_day, period.last_day, period.min_rounds, freshness)
    else:
        with one_snapshot():
            results = league_results(club, game, period.league, (freshness or Freshness.of(club)).merges)
            rows = [_in_league(each, results[pk]) for pk, each in Player.objects.in_bulk(results).items()]
    return _placed((each for each in rows if retired or not each.player.retired), period.min_rounds)


def _in_league(player: Player, results: list[Result]) -> Standing:
    total, rounds = sum(each.total for each in results), sum(each.rounds for each in results)
    return Standing(player, total, rounds, None, LeagueScore(results))


def _placed(rows: Iterable[Standing], min_rounds: int) -> list[Standing]:
    listed = sorted(rows, key=lambda each: (each.rounds < min_rounds, -each.score, -each.total, each.player.pk))
    ranks = places([each.score for each in listed if each.rounds >= min_rounds])
    return [replace(each, place=ranks[index] if index < len(ranks) else None) for index, each in enumerate(listed)]
