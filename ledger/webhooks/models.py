import secrets

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import NAME_LENGTH, Club
from ledger.events.models import Event

URL_LENGTH = 1000


class Webhook(models.Model):
    class Off(models.TextChoices):
        BY_HAND = "by_hand", _("Turned off by an admin")
        GONE = "gone", _("Turned off: the receiver answered 410 Gone")
        FAILING = "failing", _("Turned off: nothing got through for three days")

    club = models.ForeignKey(Club, models.PROTECT, related_name="webhooks", verbose_name=_("club"))
    url = models.CharField(_("receiver's address"), max_length=URL_LENGTH)
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    kinds = models.JSONField(_("events"))
    # A secret is made from its seed and the installation's key, so the database alone can't sign.
    seed = models.CharField(max_length=48, editable=False)
    old_seed = models.CharField(max_length=48, blank=True, editable=False)
    old_secret_expires_at = models.DateTimeField(_("old secret signs until"), null=True, blank=True)
    off_because = models.CharField(max_length=8, choices=Off, blank=True)
    # The last event that has been looked at for this webhook.
    cursor = models.BigIntegerField(editable=False)
    # One sender at a time has a webhook. If that sender dies, this runs out and another takes over.
    busy_until = models.DateTimeField(default=timezone.now, editable=False)
    last_success_at = models.DateTimeField(_("last delivered"), null=True, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("webhook")
        verbose_name_plural = _("webhooks")

    def __str__(self) -> str:
        return self.name or self.url.split("/")[2]

    @property
    def active(self) -> bool:
        return not self.off_because

    @property
    def failing(self) -> bool:
        """Whether the latest attempt to reach the receiver failed."""
        latest = Attempt.objects.filter(delivery__webhook=self.pk).order_by("-pk").first()
        return latest is not None and not latest.succeeded


def new_message_id() -> str:
    return f"msg_{secrets.token_hex(16)}"


class Delivery(models.Model):
    """One event on its way to one webhook."""

    class Status(models.TextChoices):
        PENDING = "pending", _("Waiting to be sent")
        DELIVERED = "delivered", _("Delivered")
        FAILED = "failed", _("Not delivered")

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries", verbose_name=_("webhook"))
    # Null for a test.
    event = models.ForeignKey(Event, models.PROTECT, null=True, related_name="+", verbose_name=_("event"))
    kind = models.CharField(_("kind"), max_length=40)
    message_id = models.CharField("webhook-id", max_length=36, default=new_message_id, editable=False)
    status = models.CharField(_("status"), max_length=9, choices=Status, default=Status.PENDING)
    # Since it was queued or last sent again by hand.
    failures = models.PositiveSmallIntegerField(default=0, editable=False)
    next_attempt_at = models.DateTimeField(_("next attempt"), null=True, default=timezone.now)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        verbose_name = _("webhook delivery")
        verbose_name_plural = _("webhook deliveries")
        constraints = [models.UniqueConstraint(fields=["webhook", "event"], name="one_delivery_per_event")]
        indexes = [
            models.Index(
                fields=["webhook", "next_attempt_at", "id"],
                condition=Q(next_attempt_at__isnull=False),
                name="deliveries_due",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} #{self.pk}"


class Attempt(models.Model):
    """One try at sending a delivery. Of the receiver's answer, only the status is kept."""

    class Fault(models.TextChoices):
        UNKNOWN_HOST = "unknown_host", _("The host name wasn't found")
        ADDRESS_REFUSED = "address_refused", _("The address isn't public, and this server doesn't allow it")
        NO_CONNECTION = "no_connection", _("The connection failed")
        TLS = "tls", _("The HTTPS certificate or handshake failed")
        TIMED_OUT = "timed_out", _("No answer in time")
        NOT_HTTP = "not_http", _("The answer wasn't HTTP")

    delivery = models.ForeignKey(Delivery, models.CASCADE, related_name="attempts", verbose_name=_("webhook delivery"))
    sent_at = models.DateTimeField(_("sent"))
    milliseconds = models.PositiveIntegerField(_("milliseconds"))
    http_status = models.PositiveSmallIntegerField(_("HTTP status"), null=True)
    fault = models.CharField(_("fault"), max_length=16, choices=Fault, blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = _("delivery attempt")
        verbose_name_plural = _("delivery attempts")

    def __str__(self) -> str:
        return f"HTTP {self.http_status}" if self.http_status else self.get_fault_display()

    @property
    def succeeded(self) -> bool:
        return self.http_status is not None and 200 <= self.http_status < 300
