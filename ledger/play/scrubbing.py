"""Takes erased names off SQLite's disk.

`secure_delete` zeroes a row's old text, but two kinds of copy outlive it: earlier versions of the page in the `-wal`
file, and now and then what was left behind in a page from which the row once moved.
"""

from django.db import OperationalError, connection, transaction

from ledger.clubs.models import Player
from ledger.db.waiting import if_convenient

# Writes wait for as long as the log waits for readers, or the file is being rewritten.
READERS_MILLISECONDS = 500
MOST_BYTES_REWRITTEN = 100 * 10**6


class LogInUse(OperationalError):
    """A long read still needs the `-wal` file."""


def empty_the_log() -> None:
    """Empties the `-wal` file at once, unless a long read still needs it. `scrub_if_due` then does so later."""
    if connection.vendor == "sqlite":
        if_convenient(_truncate_log)


def scrub_if_due() -> None:
    """Rewrites the database and empties its log, if a name has been erased since this last succeeded."""
    if connection.vendor == "sqlite":
        if_convenient(_scrub)


def _scrub() -> None:
    # The header's `user_version` keeps how many players had been erased at the last success.
    if (erased := Player.objects.filter(erased=True).count()) == _pragma("user_version"):
        return
    rewrite_the_file(MOST_BYTES_REWRITTEN)
    with transaction.atomic():
        _pragma(f"user_version = {erased}")


def rewrite_the_file(most_bytes: float) -> None:
    """Empties the log, and rewrites a database of up to this size. Raises `LogInUse` while a reader needs the log."""
    _truncate_log()
    if _pragma("page_count") * _pragma("page_size") <= most_bytes:
        connection.cursor().execute("VACUUM")
        _truncate_log()


def _truncate_log() -> None:
    usual = _pragma("busy_timeout")
    _pragma(f"busy_timeout = {READERS_MILLISECONDS}")
    try:
        if _pragma("wal_checkpoint(TRUNCATE)"):
            raise LogInUse("a reader still needs the log")
    finally:
        _pragma(f"busy_timeout = {usual}")


def _pragma(words: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {words}")
        return int((cursor.fetchall() or [[0]])[0][0])
