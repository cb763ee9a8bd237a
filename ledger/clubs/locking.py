"""The lock that makes a club's writes run one at a time. Every write takes it first, and holds it until the commit.

So a write sees all earlier ones, no two locks can be taken in opposite orders, and within a club ids are handed
out in the order of commits, which is what lets the journal and the events be paged by id without a gap.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar

from django.conf import settings
from django.db import OperationalError, connection, transaction

Value = TypeVar("Value")

_held: ContextVar[frozenset[int]] = ContextVar("held_club_locks", default=frozenset())
_afterwards: ContextVar[list[Callable[[], object]] | None] = ContextVar("after_the_write", default=None)
_on_first_write: ContextVar[tuple[int, Callable[[], None]] | None] = ContextVar("on_first_write", default=None)
_sqlite_turn = threading.RLock()


def holds_lock(club_id: int) -> bool:
    return club_id in _held.get()


@contextmanager
def club_write(club_id: int) -> Iterator[None]:
    """One database transaction under the club's lock. It can be nested; read what you change after entering it."""
    if not holds_lock(club_id) and (waiting := _on_first_write.get()) and waiting[0] == club_id:
        waiting[1]()
    # If a nested part fails and the caller carries on, the whole write must still roll back.
    with transaction.mark_for_rollback_on_error() if holds_lock(club_id) else _locked(club_id):
        yield


@contextmanager
def locked_from_first_write(club_id: int, once_locked: Callable[[], object]) -> Iterator[None]:
    """Makes one transaction of all that follows the first `club_write` inside. What precedes that runs unlocked."""
    depth = len(connection.atomic_blocks)

    def take() -> None:
        if len(connection.atomic_blocks) != depth:
            raise RuntimeError("the first club_write of a request can't lie inside another transaction")
        stack.enter_context(_locked(club_id))
        once_locked()

    if holds_lock(club_id):
        once_locked()
    with ExitStack() as stack, _setting(_on_first_write, (club_id, take)):
        yield


@contextmanager
def own_commits() -> Iterator[None]:
    """For work in several turns inside `locked_from_first_write`: here each `club_write` commits by itself."""
    with _setting(_on_first_write, None):
        yield


def after_write(callback: Callable[[], object]) -> None:
    """Calls it once the outermost write has committed and let go of its lock, or at once if there is none."""
    if (callbacks := _afterwards.get()) is None:
        callback()
    else:
        callbacks.append(callback)


@contextmanager
def _locked(club_id: int) -> Iterator[None]:
    callbacks: list[Callable[[], object]] = []
    with _wait_in_line(settings.LOCK_WAIT_SECONDS), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [club_id])
        with _setting(_held, _held.get() | {club_id}), _setting(_afterwards, callbacks):
            yield
        if transaction.get_rollback():
            return
    for callback in callbacks:
        after_write(callback)


@contextmanager
def _setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    before = variable.set(value)
    try:
        yield
    finally:
        variable.reset(before)


def if_convenient(write: Callable[[], object]) -> None:
    """For a note that can wait, so that a read is neither held up by a long import nor failed by a full disk."""
    with suppress(OperationalError), _wait_in_line(seconds=0.25):
        write()


@contextmanager
def _wait_in_line(seconds: float) -> Iterator[None]:
    """SQLite's own wait is sleep-and-retry, which starves some writers when there are many."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    if not _sqlite_turn.acquire(timeout=seconds):
        raise OperationalError("timed out waiting for another write to finish")
    try:
        yield
    finally:
        _sqlite_turn.release()
