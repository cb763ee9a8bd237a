"""A league's results: where each person came in each event, what that is worth, and which of them count."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.nights.kept_results import ended_nights
from ledger.play.totals import Sums, places
from ledger.stats.balances import daily_totals
from ledger.stats.models import Season


@dataclass
class Result:
    """One person's part in one official event, or in one day of play."""

    day: date
    night: int | None
    title: str
    place: int
    total: int
    rounds: int
    points: int = 0
    counted: bool = True


def league_results(club: Club, game: str, season: Season, merges: Merges) -> dict[int, list[Result]]:
    """Each person's league results in order of play, marking those that count. Of equals, the earlier does."""
    found = (_official_results if season.official_only else _day_results)(club, game, season, merges)
    by_person: defaultdict[int, list[Result]] = defaultdict(list)
    for person, result in found:
        result.points = _points_for(result, season.placing_points)
        by_person[person].append(result)
    for results in by_person.values():
        results.sort(key=lambda each: (each.day, each.night or 0))
        for dropped in sorted(results, key=lambda each: -each.points)[season.best_of or len(results) :]:
            dropped.counted = False
    return by_person


def _points_for(result: Result, placing_points: list[int]) -> int:
    if not placing_points:
        return result.total
    return placing_points[result.place - 1] if result.place <= len(placing_points) else 0


def _official_results(club: Club, game: str, season: Season, merges: Merges) -> Iterator[tuple[int, Result]]:
    nights = club.nights.filter(game=game, official=True, day__range=(season.first_day, season.last_day or date.max))
    for event in ended_nights(nights, merges):
        night, title = event.night, str(event.night)
        for each in event.placings:
            yield each.player_id, Result(night.day, night.pk, title, each.place, each.total, each.rounds)


def _day_results(club: Club, game: str, season: Season, merges: Merges) -> Iterator[tuple[int, Result]]:
    """A result for each player on each day, placed by that day's total at whichever tables."""
    days: defaultdict[date, defaultdict[int, Sums]] = defaultdict(lambda: defaultdict(Sums))
    totals = daily_totals(club.pk, game).filter(day__range=(season.first_day, season.last_day or date.max))
    for day, player_id, total, rounds in totals.values_list("day", "account__player", "total", "rounds"):
        sums = days[day][merges.person(player_id)]
        sums.total += total
        sums.rounds += rounds
    for day, people in days.items():
        played = {person: sums for person, sums in people.items() if sums.rounds}
        for (person, sums), place in zip(played.items(), places([each.total for each in played.values()]), strict=True):
            yield person, Result(day, None, "", place, sums.total, sums.rounds)
