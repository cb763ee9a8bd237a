from celery import shared_task
from django.contrib.sessions.backends.db import SessionStore

from ledger.play.scrubbing import scrub_if_due


@shared_task(name="config.clear_expired_sign_ins")
def clear_expired_sign_ins() -> None:
    """Deletes Django's expired browser sessions, which it would keep for good."""
    SessionStore.clear_expired()


@shared_task(name="config.scrub_erased_names")
def scrub_erased_names() -> None:
    scrub_if_due()
