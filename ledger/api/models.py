from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.api.small_fields import AnswerField, DigestField
from ledger.clubs.models import Club


class StoredAnswer(models.Model):
    """The answer to a write that came with an Idempotency-Key. It commits with the write, and never expires."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    key_digest = DigestField()
    request_digest = DigestField()
    actor = models.CharField(_("by"), max_length=32)
    status = models.PositiveSmallIntegerField(_("status"))
    etag = models.CharField(max_length=32, blank=True)
    body = AnswerField()
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("stored answer")
        verbose_name_plural = _("stored answers")
        constraints = [models.UniqueConstraint(fields=["club", "key_digest"], name="one_answer_per_key")]

    def __str__(self) -> str:
        return f"{self.status} {self.key_digest[:8]}"
