"""Telling statistics that are stuck from those that are a few seconds behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from traceback import format_exception_only

from django.db.models import F
from django.utils import timezone

from ledger.clubs.locking import club_write
from ledger.journal.models import Transaction
from ledger.stats.models import FAILURE_LENGTH, Progress

PATIENCE = timedelta(minutes=10)


@contextmanager
def noting_failure(club_id: int) -> Iterator[None]:
    """Stores an error as the reason why the club's statistics are stuck, and raises it. A later step clears it."""
    try:
        yield
    except Exception as error:
        failure = format_exception_only(error)[0].strip().replace("\0", "")[:FAILURE_LENGTH]
        with club_write(club_id):
            Progress.objects.filter(club_id=club_id).update(failure=failure, failed_step=F("step"))
        raise


def failure_of(progress: Progress) -> str:
    """The error that the worker's last try ended in, if it did."""
    return progress.failure if progress.failed_step == progress.step else ""


def is_neglected(progress: Progress) -> bool:
    """Whether work has waited for longer than `PATIENCE` with no worker taking a step."""
    long_ago = timezone.now() - PATIENCE
    if progress.pk and progress.busy_until > long_ago:
        return False
    waiting = Transaction.objects.filter(club_id=progress.club_id, pk__gt=progress.last_transaction).order_by("pk")
    oldest = waiting.values_list("created_at", flat=True).first()
    return bool(progress.stale_from) or (oldest is not None and oldest < long_ago)
