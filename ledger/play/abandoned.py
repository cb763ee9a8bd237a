"""Closing the sessions that people walked away from."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from ledger.clubs.callers import system_caller
from ledger.clubs.locking import club_write
from ledger.play.models import Session
from ledger.play.sessions import close_session


def close_abandoned() -> None:
    """Closes each session in which nothing has changed for `ABANDONED_HOURS`, taking its club's lock to do so.

    One that was opened for a later date is left until then.
    """
    if settings.ABANDONED_HOURS <= 0:
        return
    limit = timezone.now() - timedelta(hours=settings.ABANDONED_HOURS)
    abandoned = Session.objects.filter(closed_at=None, changed_at__lt=limit, opened_at__lt=limit)
    for session in abandoned.select_related("club"):
        with club_write(session.club_id):
            # A round may have come in meanwhile.
            if abandoned.filter(pk=session.pk).exists():
                close_session(system_caller(session.club), session.pk)
