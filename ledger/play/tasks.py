from celery import shared_task

from ledger.play.abandoned import close_abandoned
from ledger.play.models import Session
from ledger.play.sweeping_changes import finish


@shared_task(name="play.finish_changes")
def finish_changes() -> None:
    """Finishes the long swaps and voidings that a crash cut short. It leaves one that is still running."""
    for session in Session.objects.filter(unfinished__isnull=False).select_related("club"):
        finish(session.club, session.pk, give_way=True)


@shared_task(name="play.close_abandoned_sessions")
def close_abandoned_sessions() -> None:
    close_abandoned()
