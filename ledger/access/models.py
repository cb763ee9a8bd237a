from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.callers import CLUB_DEVICE
from ledger.clubs.models import NAME_LENGTH, Club, Membership, User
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
    # Of the last recovery code that it made.
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    # Of the request that signed it in, by which a repeat of that request is known.
    request_digest = models.CharField(max_length=64, null=True, unique=True, editable=False)  # noqa: DJ001
    # Set for an app's token that acts in this club alone, and in at most this role.
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="+", verbose_name=_("club"))
    role = models.CharField(_("role"), max_length=8, choices=Role, blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    last_used_at = models.DateTimeField(_("last used"), default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def credential(self) -> str:
        return f"{CLUB_DEVICE if self.club_id else 'device'}:{self.pk}"

    @property
    def made_recovery_code(self) -> bool:
        return bool(self.recovery_digest) and self.recovery_digest == self.user.recovery_digest


class JoinLink(models.Model):
    """A club's one link for everybody. The seed gives the secret again, but only with the installation's key."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="+", verbose_name=_("club"))
    role = models.CharField(_("role"), max_length=8, choices=Role)
    seed = models.CharField(max_length=48, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    def __str__(self) -> str:
        return str(self.club)


class NewPhone(models.Model):
    """A phone that says it is a member's, and waits for an admin. new_phones.py keeps these."""

    link = models.ForeignKey(JoinLink, models.CASCADE, related_name="+")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    # A digest of the phone's key. With the installation's key it gives the secret of the way back in.
    seed = models.CharField(max_length=64, unique=True)
    digits = models.CharField(max_length=8)
    device = models.CharField(max_length=NAME_LENGTH, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digits


class Usage(models.Model):
    """How much of one allowance has been used. limits.py keeps these."""

    digest = models.CharField(max_length=64, unique=True)
    used = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.digest
