"""SIGKILL before each statement that writes, in the long changes and the worker's jobs: each is whole or absent."""

import os
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection
from django.utils import timezone

from ledger.clubs.hiding import mark_for_purge
from ledger.clubs.models import Club
from ledger.deleting.purging import SILENT_ARRIVAL, purge
from ledger.imports.undoing import undo_import
from ledger.moving.packing import pack_club
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report
from ledger.stats.catching_up import catch_up, rebuild
from ledger.stats.progress import Freshness
from ledger.upkeep.verifying import club_findings
from tests.cast import SOLO_WIN, Cast, Member
from tests.ledger.imports.bulk import TOTALS, import_the_sheet, row_counts, seen_by
from tests.ledger.moving.conftest import run

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks for each kill")]
READS = ("SELECT", "SET TRANSACTION", "BEGIN DEFERRED")


@pytest.fixture
def owner(transactional_db):
    member = Cast().owner
    member.table = member.open()
    return member


def killed_at(step, work):
    """Does the work in a process that is killed before its step-th write. False if it had fewer, and finished."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    # From a new thread. Once Playwright has run, this one has a second, older connection, which a child would share.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(_fork_and_kill, step, work).result()


def _fork_and_kill(step, work):
    if (child := os.fork()) == 0:
        steps = count(1)

        def watch(execute, sql, *more):
            if not sql.lstrip().startswith(READS) and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)
            return execute(sql, *more)

        try:
            with connection.execute_wrapper(watch):
                work()
        except BaseException:
            traceback.print_exc()
            os._exit(1)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return bool(status)


def kills(work, fewest):
    """Kills one run after another, each a step later than the last, until one finishes."""
    for step in count(1):
        if not killed_at(step, work):
            assert step > fewest
            return
        yield step


def assert_absent_until_it_finishes(owner, work, fewest):
    before = seen_by(owner), row_counts()
    for step in kills(work, fewest):
        assert (seen_by(owner), row_counts()) == before, step
    assert club_findings(owner.caller.club) == []


def test_an_import(owner):
    assert_absent_until_it_finishes(owner, lambda: import_the_sheet(owner.caller), fewest=15)
    assert owner.standings() == TOTALS


def test_an_undo(owner):
    sheet = import_the_sheet(owner.caller)
    assert_absent_until_it_finishes(owner, lambda: undo_import(owner.caller, sheet.pk), fewest=12)
    assert owner.standings() == {}


@pytest.mark.parametrize("change", ["swap", "void"])
def test_a_long_swap_or_voiding_with_its_key(owner, change):
    owner.create(f"{owner.table}rounds/batch/", {"rounds": [SOLO_WIN] * 60})
    swap = {"players": [owner.ids()["王"], owner.ids()["Mei"]], "first": 1, "last": 60}
    body, key = {**(swap if change == "swap" else {}), "reason": "坐错了"}, {"Idempotency-Key": "k"}

    assert_absent_until_it_finishes(owner, lambda: owner.post(f"{owner.table}{change}/", body, headers=key), fewest=10)

    assert owner.request("POST", f"{owner.table}{change}/", body, headers=key)["Idempotent-Replayed"] == "true"
    assert owner.totals(owner.table)["Mei"] == (540 if change == "swap" else 0)


def test_the_worker_as_it_rebuilds_statistics(owner):
    club = owner.caller.club
    import_the_sheet(owner.caller)
    catch_up(club.pk)
    ratings = owner.get("ratings/")
    for step in kills(lambda: rebuild(club.pk), fewest=20):
        assert owner.standings() == TOTALS, step
        catch_up(club.pk)
        assert (owner.get("ratings/"), Freshness.of(club).catching_up(), club_findings(club)) == (ratings, False, [])


def test_the_worker_as_it_makes_a_report(owner):
    def order():
        return f"reports/{owner.post('reports/', {'kind': 'club', 'format': 'html'}, expect=None)['id']}/"

    def download(path):
        return owner.request("GET", f"{path}download/", expect=200).getvalue().decode()

    report = order()
    for step in kills(make_waiting_reports, fewest=3):
        assert owner.get(report)["status"] != "done", step
        Report.objects.update(leased_until=owner.caller.club.created_at)
        make_waiting_reports()
        assert "张三" in (page := download(report)) and "</html>" in page
        report = order()
    assert len(owner.all("events/?kind=report.ready")) == Report.objects.count()


def every_step_or_so(work):
    """Kills one run after another at steps that lie ever further apart, until one finishes."""
    step = 1
    while killed_at(step, work):
        yield step
        step += 1 + step // 4
    assert step > 20


@pytest.fixture
def club_file(owner, tmp_path):
    import_the_sheet(owner.caller)
    pack_club(owner.caller.club.pk, file := tmp_path / "club.zip")
    return file


def test_a_move(owner, club_file):
    before = seen_by(owner)
    for step in every_step_or_so(lambda: run("import_club", club_file, "--slug", "moved", "--owner", "wang")):
        assert (seen_by(owner), Club.objects.count()) == (before, 1), step
    run("verify_ledger")

    Club.with_hidden.exclude(hidden_at=None).update(hidden_at=timezone.now() - SILENT_ARRIVAL)
    run("purge_clubs")
    assert sorted(Club.with_hidden.values_list("slug", flat=True)) == ["hechi", "moved"]
    assert Member(Club.objects.get(slug="moved"), "reader", "viewer").standings() == TOTALS


def test_a_purge(owner, club_file):
    run("import_club", club_file, "--slug", "moved", "--owner", "wang")
    run("delete_club", "moved")
    before, kills = seen_by(owner), 0
    mark_for_purge(doomed := Club.with_hidden.get(slug="moved").pk)

    # Each run takes up the purge where the last was killed.
    while killed_at(4 + kills % 3, lambda: purge(doomed)):
        kills += 1
        assert seen_by(owner) == before
        run("verify_ledger")
    assert (kills > 5, Club.with_hidden.count()) == (True, 1)
