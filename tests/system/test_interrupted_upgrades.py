"""An upgrade is killed before and after each migration's commit, on the database under test. Nothing is lost."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.db.migrations.loader import MigrationLoader

from tests.servers import ROOT, Installation, scratch_database_url
from tests.system.test_stored_formats import (
    FORMATS,
    assert_it_answers_as_it_did,
    assert_no_row_is_lost,
    row_counts,
    unpack,
)

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks for each kill")]
# The last is this version's own.
RELEASED = FORMATS[:-1]


def drive(installation, job, stored):
    """Runs a job of killed_upgrades.py, and gives the lines that it prints."""
    file = unpack(stored, "niutally.sqlite3", installation.folder / "stored")
    command = [sys.executable, "-m", "tests.system.killed_upgrades", job, file]
    done = subprocess.run(command, env=installation.environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def contents(installation):
    """The rows in each table, and the whole of the journal and the rounds."""
    installation.run("backup", file := installation.folder / "now")
    with closing(sqlite3.connect(file)) as backup:
        tables = ("journal_entry", "play_round", "play_session", "clubs_player")
        # Django lists its models in these after the last commit. It adds a type on demand, and we use no permissions.
        counts = row_counts(file) | {"django_content_type": None, "auth_permission": None}
        return counts, [backup.execute(f"SELECT * FROM {table} ORDER BY id").fetchall() for table in tables]


def test_every_migration_is_one_transaction():
    assert [key for key, migration in MigrationLoader(None).disk_migrations.items() if not migration.atomic] == []


@pytest.mark.parametrize("stored", RELEASED, ids=[folder.name for folder in RELEASED])
def test_an_upgrade_that_is_killed_at_every_commit_ends_as_one_that_never_was(stored, installation, tmp_path):
    assert len([line for line in drive(installation, "kill_at_every_commit", stored) if "killed" in line]) > 10

    installation.run("verify_ledger")
    with scratch_database_url() as url:
        drive(undisturbed := Installation(tmp_path / "undisturbed", url), "upgrade", stored)
        undisturbed.run("verify_ledger")
        assert contents(installation) == contents(undisturbed)
    assert_it_answers_as_it_did(installation, stored)

    # However many tries it took, the first backup is of the database as the release left it, and it restores.
    before, backups = row_counts(installation.folder / "stored/niutally.sqlite3"), installation.data_dir / "backups"
    [backup] = backups.glob("before-migrating-*")
    ours = {table: count for table, count in before.items() if not table.startswith(("axes_", "django_"))}
    assert_no_row_is_lost(ours, row_counts(backup))
    assert row_counts(backup).keys() - before.keys() == {"backup_facts"}
    assert f"Rounds: {before['play_round']}." in Installation(tmp_path / "back").run("restore", backup).stdout


def test_each_migration_that_the_release_could_leave_unrecorded_is_found_or_can_be_repeated(installation):
    lines = drive(installation, "strand_at_every_migration", FORMATS[1])
    assert {"found clubs.0001_initial", "found nights.0002_tournaments"} <= set(lines)


def test_an_installation_that_the_release_stranded_starts_with_all_its_data(installation):
    drive(installation, "strand_once", FORMATS[0])

    assert "An earlier upgrade was cut short" in installation.run("migrate").stdout
    assert_it_answers_as_it_did(installation, FORMATS[0])
