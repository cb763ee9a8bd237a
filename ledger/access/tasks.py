from celery import shared_task

from ledger.access.devices import end_idle_club_tokens
from ledger.access.new_phones import drop_expired_requests
from ledger.clubs import credentials


@shared_task(name="access.end_lapsed")
def end_lapsed() -> None:
    credentials.end_lapsed()
    end_idle_club_tokens()
    drop_expired_requests()
