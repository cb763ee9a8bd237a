"""What was imported, so that it can be recognised and undone. Neither the file nor its name is kept."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club
from ledger.play.models import Session


class SheetImport(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="imports", verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    round_count = models.PositiveIntegerField(_("rounds"))
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    actor = models.CharField(_("by"), max_length=32)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    # The reason is kept with each voided round, where erasing a name reaches it.
    undone_at = models.DateTimeField(_("undone"), null=True, blank=True)
    undone_by = models.CharField(_("undone by"), max_length=32, blank=True)

    class Meta:
        verbose_name = _("import")
        verbose_name_plural = _("imports")

    def __str__(self) -> str:
        return gettext("Import %(id)s") % {"id": self.pk}


class ImportedSession(models.Model):
    sheet = models.ForeignKey(SheetImport, models.PROTECT, related_name="parts", verbose_name=_("import"))
    session = models.OneToOneField(Session, models.PROTECT, related_name="imported", verbose_name=_("session"))
    # Of the scores alone, so it is the same however the sheet was saved.
    fingerprint = models.CharField(_("fingerprint"), max_length=64, db_index=True)
    # What the import wrote, as against what has been added to the session since.
    round_count = models.PositiveIntegerField(_("rounds"))
    adjustment_ids = models.JSONField(_("penalties and bonuses"), default=list, blank=True)

    class Meta:
        verbose_name = _("imported session")
        verbose_name_plural = _("imported sessions")

    def __str__(self) -> str:
        return str(self.session)
