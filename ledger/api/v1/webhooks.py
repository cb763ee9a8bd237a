from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Choice, Flag, JsonObject, Text
from ledger.api.filters import matching
from ledger.api.openapi import component
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import SecretText, Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.webhooks import subscriptions
from ledger.webhooks.kinds import KINDS
from ledger.webhooks.models import Attempt, Delivery, Webhook


class OptionalChoice(serializers.ChoiceField):
    """A choice that is blank in the row and null in the answer."""

    def to_representation(self, value: str) -> Any:
        return value or None


class WebhookShape(Shape):
    id = serializers.IntegerField()
    url = TypedText()
    name = TypedText()
    kinds = serializers.ListField(child=serializers.CharField())
    active = serializers.BooleanField()
    failing = serializers.BooleanField(help_text="Whether the latest attempt to reach the receiver failed.")
    off_because = OptionalChoice(Webhook.Off.values, allow_null=True)
    old_secret_expires_at = serializers.DateTimeField(allow_null=True, help_text="Until then, both secrets sign.")
    last_success_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()


class WebhookWithSecretShape(WebhookShape):
    secret = SecretText(help_text="Shown only now.")


class AttemptShape(Shape):
    sent_at = serializers.DateTimeField()
    milliseconds = serializers.IntegerField()
    http_status = serializers.IntegerField(allow_null=True)
    fault = OptionalChoice(Attempt.Fault.values, allow_null=True, help_text="Why there was no answer.")


class DeliveryShape(Shape):
    id = serializers.IntegerField()
    message_id = serializers.CharField(help_text="The `webhook-id` header of every attempt.")
    event = serializers.IntegerField(source="event_id", allow_null=True, help_text="Null for a test.")
    kind = serializers.CharField()
    status = serializers.ChoiceField(Delivery.Status.values)
    next_attempt_at = serializers.DateTimeField(allow_null=True)
    created_at = serializers.DateTimeField()
    attempts = AttemptShape(many=True)


class WebhookMessageShape(Shape):
    """The body of the request that a receiver gets."""

    type = serializers.CharField(help_text="The event's kind, or `webhook.test`.")
    timestamp = serializers.DateTimeField(help_text="When it happened.")
    club = serializers.CharField(help_text="The club's slug.")
    event = serializers.IntegerField(allow_null=True, help_text="Its id in the feed. Null for a test.")
    session = serializers.IntegerField(allow_null=True)
    data = JsonObject(component("EventData"))  # type: ignore[assignment]


class NewWebhook(Body):
    url = Text(help_text="HTTP or HTTPS, at a public address.")
    name = Text(required=False)
    kinds = serializers.ListField(
        child=Choice(choices=list(KINDS)), required=False, min_length=1, max_length=100, help_text="All by default."
    )


class WebhookChange(NewWebhook):
    url = Text(required=False)
    active = Flag(required=False)


class DeliveryQuery(PageQuery):
    status = Choice(choices=Delivery.Status.values, required=False)


def _with_secret(webhook: Webhook, secret: Secret, status: int = 200) -> Response:
    return Response({**WebhookShape.of(webhook), "secret": secret}, status)


class Webhooks(ClubView):
    @club_route("list_webhooks", Role.ADMIN, query=PageQuery, answer=page_of(WebhookShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's webhooks, without their secrets."""
        return page(request, PageQuery.read(request), caller.club.webhooks.all(), WebhookShape.each)

    @club_route("add_webhook", Role.ADMIN, body=NewWebhook, answer=WebhookWithSecretShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """Has the club's events sent to `url` from now on, signed as Standard Webhooks."""
        return _with_secret(*subscriptions.add_webhook(caller, **NewWebhook.read(request)), 201)


class OneWebhook(ClubView):
    @club_route("get_webhook", Role.ADMIN, answer=WebhookShape)
    def get(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """Its settings, and why it is off if it is."""
        return Response(WebhookShape.of(subscriptions.get_webhook(caller, webhook_id)))

    @club_route("change_webhook", Role.ADMIN, body=WebhookChange, answer=WebhookShape)
    def patch(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """Changes a webhook, or turns it on or off.

        Events that happen while it is off aren't sent later; the feed has them.
        """
        changes = WebhookChange.read(request)
        return Response(WebhookShape.of(subscriptions.change_webhook(caller, webhook_id, **changes)))

    @club_route("remove_webhook", Role.ADMIN, answer=WebhookShape)
    def delete(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """Deletes a webhook, with its log and its waiting deliveries."""
        return Response(WebhookShape.of(subscriptions.remove_webhook(caller, webhook_id)))


class RotateSecret(ClubView):
    @club_route("rotate_webhook_secret", Role.ADMIN, answer=WebhookWithSecretShape)
    def post(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """Makes a new secret. For 24 hours, messages are signed with the old one too."""
        Body.read(request)
        return _with_secret(*subscriptions.rotate_secret(caller, webhook_id))


class SendTest(ClubView):
    @club_route("test_webhook", Role.ADMIN, answer=DeliveryShape, status=201)
    def post(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """Queues a `webhook.test` message, which is tried once."""
        Body.read(request)
        return Response(DeliveryShape.of(subscriptions.send_test(caller, webhook_id)), 201)


class Deliveries(ClubView):
    @club_route("list_deliveries", Role.ADMIN, query=DeliveryQuery, answer=page_of(DeliveryShape))
    def get(self, request: Request, caller: Caller, webhook_id: int) -> Response:
        """A webhook's deliveries of the last 30 days, with every attempt."""
        query = DeliveryQuery.read(request)
        deliveries = subscriptions.get_webhook(caller, webhook_id).deliveries.filter(**matching(query, status="status"))
        return page(request, query, deliveries.prefetch_related("attempts"), DeliveryShape.each)


class Resend(ClubView):
    @club_route("resend_delivery", Role.ADMIN, answer=DeliveryShape)
    def post(self, request: Request, caller: Caller, webhook_id: int, delivery_id: int) -> Response:
        """Sends it again now, under the same `webhook-id`."""
        Body.read(request)
        return Response(DeliveryShape.of(subscriptions.resend(caller, webhook_id, delivery_id)))


urlpatterns = [
    path("webhooks/", Webhooks.as_view()),
    path("webhooks/<int:webhook_id>/", OneWebhook.as_view()),
    path("webhooks/<int:webhook_id>/rotate-secret/", RotateSecret.as_view()),
    path("webhooks/<int:webhook_id>/test/", SendTest.as_view()),
    path("webhooks/<int:webhook_id>/deliveries/", Deliveries.as_view()),
    path("webhooks/<int:webhook_id>/deliveries/<int:delivery_id>/resend/", Resend.as_view()),
]
