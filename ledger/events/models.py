from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Club


class Event(models.Model):
    """Something that happened in a club, written with the change itself. Within a club, ids are in commit order."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    kind = models.CharField(_("kind"), max_length=40)
    session_id = models.BigIntegerField(_("session"), null=True, blank=True)
    data = models.JSONField(_("details"), default=dict)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("event")
        verbose_name_plural = _("events")
        indexes = [models.Index(fields=["club", "id"], name="events_in_order")]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"
