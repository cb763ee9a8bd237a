"""The whole document."""

from functools import cache
from typing import Any

from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from rest_framework.views import APIView

from ledger.api.openapi import finishing
from ledger.api.openapi.components import PROBLEM, Schema, game_components
from ledger.api.openapi.event_data import event_data
from ledger.api.openapi.operations import RouteSchema
from ledger.api.v1.webhooks import WebhookMessageShape

INTRODUCTION = """\
Score-keeping for Niugui (河池牛鬼) and Niuniu with wild jokers (癫子牛牛). Points only: no money.

- The routes under **games** need no login. For the rest, press **Authorize** and give a token from the admin or from
  `niutally create_club`; `me/` then tells you your club's `slug`.
- To keep score: open a session, record rounds in it, and read its totals or the club's standings.
- Every write takes an `Idempotency-Key`, which makes it safe to send again.
- Errors are RFC 9457 problems with a stable `code`, and a `detail` in your `Accept-Language`.
- Seats count from 0 and rounds from 1. Lists are `{"results", "next"}`. Ignore fields that you don't know.

The project's docs/apps/ has a quick start, the limits, every error code and what is kept compatible.
"""
SIGNATURE_HEADERS = {
    "webhook-id": "The same in every attempt. Use it to drop repeats.",
    "webhook-timestamp": "This attempt's time, in Unix seconds.",
    "webhook-signature": "`v1,` and an HMAC-SHA256, as in Standard Webhooks. Two, for a day after a rotation.",
}


@cache
def document() -> Schema:
    with translation.override("en"):
        made: Schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return made


def finish(result: Schema, **context: Any) -> Schema:
    """Adds the introduction, webhooks and shared components. It is drf-spectacular's postprocessing hook."""
    result["info"]["description"] = INTRODUCTION
    result["webhooks"] = {"event": {"post": _webhook()}}
    components, tags = result["components"], set()
    components["schemas"].update(
        game_components(), Problem=PROBLEM, EventData=event_data(), WebhookMessage=_webhook_message()
    )
    components["responses"] = finishing.problem_responses()
    finishing.name_the_forms(components["schemas"])
    components["schemas"] = dict(sorted(components["schemas"].items()))
    for path, operations in result["paths"].items():
        for method, operation in operations.items():
            finishing.finish_operation(path, method, operation)
            tags.update(operation["tags"])
    result["tags"] = [{"name": tag} for tag in sorted(tags, key=finishing.tag_order)]
    finished: Schema = finishing.without_generator_marks(result)
    return finished


def _webhook_message() -> Schema:
    schema = RouteSchema()
    schema.view = APIView(request=None, format_kwarg=None)
    return schema._map_basic_serializer(WebhookMessageShape(), "response")


def _webhook() -> Schema:
    return {
        "summary": "What a webhook's receiver is sent",
        "description": "At least once, and retried for three days.",
        "parameters": [
            {"in": "header", "name": name, "required": True, "schema": {"type": "string"}, "description": text}
            for name, text in SIGNATURE_HEADERS.items()
        ],
        "requestBody": {
            "required": True,
            "content": {finishing.JSON: {"schema": {"$ref": "#/components/schemas/WebhookMessage"}}},
        },
        "responses": {"2XX": {"description": "Taken."}, "410": {"description": "Turns the webhook off."}},
    }
