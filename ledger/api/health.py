"""For a proxy or a monitor: whether the process is alive, and whether it can do its work."""

from datetime import datetime
from functools import cache

from django.db import OperationalError
from django.db.models import Min, OuterRef, Subquery
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from ledger.events.models import Event
from ledger.reports.models import UNFINISHED, Mailing, Report
from ledger.upkeep.backup_status import BackupStatus
from ledger.upkeep.schema import Schema
from ledger.upkeep.writable import require_writable
from ledger.webhooks.models import Delivery, Webhook


def alive(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


@never_cache
def ready(request: HttpRequest) -> JsonResponse:
    """Answers /readyz with how late background jobs are and how old the backup is, or 503 if a round couldn't be saved.

    A dead broker or worker stops no round, so it shows only as jobs that are late.
    """
    _require_migrated()
    require_writable()
    now, backups = timezone.now(), BackupStatus.now()
    late = {kind: max(round((now - due).total_seconds()), 0) if due else 0 for kind, due in _oldest_due().items()}
    return JsonResponse(
        {
            "status": "ready",
            "oldest_pending_job_seconds": max(late.values()),
            "late_seconds": late,
            "last_backup_seconds": backups.age_in_seconds,
            "backup_failing": backups.failing or backups.second_folder_failing,
        }
    )


@cache
def _require_migrated() -> None:
    """Raises if the database is behind its migrations. Once it has passed, it isn't checked again."""
    if Schema().behind:
        raise OperationalError("the database hasn't been migrated")


def _oldest_due() -> dict[str, datetime | None]:
    webhooks = Webhook.objects.filter(off_because="", club__suspended=False, club__hidden_at=None)
    unseen = Event.objects.filter(club=OuterRef("club"), pk__gt=OuterRef("cursor")).order_by("pk")
    deliveries = Delivery.objects.filter(webhook__in=webhooks, next_attempt_at__isnull=False)
    mailings = Mailing.objects.filter(
        status=Mailing.Status.WAITING,
        report__status=Report.Status.DONE,
        report__club__suspended=False,
        report__club__hidden_at=None,
    )
    pending = {
        "reports": Report.objects.filter(status__in=UNFINISHED).aggregate(due=Min("created_at")),
        "emails": mailings.aggregate(due=Min("due_at")),
        "webhook_events": webhooks.aggregate(due=Min(Subquery(unseen.values("created_at")[:1]))),
        "webhook_deliveries": deliveries.aggregate(due=Min("next_attempt_at")),
    }
    return {kind: found["due"] for kind, found in pending.items()}
