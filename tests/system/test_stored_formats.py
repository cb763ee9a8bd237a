"""What a release stored opens whole in this version."""

import gzip
import json
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.servers import ROOT, Installation

pytestmark = pytest.mark.slow
FORMATS = sorted((ROOT / "tests" / "fixtures").glob("format-*"))
each_format = pytest.mark.parametrize("stored", FORMATS, ids=[folder.name for folder in FORMATS])


def unpack(stored, name, folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(gzip.decompress((stored / f"{name}.gz").read_bytes()))
    return folder / name


def row_counts(file):
    with closing(sqlite3.connect(file)) as database:
        ours = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        tables = [name for (name,) in database.execute(ours)]
        return {table: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables}


def assert_no_row_is_lost(before, after):
    assert before["play_round"] > 0
    assert {table: count for table, count in before.items() if after.get(table, 0) < count} == {}


def within(now, then):
    """Today's answer, without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: within(now[name], then[name]) for name in then if name in now}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def assert_it_answers_as_it_did(installation, stored):
    expected = json.loads((stored / "expected.json").read_text(encoding="utf-8"))
    retried = expected["retried"]
    # The web alone: beat would close the sessions that were left open so long ago.
    with installation.start(command="web").client(expected["token"]) as club:
        for path, answer in expected["answers"].items():
            assert within(club.get(path).json(), answer) == answer, path
        again = club.post(retried["path"], json=retried["body"], headers={"Idempotency-Key": retried["key"]})
        assert again.json() == retried["answer"]
        assert club.post("players/", json={"name": "newcomer"}).status_code == 201
    installation.stop(signal.SIGKILL)


def test_there_is_a_format_to_keep():
    assert FORMATS


@each_format
def test_a_database_opens_whole(stored, tmp_path):
    installation = Installation(tmp_path)
    file = unpack(stored, "niutally.sqlite3", installation.data_dir)
    before = row_counts(file)

    installation.run("verify_ledger")
    assert_no_row_is_lost(before, row_counts(file))
    try:
        assert_it_answers_as_it_did(installation, stored)
    finally:
        installation.stop(signal.SIGKILL)


@each_format
def test_a_backup_restores_whole_into_the_database_under_test(stored, installation, tmp_path):
    file = unpack(stored, "backup", tmp_path)

    installation.run("restore", file)
    installation.run("backup", tmp_path / "again")
    assert_no_row_is_lost(row_counts(file), row_counts(tmp_path / "again"))
    assert_it_answers_as_it_did(installation, stored)


@pytest.mark.parametrize("name", ["niutally.sqlite3", "backup"])
def test_changes_that_format_2_left_half_made_end_as_that_release_would_have_ended_them(name, installation, tmp_path):
    """Five made-up clubs, stopped in an import, before and after an undo was published, in a swap and in a voiding."""
    stored = ROOT / "tests" / "fixtures" / "cut-short-in-format-2"
    if name == "backup":
        installation.run("restore", unpack(stored, name, tmp_path))
    else:
        installation = Installation(tmp_path / "on SQLite")
        unpack(stored, name, installation.data_dir)

    installation.run("verify_ledger")
    try:
        installation.start(command="web")
        for slug, expected in json.loads((stored / "expected.json").read_text(encoding="utf-8")).items():
            with installation.client(expected["token"], slug) as club:
                for path, answer in expected["answers"].items():
                    assert within(club.get(path).json(), answer) == answer, (slug, path)
                for path, count in expected["counts"].items():
                    assert len(club.get(path).json()["results"]) == count, (slug, path)
    finally:
        installation.stop(signal.SIGKILL)


def test_a_database_that_is_behind_is_backed_up_before_it_is_migrated_and_that_backup_restores(tmp_path):
    old, new = Installation(tmp_path / "old"), Installation(tmp_path / "new")
    file = unpack(FORMATS[0], "niutally.sqlite3", old.data_dir)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("DROP TABLE upkeep_ledgercheck; DELETE FROM django_migrations WHERE app = 'upkeep'")

    old.run("verify_ledger")
    [backup] = (old.data_dir / "backups").glob("before-migrating-*")
    assert "upkeep_ledgercheck" in row_counts(file).keys() - row_counts(backup).keys()
    assert f"Rounds: {row_counts(file)['play_round']}." in new.run("restore", backup).stdout
