from django.db import models

from ledger.clubs.models import Club, Player


class Erasure(models.Model):
    """What it takes to undo the erasing of a player's name by a member who left. erasures.py keeps these."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    player = models.OneToOneField(Player, models.PROTECT, related_name="+")
    # When that member had joined, which helps an admin to tell a regular from a passer-by.
    joined_at = models.DateTimeField()
    erased_at = models.DateTimeField(db_index=True)
    # For each row that changed: its model, its id, and its fields before and after. This is never shown.
    changes = models.JSONField()
    # Ids of the other accounts that the history stopped naming.
    unnamed = models.JSONField()

    def __str__(self) -> str:
        return str(self.player)


class Trace(models.Model):
    """A table whose deleted rows may still be readable in the database's files. traces.py keeps these."""

    table = models.SlugField(max_length=64, db_index=False)

    def __str__(self) -> str:
        return self.table
