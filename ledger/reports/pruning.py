"""Deleting files: old ones, those that may hold an erased name, and what a killed worker left."""

import re
import shutil
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, QuerySet

from ledger.clock import sure_now
from ledger.clubs.models import Player
from ledger.reports.models import Report
from ledger.reports.states import Cause, reports_folder

_OURS = re.compile(r"[0-9a-f]{32}(\.part)?")


def prune_files() -> None:
    done = Report.objects.filter(status=Report.Status.DONE)
    for club_id, erasures in Player.objects.filter(erased=True).values_list("club").annotate(Count("id")):
        _expire(done.filter(club_id=club_id, erasures__lt=erasures), Cause.NAME_ERASED)
    _expire(done.filter(finished_at__lt=sure_now() - timedelta(settings.REPORT_DAYS)), Cause.PRUNED)
    _delete_unclaimed()


def _expire(reports: QuerySet[Report], cause: Cause) -> None:
    # Looking first spares SQLite's one writer when, as usual, there is nothing to do.
    if reports.exists():
        reports.update(status=Report.Status.EXPIRED, cause=cause, claim="", size=None)


def _delete_unclaimed() -> None:
    """Deletes the files that no running or finished report claims.

    A new file is safe: files are listed before claims are read, and a claim is committed before its file is begun.
    """
    paths = [path for path in reports_folder().glob("*") if _OURS.fullmatch(path.name)]
    live = Report.objects.filter(status__in=[Report.Status.RUNNING, Report.Status.DONE])
    claims = set(live.values_list("claim", flat=True))
    for path in paths:
        if path.stem in claims:
            continue
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        else:
            # Windows won't delete a file that is being downloaded. The next sweep will.
            with suppress(PermissionError):
                path.unlink(missing_ok=True)
