from django.db import models
from django.utils.translation import gettext_lazy as _


class Role(models.TextChoices):
    """A member's role in a club. Each can do all that the ones before it can."""

    VIEWER = "viewer", _("Viewer")
    SCORER = "scorer", _("Scorer")
    ADMIN = "admin", _("Admin")
    OWNER = "owner", _("Owner")

    def covers(self, other: str) -> bool:
        return _RANKS[self] >= _RANKS[other]


_RANKS: dict[str, int] = {role: rank for rank, role in enumerate(Role)}
