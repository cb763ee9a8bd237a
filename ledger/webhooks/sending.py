"""Sending what is due. Each webhook gets a thread of its own, so a slow receiver holds up no task and no other one.

A delivery stays due until its answer is stored, so one that a dying worker was sending is sent again.
"""

import logging
import threading
import time
from datetime import datetime, timedelta

from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from ledger.clock import SKEW
from ledger.clubs.locking import club_write
from ledger.webhooks import posting
from ledger.webhooks.messages import signed_message
from ledger.webhooks.models import Attempt, Delivery, Webhook
from ledger.webhooks.retries import note_attempt

logger = logging.getLogger(__name__)

MOST_SENDERS = 64
# Longer than any one attempt, and renewed after each.
CLAIM = timedelta(seconds=25)
# Then it gives its thread up, in case other webhooks are waiting for one.
SHIFT_SECONDS = 20
# A receiver that is down gets one request in this time, however many are waiting.
REST_AFTER_FAILURE = timedelta(seconds=2)

_free_senders = threading.BoundedSemaphore(MOST_SENDERS)


def _due() -> QuerySet[Delivery]:
    return Delivery.objects.filter(next_attempt_at__lte=timezone.now())


def _unclaimed() -> QuerySet[Webhook]:
    running = Webhook.objects.filter(off_because="", club__suspended=False, club__hidden_at=None)
    return running.filter(busy_until__lte=timezone.now())


def _follow_a_clock_set_back() -> None:
    """Frees each webhook that was last tried at a time still to come, and makes its waiting deliveries due."""
    now = timezone.now()
    ahead = Webhook.objects.filter(busy_until__gt=now + CLAIM + SKEW)
    for webhook_id, club_id in list(ahead.values_list("pk", "club")):
        with club_write(club_id):
            if ahead.filter(pk=webhook_id).update(busy_until=now):
                Delivery.objects.filter(webhook=webhook_id, next_attempt_at__gt=now).update(next_attempt_at=now)


def start_senders() -> list[threading.Thread]:
    _follow_a_clock_set_back()
    waiting = _unclaimed().filter(Exists(_due().filter(webhook=OuterRef("pk")))).order_by("busy_until")
    senders = []
    for webhook in list(waiting):
        if not _free_senders.acquire(blocking=False):
            break
        senders.append(threading.Thread(target=_work_a_shift, args=[webhook], name="webhook-sender", daemon=True))
        senders[-1].start()
    return senders


def _work_a_shift(webhook: Webhook) -> None:
    try:
        Shift(webhook).work()
    except Exception:
        logger.exception("Webhook %s couldn't be sent, and will be tried again", webhook.pk)
    finally:
        _free_senders.release()
        connection.close()


class Shift:
    """One sender's time with one webhook."""

    def __init__(self, webhook: Webhook) -> None:
        self.webhook_id, self.club_id, self.claimed_until = webhook.pk, webhook.club_id, webhook.busy_until

    def work(self) -> None:
        ends, rest = time.monotonic() + SHIFT_SECONDS, timedelta()
        if not self._claim(timezone.now() + CLAIM):
            return
        while not rest and time.monotonic() < ends and (delivery := self._next_delivery()):
            attempt, retry_after = _attempt(delivery)
            with club_write(self.club_id):
                self._note(delivery, attempt, retry_after)
                if not self._claim(timezone.now() + CLAIM):
                    return
            rest = timedelta() if attempt.succeeded else REST_AFTER_FAILURE
        self._claim(timezone.now() + rest)

    def _claim(self, until: datetime) -> bool:
        """Holds the webhook until then. Returns False if another sender has taken it since this one last did."""
        with club_write(self.club_id):
            ours = Webhook.objects.filter(pk=self.webhook_id, busy_until=self.claimed_until)
            self.claimed_until = until
            return bool(ours.update(busy_until=until))

    def _next_delivery(self) -> Delivery | None:
        due = _due().filter(webhook=self.webhook_id, webhook__off_because="", webhook__club__suspended=False)
        due = due.filter(webhook__club__hidden_at=None)
        return due.select_related("webhook__club", "event").order_by("next_attempt_at", "pk").first()

    def _note(self, sent: Delivery, attempt: Attempt, retry_after: int) -> None:
        """Saves an attempt, unless the delivery has gone. It doesn't count if the webhook's address has changed."""
        for delivery in Delivery.objects.select_related("webhook").filter(pk=sent.pk):
            if delivery.webhook.url == sent.webhook.url and delivery.next_attempt_at:
                note_attempt(delivery, attempt, retry_after)
            else:
                attempt.save()


def _attempt(delivery: Delivery) -> tuple[Attempt, int]:
    # Hands a pooled connection back while the receiver takes its time.
    connection.close_if_unusable_or_obsolete()
    now, started = timezone.now(), time.monotonic()
    answer = posting.post(delivery.webhook.url, *signed_message(delivery, now), delivery.webhook.club.limited)
    took = round((time.monotonic() - started) * 1000)
    attempt = Attempt(delivery=delivery, sent_at=now, milliseconds=took, http_status=answer.status, fault=answer.fault)
    return attempt, answer.retry_after
