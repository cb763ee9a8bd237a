"""Voiding a whole session."""

from dataclasses import dataclass

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.names import clean_reason
from ledger.clubs.roles import Role
from ledger.events.outbox import NewEvent, announce_all, new_event
from ledger.play.adjustments import reverse_adjustment
from ledger.play.booking import round_events
from ledger.play.models import Round, Session
from ledger.play.sessions import close_session, get_session, may_void
from ledger.play.storing import is_unchanged
from ledger.play.versions import changing_the_past, next_version, void_rounds
from ledger.refusals import Forbidden


@dataclass(frozen=True, slots=True)
class Voiding:
    """The voiding of a session, ready to store."""

    caller: Caller
    session: Session
    merges: Merges
    reason: str
    round_ids: list[int]
    events: list[NewEvent]

    def is_current(self) -> bool:
        return is_unchanged(self.session, self.merges)


def plan_voiding(caller: Caller, session_id: int, reason: str) -> Voiding:
    """Reads the rounds that stand. It takes no lock. Once the session is closed, voiding it takes an admin."""
    reason, session = clean_reason(reason), get_session(caller, session_id)
    if not may_void(caller, session):
        caller.require(Role.SCORER)
        raise Forbidden("closed_needs_admin", _("This session is closed, so only an admin can change it."))
    standing = session.rounds.standing().order_by("position")
    voided = [next_version(caller, each, Round.Action.VOIDED, reason) for each in standing]
    events = [*round_events(Round.Action.VOIDED, voided), new_event("session.voided", session.pk)]
    return Voiding(caller, session, Merges.of(session.club_id), reason, [each.pk for each in voided], events)


def void_session(voiding: Voiding) -> Session:
    """Voids a session's rounds, reverses its penalties and bonuses, and closes it. Doing it twice changes nothing.

    The caller holds the club's lock, and has planned it under that or has asked `voiding.is_current()`.
    """
    caller, session = voiding.caller, voiding.session
    if session.voided_at:
        return session
    for adjustment_id in session.adjustments.filter(reversed_at=None).values_list("pk", flat=True):
        reverse_adjustment(caller, adjustment_id, voiding.reason)
    session = get_session(caller, session.pk)
    with changing_the_past(session, voiding.merges):
        void_rounds(caller, voiding.round_ids, voiding.reason)
        session.voided_at = timezone.now()
    announce_all(session.club_id, voiding.events)
    return close_session(caller, session.pk)
