"""A write holds the file's write lock, which is ours and not SQLite's, from its first statement until it has committed.

SQLite's own lock isn't enough. Waiting for it is sleep-and-retry, which starves some writers when there are many. And
it is let go before the checkpoint that follows a commit, where a second writer can set off the WAL-reset bug of
versions before 3.51.3, which loses commits.
"""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Self

from django.db.backends.sqlite3 import base

from ledger.db.waiting import wait_in_line

WRITE = re.compile(
    r"\s*(WITH\b.*\)\s*)?(INSERT|UPDATE|DELETE|REPLACE|BEGIN\s+(IMMEDIATE|EXCLUSIVE)|CREATE|DROP|ALTER|ANALYZE|REINDEX"
    r"|VACUUM(?!\s+INTO)|PRAGMA\s+(wal_checkpoint|optimize))\b",
    re.I | re.S,
)
POLL_SECONDS = 0.001


class WriteLock:
    """Threads queue on a lock. Processes exclude one another by locking an empty file, as SQLite can on any system."""

    def __init__(self, database: str) -> None:
        self.database, self.among_threads = database, threading.Lock()
        self.file: sqlite3.Connection | None = None

    def take(self) -> None:
        wait_in_line(self.database, self._try_for)

    def _try_for(self, seconds: float) -> bool:
        deadline, taken = time.monotonic() + seconds, False
        if not self.among_threads.acquire(timeout=seconds):
            return False
        try:
            while not (taken := self._lock_file()) and time.monotonic() < deadline:
                time.sleep(POLL_SECONDS)
            return taken
        finally:
            if not taken:
                self.among_threads.release()

    def _lock_file(self) -> bool:
        if self.file is None:
            self.file = sqlite3.connect(
                f"{self.database}-lock", timeout=0, isolation_level=None, check_same_thread=False
            )
        try:
            self.file.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True

    def give_back(self) -> None:
        try:
            if self.file:
                self.file.rollback()
        finally:
            self.among_threads.release()


_write_locks: dict[str, WriteLock] = {}


class Connection(sqlite3.Connection):
    write_lock: WriteLock | None = None
    has_lock = False

    def take_lock(self) -> None:
        if self.write_lock and not self.has_lock:
            self.write_lock.take()
            self.has_lock = True

    def unlock(self) -> None:
        if self.write_lock and self.has_lock:
            self.has_lock = False
            self.write_lock.give_back()

    def unlock_unless_writing(self) -> None:
        if self.has_lock and not self.in_transaction:
            self.unlock()

    def commit(self) -> None:
        try:
            super().commit()
        finally:
            self.unlock_unless_writing()

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self.unlock_unless_writing()

    def close(self) -> None:
        super().close()
        self.unlock()

    __del__ = unlock


class Cursor(base.SQLiteCursorWrapper):
    connection: Connection
    returned: Iterator[Any] | None = None

    def execute(self, query: str, params: Any = None) -> Self:
        return self._locking(super().execute, query, params)

    def executemany(self, query: str, param_list: Any) -> Self:
        return self._locking(super().executemany, query, param_list)

    def _locking(self, run: Callable[[str, Any], object], query: str, params: Any) -> Self:
        connection, self.returned = self.connection, None
        alone = not connection.has_lock and WRITE.match(query)
        if alone:
            connection.take_lock()
        try:
            run(query, params)
            if alone and self.description:
                # Outside a transaction, a statement with RETURNING commits only when its last row has been read.
                self.returned = iter(super().fetchall())
        finally:
            connection.unlock_unless_writing()
        return self

    def fetchone(self) -> Any:
        return next(self.returned, None) if self.returned else super().fetchone()

    def fetchmany(self, size: int | None = 1) -> list[Any]:
        return list(islice(self.returned, size)) if self.returned else super().fetchmany(size)

    def fetchall(self) -> list[Any]:
        return list(self.returned) if self.returned else super().fetchall()

    def __iter__(self) -> Any:
        return self.returned or self


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return {**super().get_connection_params(), "factory": Connection}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        if not self.is_in_memory_db():
            file = os.path.realpath(conn_params["database"])
            connection.write_lock = _write_locks.setdefault(file, WriteLock(file))
        return connection

    def create_cursor(self, name: str | None = None) -> Any:
        return self.connection.cursor(factory=Cursor)
