"""Streams from the real program."""

import os
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice

import psycopg
import pytest

from tests.cast import BLACK_SWEEP, FOUR
from tests.servers import Installation, scratch_database_url, wait_until
from tests.streams import listening

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with scratch_database_url() as url:
        made = Installation(tmp_path_factory.mktemp("streams"), url)
        made.token = made.create_club()
        yield made.start()
        made.stop(signal.SIGKILL)


@pytest.fixture
def client(server):
    with (server if server.process else server.start()).client(server.token) as client:
        yield client


def open_session(client):
    made = client.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]})
    return f"sessions/{made.json()['id']}/"


def record(client, session):
    return client.post(session + "rounds/", json=BLACK_SWEEP).raise_for_status().json()


def test_a_round_reaches_the_clubs_stream_and_its_own_sessions_alone(client):
    ours, theirs = open_session(client), open_session(client)
    with listening(client, "stream") as club, listening(client, ours + "stream/") as table:
        elsewhere, here = record(client, theirs), record(client, ours)
        first, second, heard = next(club), next(club), next(table)
    assert [first["data"]["session"], second["data"]["session"]] == [elsewhere["session"], here["session"]]
    assert heard == second
    assert (heard["event"], heard["id"]) == ("round.recorded", heard["data"]["id"])
    assert heard["data"]["data"]["scores"] == [2, -2, 2, -2]


def test_a_stream_resumes_with_no_gap_or_repeat_while_rounds_pour_in(client):
    session, count = open_session(client), 60
    numbers, last = [], 0
    with ThreadPoolExecutor(3) as writers:
        written = [writers.submit(record, client, session) for _ in range(count)]
        while len(numbers) < count:
            with listening(client, session + "stream/?after=0", headers={"Last-Event-ID": str(last)}) as events:
                for event in islice(events, min(7, count - len(numbers))):
                    numbers += [event["data"]["data"]["round"]] if event["event"] == "round.recorded" else []
                    last = event["id"]
    assert numbers == sorted(each.result()["number"] for each in written) == list(range(1, count + 1))


@pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="SQLite has no connections to lose")
def test_streams_outlive_their_database_connections(server, client):
    url = server.environment["DATABASE_URL"]
    session = open_session(client)
    with listening(client, session + "stream/") as events, psycopg.connect(url, autocommit=True) as database:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"

        def listeners():
            return database.execute(f"SELECT pid {others} AND query LIKE 'LISTEN%'").fetchall()

        before = wait_until(listeners, "the listener")
        database.execute(f"SELECT pg_terminate_backend(pid) {others}")
        wait_until(lambda: client.post(session + "rounds/", json=BLACK_SWEEP).is_success, "the pool to recover")
        assert next(events)["event"] == "round.recorded"
        wait_until(lambda: set(listeners()) - set(before), "a new listener")


def test_a_stream_hears_another_process_and_ends_cleanly_on_ctrl_c(server, client):
    url = server.environment["DATABASE_URL"]
    database = psycopg.connect(url) if url else sqlite3.connect(server.data_dir / "niutally.sqlite3", timeout=60)
    with closing(database), listening(client, "stream/") as events:
        database.execute(
            "INSERT INTO events_event (club_id, kind, data, created_at)"
            " SELECT id, 'from.elsewhere', '{}', created_at FROM clubs_club"
        )
        database.commit()
        assert next(events)["event"] == "from.elsewhere"
        assert server.stop() == 0
        # A stream that was cut off, and not ended, would raise here.
        assert list(events) == []
