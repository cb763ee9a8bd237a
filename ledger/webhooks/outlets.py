"""Webhooks as outlets, which are paused when the admin who set them up goes."""

from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import OutletKind
from ledger.clubs.credentials import KINDS
from ledger.webhooks.models import Webhook
from ledger.webhooks.subscriptions import change_webhook, remove_webhook

KINDS["webhook"] = OutletKind(
    label=_("Webhook"),
    rows=lambda club: club.webhooks.order_by("id"),
    worth_keeping=lambda webhook: webhook.active,
    destination=lambda webhook: webhook.url,
    stop=lambda webhooks: webhooks.filter(off_because="").update(off_because=Webhook.Off.BY_HAND),
    resume=lambda caller, webhook: change_webhook(caller, webhook.pk, active=True),
    drop=lambda caller, webhook: remove_webhook(caller, webhook.pk),
)
