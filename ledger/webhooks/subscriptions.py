"""What a club's admin does with webhooks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.access import limits
from ledger.access.outlets import note_outlet, note_resumed
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.names import clean_text
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.events.feed import latest_id
from ledger.refusals import Conflict, Invalid, Missing
from ledger.webhooks.addresses import clean_url
from ledger.webhooks.kinds import KINDS, TEST_KIND
from ledger.webhooks.messages import new_secret
from ledger.webhooks.models import Delivery, Webhook
from ledger.webhooks.queueing import queue_for

MOST_WEBHOOKS = 10
OLD_SECRET_SIGNS_FOR = timedelta(hours=24)


def get_webhook(caller: Caller, webhook_id: int) -> Webhook:
    """One of the club's webhooks. Refuses anyone but an admin, and any other id."""
    caller.require(Role.ADMIN)
    if webhook := caller.club.webhooks.filter(pk=webhook_id).first():
        return webhook
    raise Missing("webhook_not_found", _("This club has no webhook %(id)s.") % {"id": webhook_id})


@contextmanager
def _changing(caller: Caller, webhook_id: int) -> Iterator[Webhook]:
    with club_write(caller.club.pk):
        webhook = get_webhook(caller, webhook_id)
        yield webhook
        webhook.save()


def add_webhook(caller: Caller, url: str, name: str = "", kinds: Sequence[str] = (*KINDS,)) -> tuple[Webhook, Secret]:
    """Adds a webhook for events from now on, under the club's lock, and returns it with its secret.

    Refuses anyone but an admin, a bad address, and too many webhooks.
    """
    caller.require(Role.ADMIN)
    secret = new_secret()
    url = clean_url(url, public_only=caller.club.limited)
    fields = {"url": url, "name": clean_text(name, "name", required=False), "kinds": _clean_kinds(kinds)}
    with club_write(caller.club.pk):
        limits.WEBHOOKS.check(caller.club, caller.club.webhooks.count() + 1)
        if caller.club.webhooks.count() >= MOST_WEBHOOKS:
            detail = _("A club can have %(most)s webhooks. Remove one first.") % {"most": MOST_WEBHOOKS}
            raise Conflict("too_many_webhooks", detail)
        webhook = caller.club.webhooks.create(**fields, seed=secret.seed, cursor=latest_id(caller.club.pk))
        note_outlet(caller, webhook)
        return webhook, secret


def _clean_kinds(kinds: Sequence[str]) -> list[str]:
    if not kinds or set(kinds) - set(KINDS):
        detail = _("Choose one or more of: %(choices)s.") % {"choices": ", ".join(KINDS)}
        raise Invalid("unknown_choice", detail, at=["kinds"])
    return [kind for kind in KINDS if kind in kinds]


def change_webhook(
    caller: Caller,
    webhook_id: int,
    url: str | None = None,
    name: str | None = None,
    kinds: Sequence[str] | None = None,
    active: bool | None = None,
) -> Webhook:
    """Changes what is given, under the club's lock. Refuses what `get_webhook` does, and a bad address.

    While a webhook is off, its deliveries wait and no event is queued.
    """
    with _changing(caller, webhook_id) as webhook:
        # What has happened so far goes by the old settings.
        while webhook.active and queue_for(webhook):
            pass
        if url is not None and url != webhook.url:
            webhook.url = clean_url(url, public_only=caller.club.limited)
            note_outlet(caller, webhook)
        if name is not None:
            webhook.name = clean_text(name, "name", required=False)
        if kinds is not None:
            webhook.kinds = _clean_kinds(kinds)
        if active is not None and active != webhook.active:
            webhook.off_because = "" if active else Webhook.Off.BY_HAND
            webhook.cursor = latest_id(webhook.club_id)
            if active:
                note_resumed(caller, webhook)
        return webhook


def rotate_secret(caller: Caller, webhook_id: int) -> tuple[Webhook, Secret]:
    """Makes a new secret under the club's lock; the old one signs for a day more. Refuses as `get_webhook` does."""
    with _changing(caller, webhook_id) as webhook:
        secret = new_secret()
        webhook.old_seed, webhook.seed = webhook.seed, secret.seed
        webhook.old_secret_expires_at = timezone.now() + OLD_SECRET_SIGNS_FOR
        return webhook, secret


def remove_webhook(caller: Caller, webhook_id: int) -> Webhook:
    """Deletes a webhook and its log, under the club's lock. Refuses what `get_webhook` does."""
    with club_write(caller.club.pk):
        webhook = get_webhook(caller, webhook_id)
        Webhook.objects.filter(pk=webhook.pk).delete()
        return webhook


def _require_active(webhook: Webhook) -> Webhook:
    if not webhook.active:
        raise Conflict("webhook_off", _("This webhook is off. Turn it on first."))
    return webhook


def send_test(caller: Caller, webhook_id: int) -> Delivery:
    """Queues one test message, under the club's lock. Refuses a webhook that is off."""
    with club_write(caller.club.pk):
        limits.WEBHOOK_TESTS.spend_if_limited(caller.club)
        return _require_active(get_webhook(caller, webhook_id)).deliveries.create(kind=TEST_KIND)


def resend(caller: Caller, webhook_id: int, delivery_id: int) -> Delivery:
    """Queues a delivery again, with its old id and fresh retries. Takes the club's lock; refuses one that is off."""
    with club_write(caller.club.pk):
        webhook = get_webhook(caller, webhook_id)
        delivery = webhook.deliveries.filter(pk=delivery_id).first()
        if delivery is None:
            raise Missing("delivery_not_found", _("This webhook has no delivery %(id)s.") % {"id": delivery_id})
        _require_active(webhook)
        limits.WEBHOOK_TESTS.spend_if_limited(caller.club)
        delivery.status, delivery.failures, delivery.next_attempt_at = Delivery.Status.PENDING, 0, timezone.now()
        delivery.save()
        return delivery
