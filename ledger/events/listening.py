"""Waits until some process may have added events. The table itself says what is new."""

import time
from typing import Any, Protocol

from django.conf import settings
from django.db import connections

CHANNEL = "niutally_events"
# A trigger, so that a write sends no statement of its own. PostgreSQL delivers the notice at the commit.
NOTIFY_ON_INSERT = f"""
    CREATE OR REPLACE FUNCTION events_ring() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN NOTIFY {CHANNEL}; RETURN NULL; END $$;
    DROP TRIGGER IF EXISTS events_ring ON events_event;
    CREATE TRIGGER events_ring AFTER INSERT ON events_event FOR EACH STATEMENT EXECUTE FUNCTION events_ring()
"""
SQLITE_POLL_SECONDS = 0.03
POOLER_POLL_SECONDS = 0.1


def after_migrations(*, using: str, **kwargs: Any) -> None:
    connection = connections[using]
    if connection.vendor == "postgresql" and "events_event" in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM pg_trigger WHERE tgname = 'events_ring'")
            if not cursor.fetchone():
                cursor.execute(NOTIFY_ON_INSERT)


class Listener(Protocol):
    """Waits for events on a connection of its own, outside the pool. After an error, close it and make another."""

    def wait(self, seconds: float) -> None:
        """Returns when there may be new events, or after `seconds`."""

    def close(self) -> None: ...


def open_listener() -> Listener:
    """The listener for this database: polling on SQLite, LISTEN on PostgreSQL, and a timer behind a pooler."""
    default: Any = connections["default"]
    connect, parameters = default.Database.connect, default.get_connection_params()
    if default.vendor != "postgresql":
        return _SqliteListener(connect(**parameters))
    connection = connect(settings.LISTEN_URL, connect_timeout=5) if settings.LISTEN_URL else connect(**parameters)
    connection.autocommit = True
    # A pooler makes up the process id that it reports. LISTEN through it would leave notices for other clients.
    if connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,):
        return _PostgresListener(connection)
    connection.close()
    return _Timer()


class _Timer:
    """A listener that only sleeps briefly, so the table is polled where LISTEN doesn't work."""

    def wait(self, seconds: float) -> None:
        time.sleep(min(seconds, POOLER_POLL_SECONDS))

    def close(self) -> None:
        pass


class _PostgresListener:
    def __init__(self, connection: Any) -> None:
        self.connection = connection
        connection.execute(f"LISTEN {CHANNEL}")

    def wait(self, seconds: float) -> None:
        list(self.connection.notifies(timeout=seconds, stop_after=1))

    def close(self) -> None:
        self.connection.close()


class _SqliteListener:
    def __init__(self, connection: Any) -> None:
        self.connection = connection
        self.heard = self._version()

    def _version(self) -> object:
        """SQLite's `data_version`, which is cheap to read and changes when any other connection commits."""
        return self.connection.execute("PRAGMA data_version").fetchone()

    def wait(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while (version := self._version()) == self.heard and time.monotonic() < deadline:
            time.sleep(SQLITE_POLL_SECONDS)
        self.heard = version

    def close(self) -> None:
        self.connection.close()
