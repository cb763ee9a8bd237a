"""The lock that makes a club's writes run one at a time. Every write takes it first, and holds it until the commit.

So a write sees all earlier ones, no two locks can be taken in opposite orders, and within a club ids are handed
out in the order of commits, which is what lets the journal and the events be paged by id without a gap.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from math import ceil
from typing import TypeVar

from django.conf import settings
from django.db import DatabaseError, DataError, IntegrityError, OperationalError, connection, transaction

from ledger import trips
from ledger.waiting import is_stuck, wait_in_line, waiting_at_most

LOCK = "SELECT pg_advisory_xact_lock(%s)"
LOCK_NOT_AVAILABLE = "55P03"
OPTIMISTIC_SECONDS = 0.25

Value = TypeVar("Value")

_held: ContextVar[frozenset[int]] = ContextVar("held_club_locks", default=frozenset())
_afterwards: ContextVar[list[Callable[[], object]] | None] = ContextVar("after_the_write", default=None)
_on_first_write: ContextVar[tuple[int, Callable[[], None]] | None] = ContextVar("on_first_write", default=None)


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
def locked_from_first_write(
    club_id: int, once_locked: Callable[[], object] = lambda: None, *, in_one_trip: bool = False
) -> Iterator[None]:
    """Makes one locked transaction of all from the first write inside, be it a bare statement, to the end."""
    depth = len(connection.atomic_blocks)

    def take() -> None:
        if len(connection.atomic_blocks) != depth:
            raise RuntimeError("the first club_write of a request can't lie inside another transaction")
        stack.enter_context(_locked(club_id, in_one_trip=in_one_trip))
        once_locked()

    def take_before_writing(execute: Callable[..., object], statement: str, *more: object) -> object:
        due = _on_first_write.get() and not holds_lock(club_id) and len(connection.atomic_blocks) == depth
        if due and statement.startswith(("INSERT", "UPDATE", "DELETE")):
            take()
        return execute(statement, *more)

    if holds_lock(club_id):
        once_locked()
    watching = nullcontext() if in_one_trip else connection.execute_wrapper(take_before_writing)
    with watching, ExitStack() as stack, _setting(_on_first_write, (club_id, take)):
        yield


def optimistically(club_id: int, write: Callable[[], Value]) -> Value:
    """Runs a write that reads without the lock, and whose statements fail if what it read has changed since.

    On PostgreSQL they go in one trip, with the lock and the commit. If they fail, it runs again, wholly under the lock.
    """
    if not holds_lock(club_id) and not is_stuck(club_id):
        # Kept out of the `try`: were one of them to fail, a write that has committed would be run again.
        callbacks: list[Callable[[], object]] = []
        try:
            with _setting(_afterwards, callbacks), locked_from_first_write(club_id, in_one_trip=True):
                result = write()
        except DatabaseError as error:
            if not isinstance(error, IntegrityError | DataError) and not _timed_out(error):
                raise
        else:
            for callback in callbacks:
                after_write(callback)
            return result
    with club_write(club_id):
        return write()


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


def if_convenient(write: Callable[[], object]) -> None:
    """For a note that can wait, so that a read is neither held up by a long write nor failed by a full disk."""
    with suppress(OperationalError), own_commits(), waiting_at_most(seconds=0.25):
        write()


@contextmanager
def _locked(club_id: int, *, in_one_trip: bool = False) -> Iterator[None]:
    callbacks: list[Callable[[], object]] = []
    with ExitStack() as stack:
        if connection.vendor != "postgresql":
            # SQLite has one lock for all clubs, which its backend waits for as a transaction begins.
            stack.enter_context(transaction.atomic())
        elif in_one_trip:
            stack.enter_context(transaction.atomic())
            stack.enter_context(trips.one_trip())
            trips.send(_time_limit(OPTIMISTIC_SECONDS))
            trips.send(LOCK, [club_id])
        else:
            wait_in_line(club_id, lambda seconds: _begin_with_lock(stack, club_id, seconds))
        with _setting(_held, _held.get() | {club_id}), _setting(_afterwards, callbacks):
            yield
        if transaction.get_rollback():
            return
    for callback in callbacks:
        after_write(callback)


def _begin_with_lock(stack: ExitStack, club_id: int, seconds: float) -> bool:
    try:
        with ExitStack() as attempt:
            attempt.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute(f"{_time_limit(seconds)}; {LOCK}; {_time_limit(settings.LOCK_WAIT_SECONDS)}", [club_id])
            stack.push(attempt.pop_all())
    except OperationalError as error:
        if not _timed_out(error):
            raise
        return False
    return True


def _time_limit(seconds: float) -> str:
    return f"SET LOCAL lock_timeout = {ceil(seconds * 1000)}"


def _timed_out(error: DatabaseError) -> bool:
    return getattr(error.__cause__, "sqlstate", "") == LOCK_NOT_AVAILABLE


@contextmanager
def _setting(variable: ContextVar[Value], value: Value) -> Iterator[None]:
    before = variable.set(value)
    try:
        yield
    finally:
        variable.reset(before)
