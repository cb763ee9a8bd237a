"""All that a player's page shows about one game, over all time or in a period.

All time reads a bounded number of rows, and one for each of their events. A period reads one for each of their days.
"""

from collections import Counter
from dataclasses import dataclass
from functools import reduce
from math import ceil
from typing import Any, TypeVar

from django.db.models import QuerySet

from games import GAMES
from ledger.clubs.models import Club, Player
from ledger.db.snapshots import one_snapshot
from ledger.game_parts import part_of
from ledger.stats.game_statistics import GameStatistics
from ledger.stats.honours import Honour, honours_of
from ledger.stats.models import Career, PlayerDay
from ledger.stats.periods import ALL_TIME, Period
from ledger.stats.progress import Freshness
from ledger.stats.records import Pairing, Record, head_to_head, others_in
from ledger.stats.replay import POINTS_OF, Streaks
from ledger.stats.standings import Standing, standings_in

NIGHTS_SHOWN = 3
POINTS_ON_A_CHART = 100

Item = TypeVar("Item")


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    game: str
    standing: Standing
    """Never behind."""
    catching_up: bool
    """Whether what follows may be."""
    nights: int
    rounds: int
    """All that they played in the period. `record` leaves out those on paper slips."""
    record: Record
    round_streaks: Streaks
    night_streaks: Streaks
    best_nights: list[PlayerDay]
    worst_nights: list[PlayerDay]
    history: list[PlayerDay]
    """Their balances start from nothing with the period."""
    head_to_head: list[Pairing]
    honours: list[Honour]
    """Over all time, whatever the period, and never behind."""
    own: Any
    """What the game's `GameStatistics.figures` gives."""
    stuck: bool = False

    def __getattr__(self, key: str) -> Any:
        """Gives `own` under the game's key, and None under every other game's."""
        if key not in GAMES:
            raise AttributeError(key)
        return self.own if key == self.game else None


@dataclass(frozen=True, slots=True)
class _Summed:
    counts: Counter[str]
    history: list[PlayerDay]
    round_streaks: Streaks
    night_streaks: Streaks


def days_of(person_id: int, game: str) -> QuerySet[PlayerDay]:
    """A query for a person's days in a game, without their large columns."""
    return PlayerDay.objects.filter(player_id=person_id, game=game).defer("counts", "results")


def player_figures(
    club: Club, player_id: int, game: str, freshness: Freshness | None = None, period: Period | None = None
) -> PlayerFigures:
    """A person's figures in one game and period, read in one snapshot. An alias gives its person's.

    In a league, only `standing` goes by the league's rules. The rest covers every round of its days.
    """
    period = period or Period(ALL_TIME, "")
    with one_snapshot():
        freshness = freshness or Freshness.of(club)
        person_id = freshness.merges.person(player_id)
        days = days_of(person_id, game)
        if period.first_day or period.last_day:
            days = days.filter(day__range=period.span)
            summed = _over(list(days.defer(None).order_by("day")))
        else:
            summed = _over_all_time(person_id, game)
        counts, nights = summed.counts, days.filter(rounds__gt=0)
        players = Player.objects.in_bulk({person_id} | others_in(counts, "versus") | others_in(counts, "partner"))
        person, everyone = players[person_id], standings_in(club, game, period, freshness)
        return PlayerFigures(
            game=game,
            standing=next((each for each in everyone if each.player == person), Standing(person, 0, 0, None)),
            catching_up=freshness.catching_up(game),
            stuck=freshness.stuck(game),
            nights=counts["nights"],
            rounds=Record.named("all", counts).rounds + counts["on_paper"],
            record=Record.named("all", counts),
            round_streaks=summed.round_streaks,
            night_streaks=summed.night_streaks,
            best_nights=list(nights.filter(total__gt=0).order_by("-total", "-day")[:NIGHTS_SHOWN]),
            worst_nights=list(nights.filter(total__lt=0).order_by("total", "day")[:NIGHTS_SHOWN]),
            history=summed.history,
            head_to_head=head_to_head(counts, players),
            honours=honours_of(club, person_id, game, freshness.merges),
            own=part_of(game, GameStatistics).figures(club, person, counts, players, period),
        )


def _over_all_time(person_id: int, game: str) -> _Summed:
    career = Career.objects.filter(player_id=person_id, game=game).first()
    counts: Counter[str] = Counter(career.counts if career else {})
    days = days_of(person_id, game)
    last = days.order_by("-day").first()
    if last is None:
        return _Summed(counts, [], Streaks(), Streaks())
    # Sorted here: asked for an order, SQLite would walk the index by day, which holds all of them.
    earlier = sorted(days.filter(number__in=range(1, last.number, _spacing(last.number))), key=lambda row: row.day)
    history = [*(row for row in earlier if row.day < last.day), last]
    return _Summed(counts, history, Streaks(*last.round_streaks), Streaks(*last.night_streaks))


def _over(days: list[PlayerDay]) -> _Summed:
    counts: Counter[str] = Counter()
    balance = 0
    for row in days:
        counts.update(row.counts)
        row.balance = balance = balance + row.total
    return _Summed(
        counts,
        on_a_chart(days),
        reduce(Streaks.after, (POINTS_OF[letter] for row in days for letter in row.results), Streaks()),
        reduce(Streaks.after, (row.total for row in days if row.rounds), Streaks()),
    )


def on_a_chart(days: list[Item]) -> list[Item]:
    """The days that a chart shows: all of them, or evenly spaced ones and the last."""
    return days[: -1 : _spacing(len(days))] + days[-1:]


def _spacing(days: int) -> int:
    """The step between the days on a chart: 1, or more if there are too many to show each."""
    return ceil(days / (POINTS_ON_A_CHART - 1)) or 1
