"""Webhooks and their log."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from ledger.access.outlets import is_paused
from ledger.dashboard.admin.webhooks import actions
from ledger.dashboard.display import badge
from ledger.dashboard.lists import ClubAdmin, HistoryAdmin
from ledger.dashboard.navigation import Button, Section, add_to_sidebar, url_of
from ledger.dashboard.pages import Page
from ledger.webhooks.kinds import KINDS
from ledger.webhooks.messages import payload_of
from ledger.webhooks.models import Attempt, Delivery, Webhook

LATEST_DELIVERIES = 15
TONES: dict[str, str] = {Delivery.Status.DELIVERED: "good", Delivery.Status.FAILED: "bad"}


def state_of(webhook: Webhook) -> str:
    if webhook.active:
        return badge(_("Failing"), "bad") if webhook.failing else badge(_("Sending"), "good")
    if is_paused(webhook):
        return badge(_("Paused: the admin who set it up has gone"), "warn")
    return badge(webhook.get_off_because_display(), "" if webhook.off_because == Webhook.Off.BY_HAND else "bad")


def progress_of(delivery: Delivery) -> str:
    if delivery.status == Delivery.Status.PENDING and delivery.failures:
        return badge(_("Will be retried"), "warn")
    return badge(delivery.get_status_display(), TONES.get(delivery.status, ""))


def last_answer(delivery: Delivery) -> str:
    attempts = list(delivery.attempts.all())
    return str(attempts[-1]) if attempts else "–"


class WebhookPage(Page):
    template_name = "dashboard/webhooks/webhook.html"

    def get_title(self) -> str:
        return str(self.row)

    def buttons(self) -> list[Button]:
        test = Button(_("Send a test event"), url_of(self.row, "test"), "send", "primary")
        return [
            *([test] if self.row.active else []),
            Button(_("Change"), url_of(self.row, "edit"), "edit"),
            Button(_("Replace the secret"), url_of(self.row, "rotate"), "key"),
            Button(_("Remove"), url_of(self.row, "remove"), "delete", "danger"),
        ]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        latest = self.row.deliveries.prefetch_related("attempts").order_by("-pk")[:LATEST_DELIVERIES]
        return super().get_context_data(
            state=state_of(self.row),
            kinds=[KINDS.get(kind, kind) for kind in self.row.kinds],
            deliveries=[(each, url_of(each), progress_of(each), last_answer(each)) for each in latest],
            whole_log=f"{url_of(Delivery)}?webhook__id__exact={self.row.pk}",
        )


class DeliveryPage(Page):
    template_name = "dashboard/webhooks/delivery.html"

    def get_title(self) -> str:
        return str(self.row)

    def buttons(self) -> list[Button]:
        return [Button(_("Send again"), url_of(self.row, "resend"), "replay")]

    def get_context_data(self, **more: Any) -> dict[str, Any]:
        payload = json.dumps(payload_of(self.row), indent=2)
        return super().get_context_data(progress=progress_of(self.row), payload=payload, hook=url_of(self.row.webhook))

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().get(request, *args, **kwargs)
        # Someone who has just sent a test is waiting to see its answer.
        if self.row.status == Delivery.Status.PENDING and not self.row.failures and self.row.webhook.active:
            response["Refresh"] = "2"
        return response


@admin.register(Webhook)
class WebhookAdmin(ClubAdmin):
    list_display = ("shown_name", "url", "state", "last_success_at")
    fields = ("url", "name", "kinds")
    list_pages = {"add": actions.AddWebhook}
    row_pages = {
        "change": WebhookPage,
        "edit": actions.ChangeWebhook,
        "rotate": actions.RotateSecret,
        "test": actions.SendTest,
        "remove": actions.RemoveWebhook,
    }

    def list_buttons(self, request: HttpRequest) -> list[Button]:
        return [Button(_("Add a webhook"), url_of(Webhook, "add"), "add", "primary")]

    @admin.display(description=_("name"))
    def shown_name(self, webhook: Webhook) -> str:
        return str(webhook)

    @admin.display(description=_("status"))
    def state(self, webhook: Webhook) -> str:
        return state_of(webhook)


@admin.register(Delivery)
class DeliveryAdmin(HistoryAdmin):
    club_field = "webhook__club"
    list_display = ("created_at", "kind", "webhook", "progress", "answer", "next_attempt_at")
    list_filter = ("status", "webhook")
    row_pages = {"change": DeliveryPage, "resend": actions.Resend}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        return super().get_queryset(request).select_related("webhook").prefetch_related("attempts")

    @admin.display(description=_("status"))
    def progress(self, delivery: Delivery) -> str:
        return progress_of(delivery)

    @admin.display(description=_("last answer"))
    def answer(self, delivery: Delivery) -> str:
        return last_answer(delivery)


@admin.register(Attempt)
class AttemptAdmin(HistoryAdmin):
    club_field = "delivery__webhook__club"
    list_display = ("sent_at", "delivery", "http_status", "fault", "milliseconds")
    list_select_related = ("delivery",)


add_to_sidebar(Section.APPS, _("webhooks"), "admin:webhooks_webhook_changelist", "webhook", 50)
add_to_sidebar(Section.APPS, _("webhook deliveries"), "admin:webhooks_delivery_changelist", "outbox", 51)
add_to_sidebar(Section.RECORDS, _("delivery attempts"), "admin:webhooks_attempt_changelist", "sync_alt", 90)
