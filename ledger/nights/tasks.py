from celery import shared_task

from ledger.nights.models import Night
from ledger.nights.planning import plan_if_due
from ledger.nights.running import close_forgotten_sessions, end_forgotten_nights


@shared_task(name="nights.tend")
def tend() -> None:
    end_forgotten_nights()
    close_forgotten_sessions()
    for night_id in Night.objects.filter(ended_at=None, plan_due=True).values_list("pk", flat=True):
        plan_if_due(night_id)
