from django.utils import timezone

from ledger.webhooks.models import Attempt
from tests.access.table import ADMIN, MARK, SCORER, VIEWER, admin_model, api

HOOK = "webhooks/{webhook_id}/"


def furnish(cast, ids):
    """No worker runs in these tests, so nothing is sent."""
    webhook = cast.owner.create("webhooks/", {"url": "https://bot.test/", "name": MARK})["id"]
    delivery = cast.owner.create(f"webhooks/{webhook}/test/")["id"]
    attempt = Attempt.objects.create(delivery_id=delivery, sent_at=timezone.now(), milliseconds=5, fault="tls")
    ids.update(webhook_id=webhook, delivery_id=delivery, attempt_id=attempt.pk)


ROWS = [
    api("GET", "events/", VIEWER),
    api("GET", "stream/", VIEWER, query="after=0"),
    api("GET", "sessions/{session_id}/stream/", VIEWER, query="after=0", at_table=True),
    api(
        "POST",
        "sessions/{session_id}/rounds/batch/",
        SCORER,
        201,
        {"rounds": [{"scores": [1, -1, 0, 0]}]},
        at_table=True,
    ),
    api("GET", "webhooks/", ADMIN),
    api("POST", "webhooks/", ADMIN, 201, {"url": "https://bot.test/"}),
    api("GET", HOOK, ADMIN),
    api("PATCH", HOOK, ADMIN, 200, {"active": False}),
    api("DELETE", HOOK, ADMIN),
    api("POST", HOOK + "rotate-secret/", ADMIN),
    api("POST", HOOK + "test/", ADMIN, 201),
    api("GET", HOOK + "deliveries/", ADMIN),
    api("POST", HOOK + "deliveries/{delivery_id}/resend/", ADMIN),
    *admin_model("webhooks/webhook", "webhook_id", list_pages=["add"], row_pages=["edit", "rotate", "test", "remove"]),
    *admin_model("webhooks/delivery", "delivery_id", row_pages=["resend"]),
    *admin_model("webhooks/attempt", "attempt_id"),
]
