"""Time for sweeps and leases, so that a clock which is wrong for a moment ends nothing and holds nothing up.

Beat keeps the last time that it believed as the modification time of a file, which can be set on a full disk too.
A leap can't be told from a computer that was off or asleep, so each is believed once the clock has kept to it.
"""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

LEAP = timedelta(minutes=5)
BELIEVED_AFTER = timedelta(minutes=10)
SKEW = timedelta(minutes=1)
"""How far the clocks of two hosts may differ."""


def sure_now() -> datetime:
    """The present or, while a leap ahead isn't yet believed, the moment before it."""
    now, believed = timezone.now(), _last_believed()
    return believed if believed and now - believed > LEAP else now


def has_lapsed(field: str, longest: timedelta) -> Q:
    """Matches a lease that has ended, or that ends later than any can: the clock has been set back since it began."""
    now = timezone.now()
    return Q(**{f"{field}__lte": now}) | Q(**{f"{field}__gt": now + longest + SKEW})


class ClockWatch:
    """Decides whether to believe the clock. Beat calls `look` at each tick."""

    def __init__(self) -> None:
        self.last_seen, self.steady_since = timezone.now(), time.monotonic()

    def look(self) -> None:
        now, believed = timezone.now(), _last_believed()
        if abs(now - self.last_seen) > LEAP:
            self.steady_since = time.monotonic()
        self.last_seen = now
        kept_to = time.monotonic() - self.steady_since >= BELIEVED_AFTER.total_seconds()
        if believed is None or abs(now - believed) <= LEAP or kept_to:
            with suppress(OSError):
                _file().touch(mode=0o600)
                os.utime(_file(), (now.timestamp(), now.timestamp()))


def _last_believed() -> datetime | None:
    try:
        return datetime.fromtimestamp(_file().stat().st_mtime, UTC)
    except OSError:
        return None


def _file() -> Path:
    return Path(settings.DATA_DIR, "clock")
