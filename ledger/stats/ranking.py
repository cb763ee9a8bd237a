"""The standings as players read them: each row with its rating and recent form."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import OuterRef, Subquery

from games import GAMES
from ledger.clubs.models import Club, Player
from ledger.db.snapshots import one_snapshot
from ledger.game_parts import part_of
from ledger.stats.club_ratings import Rating, club_ratings
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.models import PlayerDay
from ledger.stats.periods import Period, periods_in
from ledger.stats.progress import Freshness
from ledger.stats.standings import Standing, standings_in

NIGHTS_OF_FORM = 5


@dataclass(frozen=True, slots=True)
class RankingRow:
    standing: Standing
    rating: Rating | None
    """As it stood at the end of the period."""
    form: list[int]
    """The totals of their last few nights in the period, the latest last."""


@dataclass(frozen=True, slots=True)
class Ranking:
    club: Club
    game: str
    period: Period
    periods: list[Period]
    rows: list[RankingRow]
    has_retired: bool
    catching_up: bool
    stuck: bool


def ranking(
    club: Club, game: str = "", period_key: str = "", *, retired: bool = True, player: int | None = None
) -> Ranking:
    """The standings for a game and period, with each row's rating and form.

    An unknown choice gives the default, since a shared address may outlive its season: the running season or else all
    time, in the first game that `player`, or failing that anyone, played then.
    """
    with one_snapshot():
        freshness = Freshness.of(club)
        periods = periods_in(club, freshness, period_key)
        period = periods.get(period_key) or next(iter(periods.values()))
        boards = {
            key: standings_in(club, key, period, freshness, retired=retired)
            for key in ([game] if game in GAMES else GAMES)
        }
        person = player and freshness.merges.person(player)
        game = max(boards, key=lambda key: (any(each.player.pk == person for each in boards[key]), bool(boards[key])))
        rated = club_ratings(club, period.last_day, game) if part_of(game, GameStatistics).rated else []
        ratings = {each.player.pk: each for each in rated}
        form = _form(club, game, period)
        rows = [RankingRow(each, ratings.get(each.player.pk), form[each.player.pk]) for each in boards[game]]
        has_retired = club.players.filter(retired=True, merged_into=None).exists()
    behind = freshness.catching_up(game), freshness.stuck(game)
    return Ranking(club, game, period, list(periods.values()), rows, has_retired, *behind)


def _form(club: Club, game: str, period: Period) -> defaultdict[int, list[int]]:
    """Each person's totals on their latest nights, oldest first. A few index look-ups each, whatever the period."""
    nights = PlayerDay.objects.filter(player=OuterRef("pk"), game=game, day__range=period.span, rounds__gt=0)
    totals = nights.order_by("-day").values("total")
    latest = [Subquery(totals[ago : ago + 1]) for ago in reversed(range(NIGHTS_OF_FORM))]
    rows = Player.objects.filter(club=club, merged_into=None).values_list("pk", *latest)
    return defaultdict(list, {person: [each for each in form if each is not None] for person, *form in rows})
