"""Which period and game a review is of, when its reader names none."""

from django.db.models import Sum
from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.models import Club, Player
from ledger.refusals import Invalid, Missing
from ledger.stats.models import ClubDay, PlayerDay
from ledger.stats.periods import Period, period_named, periods_in, year_period
from ledger.stats.progress import Freshness


def choose_period(club: Club, freshness: Freshness, key: str) -> tuple[Period, list[Period]]:
    """The period of this key, by default the latest year with play; and the years and seasons to offer beside it."""
    periods = periods_in(club, freshness)
    years = [each for each in periods.values() if each.key.startswith("year-")]
    chosen = periods.get(key) or period_named(key) if key else next(iter(years), year_period(club.today().year))
    if chosen is None and key.startswith("season-"):
        raise Missing("season_not_found", _("This club has no such season. It may have been deleted."), at=["period"])
    if chosen is None:
        detail = _("There is no such period. Give a year as year-2025, or the key of a season.")
        raise Invalid("unknown_choice", detail, at=["period"])
    offered = [*years, *(each for each in periods.values() if each.season)]
    return chosen, offered if chosen in offered else [*offered, chosen]


def choose_game(club: Club, period: Period, person: Player | None = None) -> str:
    """The game of which a person, or failing that the club, played the most rounds in the period."""
    own = PlayerDay.objects.filter(player=person) if person else PlayerDay.objects.none()
    for days in (own, ClubDay.objects.filter(club=club)):
        played = days.filter(game__in=GAMES, day__range=period.span, rounds__gt=0)
        if rounds := dict(played.values_list("game").annotate(Sum("rounds"))):
            return max(GAMES, key=lambda game: rounds.get(game, 0))
    return next(iter(GAMES))
