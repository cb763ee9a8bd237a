"""Closing the sessions that people walked away from, and resuming one that was only out of touch."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from ledger.clock import sure_now
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.locking import club_write
from ledger.events.models import Event
from ledger.play import hooks
from ledger.play.models import Session
from ledger.play.sessions import close_session, get_session, reopen_session, require_open

RESUMABLE_FOR = timedelta(days=30)
"""After this, a session that was closed as abandoned is history, which only an admin changes."""


def close_abandoned() -> None:
    """Closes each session in which nothing has changed for `ABANDONED_HOURS`, taking its club's lock to do so.

    One that was opened for a later date is left until then.
    """
    if settings.ABANDONED_HOURS <= 0:
        return
    limit = sure_now() - timedelta(hours=settings.ABANDONED_HOURS)
    abandoned = Session.objects.filter(closed_at=None, changed_at__lt=limit, opened_at__lt=limit, club__hidden_at=None)
    for session in abandoned.select_related("club"):
        with club_write(session.club_id):
            # A round may have come in meanwhile.
            if abandoned.filter(pk=session.pk).exists():
                close_session(system_caller(session.club), session.pk, abandoned=True)


def resume_session(caller: Caller, session_id: int) -> Session:
    """Reopens a session that was lately closed as abandoned, under the club's lock. An open one stays as it is.

    Refuses one that a person ended or voided, and a club night's.
    """
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if not _may_be_resumed(session):
            require_open(session)
        return reopen_session(system_caller(caller.club), session_id)


def _may_be_resumed(session: Session) -> bool:
    if session.closed_at is None or session.voided_at or timezone.now() > session.closed_at + RESUMABLE_FOR:
        return False
    closings = Event.objects.filter(club=session.club_id, session_id=session.pk, kind="session.closed")
    last = closings.order_by("-pk").values_list("data", flat=True).first() or {}
    return "abandoned" in last and not any(hook(session) for hook in hooks.admins_only)
