"""When automatic backups are made and deleted, and how the operator hears of them."""

from collections import namedtuple
from contextlib import closing
from sqlite3 import connect

import pytest

from ledger.upkeep import automatic_backups
from ledger.upkeep.automatic_backups import back_up_if_due
from ledger.upkeep.backup_folders import backups_in, own_folder
from tests.cast import BLACK_SWEEP

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _at_noon(clock, monkeypatch):
    monkeypatch.setattr(automatic_backups, "REST_PER_SECOND_WORKED", 0)
    clock.leap(hours=12 - clock.now().hour)
    clock.run(11)


@pytest.fixture
def play(api):
    session = api.open()
    return lambda: api.create(session + "rounds/", BLACK_SWEEP)


def rounds_in(folder=None):
    """In each backup, the oldest first."""
    counts = []
    for backup in backups_in(folder or own_folder()):
        with closing(connect(backup.file)) as opened:
            counts.append(opened.execute("SELECT count(*) FROM play_round").fetchone()[0])
    return counts


def overview(cast):
    return cast.owner.browser.get("/admin/").text


def test_one_is_made_once_play_has_gone_quiet_and_replaces_the_days_earlier_one(play, clock):
    back_up_if_due()
    play()
    clock.run(1)
    back_up_if_due()
    assert rounds_in() == [0]

    clock.run(2)
    back_up_if_due()
    [quiet] = backups_in(own_folder())
    clock.run(90)
    back_up_if_due()
    assert (rounds_in(), backups_in(own_folder())) == ([1], [quiet])


def test_play_that_never_goes_quiet_is_backed_up_each_hour(play, clock):
    back_up_if_due()
    clock.run(61)
    play()
    back_up_if_due()

    assert rounds_in() == [1]


def test_old_ones_go_by_age_but_never_the_last_nor_the_operators_own(play, clock, settings):
    settings.BACKUP_DAYS = 2
    own_folder().mkdir()
    (own := own_folder() / "mine.sqlite3").touch()
    for _day in range(6):
        play()
        back_up_if_due()
        clock.leap(days=1)
        clock.run(11)
    assert rounds_in() == [4, 5, 6]

    clock.leap(days=400)
    clock.run(11)
    back_up_if_due()
    assert (rounds_in(), own.exists()) == ([6, 6], True)


def test_a_clock_that_is_ahead_for_a_minute_deletes_none(play, clock):
    for _day in range(2):
        play()
        back_up_if_due()
        clock.leap(days=1)
        clock.run(11)
    clock.leap(days=400)
    clock.run(1)
    back_up_if_due()
    back_up_if_due()
    clock.leap(days=-400)
    play()
    clock.run(11)
    back_up_if_due()

    assert rounds_in() == [1, 2, 3]


def test_an_empty_database_and_no_days_make_none(settings, request):
    back_up_if_due()
    request.getfixturevalue("play")()
    settings.BACKUP_DAYS = 0
    back_up_if_due()

    assert rounds_in() == []


def test_the_second_folder_gets_a_copy_when_it_is_there(cast, play, clock, settings, tmp_path):
    settings.SECOND_BACKUP_DIR = stick = tmp_path / "stick"
    back_up_if_due()
    assert (stick.exists(), cast.nobody.get("/readyz")["backup_failing"]) == (False, True)
    assert "be copied to the second folder" in overview(cast)

    stick.mkdir()
    back_up_if_due()
    [folder] = stick.iterdir()
    assert (rounds_in(folder), cast.nobody.get("/readyz")["backup_failing"]) == ([0], False)

    play()
    clock.run(3)
    back_up_if_due()
    assert rounds_in(folder) == [1]


def test_the_overview_and_readyz_give_the_last_good_one_and_a_failure(cast, play, clock, monkeypatch):
    assert cast.nobody.get("/readyz")["last_backup_seconds"] is None
    assert "No backup has been made yet" in overview(cast)
    back_up_if_due()
    assert "Last good backup: " in overview(cast)

    play()
    clock.run(30)
    monkeypatch.setattr(automatic_backups, "run_aside", lambda work, *arguments: work(*arguments))
    monkeypatch.setattr("shutil.disk_usage", lambda folder: namedtuple("Usage", "free")(2**20))
    back_up_if_due()

    ready = cast.nobody.get("/readyz")
    assert (ready["last_backup_seconds"] // 600, ready["backup_failing"], rounds_in()) == (3, True, [0])
    assert "Tell whoever runs the server" in overview(cast)
