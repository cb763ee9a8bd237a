import logging

from celery import shared_task

from ledger.aside import run_aside
from ledger.stats.catching_up import catch_up, claim, clubs_behind, is_far_behind

logger = logging.getLogger(__name__)
SECONDS_FOR_A_CLUB = 5


@shared_task(name="stats.catch_up")
def catch_up_statistics() -> None:
    """A club with a long way to go takes its turn and is taken up again by the next sweep."""
    for club_id in clubs_behind():
        try:
            if not claim(club_id):
                continue
            if is_far_behind(club_id):
                run_aside(catch_up, club_id, SECONDS_FOR_A_CLUB)
            else:
                catch_up(club_id, SECONDS_FOR_A_CLUB)
        except Exception:
            logger.exception("The statistics of club %s couldn't catch up, and will be tried again.", club_id)
