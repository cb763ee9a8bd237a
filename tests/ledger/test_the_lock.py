"""Rounds that are settled outside the lock, how long writes wait for it, and our lock on SQLite's file."""

import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest
from django.db import connection, connections, transaction
from django.test import Client

from ledger.api.models import StoredAnswer
from ledger.api.v1.play import rounds as rounds_api
from ledger.clubs.locking import after_write, club_write, holds_lock
from ledger.clubs.models import Club, User
from ledger.db import waiting
from ledger.play.recording import plan_round
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api

KEY = {"Idempotency-Key": "k"}
WHY = {"reason": "why"}
committing = pytest.mark.django_db(transaction=True)
only_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no file to lock")


def elsewhere(call):
    """In another thread, and so on another connection."""

    def run():
        try:
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result(timeout=60)


@pytest.fixture
def overtaken_by(monkeypatch):
    """Has another request commit after the next round has been settled, and before it is stored."""

    def arrange(other_request):
        def plan(*arguments):
            monkeypatch.setattr(rounds_api, "plan_round", plan_round)
            write = plan_round(*arguments)
            elsewhere(other_request)
            return write

        monkeypatch.setattr(rounds_api, "plan_round", plan)

    return arrange


@committing
def test_a_round_that_is_overtaken_is_settled_again(cast, overtaken_by):
    api, other = cast.owner, Api(cast.owner.token)
    session, ids = api.open("niuniu", FOUR[:2], rules={"stack": 10, "banker": "fixed"}), api.ids()
    twin = api.create("players/", {"name": "老王"})["id"]
    tripled = {"seats": [{"type": "niu_niu"}, {"type": "niu_1"}]}

    overtaken_by(lambda: other.create(session + "rounds/", {"scores": [1, -1]}))
    assert api.create(session + "rounds/", {"scores": [1, -1]})["number"] == 2
    overtaken_by(lambda: other.create(session + "rounds/", {"scores": [1, -1]}))
    assert api.post(session + "rounds/", {"scores": [1, -1], "number": 3}, 409)["code"] == "round_taken"
    overtaken_by(lambda: other.create(session + "adjustments/", {"player": ids["张三"], "amount": -6, **WHY}))
    assert api.create(session + "rounds/", tripled, headers=KEY)["scores"] == [1, -1]
    overtaken_by(lambda: other.post(f"players/{ids['王']}/merge/", {"into": twin}))
    assert api.create(session + "rounds/", {"scores": [-1, 1]})["players"][0] == twin
    overtaken_by(lambda: other.post(session + "close/"))
    assert api.post(session + "rounds/", {"scores": [1, -1]}, 409)["code"] == "session_closed"
    assert club_findings(cast.club) == []


@committing
def test_a_key_that_is_taken_meanwhile_is_found_under_the_lock(cast, overtaken_by):
    api, other = cast.owner, Api(cast.owner.token)
    one, another = api.open(), api.open()

    overtaken_by(lambda: other.create(another + "rounds/", SOLO_WIN, headers=KEY))

    assert api.post(one + "rounds/", SOLO_WIN, 422, headers=KEY)["code"] == "key_reused"
    assert api.get(one)["next_round"] == 1


def test_a_key_doesnt_put_the_reading_of_a_request_under_the_lock(cast, monkeypatch):
    held, read = [], rounds_api.Envelope.read_value.__func__

    def spy(cls, data):
        held.append(holds_lock(cast.club.pk))
        return read(cls, data)

    session = cast.owner.open()
    monkeypatch.setattr("ledger.api.bodies.Body.read_value", classmethod(spy))
    cast.owner.create(session + "rounds/", SOLO_WIN, headers=KEY)
    cast.owner.patch(session, {"title": "生日局"}, headers={"Idempotency-Key": "another"})

    assert held == [False, False]


def test_work_after_a_write_waits_for_the_outermost_and_is_dropped_with_it(cast):
    done = []
    with club_write(cast.club.pk):
        with club_write(cast.club.pk):
            after_write(lambda: done.append(holds_lock(cast.club.pk)))
        assert done == []
    with pytest.raises(ZeroDivisionError), club_write(cast.club.pk):
        after_write(lambda: done.append("failed"))
        raise ZeroDivisionError

    assert done == [False]


def test_a_rounds_stored_answer_is_a_third_of_its_text(api):
    text = api.request("POST", api.open() + "rounds/", {**SOLO_WIN, "finish": [0]}, headers=KEY).content
    with connection.cursor() as cursor:
        cursor.execute("SELECT length(body), length(key_digest) FROM api_storedanswer")
        body, key = cursor.fetchone()

    assert (body < len(text) / 3, key) == (True, 16)
    assert "张三" in text.decode()
    assert "张三" not in StoredAnswer.objects.get().body


@committing
def test_a_stuck_club_keeps_only_two_threads_and_the_rest_are_told_to_retry(cast, monkeypatch, caplog):
    monkeypatch.setattr(waiting, "STUCK_AFTER_SECONDS", 0.05)
    session, answers, six_answered = cast.owner.open(), [], threading.Event()

    def send(key):
        phone = Api(cast.owner.token)
        phone.client = Client(**{"asgi.scope": {}})
        try:
            answers.append(phone.request("POST", session + "rounds/", BLACK_SWEEP, headers={"Idempotency-Key": key}))
        finally:
            connections.close_all()
        if len(answers) >= 6:
            six_answered.set()

    with ThreadPoolExecutor(8) as phones, club_write(cast.club.pk):
        for key in "abcdefgh":
            phones.submit(send, key)
        assert six_answered.wait(25)

    assert [each.status_code for each in answers] == [503] * 6 + [201] * 2
    assert caplog.text.count("Answered 503, since another write holds the lock") == 6
    assert (answers[0]["Retry-After"], answers[0].json()["code"]) == ("2", "unavailable")
    assert cast.owner.get(session)["next_round"] == 3


@committing
def test_eight_tables_all_wait_out_a_lock_that_is_held_for_over_a_second(cast):
    session = cast.owner.open()

    def send():
        phone = Api(cast.owner.token)
        phone.client = Client(**{"asgi.scope": {}})
        return phone.request("POST", session + "rounds/", BLACK_SWEEP).status_code

    with ThreadPoolExecutor(8) as phones, club_write(cast.club.pk):
        answers = [phones.submit(elsewhere, send) for _ in range(8)]
        time.sleep(1.5)

    assert ([each.result() for each in answers], cast.owner.get(session)["next_round"]) == ([201] * 8, 9)


@committing
def test_no_write_waits_for_ever(cast, settings):
    settings.LOCK_WAIT_SECONDS = 0.05
    with club_write(cast.club.pk):
        assert elsewhere(lambda: cast.owner.post("players/", {"name": "王"}, 503))["code"] == "unavailable"


def file_is_locked():
    """As another process would find it."""
    with closing(sqlite3.connect(f"{connection.settings_dict['NAME']}-lock", timeout=0)) as file:
        try:
            file.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


@contextmanager
def watching_writes():
    seen = []
    connection.connection.set_trace_callback(lambda sql: seen.append((sql.split()[0], file_is_locked())))
    try:
        yield seen
    finally:
        connection.connection.set_trace_callback(None)


@only_sqlite
@committing
def test_every_write_to_sqlite_takes_the_lock_and_no_read_does():
    connection.ensure_connection()
    with watching_writes() as seen:
        user = User.objects.create(username="三妹")
        User.objects.filter(pk=user.pk).update(username="四妹")
        Club.objects.count()
        with transaction.atomic():
            Club.objects.count()
        with pytest.raises(ZeroDivisionError), transaction.atomic():
            raise ZeroDivisionError

    assert [verb for verb, taken in seen if taken] == [
        "INSERT",
        "UPDATE",
        "BEGIN",
        "SELECT",
        "COMMIT",
        "BEGIN",
        "ROLLBACK",
    ]
    assert ([verb for verb, taken in seen if not taken], file_is_locked()) == (["SELECT"], False)


@only_sqlite
@committing
def test_an_insert_that_returns_rows_has_committed_before_it_unlocks():
    user = User.objects.create(username="三妹")
    with connection.cursor() as cursor:
        cursor.execute("UPDATE clubs_user SET username = '四妹' RETURNING id")

        assert elsewhere(lambda: User.objects.get().username) == "四妹"
        assert list(cursor) == [(user.pk,)]
