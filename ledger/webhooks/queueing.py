"""From events to deliveries. Each webhook follows its club's events by cursor, so a write does nothing for it."""

from datetime import timedelta

from django.db.models import F, OuterRef

from ledger.clock import sure_now
from ledger.clubs.locking import club_write
from ledger.events.feed import events_after, latest_id_of
from ledger.webhooks.models import Delivery, Webhook

EVENTS_AT_ONCE = 1000
LOG_KEPT = timedelta(days=30)


def queue_new_events() -> None:
    running = Webhook.objects.filter(off_because="", club__hidden_at=None)
    listening = running.alias(latest=latest_id_of(OuterRef("club_id")))
    for club_id, webhook_id in list(listening.filter(latest__gt=F("cursor")).values_list("club_id", "pk")):
        with club_write(club_id):
            for webhook in Webhook.objects.filter(pk=webhook_id, off_because=""):
                queue_for(webhook)


def queue_for(webhook: Webhook) -> bool:
    """Makes deliveries of a webhook's next events, and returns whether there may be more. Needs the club's lock."""
    events = list(events_after(webhook.club_id, webhook.cursor).values_list("pk", "kind")[:EVENTS_AT_ONCE])
    if events:
        wanted = (Delivery(webhook=webhook, event_id=pk, kind=kind) for pk, kind in events if kind in webhook.kinds)
        Delivery.objects.bulk_create(wanted)
        webhook.cursor = events[-1][0]
        webhook.save(update_fields=["cursor"])
    return len(events) == EVENTS_AT_ONCE


def forget_old_deliveries() -> None:
    old = Delivery.objects.filter(created_at__lt=sure_now() - LOG_KEPT, next_attempt_at=None)
    while some := list(old.values_list("pk", flat=True)[:500]):
        old.filter(pk__in=some).delete()
