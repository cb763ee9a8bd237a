"""Webhooks as outlets, which are paused when the admin who set them up goes."""

from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import KINDS, Kind
from ledger.webhooks.models import Webhook
from ledger.webhooks.subscriptions import change_webhook, remove_webhook

KINDS["webhook"] = Kind(
    label=_("Webhook"),
    rows=lambda club: club.webhooks.order_by("id"),
    is_on=lambda webhook: webhook.active,
    destination=lambda webhook: webhook.url,
    pause=lambda webhook: Webhook.objects.filter(pk=webhook.pk).update(off_because=Webhook.Off.BY_HAND),
    resume=lambda caller, webhook: change_webhook(caller, webhook.pk, active=True),
    drop=lambda caller, webhook: remove_webhook(caller, webhook.pk),
)
