from celery import shared_task

from ledger.play.abandoned import close_abandoned


@shared_task(name="play.close_abandoned_sessions")
def close_abandoned_sessions() -> None:
    close_abandoned()
