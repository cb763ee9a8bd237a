"""What is sent, to the Standard Webhooks specification."""

import json
from datetime import datetime
from typing import Any

import standardwebhooks

from ledger.clubs.secrets import Secret
from ledger.webhooks.models import Delivery, Webhook

PREFIX = "whsec_"


def new_secret() -> Secret:
    """A `Secret` that is valid standard base64 as well as URL-safe, since the specification wants the first."""
    while not (secret := Secret(PREFIX)).removeprefix(PREFIX).isalnum():
        pass
    return secret


def payload_of(delivery: Delivery) -> dict[str, Any]:
    """The JSON body that a delivery sends."""
    club, event = delivery.webhook.club, delivery.event
    return {
        "type": delivery.kind,
        "timestamp": (event or delivery).created_at.astimezone(club.zone).isoformat(),
        "club": club.slug,
        "event": delivery.event_id,
        "session": event.session_id if event else None,
        "data": event.data if event else {},
    }


def signed_message(delivery: Delivery, now: datetime) -> tuple[dict[str, str], bytes]:
    body = json.dumps(payload_of(delivery), separators=(",", ":"))
    signers = (standardwebhooks.Webhook(secret) for secret in _secrets_in_force(delivery.webhook, now))
    headers = {
        "Content-Type": "application/json",
        "User-Agent": "Niutally-Webhooks/1",
        "webhook-id": delivery.message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": " ".join(signer.sign(delivery.message_id, now, body) for signer in signers),
    }
    return headers, body.encode()


def _secrets_in_force(webhook: Webhook, now: datetime) -> list[Secret]:
    overlapping = webhook.old_secret_expires_at and now < webhook.old_secret_expires_at
    return [Secret(PREFIX, seed) for seed in ([webhook.seed, webhook.old_seed] if overlapping else [webhook.seed])]
