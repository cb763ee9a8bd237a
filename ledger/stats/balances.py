"""What each person scored over some days. It is never behind, and its cost doesn't grow with the number of days.

Days that the worker has replayed are the difference of two running balances. The rest are added up from the journal's
daily totals, which are written with every round.
"""

from collections import defaultdict
from datetime import date, timedelta

from django.db.models import OuterRef, QuerySet, Subquery, Sum

from ledger.clubs.models import Club, Player
from ledger.journal.models import Account, DailyTotal
from ledger.play.totals import Sums
from ledger.stats.models import PlayerDay
from ledger.stats.progress import Freshness


def last_days_before(club_id: int, game: str, day: date) -> QuerySet[PlayerDay]:
    """Each person's latest row before a day: one look in an index for each."""
    latest = PlayerDay.objects.filter(player=OuterRef("pk"), game=game, day__lt=day).order_by("-day").values("pk")[:1]
    return PlayerDay.objects.filter(pk__in=Player.objects.filter(club_id=club_id).values(row=Subquery(latest)))


def daily_totals(club_id: int, game: str) -> QuerySet[DailyTotal]:
    accounts = Account.objects.filter(club_id=club_id, game=game, player__isnull=False)
    return DailyTotal.objects.filter(account__in=accounts)


def sums_by_person(
    club: Club, game: str, first_day: date | None, last_day: date | None, freshness: Freshness
) -> defaultdict[int, Sums]:
    start = first_day or date.min
    end = last_day + timedelta(1) if last_day and last_day < date.max else date.max
    live_from = max(start, min(end, freshness.stale_from.get(game, date.max)))
    people: defaultdict[int, Sums] = defaultdict(Sums)

    def add(person: int, total: int, rounds: int) -> None:
        people[person].total += total
        people[person].rounds += rounds

    for day, sign in ((live_from, +1), (start, -1)):
        if start < live_from and day > date.min:
            running = last_days_before(club.pk, game, day).values_list("player", "balance", "rounds_so_far")
            for person, balance, rounds in running:
                add(person, sign * balance, sign * rounds)
    if live_from < end:
        live = daily_totals(club.pk, game).filter(day__gte=live_from, day__lt=end).values_list("account__player")
        for player_id, total, rounds in live.annotate(Sum("total"), Sum("rounds")):
            add(freshness.merges.person(player_id), total, rounds)
    return people
