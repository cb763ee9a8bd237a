import sqlite3
import threading
from contextlib import closing
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connections

from ledger.clubs.models import Club
from ledger.journal import guards
from ledger.play.models import Round
from ledger.upkeep.copying import stored_models
from ledger.upkeep.demo import add_demo_club
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, SOLO_WIN, Api
from tests.servers import Installation

pytestmark = pytest.mark.django_db(transaction=True)


def run(*words):
    call_command(*words, stdout=StringIO())


def every_row():
    return {model._meta.label: list(model._base_manager.order_by("pk").values_list()) for model in stored_models()}


def change(file, script):
    with closing(sqlite3.connect(file)) as backup:
        backup.executescript(script)


@pytest.fixture
def session(api):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP, headers={"Idempotency-Key": "first"})
    api.put(session + "rounds/1/", {**SOLO_WIN, "reason": "记错了"})
    return session


@pytest.fixture
def file(session, tmp_path):
    run("backup", tmp_path / "俱乐部 #1?.backup")
    return tmp_path / "俱乐部 #1?.backup"


def test_a_restore_gives_back_every_row_and_the_club_carries_on(api, session, file):
    rows, content = every_row(), file.read_bytes()
    with pytest.raises(CommandError, match="already has data"):
        run("restore", file)
    run("flush", "--no-input")

    run("restore", file)
    assert (every_row(), guards.missing(), file.read_bytes()) == (rows, [], content)
    assert api.create(session + "rounds/", BLACK_SWEEP, headers={"Idempotency-Key": "first"})["number"] == 1
    assert api.create(session + "rounds/", BLACK_SWEEP)["number"] == 2
    assert api.standings()["王"] == 11


def test_a_bad_backup_is_refused_with_its_cause_and_nothing_is_loaded(file, tmp_path):
    good = file.read_bytes()
    run("flush", "--no-input")

    for spoil, cause in [
        (lambda: file.write_text("round,王\n1,2\n" * 50), "isn't a Niutally backup"),
        (lambda: file.write_bytes(b""), "isn't a Niutally backup"),
        (lambda: file.write_bytes(good[: len(good) // 2]), "damaged"),
        (lambda: change(file, "UPDATE play_round SET scores = '[3, -1, -1, -1]'"), "round 1"),
        (lambda: change(file, "DELETE FROM clubs_player"), "doesn't hold together"),
        (lambda: change(file, "INSERT INTO django_migrations VALUES (9999, 'play', '9999', '2999-01-01')"), "later"),
        (file.unlink, "no file"),
    ]:
        file.write_bytes(good)
        spoil()
        with pytest.raises(CommandError, match=cause):
            run("restore", file)
        assert (Club.objects.count(), guards.missing()) == (0, [])


def test_a_backup_replaces_only_a_backup(file, tmp_path):
    other = tmp_path / "thesis.docx"
    other.write_text("years of work")
    run("backup", file)

    for target, cause in ((other, "left alone"), (tmp_path, "left alone"), (tmp_path / "no/such", "Can't write")):
        with pytest.raises(CommandError, match=cause):
            run("backup", target)
    assert other.read_text() == "years of work"


def test_a_backup_made_under_writes_restores_elsewhere_with_the_secret_key(api, session, tmp_path, settings):
    done = threading.Event()

    def keep_writing():
        while not done.wait(0.01):
            Api(api.token).create(session + "rounds/", BLACK_SWEEP)
        connections.close_all()

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        run("backup", tmp_path / "backup")
    finally:
        done.set()
        writer.join()

    laptop = Installation(tmp_path / "laptop")
    assert "Restored and verified" in laptop.run("restore", tmp_path / "backup").stdout
    assert (laptop.data_dir / "secret-key").read_text() == settings.SECRET_KEY


def test_the_demo_club_is_made_once_and_its_ledger_holds(cast, monkeypatch):
    monkeypatch.setattr("ledger.upkeep.demo.DAYS", 21)
    demo = add_demo_club()

    assert (add_demo_club(), club_findings(demo)) == (None, [])
    assert set(Round.objects.values_list("session__game", flat=True)) == {"niugui", "niuniu"}
    assert [member.user for member in demo.memberships.all()] == [cast.owner.user]
    assert demo.sessions.filter(closed_at=None).count() == 2
