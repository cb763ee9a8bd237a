"""Leases on report jobs. A worker holds a job while it renews the lease, so a dead worker's job goes to another."""

import logging
import secrets
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import TypeVar

from django.conf import settings
from django.db import Error, connection
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from ledger.clock import has_lapsed
from ledger.reports.models import Report

logger = logging.getLogger(__name__)
Item = TypeVar("Item")

PULSE_SECONDS = 1.0


class LeaseLost(Exception):
    """Another worker has taken the job over."""


def unclaimed() -> QuerySet[Report]:
    lease = timedelta(seconds=settings.REPORT_LEASE_SECONDS)
    lapsed = Q(status=Report.Status.RUNNING) & has_lapsed("leased_until", lease)
    return Report.objects.filter(Q(status=Report.Status.QUEUED) | lapsed, club__hidden_at=None)


def claim_next() -> "Lease | None":
    """Leases the oldest job that nobody holds, if any. Of two workers that pick the same one, only one gets it."""
    while True:
        free = unclaimed()
        if (report := free.select_related("club").order_by("id").first()) is None:
            return None
        claim = secrets.token_hex(16)
        if free.filter(pk=report.pk, claim=report.claim).update(
            status=Report.Status.RUNNING, claim=claim, leased_until=_lease_end(), attempts=F("attempts") + 1, progress=0
        ):
            report.claim, report.attempts = claim, report.attempts + 1
            return Lease(report)


def _lease_end() -> datetime:
    return timezone.now() + timedelta(seconds=settings.REPORT_LEASE_SECONDS)


class Lease:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.rows_expected = self.rows_written = 0
        self.lost = False

    @property
    def row(self) -> QuerySet[Report]:
        """A query for the job's row. It is empty once the job is another's, so a slow worker changes nothing."""
        return Report.objects.filter(pk=self.report.pk, claim=self.report.claim, status=Report.Status.RUNNING)

    @property
    def progress(self) -> int:
        return min(99, 100 * self.rows_written // max(self.rows_expected, 1))

    def counting(self, rows: Iterable[Item]) -> Iterator[Item]:
        for row in rows:
            if self.lost:
                raise LeaseLost
            self.rows_written += 1
            yield row

    def renew(self) -> None:
        self.lost = not self.row.update(leased_until=_lease_end(), progress=self.progress)

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Renews the lease during the block, from a thread: the job's own connection is in a read-only snapshot."""
        if connection.in_atomic_block:
            # The claim isn't committed, so no other connection can see it or take it.
            yield
            return
        over = threading.Event()
        pulse = threading.Thread(target=self._renew_until, args=[over], name="report-lease", daemon=True)
        pulse.start()
        try:
            yield
        finally:
            over.set()
            pulse.join()

    def _renew_until(self, over: threading.Event) -> None:
        shown, renewed_at = 0, time.monotonic()
        while not over.wait(PULSE_SECONDS):
            if self.progress == shown and time.monotonic() - renewed_at < settings.REPORT_LEASE_SECONDS / 6:
                continue
            shown, renewed_at = self.progress, time.monotonic()
            try:
                self.renew()
            except Error as error:
                logger.warning("Couldn't renew the lease on report %s: %s", self.report.pk, error)
            finally:
                connection.close()
