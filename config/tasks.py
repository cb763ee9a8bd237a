from celery import shared_task
from django.contrib.sessions.models import Session

from ledger.clock import sure_now
from ledger.play.scrubbing import scrub_if_due


@shared_task(name="config.clear_expired_sign_ins")
def clear_expired_sign_ins() -> None:
    """Deletes Django's expired browser sessions, which it would keep for good."""
    Session.objects.filter(expire_date__lt=sure_now()).delete()


@shared_task(name="config.scrub_erased_names")
def scrub_erased_names() -> None:
    scrub_if_due()
