import threading

from celery import shared_task

from ledger.deleting.erasures import drop_old_erasures
from ledger.deleting.purging import mark_those_due, marked_clubs, purge_marked_clubs
from ledger.deleting.traces import clear_traces

SECONDS_A_SWEEP = 8
_sweeping = threading.Lock()


@shared_task(name="deleting.purge")
def purge_what_is_due() -> None:
    """Purges for a few seconds, and clears the files once there is nothing more. The next sweep takes up the rest."""
    if not _sweeping.acquire(blocking=False):
        return
    try:
        drop_old_erasures()
        mark_those_due()
        purge_marked_clubs(SECONDS_A_SWEEP)
        if not marked_clubs():
            clear_traces()
    finally:
        _sweeping.release()
