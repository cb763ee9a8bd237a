from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import Sum

from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Player
from ledger.journal.models import DailyTotal
from ledger.play.totals import places


@dataclass(frozen=True, slots=True)
class Standing:
    player: Player
    total: int
    rounds: int
    place: int


def standings(club: Club, game: str, first_day: date | None = None, last_day: date | None = None) -> list[Standing]:
    """Best first, over the club's days with both ends included. Void rounds have cancelled themselves out."""
    days = DailyTotal.objects.filter(
        account__club=club,
        account__game=game,
        account__player__isnull=False,
        day__range=(first_day or date.min, last_day or date.max),
    )
    merges = Merges.of(club.pk)
    totals: Counter[int] = Counter()
    rounds: Counter[int] = Counter()
    for player_id, total, count in days.values_list("account__player").annotate(Sum("total"), Sum("rounds")):
        totals[merges.person(player_id)] += total
        rounds[merges.person(player_id)] += count
    people = sorted((each for each in totals if totals[each] or rounds[each]), key=lambda each: (-totals[each], each))
    players = Player.objects.in_bulk(people)
    ranked = zip(people, places([totals[person] for person in people]), strict=True)
    return [Standing(players[person], totals[person], rounds[person], place) for person, place in ranked]
