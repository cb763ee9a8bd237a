"""Correcting, voiding and restoring one round."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.players import Reference, resolve_players
from ledger.play.hooks import RoundWrite
from ledger.play.link_limits import require_link_may_date, require_link_may_name
from ledger.play.models import Round, Session
from ledger.play.moments import club_moment
from ledger.play.recording import get_round
from ledger.play.reporters import reporter_id
from ledger.play.sessions import amending, check_seat_count, seated_ids
from ledger.play.settling import Setting, settle_or_refuse
from ledger.play.unseen import require_no_new_round
from ledger.play.versions import change_round
from ledger.refusals import Conflict, Stale, refusing_at


@dataclass(frozen=True, slots=True)
class Correction:
    """What to change in a round.

    `entered` replaces the old one whole. The rest stays as the round had it unless given, and the stacks always.
    """

    entered: Mapping[str, Any]
    reason: str
    players: Sequence[Reference] | None = None
    rules: object = None
    played_at: date | datetime | None = None


def correct_round(
    caller: Caller, session_id: int, number: int, correction: Correction, if_version: Collection[int] | None = None
) -> Round:
    """Settles a round anew, under the club's lock. It changes nothing if nothing differs.

    Refuses a void round, a version not in `if_version`, and a closed session that the caller may not amend.
    """
    reason = clean_reason(correction.reason)
    with amending(caller, session_id) as session:
        played, merges = _current(session, number, if_version), Merges.of(session.club_id)
        if played.voided:
            raise Conflict("round_void", _("Round %(number)s is void. Restore it first.") % {"number": number})
        require_link_may_name(caller, session, correction.players, also=played.seats)
        require_link_may_date(caller, session, correction.played_at, was=played.played_at)
        was = Setting.of(session.game, played)
        now = _corrected(session, was, correction, merges)
        settled = settle_or_refuse(now, correction.entered, merges, played.drawn)
        if (settled.entered, now.seats, now.rules, now.played_at) == (
            played.entered,
            was.seats,
            was.rules,
            was.played_at,
        ):
            return played
        return change_round(caller, session, RoundWrite.CORRECTED, played, reason, settled.columns())


def _corrected(session: Session, was: Setting, correction: Correction, merges: Merges) -> Setting:
    game, seats, rules = GAMES[session.game], was.seats, was.rules
    if correction.players is not None:
        check_seat_count(game, len(correction.players))
        # Each keeps the id under which they sat, so that a merge can still be undone.
        id_of = seated_ids(session, merges) | dict(zip(merges.people(seats), seats, strict=True))
        seats = tuple(id_of.get(each.pk, each.pk) for each in resolve_players(session.club, correction.players))
    if correction.rules is not None:
        with refusing_at("rules"):
            rules = game.read_rules(correction.rules, rules)
    stack, stacks = game.starting_stack(rules), was.stacks
    if stack is None:
        stacks = None
    elif len(stacks or ()) != len(seats):
        # No holdings were recorded for these seats, so each has the starting stack.
        stacks = [stack] * len(seats)
    share = was.club_share if "scores" in correction.entered else 0
    now = replace(was, seats=seats, rules=rules, stacks=stacks, due=was.due % len(seats), club_share=share)
    if was.slip_rounds and "scores" not in correction.entered:
        now = replace(now, slip_rounds=())
    elif was.slip_rounds and len(seats) != len(was.seats):
        now = replace(now, slip_rounds=[max(was.slip_rounds)] * len(seats))
    if correction.played_at is None:
        return now
    moment = club_moment(session.club, correction.played_at, "played_at")
    return now if moment == was.played_at else replace(now, played_at=moment, day=session.club.day_of(moment))


def void_round(
    caller: Caller, session_id: int, number: int, reason: str, if_version: Collection[int] | None = None
) -> Round:
    """Takes a round out of the totals, under the club's lock. It keeps its number.

    Refuses a void round, a version not in `if_version`, and a closed session that the caller may not amend.
    """
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        played = _current(session, number, if_version)
        if played.voided:
            raise Conflict("already_void", _("Round %(number)s is already void.") % {"number": number}, round=played)
        return change_round(caller, session, RoundWrite.VOIDED, played, reason)


def undo_last_round(caller: Caller, session_id: int, reason: str = "", reported_by: Reference | None = None) -> Round:
    """Voids the last round that stands, in order of play, under the club's lock.

    Refuses a session with none, and a closed one that the caller may not amend.
    """
    reason = clean_reason(reason, required=False)
    with amending(caller, session_id) as session:
        if (played := session.rounds.standing().order_by("-position").first()) is None:
            raise Conflict("nothing_to_undo", _("This session has no round to undo."))
        reporter = {"reported_by_id": reporter_id(caller, session, reported_by)}
        return change_round(caller, session, RoundWrite.VOIDED, played, reason, reporter)


def restore_round(
    caller: Caller,
    session_id: int,
    number: int,
    reason: str,
    if_version: Collection[int] | None = None,
    next_round: int | None = None,
) -> Round:
    """Undoes a void, under the club's lock.

    Refuses a round that isn't void, a version not in `if_version`, and a closed session that the caller may not amend.
    """
    reason = clean_reason(reason)
    with amending(caller, session_id) as session:
        played = _current(session, number, if_version)
        if not played.voided:
            raise Conflict("not_void", _("Round %(number)s isn't void.") % {"number": number}, round=played)
        require_no_new_round(session, next_round)
        return change_round(caller, session, RoundWrite.RESTORED, played, reason)


def _current(session: Session, number: int, if_version: Collection[int] | None) -> Round:
    played = get_round(session, number)
    if if_version is not None and played.version not in if_version:
        detail = _("Someone has changed round %(number)s since you read it.") % {"number": number}
        raise Stale("stale_round", detail, round=played)
    return played
