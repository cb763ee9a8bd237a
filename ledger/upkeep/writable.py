"""Whether the database takes a write, for /readyz."""

import secrets
import time

from django.contrib.sessions.models import Session
from django.db import InternalError, OperationalError, connection, transaction
from django.utils import timezone

from ledger.db.waiting import LineTooLong, briefly

# On SQLite, more than a round adds to the log: a smaller write could fit where a round no longer does.
PROBE_BYTES = {"sqlite": 160 * 1024, "postgresql": 8 * 1024}
GOOD_FOR_SECONDS = 1

_good_until = 0.0


def require_writable() -> None:
    """Commits a row and its deletion. Raises OperationalError if the disk is full or the database only reads."""
    global _good_until
    if time.monotonic() < _good_until:
        return
    filling = secrets.token_hex(PROBE_BYTES[connection.vendor] // 2)
    try:
        with briefly(), transaction.atomic():
            Session.objects.create(session_key=filling[:40], session_data=filling, expire_date=timezone.now()).delete()
    except LineTooLong:
        pass  # A long change holds the lock, so somebody is writing.
    except InternalError as error:
        raise OperationalError(error) from error
    _good_until = time.monotonic() + GOOD_FOR_SECONDS
