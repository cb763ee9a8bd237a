"""Making a review, once for all who ask while nothing in it has changed."""

from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock

from django.db.models import Count, Max, Q
from django.forms.models import model_to_dict
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ledger.clubs.models import Club
from ledger.db.snapshots import one_snapshot
from ledger.game_parts import part_of
from ledger.nights.kept_results import EndedNight, ended_nights
from ledger.review.awards import FOR_EVERY_GAME, give_awards
from ledger.review.game_review import GameReview
from ledger.review.group import event_of, months_of, numbers_of
from ledger.review.personal import player_review
from ledger.review.play import read_play
from ledger.review.praise import Field, nights_won
from ledger.review.race import race_of
from ledger.review.values import Review
from ledger.stats.models import PlayerDay
from ledger.stats.periods import Period, year_period
from ledger.stats.progress import Freshness, latest_transaction
from ledger.stats.standings import standings_in

REVIEWS_KEPT = 12


@dataclass(frozen=True, slots=True)
class _Sources:
    """What a review is made from. Two are equal if their marks are."""

    club: Club = field(compare=False)
    game: str = field(compare=False)
    period: Period = field(compare=False)
    freshness: Freshness = field(compare=False)
    events: list[EndedNight] = field(compare=False)
    catching_up: bool
    mark: str


def review_of(club: Club, game: str, period: Period, freshness: Freshness | None = None) -> Review:
    """The group's review and every player's, in the active language, read in one snapshot.

    Each process keeps its last few under a mark of the rows that they were made from. The mark is read on every call,
    so no writer has to know about it.
    """
    with one_snapshot():
        freshness = freshness or Freshness.of(club)
        behind = game in freshness.stale_from and freshness.stale_from[game] <= period.span[1]
        nights = club.nights.filter(Q(official=True) | ~Q(title=""), game=game, day__range=period.span)
        events = [each for each in ended_nights(nights, freshness.merges) if each.placings]
        # A day that is replayed gets new rows, and ids are never used again.
        days = PlayerDay.objects.filter(club=club, game=game, day__range=period.span).aggregate(Max("pk"), Count("pk"))
        mark = (
            (club.pk, club.created_at, club.today(), game, get_language()),
            (period, period.season and model_to_dict(period.season)),
            (days, behind and (latest_transaction(club.pk), freshness.stuck(game))),
            [(x.night.pk, x.night.title, x.night.day, x.night.official, x.placings) for x in events],
            list(club.players.order_by("pk").values_list("pk", "name", "label", "erased", "merged_into")),
        )
        sources = _Sources(club, game, period, freshness, events, behind, repr(mark))
        with _turn_at(sources.mark):
            return _made_from(sources)


@lru_cache(maxsize=REVIEWS_KEPT)
def _turn_at(_mark: str) -> Lock:
    """The lock for one review. Without it, every thread that asks before the first has finished makes its own."""
    return Lock()


@lru_cache(maxsize=REVIEWS_KEPT)
def _made_from(sources: _Sources) -> Review:
    club, game, period, freshness = sources.club, sources.game, sources.period, sources.freshness
    play, own = read_play(club, game, period), part_of(game, GameReview)
    hands = own.rarest_hands(club, period)
    for pk, person in play.people.items():
        person.rarest_hand = hands.get(pk)
    standings = standings_in(club, game, period, freshness)
    race, days_led = race_of(play, standings)
    awards = give_awards([*FOR_EVERY_GAME, *own.awards], play)
    events = [event_of(each, play.players) for each in sources.events]
    others = Field(play, [each for each in standings if each.ranked], days_led, nights_won(play))
    rows = {each.player.pk: each for each in standings}
    return Review(
        game=game,
        period=period,
        title=_title(period),
        finished=period.span[1] < club.today(),
        catching_up=sources.catching_up,
        stuck=sources.catching_up and freshness.stuck(game),
        numbers=numbers_of(play, events, own),
        months=months_of(play, club.today()),
        race=race,
        standings=standings,
        events=events,
        awards=awards,
        players={
            pk: player_review(play.people[pk], rows.get(pk), others, sources.events, awards, own)
            for pk in dict.fromkeys([*rows, *play.people])
            if pk in play.people
        },
    )


def _title(period: Period) -> str:
    year = period.span[0].year
    if period.season is None and period.span == year_period(year).span:
        return _("%(year)s in review") % {"year": year}
    return _("%(period)s in review") % {"period": period.name}
