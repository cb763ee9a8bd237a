"""How long a write waits for a lock, and how many of the web server's threads may be kept waiting.

Any request may wait for three seconds, which is far longer than a line that moves ever takes. Past that it is stuck.
A few requests go on waiting, and the rest are answered 503, so threads are left for other clubs, reads and `/healthz`.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.core.signals import request_started
from django.db import OperationalError
from django.dispatch import receiver

STUCK_AFTER_SECONDS = 3.0
GLANCE_SECONDS = 0.01

_thread = threading.local()
_patience: ContextVar[float | None] = ContextVar("seconds_to_wait", default=None)
_stuck: list[Hashable] = []
"""A line for each request that has waited past `STUCK_AFTER_SECONDS`."""
_counting = threading.Lock()


class LineTooLong(OperationalError):
    """Nothing was written, and it is worth trying again shortly."""


@receiver(request_started)
def _note_web_thread(environ: dict[str, Any] | None = None, **_signal: Any) -> None:
    _thread.of_the_server = "asgi.scope" in (environ or ())


def if_convenient(write: Callable[[], object]) -> None:
    """Makes a write that can be left out, so that a read is neither held up by a long one nor failed by a full disk."""
    with briefly(), suppress(OperationalError):
        write()


@contextmanager
def briefly() -> Iterator[None]:
    """Within it, a write waits for a lock for only a moment, and then raises `LineTooLong`."""
    before = _patience.set(0.25)
    try:
        yield
    finally:
        _patience.reset(before)


def wait_in_line(line: Hashable, try_for: Callable[[float], bool]) -> None:
    """Returns once `try_for(seconds)` has got the lock, or else raises `LineTooLong`."""
    seconds, began = _patience.get() or settings.LOCK_WAIT_SECONDS, time.monotonic()
    if seconds <= STUCK_AFTER_SECONDS or not getattr(_thread, "of_the_server", False):
        got_it = try_for(seconds)
    elif line in _stuck and not _has_room(line):
        got_it = try_for(GLANCE_SECONDS)
    else:
        got_it = try_for(STUCK_AFTER_SECONDS) or _go_on_waiting(line, try_for, seconds - STUCK_AFTER_SECONDS)
    if not got_it:
        lock = f"club {line}" if isinstance(line, int) else "the database"
        waited = f"gave up after {time.monotonic() - began:.1f} s, with {_stuck.count(line)} still waiting"
        raise LineTooLong(f"another write holds the lock of {lock}; {waited}")


def _has_room(line: Hashable) -> bool:
    threads = settings.WEB_THREADS
    return _stuck.count(line) < max(threads // 4, 1) and len(_stuck) < max(threads // 2, 1)


def _go_on_waiting(line: Hashable, try_for: Callable[[float], bool], seconds: float) -> bool:
    with _counting:
        if not _has_room(line):
            return False
        _stuck.append(line)
    try:
        return try_for(seconds)
    finally:
        with _counting:
            _stuck.remove(line)
