"""Settles a planned import's rounds into the values that are stored, so that little is left to do under the lock."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, Max
from django.utils import timezone

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.models import Club, Player
from ledger.clubs.names import name_key
from ledger.db.bulk_rows import stored_moment
from ledger.imports.planning import Plan
from ledger.imports.repeats import fingerprint
from ledger.imports.seating import Sitting
from ledger.play.moments import club_moment
from ledger.play.settling import Setting, settle
from ledger.refusals import refusing_at

SETTLEMENTS_KEPT = 10_000
SETTLED_COLUMNS = ("entered", "table", "scores", "facts", "outcome", "drawn", "next_due", "rules_version")


class When(NamedTuple):
    moment: datetime
    stored: str
    day: date
    stored_day: str


class Scored(NamedTuple):
    """A round for nobody and no time in particular, since neither bears on its scores."""

    by_seat: list[tuple[int, int]]
    """Each seat that played, and its score."""
    club_share: int
    next_due: int
    columns: tuple[Any, ...]
    """Its SETTLED_COLUMNS."""


@dataclass(slots=True)
class ReadyEvening:
    sitting: Sitting
    fingerprint: str
    totals: list[int]
    """By seat, with penalties and bonuses."""
    rounds: list[tuple[When, Scored]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class ReadyImport:
    caller: Caller
    plan: Plan
    history: object
    """`history_of` the club from before the plan was made."""
    rules: Mapping[str, Any]
    players: dict[int | str, Player]
    """By `Match.person`, in the order of the plan's people. The new ones are unsaved."""
    evenings: list[ReadyEvening]

    def is_current(self) -> bool:
        """Whether the plan would still name the same people, and know of the same imports. Ask under the lock."""
        club, known = self.caller.club, [each for each in self.players.values() if each.pk]
        merges, new_names = Merges.of(club.pk), [each.name_key for each in self.players.values() if not each.pk]
        return not (
            history_of(club) != self.history
            or any(merges.person(each.pk) != each.pk for each in known)
            or club.players.filter(erased=True, pk__in=[each.pk for each in known if not each.erased]).exists()
            or club.players.filter(erased=False, name_key__in=new_names).exists()
        )


def history_of(club: Club) -> object:
    """A value that changes with each of the club's imports and each undo."""
    return club.imports.aggregate(Max("pk"), Count("undone_at"))


def settle_import(caller: Caller, plan: Plan, history: object) -> ReadyImport:
    """Settles every round under the club's house rules, or refuses one that its game doesn't take."""
    club, game, now = caller.club, GAMES[plan.game], timezone.now()
    with refusing_at("rules"):
        rules = game.read_rules(None, club.default_rules.get(plan.game))

    # Most of a sheet's rounds have the scores and the time of some other.
    @lru_cache(SETTLEMENTS_KEPT)
    def scored(scores: tuple[int | None, ...], share: int, due: int, stacks: tuple[int, ...] | None) -> Scored:
        entered: dict[str, Any] = {"scores": list(scores)}
        if None in scores:
            entered["sitting_out"] = [seat for seat, score in enumerate(scores) if score is None]
        with refusing_at():
            settled = settle(
                Setting(plan.game, (0,) * len(scores), rules, now, date.min, due, stacks, share, True), entered
            )
        values = map(settled.columns().get, SETTLED_COLUMNS)
        columns = tuple(json.dumps(each) if isinstance(each, dict | list) else each for each in values)
        by_seat = [(seat, score) for seat, score in enumerate(settled.scores) if score is not None]
        return Scored(by_seat, share, settled.next_due, columns)

    @lru_cache(16)
    def when(played_at: date | datetime) -> When:
        moment = club_moment(club, played_at, "played_at")
        day = club.day_of(moment)
        return When(moment, stored_moment(moment), day, day.isoformat())

    stack = game.starting_stack(rules)
    evenings = [ReadyEvening(each, fingerprint(each), [0] * len(each.seats)) for each in plan.sittings]
    for evening in evenings:
        due, totals = 0, evening.totals
        for played, scores in zip(evening.sitting.evening.rounds, evening.sitting.scores, strict=True):
            stacks = None if stack is None else tuple(stack + total for total in totals)
            result = scored(tuple(scores), played.club_share, due, stacks)
            evening.rounds.append((when(played.played_at), result))
            due = result.next_due
            for seat, score in result.by_seat:
                totals[seat] += score
        for seat, points, _note in evening.sitting.adjustments:
            totals[seat] += points
    players = {
        match.person: match.player or Player(club=club, name=match.name, name_key=name_key(match.name))
        for match in plan.people
    }
    return ReadyImport(caller, plan, history, rules, players, evenings)
