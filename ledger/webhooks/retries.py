"""After an attempt: whether to retry and when, and whether to turn the webhook off."""

import random
from datetime import timedelta

from django.utils import timezone

from ledger.webhooks.models import Attempt, Delivery, Webhook

GONE = 410
WAITS = [
    timedelta(seconds=5),
    *(timedelta(minutes=minutes) for minutes in (1, 5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]


def note_attempt(delivery: Delivery, attempt: Attempt, retry_after: int) -> None:
    """Saves an attempt, and marks its delivery delivered, due again or failed. The caller holds the club's lock."""
    webhook, now = delivery.webhook, timezone.now()
    if attempt.succeeded:
        delivery.status, delivery.next_attempt_at = Delivery.Status.DELIVERED, None
        webhook.last_success_at = now
    elif attempt.http_status != GONE and delivery.event_id and delivery.failures < len(WAITS):
        delivery.next_attempt_at = now + _wait(delivery.failures, retry_after)
        delivery.failures += 1
    else:
        delivery.status, delivery.next_attempt_at = Delivery.Status.FAILED, None
        webhook.off_because = webhook.off_because or _reason_to_stop(delivery, attempt)
    attempt.save()
    delivery.save(update_fields=["status", "next_attempt_at", "failures"])
    webhook.save(update_fields=["last_success_at", "off_because"])


def _wait(failures: int, retry_after: int) -> timedelta:
    # Spread out, so that a receiver that comes back isn't met by every retry at once.
    return max(WAITS[failures] * random.uniform(0.9, 1.1), min(timedelta(seconds=retry_after), WAITS[-1]))


def _reason_to_stop(delivery: Delivery, attempt: Attempt) -> str:
    if attempt.http_status == GONE:
        return Webhook.Off.GONE
    success = delivery.webhook.last_success_at
    return Webhook.Off.FAILING if delivery.event_id and not (success and success > delivery.created_at) else ""
