"""Making the files. The club's lock is taken only at the end, to mark a report ready and announce it together."""

import logging
import os
import shutil
import threading
from collections.abc import Generator
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.db import InterfaceError, OperationalError
from django.utils import timezone, translation

from ledger.aside import run_aside
from ledger.clubs.locking import club_write
from ledger.db.snapshots import one_snapshot
from ledger.events.outbox import announce
from ledger.events.waking import wake_worker
from ledger.moving.packing import pack_club
from ledger.reports.contents import document_for
from ledger.reports.formats import write_document
from ledger.reports.leases import Lease, LeaseLost, claim_next, unclaimed
from ledger.reports.models import REVIEWS, Format, Report, ReportKind
from ledger.reports.naming import made_from
from ledger.reports.states import Cause, erasures_in, file_of
from ledger.stats.catching_up import catch_up

logger = logging.getLogger(__name__)

MAIL_REPORTS = "reports.mail"
# A job that brings its worker down must not do so for ever.
MOST_ATTEMPTS = 5
# Two, so that a long export holds up neither a short one nor the worker's other tasks.
_benches = threading.Semaphore(2)


def make_waiting_reports() -> None:
    if not _benches.acquire(blocking=False):
        return
    try:
        if unclaimed().exists():
            run_aside(_make_each)
            wake_worker(MAIL_REPORTS)
    finally:
        _benches.release()


def _make_each() -> None:
    while lease := claim_next():
        make_report(lease)


def make_report(lease: Lease) -> None:
    if lease.report.attempts > MOST_ATTEMPTS:
        _fail(lease, Cause.INTERRUPTED, "")
        return
    try:
        with lease.kept():
            if lease.report.kind in REVIEWS:
                # A file can't say later that it was behind.
                catch_up(lease.report.club_id)
            source = _write_file(lease)
        _finish(lease, source)
    except LeaseLost:
        file_of(lease.report).unlink(missing_ok=True)
    except OSError as error:
        logger.error("Report %s couldn't be written: %s", lease.report.pk, error)
        _fail(lease, Cause.CANT_WRITE, error.strerror or type(error).__name__)
    except Exception as error:
        logger.exception("Report %s failed", lease.report.pk)
        # The database may be back by the time the lease has run out.
        if not isinstance(error, OperationalError | InterfaceError) or lease.report.attempts == MOST_ATTEMPTS:
            _fail(lease, Cause.FAULT, f"{type(error).__name__}: {error}")


def _write_file(lease: Lease) -> dict[str, Any]:
    """Writes the report to a draft, and gives it its name only once it is whole and on the disk."""
    file = file_of(lease.report)
    scratch = file.with_suffix(".part")
    scratch.parent.mkdir(mode=0o700, exist_ok=True)
    scratch.mkdir()
    draft = scratch / "report"
    draft.touch(mode=0o600)
    try:
        with one_snapshot(), translation.override(lease.report.language):
            source = _write_draft(lease, draft)
        with draft.open("ab") as written:
            os.fsync(written.fileno())
        draft.replace(file)
        return source
    except OSError:
        # A job that has fallen to another has its scratch files swept away.
        if not lease.row.exists():
            raise LeaseLost from None
        raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _write_draft(lease: Lease, draft: Path) -> dict[str, Any]:
    # Read again, so that the names and the count of erasures are of one moment.
    if (report := lease.row.first()) is None:
        raise LeaseLost
    lease.report.erasures = erasures_in(report.club_id)
    source, document = made_from(report), document_for(report)
    lease.rows_expected = sum(table.row_count for table in document.tables)
    counted = [replace(table, rows=lease.counting(table.rows)) for table in document.tables]
    try:
        write_document(replace(document, tables=counted), report.extension, draft)
    finally:
        # A query left half read would hold SQLite in its old snapshot, from which nothing can be written.
        for table in document.tables:
            if isinstance(table.rows, Generator):
                table.rows.close()
    if (report.kind, report.format) == (ReportKind.CLUB, Format.CSV):
        pack_club(report.club_id, draft)
    return source


def _finish(lease: Lease, source: dict[str, Any]) -> None:
    report = lease.report
    with club_write(report.club_id):
        if erasures_in(report.club_id) != report.erasures:
            file_of(report).unlink(missing_ok=True)
            lease.row.update(status=Report.Status.QUEUED, claim="", progress=0, attempts=0)
            return
        if not lease.row.update(
            status=Report.Status.DONE,
            progress=100,
            erasures=report.erasures,
            size=file_of(report).stat().st_size,
            finished_at=timezone.now(),
            **source,
        ):
            raise LeaseLost
        announce(report.club_id, "report.ready", report=report.pk, format=report.format, schedule=report.schedule_id)


def _fail(lease: Lease, cause: Cause, detail: str) -> None:
    printable = "".join(char if char.isprintable() else " " for char in detail[:300])
    with club_write(lease.report.club_id):
        lease.row.update(
            status=Report.Status.FAILED, claim="", cause=cause, cause_detail=printable, finished_at=timezone.now()
        )
