from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Club


class LedgerCheck(models.Model):
    """A club's last `verify_ledger`, by command or by night."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="ledger_check", verbose_name=_("club"))
    started_at = models.DateTimeField(_("started"))
    # Null until the first check ends. While a later one runs, this and the findings are still the last one's.
    finished_at = models.DateTimeField(_("finished"), null=True)
    # Lines for the operator, in English.
    faults = models.JSONField(_("faults"), default=list)
    warnings = models.JSONField(_("warnings"), default=list)

    class Meta:
        verbose_name = _("ledger check")
        verbose_name_plural = _("ledger checks")

    def __str__(self) -> str:
        return str(self.club)


class KeyMark(models.Model):
    """A secret key that this database has been used with, by its `key_mark`."""

    mark = models.CharField(max_length=12, unique=True)
    first_seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.mark
