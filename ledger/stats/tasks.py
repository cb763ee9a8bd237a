import logging
import threading

from celery import shared_task

from ledger.aside import run_aside
from ledger.stats.catching_up import catch_up, claim, clubs_behind, is_far_behind

logger = logging.getLogger(__name__)
SECONDS_FOR_A_CLUB = 5
# One long catch-up at a time. On a slow machine a claim can lapse, and each sweep would start another process.
_far_behind = threading.Lock()


@shared_task(name="stats.catch_up")
def catch_up_statistics() -> None:
    """Gives each club that is behind some time to catch up. The next sweep takes up what is left."""
    for club_id in clubs_behind():
        try:
            if is_far_behind(club_id):
                _catch_up_aside(club_id)
            elif claim(club_id):
                catch_up(club_id, SECONDS_FOR_A_CLUB)
        except Exception:
            logger.exception("The statistics of club %s couldn't catch up, and will be tried again.", club_id)


def _catch_up_aside(club_id: int) -> None:
    if _far_behind.acquire(blocking=False):
        try:
            if claim(club_id):
                run_aside(catch_up, club_id, SECONDS_FOR_A_CLUB)
        finally:
            _far_behind.release()
