from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import NAME_LENGTH, Club, User
from ledger.clubs.roles import Role


class Device(models.Model):
    """One sign-in: a browser, which has the secret in a cookie, or an app, which has it as a user token."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices", verbose_name=_("user"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    # Of the account's password hash at the time. A new password ends the sign-in, however it was set.
    password_digest = models.CharField(max_length=64, editable=False)
    # The code with which this device lets another in.
    code_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    code_expires_at = models.DateTimeField(null=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_used_at = models.DateTimeField(_("last used"), default=timezone.now)

    def __str__(self) -> str:
        return self.name


class JoinLink(models.Model):
    """A club's one link for everybody. The seed gives the secret again, but only with the installation's key."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="+", verbose_name=_("club"))
    role = models.CharField(_("role"), max_length=8, choices=Role)
    seed = models.CharField(max_length=48, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    def __str__(self) -> str:
        return str(self.club)


class Outlet(models.Model):
    """Who set up a webhook, a scheduled report or a public link. outlets.py keeps these."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16)
    row_id = models.BigIntegerField()
    # Null for the operator.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    # When this user stopped being an admin. The thing waits for an admin to keep or drop it.
    paused_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "row_id", "user"], name="one_outlet_per_user")]

    def __str__(self) -> str:
        return f"{self.kind} #{self.row_id}"


class Usage(models.Model):
    """How much of one allowance has been used. limits.py keeps these."""

    digest = models.CharField(max_length=64, unique=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
