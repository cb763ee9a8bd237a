"""Turning a plan into rows. `importing.py` calls these steps, in the turns of a bulk write."""

import json
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, Max
from django.utils import timezone

from games import GAMES
from ledger.bulk_rows import insert_like, stored_moment, take_ids
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.clubs.names import REASON_LENGTH, clean_text, name_key
from ledger.clubs.players import insert_crowd
from ledger.imports.matching import remember_names
from ledger.imports.models import ImportedSession, SheetImport
from ledger.imports.planning import Plan
from ledger.imports.repeats import fingerprint
from ledger.imports.seating import Sitting
from ledger.journal.bulk_posting import BulkPoster, ReadyPosting
from ledger.journal.posting import CLUB, Line
from ledger.play import hooks
from ledger.play.bulk_writes import Bulk
from ledger.play.models import Adjustment, Round, Session, SessionTotal
from ledger.play.moments import club_moment
from ledger.play.settling import Setting, Settled, settle
from ledger.play.storing import Write, check, new_rows
from ledger.refusals import Invalid, refusing_at

SETTLEMENTS_KEPT = 10_000
SETTLED_COLUMNS = ("entered", "table", "scores", "facts", "outcome", "drawn", "next_due", "rules_version")


class Outdated(Exception):
    """The club's players or imports have changed since the plan was made."""


def history_of(club: Club) -> object:
    """A value that changes with each of the club's imports and each undo."""
    return club.imports.aggregate(Max("pk"), Count("undone_at"))


@dataclass(slots=True)
class _Evening:
    """A sitting, and what has been made of it so far."""

    sitting: Sitting
    fingerprint: str
    session_id: int = 0
    seats: list[int] = field(default_factory=list)
    due: int = 0
    totals: list[int] = field(default_factory=list)
    adjustment_ids: list[int] = field(default_factory=list)


class _Moment(NamedTuple):
    moment: datetime
    stored: str
    day: date
    stored_day: str


class PlanWriter:
    """The steps of one attempt at an import. `history` is `history_of` the club from before the plan was made."""

    def __init__(self, caller: Caller, plan: Plan, history: object) -> None:
        self.caller, self.club, self.plan, self.history = caller, caller.club, plan, history
        self.game, self.now = GAMES[plan.game], timezone.now()
        with refusing_at("rules"):
            self.rules = self.game.read_rules(None, self.club.default_rules.get(plan.game))
        self.poster = BulkPoster(caller, plan.game)
        self.evenings = [_Evening(sitting, fingerprint(sitting)) for sitting in plan.sittings]
        self.players = {
            match.person: match.player or Player(club=self.club, name=match.name, name_key=name_key(match.name))
            for match in plan.people
        }
        self.new_players = [player for player in self.players.values() if player.pk is None]
        self.size = plan.round_count + sum(len(sitting.adjustments) for sitting in plan.sittings)
        self.has_club_points = self.size > plan.round_count or any(
            played.club_share for sitting in plan.sittings for played in sitting.evening.rounds
        )
        # Most of a sheet's rounds have the scores and the time of some other.
        self.settle = lru_cache(SETTLEMENTS_KEPT)(self._settle)
        self.moment = lru_cache(16)(self._moment)

    def publish(self, bulk: Bulk) -> None:
        parts = [
            (each.session_id, each.fingerprint, len(each.sitting.scores), json.dumps(each.adjustment_ids))
            for each in self.evenings
        ]
        for each in self.evenings:
            self._announce(bulk, each)
        with bulk.publishing(self._require_current):
            self.sheet.save(force_insert=True)
            columns = ("session_id", "fingerprint", "round_count", "adjustment_ids")
            insert_like(ImportedSession(sheet=self.sheet), columns, parts)
            self.poster.days.save()
            remember_names(self.club, self.plan.matches.values(), self.players)

    def _require_current(self) -> None:
        if not self.is_current():
            raise Outdated

    def is_current(self) -> bool:
        """Whether the plan would still name the same people, and warn of the same imports."""
        known = [match.player for match in self.plan.people if match.player]
        merges, players = Merges.of(self.club.pk), self.club.players
        namesakes = players.filter(erased=False, name_key__in=[each.name_key for each in self.new_players])
        return not (
            history_of(self.club) != self.history
            or any(merges.person(each.pk) != each.pk for each in known)
            or players.filter(erased=True, pk__in=[each.pk for each in known if not each.erased]).exists()
            or namesakes.exists()
        )

    def store_people(self, holding_club_id: int) -> None:
        """The first step, under the club's lock. It also makes `sheet`, which has its id but is stored last."""
        self.holding_id = holding_club_id
        insert_crowd(self.holding_id, self.new_players)
        owners: list[int | None] = [player.pk for player in self.players.values()]
        self.poster.open_accounts([*owners, CLUB] if self.has_club_points else owners)
        days = [sitting.evening.day for sitting in self.plan.sittings]
        self.sheet = SheetImport(
            pk=take_ids(SheetImport, 1)[0],
            club=self.club,
            game=self.plan.game,
            round_count=self.plan.round_count,
            first_day=min(days),
            last_day=max(days),
            actor=self.caller.actor,
        )

    def store_sessions(self, evenings: list[_Evening]) -> None:
        records = []
        for each, pk in zip(evenings, take_ids(Session, len(evenings)), strict=True):
            each.session_id, each.seats = pk, [self.players[match.person].pk for match in each.sitting.seats]
            rounds, title = each.sitting.evening.rounds, _storable(each.sitting.evening.title, NAME_LENGTH)
            first, last = self.moment(rounds[0].played_at), self.moment(rounds[-1].played_at)
            times = first.stored_day, first.stored, max(first, last).stored
            records.append((pk, title, json.dumps(each.seats), len(rounds) + 1, *times))
        insert_like(
            Session(club_id=self.holding_id, game=self.plan.game, rules=self.rules),
            ("id", "title", "seats", "next_round", "day", "opened_at", "closed_at"),
            records,
        )

    def _moment(self, played_at: date | datetime) -> _Moment:
        moment = club_moment(self.club, played_at, "played_at")
        day = self.club.day_of(moment)
        return _Moment(moment, stored_moment(moment), day, day.isoformat())

    def rounds(self) -> Iterator[tuple[ReadyPosting, tuple[Any, ...]]]:
        stack = self.game.starting_stack(self.rules)
        has_rules = hooks.before_rounds or any(hooks.Kind.IMPORTED in rule.kinds for rule in hooks.rules)
        for each in self.evenings:
            seats, each.totals, to_check = json.dumps(each.seats), [0] * len(each.seats), []
            rounds = zip(each.sitting.evening.rounds, each.sitting.scores, strict=True)
            for number, (played, scores) in enumerate(rounds, start=1):
                stacks = None if stack is None else tuple(stack + total for total in each.totals)
                settled, stored = self.settle(tuple(scores), played.club_share, each.due, stacks)
                each.due = settled.next_due
                lines: list[Line] = []
                for seat, score in enumerate(settled.scores):
                    if score is not None:
                        each.totals[seat] += score
                        lines.append((each.seats[seat], score))
                if played.club_share:
                    lines.append((CLUB, played.club_share))
                when, reference = self.moment(played.played_at), f'{{"session": {each.session_id}, "round": {number}}}'
                place = each.session_id, number, number, seats, when.stored, when.stored_day
                yield self.poster.prepare("round", when.stored_day, lines, reference), (*place, *stored)
                if has_rules:
                    to_check.append((settled, when))
            if to_check:
                self._check(each, to_check)

    def _settle(
        self, scores: tuple[int | None, ...], share: int, due: int, stacks: tuple[int, ...] | None
    ) -> tuple[Settled, tuple[Any, ...]]:
        """For nobody and no time in particular, since neither bears on it. Also gives its SETTLED_COLUMNS."""
        entered: dict[str, Any] = {"scores": list(scores)}
        if None in scores:
            entered["sitting_out"] = [seat for seat, score in enumerate(scores) if score is None]
        setting = Setting(self.plan.game, (0,) * len(scores), self.rules, self.now, date.min, due, stacks, share, True)
        with refusing_at():
            settled = settle(setting, entered)
        values = map(settled.columns().get, SETTLED_COLUMNS)
        return settled, tuple(json.dumps(each) if isinstance(each, dict | list) else each for each in values)

    def _check(self, each: _Evening, rounds: list[tuple[Settled, _Moment]]) -> None:
        """Asks the rules that other apps have for imported rounds."""
        session = Session(pk=each.session_id, club=self.club, game=self.plan.game, seats=each.seats, rules=self.rules)
        placed = [
            replace(one, setting=replace(one.setting, seats=tuple(each.seats), played_at=when.moment, day=when.day))
            for one, when in rounds
        ]
        check(Write(self.caller, session, hooks.Kind.IMPORTED, new_rows(self.caller, session, placed)))

    def adjustments(self) -> Iterator[tuple[_Evening, ReadyPosting, tuple[Any, ...]]]:
        """They count on the day of their evening's last round."""
        for each in self.evenings:
            for seat, points, note in each.sitting.adjustments:
                day = self.moment(each.sitting.evening.rounds[-1].played_at).stored_day
                reason = _storable(note, REASON_LENGTH) or str(self.sheet)
                lines = [(each.seats[seat], points), (CLUB, -points)]
                posting = self.poster.prepare(
                    "adjustment", day, lines, json.dumps({"session": each.session_id}), reason
                )
                each.totals[seat] += points
                yield each, posting, (each.session_id, day, each.seats[seat], points, reason)

    def store_adjustments(self, adjustments: list[tuple[_Evening, ReadyPosting, tuple[Any, ...]]]) -> None:
        transaction_ids = self.poster.post([posting for _evening, posting, _values in adjustments])
        records, ids = [], take_ids(Adjustment, len(adjustments))
        for pk, transaction_id, (evening, _posting, values) in zip(ids, transaction_ids, adjustments, strict=True):
            evening.adjustment_ids.append(pk)
            records.append((pk, transaction_id, *values))
        insert_like(
            Adjustment(club_id=self.holding_id, game=self.plan.game, actor=self.caller.actor),
            ("id", "transaction_id", "session_id", "day", "player_id", "amount", "reason"),
            records,
        )

    def store_totals(self, evenings: list[_Evening]) -> None:
        records = [
            (each.session_id, player_id, total, len(scores) - scores.count(None))
            for each in evenings
            for player_id, total, scores in zip(
                each.seats, each.totals, zip(*each.sitting.scores, strict=True), strict=True
            )
        ]
        insert_like(SessionTotal(topped_up=0), ("session_id", "player_id", "total", "rounds"), records)
        for due in {each.due for each in evenings} - {0}:
            ids = [each.session_id for each in evenings if each.due == due]
            Session._base_manager.filter(pk__in=ids).update(due_seat=due)

    def _announce(self, bulk: Bulk, each: _Evening) -> None:
        bulk.announce("session.opened", each.session_id, game=self.plan.game, players=each.seats)
        for pk, (seat, points, _note) in zip(each.adjustment_ids, each.sitting.adjustments, strict=True):
            bulk.announce("adjustment.recorded", each.session_id, id=pk, player=each.seats[seat], amount=points)
        bulk.announce("session.closed", each.session_id)
        bulk.announce(
            "import.recorded", each.session_id, **{"import": self.sheet.pk, "rounds": len(each.sitting.scores)}
        )


def record_rounds(writer: PlanWriter, rounds: list[tuple[ReadyPosting, tuple[Any, ...]]]) -> None:
    """Posts and stores some of `writer.rounds()`."""
    ids = writer.poster.post([posting for posting, _values in rounds])
    insert_like(
        Round(rules=writer.rules, actor=writer.caller.actor),
        ("transaction_id", "session_id", "number", "position", "seats", "played_at", "day", *SETTLED_COLUMNS),
        ((pk, *values) for pk, (_posting, values) in zip(ids, rounds, strict=True)),
    )


def _storable(text: str, length: int) -> str:
    """A title or a note is never worth refusing a sheet for."""
    seen = "".join(" " if unicodedata.category(char)[0] == "C" else char for char in text[:length])
    try:
        return clean_text(seen, "title", length=length, required=False)
    except Invalid:
        return ""
