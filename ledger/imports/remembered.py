"""Remembers which player a sheet's name was matched to, so the next import needn't ask. Erasing forgets it."""

from collections.abc import Sequence

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Club, Player
from ledger.clubs.names import KEY_LENGTH


class RememberedName(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    name_key = models.CharField(_("name"), max_length=KEY_LENGTH)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", verbose_name=_("player"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("name from a sheet")
        verbose_name_plural = _("names from sheets")
        constraints = [models.UniqueConstraint(fields=["club", "name_key"], name="one_player_for_a_sheets_name")]

    def __str__(self) -> str:
        return self.name_key


def forget_names(player_ids: Sequence[int]) -> None:
    RememberedName.objects.filter(player__in=player_ids).delete()
