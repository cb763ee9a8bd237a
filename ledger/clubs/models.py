import unicodedata
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.roles import Role

NAME_LENGTH = 64
EXTERNAL_ID_LENGTH = 128
# Begins the made-up user name of an account that has chosen none. No chosen name can hold it.
UNCHOSEN = "~"


def username_key(username: str) -> str:
    """A key that is equal for user names that differ only in case or width."""
    return unicodedata.normalize("NFKC", username).casefold()


class User(AbstractUser):
    """An account. It needs neither a user name nor a password, and what it may do comes from its memberships alone."""

    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    # When the name was last changed. In history, a name belongs to whoever had it first.
    named_at = models.DateTimeField(null=True, editable=False)
    username_key = models.TextField(db_index=True, editable=False, default="")
    recovery_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)

    def __str__(self) -> str:
        return self.shown_name

    def save(self, *args: Any, **options: Any) -> None:
        self.username_key = username_key(self.username)
        super().save(*args, **options)

    @property
    def shown_name(self) -> str:
        return self.name or self.username

    @property
    def chosen_username(self) -> str:
        return "" if self.username.startswith(UNCHOSEN) else self.username

    @property
    def has_way_back(self) -> bool:
        """Whether the account outlives the loss of every device."""
        return bool(self.recovery_digest) or self.has_usable_password()


class VisibleClubs(models.Manager["Club"]):
    def get_queryset(self) -> models.QuerySet["Club"]:
        return super().get_queryset().filter(hidden_at=None)


class Club(models.Model):
    """A club, or group. A hidden one is left out of `objects`, so that no page or background job comes upon it."""

    class Hidden(models.TextChoices):
        ARRIVING = "arriving"
        DELETED = "deleted"
        PURGING = "purging"

    slug = models.SlugField(_("short name"), unique=True)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    time_zone = models.CharField(_("time zone"), max_length=64, default="Asia/Shanghai")
    day_turns_at = models.PositiveSmallIntegerField(_("hour at which the day turns"), default=6)
    default_rules = models.JSONField(_("default house rules"), default=dict, blank=True)
    red_wins = models.BooleanField(_("show wins in red and losses in green"), default=True)
    scorers_amend = models.BooleanField(_("scorers may correct a table for a day after it ends"), default=False)
    # Null for a club that the operator made, by command or by the set-up link.
    founder = models.ForeignKey(User, models.PROTECT, null=True, editable=False, related_name="founded")
    # A stranger's group, to which ledger/access/limits.py applies.
    limited = models.BooleanField(default=False, editable=False)
    suspended = models.BooleanField(default=False, editable=False)
    # Ids of the users whose names this club's history no longer shows.
    erased_members = models.JSONField(default=list, editable=False)
    # When and why it went out of sight. hiding.py sets both.
    hidden_at = models.DateTimeField(null=True, editable=False)
    hidden_because = models.CharField(max_length=8, choices=Hidden, blank=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = VisibleClubs()
    with_hidden = models.Manager["Club"]()

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        constraints = [models.CheckConstraint(condition=Q(day_turns_at__lte=23), name="day_turns_within_the_day")]

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def day_of(self, moment: datetime) -> date:
        """The club's day, by its wall clock: 00:10 still belongs to the evening before."""
        return (moment.astimezone(self.zone) - timedelta(hours=self.day_turns_at)).date()

    def start_of(self, day: date) -> datetime:
        return datetime.combine(day, time(self.day_turns_at), self.zone)

    def today(self) -> date:
        return self.day_of(timezone.now())


class VisibleMemberships(models.Manager["Membership"]):
    def get_queryset(self) -> models.QuerySet["Membership"]:
        return super().get_queryset().filter(club__hidden_at=None)


class Membership(models.Model):
    """An account's place in a club. That in a hidden club is left out of `objects` and of `user.memberships`."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="memberships", verbose_name=_("club"))
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships", verbose_name=_("user"))
    role = models.CharField(_("role"), max_length=8, choices=Role)
    # "This is me". It keeps the id that was claimed, so read it through ledger/clubs/claims.py, which follows merges.
    player = models.OneToOneField(
        "Player", models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = VisibleMemberships()
    with_hidden = models.Manager["Membership"]()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_role_per_club")]

    def __str__(self) -> str:
        return self.user.shown_name


class FormerMember(models.Model):
    """Someone who has left a club or been removed. Its history still has to tell them from a namesake."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    user = models.ForeignKey(User, models.PROTECT, related_name="+")
    joined_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_former_member_per_club")]

    def __str__(self) -> str:
        return str(self.user)


class Origin(models.Model):
    """What made a token, link or code that has not ended. credentials.py keeps these."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16)
    row_id = models.BigIntegerField()
    # The member who answers for it, and the role that they must keep. Null for the operator.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    role = models.CharField(max_length=8, choices=Role)
    # The credential with which they made it, such as "token:5" or "device:12".
    made_with = models.CharField(max_length=40, blank=True, db_index=True)
    # Null for one that is older than this table.
    made_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField(null=True, db_index=True)
    # Set while it waits for an admin to keep or drop it.
    paused_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        indexes = [models.Index(fields=["kind", "row_id"], name="origins_of_a_row")]

    def __str__(self) -> str:
        return self.credential

    @property
    def credential(self) -> str:
        return f"{self.kind}:{self.row_id}"


class ApiToken(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="tokens", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    role = models.CharField(_("role"), max_length=8, choices=Role)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    # The member who answers for the token: it never outranks or outlasts their membership.
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="tokens", verbose_name=_("user"))
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)
    last_used_at = models.DateTimeField(_("last used"), null=True, blank=True)
    revoked_at = models.DateTimeField(_("revoked"), null=True, blank=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name


class OneTimeLink(models.Model):
    class Purpose(models.TextChoices):
        SETUP = "setup", _("First set-up")
        INVITATION = "invitation", _("Invitation")
        PASSWORD = "password", _("Password reset")

    purpose = models.CharField(_("purpose"), max_length=12, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    # Null on a link that the operator made by command.
    club = models.ForeignKey(Club, models.PROTECT, null=True, related_name="links", verbose_name=_("club"))
    # What an invitation grants, or the role of whoever asked for a reset.
    role = models.CharField(_("role"), max_length=8, choices=Role, blank=True)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("user"))
    # Set on an invitation that lets a member back in: whoever takes it takes over this membership.
    member = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+", verbose_name=_("member"))
    made_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+", verbose_name=_("made by"))
    used_by = models.ForeignKey(User, models.PROTECT, null=True, editable=False, related_name="+")
    renews_join_link = models.BooleanField(default=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    expires_at = models.DateTimeField(_("expires"))
    spent_at = models.DateTimeField(_("used or cancelled"), null=True, blank=True)

    class Meta:
        verbose_name = _("one-time link")
        verbose_name_plural = _("one-time links")

    def __str__(self) -> str:
        return f"{self.get_purpose_display()} {self.pk}"


class Player(models.Model):
    """A name on a club's score sheets. No other table holds the name, so that it can be erased."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="players", verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    label = models.CharField(_("label"), max_length=NAME_LENGTH, blank=True)
    name_key = models.TextField(editable=False)
    label_key = models.TextField(editable=False, blank=True)
    external_id = models.CharField(_("external id"), max_length=EXTERNAL_ID_LENGTH, blank=True)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="aliases", verbose_name=_("merged into")
    )
    retired = models.BooleanField(_("retired"), default=False)
    erased = models.BooleanField(_("name erased"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        constraints = [
            models.UniqueConstraint(
                fields=["club", "name_key", "label_key"], condition=Q(erased=False), name="players_tell_apart"
            ),
            models.UniqueConstraint(
                fields=["club", "external_id"], condition=~Q(external_id=""), name="player_external_id"
            ),
        ]
        indexes = [
            models.Index(fields=["club"], condition=Q(merged_into__isnull=False), name="merged_players"),
        ]

    def __str__(self) -> str:
        return f"{self.shown_name} ({self.label})" if self.label else self.shown_name

    @property
    def shown_name(self) -> str:
        return gettext("Player %(id)s") % {"id": self.pk} if self.erased else self.name
