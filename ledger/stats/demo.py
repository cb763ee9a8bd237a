"""The demo club's seasons: one that has ended, one that is running, and a league."""

from datetime import timedelta

from ledger.clubs.callers import Caller
from ledger.stats.seasons import add_season


def add_to_demo(caller: Caller, **unused: object) -> None:
    today = caller.club.today()
    changeover = today - timedelta(60)
    add_season(caller, "赛季 Season 1", today - timedelta(120), changeover - timedelta(1), 20)
    add_season(
        caller, "联赛 League", changeover, official_only=True, placing_points=[10, 8, 6, 5, 4, 3, 2, 1], best_of=2
    )
    # Added last, so that pages open on it.
    add_season(caller, "赛季 Season 2", changeover, today + timedelta(30), 20)
