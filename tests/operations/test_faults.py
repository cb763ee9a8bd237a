"""Faults under load, on real processes. A request succeeds or is told to retry, and no round is lost or doubled."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.postgres import own_postgres
from tests.servers import Installation, unavailable, wait_until
from tests.system.busy_tables import busy_tables

pytestmark = pytest.mark.operations


def test_postgresql_crashes_and_comes_back(tmp_path):
    with own_postgres() as postgres:
        installation = Installation(tmp_path, postgres.url())
        token = installation.create_club()
        try:
            with installation.start().client(token) as club, busy_tables(club) as tables:
                tables.record(10)
                postgres.crash()
                wait_until(lambda: tables.told_to_retry >= 3, "some requests to be refused")
                assert club.get(f"{installation.url}/healthz").status_code == 200
                assert club.get(f"{installation.url}/readyz").status_code == 503
                page = club.get(f"{installation.url}/link/any/")
                assert (page.status_code, page.headers["Retry-After"]) == (503, "2")
                postgres.start()
                tables.record(10)
                assert club.get(f"{installation.url}/readyz").status_code == 200
        finally:
            installation.stop(signal.SIGKILL)
        assert tables.cut_off == 0
        assert "/link/any/" not in installation.output
        installation.run("verify_ledger")


def test_sqlite_cant_grow_its_files_for_a_while(tmp_path):
    if sys.platform != "linux":
        unavailable("only Linux can limit another process's file size")
    import resource

    installation = Installation(tmp_path)
    token = installation.create_club()
    try:
        with installation.start().client(token) as club, busy_tables(club) as tables:
            tables.record(5)
            pid, size = installation.process.pid, Path(installation.data_dir, "niutally.sqlite3-wal").stat().st_size
            unlimited = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (min(size, 2**20), unlimited[1]))
            wait_until(lambda: tables.told_to_retry >= 3, "some requests to be refused")
            assert club.get("standings/?game=niugui").status_code == 200
            wait_until(lambda: club.get(f"{installation.url}/readyz").status_code == 503, "/readyz to say so")
            resource.prlimit(pid, resource.RLIMIT_FSIZE, unlimited)
            tables.record(10)
            assert club.get(f"{installation.url}/readyz").status_code == 200
    finally:
        installation.stop(signal.SIGKILL)
    assert tables.cut_off == 0
    installation.run("verify_ledger")


def test_a_backup_with_no_room_says_so_and_leaves_the_earlier_one(tmp_path):
    if sys.platform != "linux":
        unavailable("it limits a process's file size")
    import resource

    installation = Installation(tmp_path)
    installation.create_club()
    installation.run("backup", file := tmp_path / "club.backup")
    earlier = file.read_bytes()

    done = subprocess.run(
        installation.command("backup", file),
        env=installation.environment,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Traceback" in done.stderr, f"Can't write {file}" in done.stderr) == (1, False, True)
    assert (file.read_bytes(), list(tmp_path.glob(".niutally-*"))) == (earlier, [])
