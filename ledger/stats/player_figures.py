"""All that a player's page shows about one game. It reads a bounded number of rows, however long they have played."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from django.db.models import QuerySet

from ledger.clubs.models import Club, Player
from ledger.snapshots import one_snapshot
from ledger.stats.models import Career, PlayerDay
from ledger.stats.niugui_figures import NiuguiFigures, niugui_figures
from ledger.stats.niuniu_figures import NiuniuFigures, niuniu_figures
from ledger.stats.progress import Freshness
from ledger.stats.records import Pairing, Record, others_in, pairings
from ledger.stats.replay import Streaks
from ledger.stats.standings import Standing, standings

NIGHTS_SHOWN = 3
POINTS_ON_A_CHART = 100


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    game: str
    standing: Standing
    """Over all time, and never behind."""
    catching_up: bool
    """Whether what follows may be."""
    nights: int
    record: Record
    round_streaks: Streaks
    night_streaks: Streaks
    best_nights: list[PlayerDay]
    worst_nights: list[PlayerDay]
    history: list[PlayerDay]
    head_to_head: list[Pairing]
    niugui: NiuguiFigures | None
    niuniu: NiuniuFigures | None


def days_of(person_id: int, game: str) -> QuerySet[PlayerDay]:
    return PlayerDay.objects.filter(player_id=person_id, game=game).defer("counts")


def player_figures(club: Club, player_id: int, game: str, freshness: Freshness | None = None) -> PlayerFigures:
    """An alias gives the figures of the person it was merged into."""
    with one_snapshot():
        freshness = freshness or Freshness.of(club)
        person_id = freshness.merges.person(player_id)
        career = Career.objects.filter(player_id=person_id, game=game).first()
        counts: Counter[str] = Counter(career.counts if career else {})
        players = Player.objects.in_bulk({person_id} | others_in(counts, "versus") | others_in(counts, "partner"))
        person, days = players[person_id], days_of(person_id, game)
        everyone = standings(club, game, freshness=freshness)
        history = _history(days)
        nights = days.filter(rounds__gt=0)
        return PlayerFigures(
            game=game,
            standing=next((each for each in everyone if each.player == person), Standing(person, 0, 0, None)),
            catching_up=freshness.catching_up(game),
            nights=counts["nights"],
            record=Record.named("all", counts),
            round_streaks=Streaks(*history[-1].round_streaks) if history else Streaks(),
            night_streaks=Streaks(*history[-1].night_streaks) if history else Streaks(),
            best_nights=list(nights.filter(total__gt=0).order_by("-total", "-day")[:NIGHTS_SHOWN]),
            worst_nights=list(nights.filter(total__lt=0).order_by("total", "day")[:NIGHTS_SHOWN]),
            history=history,
            head_to_head=pairings(counts, "versus", players),
            niugui=niugui_figures(club, person, counts, players) if game == "niugui" else None,
            niuniu=niuniu_figures(club, person, counts, players) if game == "niuniu" else None,
        )


def _history(days: QuerySet[PlayerDay]) -> list[PlayerDay]:
    """Every day, or evenly spaced ones if there are many, from the first to the last."""
    last = days.order_by("-day").first()
    if last is None:
        return []
    numbers = range(1, last.number, ceil(last.number / (POINTS_ON_A_CHART - 1)))
    # Sorted here: asked for an order, SQLite would walk the index by day, which holds all of them.
    earlier = sorted(days.filter(number__in=numbers), key=lambda row: row.day)
    return [*(row for row in earlier if row.day < last.day), last]
