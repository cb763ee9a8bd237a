from celery import shared_task

from ledger.webhooks.queueing import forget_old_deliveries, queue_new_events
from ledger.webhooks.sending import start_senders


@shared_task(name="webhooks.send")
def send() -> None:
    queue_new_events()
    start_senders()


@shared_task(name="webhooks.trim_log")
def trim_log() -> None:
    forget_old_deliveries()
