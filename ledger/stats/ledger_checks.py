"""For `verify_ledger`: the derived tables equal a clean replay, as far as they claim to have got."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import zip_longest
from math import isclose
from typing import Any

from django.db.models import Model

from games import GAMES
from ledger.clubs.models import Club
from ledger.play.models import Round
from ledger.stats.balances import daily_totals
from ledger.stats.models import Career, ClubDay, PlayerDay, RareHand
from ledger.stats.progress import Freshness
from ledger.stats.replay import Replay, without_zeros
from ledger.upkeep.findings import Finding, club_check

REMEDY = "run rebuild_statistics"


@club_check
def statistics_are_not_stuck(club: Club) -> Iterator[Finding]:
    """Reports statistics that are stuck.

    With no worker it is only a warning, since the check may be run while the server is stopped.
    """
    freshness = Freshness.of(club)
    if freshness.failure:
        yield Finding("statistics", f"they are stuck on “{freshness.failure}”; see the worker's log, and {REMEDY}")
    elif freshness.neglected:
        yield Finding("statistics", "they are stuck, since no worker has taken up the latest rounds", warning=True)


@club_check
def statistics_equal_a_replay(club: Club) -> Iterator[Finding]:
    """Reports each game's first wrong day and career. One wrong day makes every later one wrong."""
    freshness = Freshness.of(club)
    for game in GAMES:
        if fault := next(_wrong_days(club, game, freshness), None):
            yield Finding(f"statistics of {game}", f"{fault}; {REMEDY}")
        if person := next(_wrong_careers(club, game), None):
            yield Finding(
                f"statistics of {game}", f"the career of player {person} isn't the sum of their days; {REMEDY}"
            )


def _wrong_days(club: Club, game: str, freshness: Freshness) -> Iterator[str]:
    end = freshness.stale_from.get(game, date.max)
    these = {"club": club, "game": game, "day__lt": end}
    club_days = ClubDay.objects.filter(**these).order_by("day").iterator()
    player_days = PlayerDay.objects.filter(**these).order_by("day", "player").iterator()
    rare_hands = RareHand.objects.filter(**these).order_by("day", "pk").iterator()
    rounds = Round.objects.standing().filter(session__club=club, session__game=game, day__lt=end)
    totals = daily_totals(club.pk, game).filter(day__lt=end)
    for day in Replay(club.pk, game, freshness.merges).days(totals, rounds):
        yield from _differences([day.club_day], [next(club_days, None)])
        yield from _differences(day.player_days, [next(player_days, None) for _each in day.player_days])
        yield from _differences(day.rare_hands, [next(rare_hands, None) for _each in day.rare_hands])
    for left_over in (club_days, player_days, rare_hands):
        yield from _differences([], left_over)


def _differences(replayed: Iterable[Model], stored: Iterable[Model | None]) -> Iterator[str]:
    for right, kept in zip_longest(replayed, stored):
        row: Any = right or kept
        where = f"{row._meta.db_table} on {row.day}"
        if right is None or kept is None:
            yield f"{where} has a row too {'many' if right is None else 'few'}"
            continue
        for name in (field.attname for field in row._meta.fields if not field.primary_key):
            if not _same(getattr(kept, name), getattr(right, name)):
                yield f"{where} has {name} {getattr(kept, name)}, and a replay gives {getattr(right, name)}"


def _same(one: object, other: object) -> bool:
    # Ratings may have been worked out on another machine, whose exp() differs in the last digit.
    return isclose(one, other, abs_tol=1e-6) if isinstance(one, float) and isinstance(other, float) else one == other


def _wrong_careers(club: Club, game: str) -> Iterator[int]:
    """The players whose career isn't the sum of their days, which it must be even while catching up."""
    left: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for person, counts in PlayerDay.objects.filter(club=club, game=game).values_list("player", "counts").iterator():
        left[person].update(counts)
    for career in Career.objects.filter(club=club, game=game):
        left[career.player_id].subtract(career.counts)
    return (person for person, counts in left.items() if without_zeros(counts))
