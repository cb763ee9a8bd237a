from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import User
from ledger.clubs.roles import Role
from ledger.play.models import Session


class TableLink(models.Model):
    """Lets whoever holds it keep score at one session, or watch it."""

    class Purpose(models.TextChoices):
        SCORING = Role.SCORER.value, _("Scoring")
        WATCHING = Role.VIEWER.value, _("Watching")

    session = models.ForeignKey(Session, models.PROTECT, related_name="links", verbose_name=_("session"))
    role = models.CharField(_("purpose"), max_length=8, choices=Purpose)
    # A QR code is shown many times. The seed gives the secret again, but only with the installation's key.
    seed = models.CharField(max_length=48)
    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("made by"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True)

    class Meta:
        verbose_name = _("table link")
        verbose_name_plural = _("table links")
        constraints = [
            models.UniqueConstraint(fields=["session", "role"], condition=Q(revoked_at=None), name="one_live_link")
        ]

    def __str__(self) -> str:
        return f"{self.get_role_display()} #{self.pk}"
