"""Checking that every invariant holds."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.module_loading import autodiscover_modules

from ledger.aside import run_aside
from ledger.clock import SKEW
from ledger.clubs.models import Club
from ledger.db.snapshots import one_snapshot
from ledger.journal import guards
from ledger.upkeep import journal_checks, play_checks  # noqa: F401  (they register their checks)
from ledger.upkeep.findings import CLUB_CHECKS, Finding
from ledger.upkeep.models import LedgerCheck

logger = logging.getLogger(__name__)

FINDINGS_KEPT = 50
# After this long, a check that hasn't finished is taken for dead and started again.
PATIENCE = timedelta(hours=1)


def whole_clubs() -> QuerySet[Club]:
    """Every club but those that are half moved in or half purged. A deleted one counts, since it can come back."""
    return Club.with_hidden.filter(hidden_because__in=["", Club.Hidden.DELETED]).order_by("slug")


def database_findings() -> list[Finding]:
    findings = [Finding("the database", f"the trigger {name} is missing") for name in guards.missing()]
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check")
            findings += [Finding("the database file", text) for (text,) in cursor.fetchall() if text != "ok"]
            cursor.execute("PRAGMA foreign_key_check")
            findings += [
                Finding(f"{table} row {row}", f"it points to a missing row of {parent}")
                for table, row, parent, _key in cursor.fetchall()
            ]
    return findings


def club_findings(club: Club) -> list[Finding]:
    autodiscover_modules("ledger_checks")
    with translation.override("en"), one_snapshot():
        return [Finding(f"club {club.slug}, {each.where}", each.what, each.warning) for each in _run_checks(club)]


def _run_checks(club: Club) -> Iterator[Finding]:
    for check in CLUB_CHECKS:
        try:
            yield from check(club)
        except (TypeError, ValueError, LookupError) as error:
            # Damaged rows can hold anything. The other checks still have things to say.
            yield Finding(check.__name__.replace("_", " "), f"the rows can't be read: {error!r}")


def check_club(club: Club, shared: list[Finding]) -> list[Finding]:
    """Verifies a club and returns its findings. They are saved for its dashboard, with the `shared` ones."""
    started_at = timezone.now()
    own = club_findings(club)
    result = {
        "started_at": started_at,
        "finished_at": timezone.now(),
        "faults": [str(each) for each in shared + own if not each.warning][:FINDINGS_KEPT],
        "warnings": [str(each) for each in own if each.warning][:FINDINGS_KEPT],
    }
    LedgerCheck.objects.update_or_create(club=club, defaults=result)
    return own


def check_clubs_that_are_due() -> None:
    """Verifies each club once a day, after its day turns or when the service next runs, and logs faults."""
    shared = None
    for club in Club.objects.select_related("ledger_check"):
        if _claim(club):
            shared = database_findings() if shared is None else shared
            own = run_aside(check_club, club, shared)
            for finding in [each for each in shared + own if not each.warning][:FINDINGS_KEPT]:
                logger.error("verify_ledger: %s", finding)


def _claim(club: Club) -> bool:
    now = timezone.now()
    last: LedgerCheck | None = getattr(club, "ledger_check", None)
    if last is None:
        return LedgerCheck.objects.get_or_create(club=club, defaults={"started_at": now})[1]
    finished = last.finished_at is not None and last.finished_at >= last.started_at
    # One that started at a time still to come would otherwise put the next off until then.
    due = not (club.start_of(club.today()) if finished else now - PATIENCE) <= last.started_at <= now + SKEW
    return due and bool(LedgerCheck.objects.filter(pk=last.pk, started_at=last.started_at).update(started_at=now))
