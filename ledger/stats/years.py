"""The calendar years in which a club played. They are never behind the journal."""

from datetime import date

from games import GAMES
from ledger.clubs.models import Club
from ledger.stats.balances import daily_totals
from ledger.stats.models import ClubDay
from ledger.stats.progress import Freshness


def years_with_play(club: Club, freshness: Freshness) -> list[int]:
    """The years in which a round of any game stands, the latest first."""
    years: set[int] = set()
    for game in GAMES:
        stale_from = freshness.stale_from.get(game, date.max)
        replayed = ClubDay.objects.filter(club=club, game=game, rounds__gt=0).order_by("-day").values_list("day")
        before = stale_from
        # One look in the index for each year, however many days it has.
        while latest := replayed.filter(day__lt=before).first():
            years.add(latest[0].year)
            before = date(latest[0].year, 1, 1)
        if freshness.catching_up(game):
            live = daily_totals(club.pk, game).filter(day__gte=stale_from, rounds__gt=0)
            years.update(day.year for day in live.values_list("day", flat=True).distinct())
    return sorted(years, reverse=True)
