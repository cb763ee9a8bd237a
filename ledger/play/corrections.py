"""Changing the past. The old values become an earlier version, and the journal gets a reversal and a replacement."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import GAMES
from ledger import rows
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.players import referenced_player, resolve_players
from ledger.play.booking import announce_rounds, book, unbook
from ledger.play.models import EarlierVersion, Round, RoundValues, Session
from ledger.play.recording import date_round, get_round
from ledger.play.sessions import amending, check_seat_count, save_session
from ledger.play.settling import require_different_people, settle_into
from ledger.play.setups import carry_seat
from ledger.refusals import Conflict, Invalid, Stale, refusing_at

Action = RoundValues.Action
VALUE_FIELDS = [field.attname for field in RoundValues._meta.fields]
ROUNDS_AT_A_TIME = 500


@dataclass(frozen=True, slots=True)
class Correction:
    """`entered` replaces the old one whole. The rest stays as the round had it unless given, and the stacks always."""

    entered: Mapping[str, Any]
    reason: str
    players: Sequence[Mapping[str, Any]] | None = None
    rules: object = None
    played_at: date | datetime | None = None


def correct_round(
    caller: Caller, session_id: int, number: int, correction: Correction, if_version: Collection[int] | None = None
) -> Round:
    reason = clean_reason(correction.reason)
    with amending(caller, session_id) as session:
        played = _current(session, number, if_version)
        if played.voided:
            raise Conflict("round_void", _("Round %(number)s is void. Restore it first.") % {"number": number})
        earlier = _snapshot(session, played)
        _apply(session, played, correction)
        if any(getattr(played, name) != getattr(earlier, name) for name in ("entered", "seats", "rules", "played_at")):
            _supersede(caller, session, [(earlier, played)], Action.CORRECTED, reason)
            return played
        return get_round(session, number)


def _apply(session: Session, played: Round, correction: Correction) -> None:
    game, merges = GAMES[session.game], Merges.of(session.club_id)
    if correction.players is not None:
        check_seat_count(game, len(correction.players))
        _reseat(played, [player.pk for player in resolve_players(session.club, correction.players)], merges)
    if correction.rules is not None:
        with refusing_at("rules"):
            played.rules = game.read_rules(correction.rules, played.rules)
    if (stack := game.starting_stack(played.rules)) is None:
        played.table = {key: value for key, value in played.table.items() if key != "stacks"}
    elif len(played.table.get("stacks", ())) != len(played.seats):
        # No holdings were recorded for these seats, so each has the starting stack.
        played.table = {**played.table, "stacks": [stack] * len(played.seats)}
    if "scores" not in correction.entered:
        played.table = {key: value for key, value in played.table.items() if key != "club_share"}
    if correction.played_at is not None:
        was = played.played_at, played.day
        date_round(session, played, correction.played_at)
        if played.played_at == was[0]:
            played.day = was[1]
    settle_into(session.game, played, correction.entered)
    require_different_people(played, merges)


def _reseat(played: Round, people: list[int], merges: Merges) -> None:
    """Those who were there keep the id they played under, so that a merge can still be undone."""
    id_of = dict(zip(merges.people(played.seats), played.seats, strict=True))
    played.seats = [id_of.get(person, person) for person in people]
    played.table = {**played.table, "due": played.table.get("due", 0) % len(people)}


def void_round(
    caller: Caller, session_id: int, number: int, reason: str, if_version: Collection[int] | None = None
) -> Round:
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        played = _current(session, number, if_version)
        if played.voided:
            raise Conflict("already_void", _("Round %(number)s is already void.") % {"number": number}, round=played)
        _supersede(caller, session, [(_snapshot(session, played), played)], Action.VOIDED, reason)
        return played


def void_session_rounds(caller: Caller, session_id: int, reason: str, *, up_to: int | None = None) -> int:
    """Voids every round that stands, or those numbered `up_to` or less, with no event for each. Says how many."""
    reason, count = clean_reason(reason), 0
    with amending(caller, session_id) as session:
        due_before = _due_after_last_round(session)
        last = session.next_round - 1 if up_to is None else up_to
        for first in range(1, last + 1, ROUNDS_AT_A_TIME):
            rounds = session.rounds.standing().filter(number__range=(first, min(first + ROUNDS_AT_A_TIME - 1, last)))
            versions = [_snapshot(session, played) for played in rounds.order_by("number")]
            unbook(caller, session, versions, reason)
            # Every round changes alike, so one statement does what `_supersede` does row by row.
            count += rounds.update(
                version=F("version") + 1,
                action=Action.VOIDED,
                transaction=None,
                actor=caller.actor,
                reason=reason,
                written_at=timezone.now(),
            )
            rows.insert(versions)
        if (due := _due_after_last_round(session)) != due_before:
            session.due_seat = due
        save_session(session, "due_seat")
    return count


def restore_round(
    caller: Caller, session_id: int, number: int, reason: str, if_version: Collection[int] | None = None
) -> Round:
    """Undoes a void."""
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        played = _current(session, number, if_version)
        if not played.voided:
            raise Conflict("not_void", _("Round %(number)s isn't void.") % {"number": number}, round=played)
        require_different_people(played, Merges.of(session.club_id))
        _supersede(caller, session, [(_snapshot(session, played), played)], Action.RESTORED, reason)
        return played


def swap_players(
    caller: Caller, session_id: int, player_ids: Sequence[int], first: int, last: int, reason: str
) -> list[Round]:
    """Two people had sat in each other's seats from round `first` to round `last`, in order of play."""
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        one, other = _two_people(session, player_ids)
        merges, changes = Merges.of(session.club_id), []
        for played in _rounds_between(session, first, last):
            earlier, people = _snapshot(session, played), merges.people(played.seats)
            if one not in people or other not in people:
                detail = _("These two didn't both have a seat in round %(number)s.") % {"number": played.number}
                raise Invalid("not_seated", detail, at=["players"])
            _reseat(played, [{one: other, other: one}.get(person, person) for person in people], merges)
            changes.append((earlier, played))
        # A void round is swapped too, and stays void, so that it is right if it is restored.
        _supersede(caller, session, [each for each in changes if not each[0].voided], Action.CORRECTED, reason)
        _supersede(caller, session, [each for each in changes if each[0].voided], Action.VOIDED, reason, quietly=True)
        return [played for _earlier, played in changes]


def _two_people(session: Session, player_ids: Sequence[int]) -> list[int]:
    people = []
    for index, player_id in enumerate(player_ids):
        with refusing_at("players", index):
            people.append(referenced_player(session.club, player_id).pk)
    if len(people) != 2 or people[0] == people[1]:
        raise Invalid("two_players", _("Name two different players."), at=["players"])
    return people


def _rounds_between(session: Session, first: int, last: int) -> Sequence[Round]:
    positions = dict(session.rounds.filter(number__in=(first, last)).values_list("number", "position"))
    for field, number in (("first", first), ("last", last)):
        if number not in positions:
            detail = _("This session has no round %(number)s.") % {"number": number}
            raise Invalid("unknown_round", detail, at=[field])
    if positions[first] > positions[last]:
        raise Invalid("backwards_range", _("The first round was played after the last."), at=["first"])
    return list(session.rounds.filter(position__range=(positions[first], positions[last])).order_by("position"))


def _current(session: Session, number: int, if_version: Collection[int] | None) -> Round:
    played = get_round(session, number)
    if if_version is not None and played.version not in if_version:
        detail = _("Someone has changed round %(number)s since you read it.") % {"number": number}
        raise Stale("stale_round", detail, round=played)
    return played


def _snapshot(session: Session, played: Round) -> EarlierVersion:
    values = {name: getattr(played, name) for name in VALUE_FIELDS}
    return EarlierVersion(club_id=session.club_id, round=played, **values)


def _supersede(
    caller: Caller,
    session: Session,
    changes: Sequence[tuple[EarlierVersion, Round]],
    action: str,
    reason: str,
    *,
    quietly: bool = False,
) -> None:
    if not changes:
        return
    versions, rounds = [earlier for earlier, _played in changes], [played for _earlier, played in changes]
    due_before = _due_after_last_round(session)
    unbook(caller, session, [earlier for earlier in versions if not earlier.voided], reason)
    for played in rounds:
        played.version, played.action, played.transaction_id = played.version + 1, action, None
        played.actor, played.reason, played.written_at = caller.actor, reason, timezone.now()
    if action != Action.VOIDED:
        book(caller, session, rounds, reason)
    # An upsert by id, because bulk_update builds a CASE for every field of every row.
    Round.objects.bulk_create(rounds, update_conflicts=True, unique_fields=["id"], update_fields=VALUE_FIELDS)
    EarlierVersion.objects.bulk_create(versions)
    if (due := _due_after_last_round(session)) != due_before:
        session.due_seat = due
    save_session(session, "due_seat")
    if not quietly:
        announce_rounds(session, action, rounds)


def _due_after_last_round(session: Session) -> int:
    last = session.rounds.standing().order_by("-position").first()
    if last is None:
        return 0
    merges = Merges.of(session.club_id)
    return carry_seat(last.next_due, merges.people(last.seats), merges.people(session.seats))
