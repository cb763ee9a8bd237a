from typing import Any

from django import forms
from django.http import HttpResponse
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from ledger.dashboard.navigation import url_of
from ledger.dashboard.pages import Action
from ledger.webhooks import subscriptions
from ledger.webhooks.kinds import KINDS
from ledger.webhooks.models import Delivery, Webhook

SECRET_NOTE = _("Give this secret to the receiving app. With it, the app checks that each message came from here.")


class WebhookForm(forms.Form):
    url = forms.CharField(label=_("Receiver's address"), help_text=_("The app that is to be told gives you this."))
    name = forms.CharField(label=_("Name"), required=False)
    kinds = forms.MultipleChoiceField(
        label=_("Tell it when"),
        choices=[(kind, format_lazy("{} · {}", label, kind)) for kind, label in KINDS.items()],
        initial=list(KINDS),
        widget=forms.CheckboxSelectMultiple({"class": "nt-column"}),
    )


class ChangeForm(WebhookForm):
    active = forms.BooleanField(
        label=_("Send messages"), required=False, help_text=_("What happens while this is off isn't sent later.")
    )
    field_order = ["url", "name", "active"]


class AddWebhook(Action):
    title = _("Add a webhook")
    intro = _("A webhook tells another app, such as a chat bot, when something happens in the club. It sends no names.")
    form_class = WebhookForm

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        _webhook, secret = subscriptions.add_webhook(self.caller, **data)
        return self.show_secret(secret, str(SECRET_NOTE))


class ChangeWebhook(Action):
    edits = True
    title = _("Change the webhook")
    form_class = ChangeForm

    def get_initial(self) -> dict[str, Any]:
        return {name: getattr(self.row, name) for name in ChangeForm.base_fields}

    def perform(self, data: dict[str, Any]) -> Webhook:
        """Saves what differs from the stored webhook. Each tick among its kinds counts as a field of its own."""
        if "initial-url" in self.request.POST and "kinds" in self.form.changed_data:
            shown, ticked = set(self.request.POST.getlist("initial-kinds")), set(data["kinds"])
            kinds = set(self.row.kinds) - (shown - ticked) | (ticked - shown)
            data["kinds"] = [kind for kind in KINDS if kind in kinds]
        changes = {name: value for name, value in data.items() if value != getattr(self.row, name)}
        return subscriptions.change_webhook(self.caller, self.row.pk, **changes)


class RotateSecret(Action):
    title = submit_label = _("Replace the secret")
    intro = _("For 24 hours, messages are signed with both secrets, so the app has time to change over.")

    def perform(self, data: dict[str, Any]) -> HttpResponse:
        _webhook, secret = subscriptions.rotate_secret(self.caller, self.row.pk)
        return self.show_secret(secret, str(SECRET_NOTE))


class SendTest(Action):
    title = submit_label = _("Send a test event")
    intro = _("The receiver gets one message of the kind webhook.test, and you see its answer.")
    done_message = ""

    def perform(self, data: dict[str, Any]) -> Delivery:
        return subscriptions.send_test(self.caller, self.row.pk)


class Resend(Action):
    title = submit_label = _("Send again")
    intro = _("The message keeps its id, so a receiver that already has it can tell.")
    done_message = ""

    def perform(self, data: dict[str, Any]) -> Delivery:
        return subscriptions.resend(self.caller, self.row.webhook_id, self.row.pk)


class RemoveWebhook(Action):
    title = submit_label = _("Remove the webhook")
    intro = _("Its log goes too, and so do messages that are still waiting. To keep them, turn it off instead.")
    done_message = _("The webhook has been removed.")
    dangerous = True

    def perform(self, data: dict[str, Any]) -> str:
        subscriptions.remove_webhook(self.caller, self.row.pk)
        return url_of(Webhook)
