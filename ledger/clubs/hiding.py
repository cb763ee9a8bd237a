"""Clubs that nobody can see: one that is still arriving from a file, one that is deleted, and one being purged.

    arriving ──► visible ◄──► deleted
        └──────► purging ◄──────┘

ledger/deleting purges a club that is marked for it, and an arrival that has given no sign of life for an hour.
"""

import secrets
from datetime import datetime

from django.utils import timezone

from ledger.clubs.locking import club_write
from ledger.clubs.models import Club


def hide(club_id: int, because: Club.Hidden, since: datetime | None = None) -> bool:
    """Hides a visible club, under its lock. For an arrival it is also the sign of life. Says whether it did either."""
    with club_write(club_id):
        allowed = ["", because] if because == Club.Hidden.ARRIVING else [""]
        club = Club.with_hidden.filter(pk=club_id, hidden_because__in=allowed)
        return bool(club.update(hidden_at=since or timezone.now(), hidden_because=because))


def reveal(club_id: int) -> bool:
    """Makes an arriving or deleted club visible, under its lock. False if it is visible already, or its purge began."""
    with club_write(club_id):
        club = Club.with_hidden.filter(pk=club_id, hidden_because__in=[Club.Hidden.ARRIVING, Club.Hidden.DELETED])
        return bool(club.update(hidden_at=None, hidden_because=""))


def mark_for_purge(club_id: int) -> bool:
    """Gives up a hidden club for good, under its lock, and frees its short name. False if it is visible."""
    with club_write(club_id):
        club = Club.with_hidden.filter(pk=club_id).exclude(hidden_at=None)
        # No chosen short name can begin so.
        return bool(club.update(hidden_because=Club.Hidden.PURGING, slug=f"-{secrets.token_hex(8)}", name=""))
