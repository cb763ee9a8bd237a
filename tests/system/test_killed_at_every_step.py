"""SIGKILL before each statement that writes, in an import, an undo and the worker's jobs: each is whole or absent."""

import os
import signal
import traceback
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest
from django.db import connection

from ledger.imports.importing import undo_import
from ledger.journal.models import BulkWrite
from ledger.play.bulk_writes import clear_up_dead_writes
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report
from ledger.stats.catching_up import catch_up, rebuild
from ledger.stats.progress import Freshness
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, Cast
from tests.ledger.imports.bulk import TOTALS, import_the_sheet, let_time_pass, row_counts, seen_by, take_small_turns

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks for each kill")]
READS = ("SELECT", "SET TRANSACTION", "BEGIN DEFERRED")


@pytest.fixture
def owner(transactional_db, monkeypatch):
    take_small_turns(monkeypatch)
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


def recover():
    let_time_pass()
    clear_up_dead_writes()
    assert not BulkWrite.objects.exists()


def test_an_import(owner):
    before, counts = seen_by(owner), row_counts()
    for step in kills(lambda: import_the_sheet(owner.caller), fewest=25):
        assert seen_by(owner) == before, step
        recover()
        assert row_counts() == counts, step
    assert (owner.standings(), club_findings(owner.caller.club)) == (TOTALS, [])


def test_an_undo(owner):
    sheets, outcomes = [import_the_sheet(owner.caller)], []
    before, counts = seen_by(owner), row_counts()
    for step in kills(lambda: undo_import(owner.caller, sheets[-1].pk), fewest=30):
        seen = seen_by(owner)
        recover()
        assert seen_by(owner) == seen, step
        outcomes.append("absent" if seen == before else "whole")
        if seen == before:
            assert row_counts() == counts, step
        else:
            assert (seen["standings"], seen["standing"], club_findings(owner.caller.club)) == ({}, 0, []), step
            sheets.append(import_the_sheet(owner.caller))
    assert outcomes == sorted(outcomes) and set(outcomes) == {"absent", "whole"}
    assert (owner.standings(), club_findings(owner.caller.club)) == ({}, [])


def test_the_worker_as_it_discards_a_dead_import_while_a_table_plays(owner):
    def die_late():
        let_time_pass()
        clear_up_dead_writes()
        assert killed_at(30, lambda: import_the_sheet(owner.caller)) and BulkWrite.objects.get().rounds_done
        owner.create(f"{owner.table}rounds/", BLACK_SWEEP)
        let_time_pass()

    die_late()
    for step in kills(clear_up_dead_writes, fewest=20):
        assert [len(owner.all(path)) for path in ("journal/", "sessions/", "players/")] == [step, 1, 4]
        die_late()
    assert (BulkWrite.objects.count(), club_findings(owner.caller.club)) == (0, [])


def test_the_worker_as_it_rebuilds_statistics(owner):
    club = owner.caller.club
    import_the_sheet(owner.caller)
    catch_up(club.pk)
    ratings = owner.get("ratings/")
    for step in kills(lambda: rebuild(club.pk), fewest=20):
        assert owner.standings() == TOTALS, step
        catch_up(club.pk)
        assert (owner.get("ratings/"), Freshness.of(club).catching_up(), club_findings(club)) == (ratings, False, [])


def test_the_worker_as_it_makes_a_report_beside_a_dead_import(owner):
    def order():
        return f"reports/{owner.post('reports/', {'kind': 'club', 'format': 'html'}, expect=None)['id']}/"

    def download(path):
        return owner.request("GET", f"{path}download/", expect=200).getvalue().decode()

    assert killed_at(30, lambda: import_the_sheet(owner.caller))
    let_time_pass()
    report = order()
    for step in kills(make_waiting_reports, fewest=3):
        assert owner.get(report)["status"] != "done", step
        let_time_pass()
        Report.objects.update(leased_until=owner.caller.club.created_at)
        make_waiting_reports()
        assert "张三" in (page := download(report)) and "新甲" not in page and "</html>" in page
        report = order()
    assert len(owner.all("events/?kind=report.ready")) == Report.objects.count()
