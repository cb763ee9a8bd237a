from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Club


class SubmittedForm(models.Model):
    """A form that has taken effect. It commits with the change, so sending the form again does nothing."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    key_digest = models.CharField(max_length=64, editable=False)
    page = models.TextField(_("page"))
    led_to = models.TextField(editable=False)
    actor = models.CharField(_("by"), max_length=32)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("submitted form")
        verbose_name_plural = _("submitted forms")
        constraints = [models.UniqueConstraint(fields=["club", "key_digest"], name="one_effect_per_form")]

    def __str__(self) -> str:
        return self.page
