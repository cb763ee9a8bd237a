"""Opening and closing a room of sessions at once, in a few statements, so that the club's lock is soon let go."""

from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils import timezone

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.db import rows
from ledger.events.outbox import announce_all, new_event
from ledger.play.models import Session
from ledger.play.totals import session_tally


def open_sessions(
    caller: Caller, game: str, rules: Mapping[str, Any], tables: Sequence[tuple[str, Sequence[int]]]
) -> list[Session]:
    """One for each title and its player ids. It checks nothing: the rules are whole, and the players the club's."""
    club, now = caller.club, timezone.now()
    sessions = [
        Session(club=club, game=game, rules=rules, title=title, seats=list(seats), opened_at=now, day=club.day_of(now))
        for title, seats in tables
    ]
    with club_write(club.pk):
        rows.insert(sessions)
        totals = session_tally()
        for session in sessions:
            for player_id in session.seats:
                totals.add((session.pk, player_id))
        totals.save()
        announce_all(
            club.pk, [new_event("session.opened", each.pk, game=game, players=each.seats) for each in sessions]
        )
    return sessions


def close_sessions(caller: Caller, session_ids: Collection[int]) -> list[int]:
    """As `close_session` for each. Gives the ids of those that were open."""
    club = caller.club
    with club_write(club.pk):
        still_open = club.sessions.filter(pk__in=session_ids, closed_at=None)
        if not (sessions := list(still_open.order_by("pk"))):
            return []
        now = timezone.now()
        changed_at = max(now, max(each.changed_at for each in sessions) + timedelta(microseconds=1))
        still_open.update(closed_at=now, changed_at=changed_at)
        announce_all(club.pk, [new_event("session.closed", each.pk) for each in sessions])
        return [each.pk for each in sessions]
