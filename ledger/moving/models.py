from django.db import models

from ledger.clubs.models import Club, Player

# Longer than a name, since history adds marks such as who let someone back in.
SHOWN_LENGTH = 255


class PastActor(models.Model):
    """A member or app that acted in a club before it moved here. It is a name in history, and no account."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="past_actors")
    # Either is blank where history showed only a number.
    name = models.CharField(max_length=SHOWN_LENGTH, blank=True)
    name_for_admins = models.CharField(max_length=SHOWN_LENGTH, blank=True)
    # The player whom they had claimed. Erasing that player erases these names too.
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")

    def __str__(self) -> str:
        return self.name
