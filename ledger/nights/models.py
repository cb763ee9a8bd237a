from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.nights.planner.room import Room
from ledger.play.models import Session


class Night(models.Model):
    """A room of tables that play one game, and change places between seatings."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="nights", verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    title = models.CharField(_("title"), max_length=NAME_LENGTH, blank=True)
    day = models.DateField(_("day"))
    rules = models.JSONField(_("house rules"))
    table_size = models.PositiveSmallIntegerField(_("most players at a table"))
    max_tables = models.PositiveSmallIntegerField(_("most tables"), null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(_("rounds a seating"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(_("minutes a seating"), null=True, blank=True)
    by_standing_from = models.PositiveSmallIntegerField(_("group by standing from seating"), null=True, blank=True)
    seed = models.BigIntegerField(_("seed of the plan"))
    # A plan is made outside the club's lock, and stored only if the night is still at the version that it was made for.
    version = models.PositiveIntegerField(_("version"), default=0)
    plan_due = models.BooleanField(_("waiting to be planned again"), default=False)
    # Both blank while the board has no link. The seed gives the secret again, but only with the installation's key.
    board_seed = models.CharField(max_length=48, blank=True, editable=False)
    board_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    changed_at = models.DateTimeField(_("last change"), default=timezone.now)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("club night")
        verbose_name_plural = _("club nights")
        indexes = [models.Index(fields=["club"], condition=Q(ended_at=None), name="open_nights")]

    def __str__(self) -> str:
        return self.title or f"{self.get_game_display()} {self.day}"

    @property
    def shown_title(self) -> str:
        return str(self)

    @property
    def room(self) -> Room:
        return Room(GAMES[self.game].min_players, self.table_size, self.max_tables)


class NightTable(models.Model):
    """A table in the room. Its printed code leads to whichever session is being played at it."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="tables", verbose_name=_("club night"))
    number = models.PositiveSmallIntegerField(_("number"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    seed = models.CharField(max_length=48, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)

    class Meta:
        verbose_name = _("table of a night")
        verbose_name_plural = _("tables of nights")
        ordering = ["night_id", "number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_table_per_number")]

    def __str__(self) -> str:
        return self.name or gettext("Table %(number)s") % {"number": self.number}

    @property
    def shown_name(self) -> str:
        return str(self)


class Attendance(models.Model):
    night = models.ForeignKey(Night, models.PROTECT, related_name="attendances", verbose_name=_("club night"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    arrived_at = models.DateTimeField(_("checked in"), default=timezone.now)
    left_at = models.DateTimeField(_("checked out"), null=True, blank=True)

    class Meta:
        verbose_name = _("check-in")
        verbose_name_plural = _("check-ins")
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_check_in_per_night")]

    def __str__(self) -> str:
        return str(self.player)


class Seating(models.Model):
    """Who sits where for a while: a plan until it starts, and from then on a record."""

    class State(models.TextChoices):
        PLANNED = "planned", _("Planned")
        RUNNING = "running", _("Being played")
        ENDED = "ended", _("Ended")

    night = models.ForeignKey(Night, models.PROTECT, related_name="seatings", verbose_name=_("club night"))
    number = models.PositiveSmallIntegerField(_("number"))
    # Player ids in seat order, for table 1, 2, 3… A table that isn't in use has none.
    tables = models.JSONField(_("tables"), default=list)
    by_hand = models.BooleanField(_("arranged by hand"), default=False)
    # From here down, nothing is filled in before the seating starts. `sitting_out` is filled in when it ends.
    sitting_out = models.JSONField(_("sitting out"), default=list, blank=True)
    rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, blank=True)
    started_at = models.DateTimeField(_("started"), null=True, blank=True)
    time_up_at = models.DateTimeField(_("time is up"), null=True, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("seating")
        verbose_name_plural = _("seatings")
        ordering = ["night_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_seating_per_number"),
            models.UniqueConstraint(
                fields=["night"], condition=Q(started_at__isnull=False, ended_at=None), name="one_seating_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return gettext("Seating %(number)s") % {"number": self.number}

    @property
    def state(self) -> State:
        return self.State.ENDED if self.ended_at else self.State.RUNNING if self.started_at else self.State.PLANNED


class TableSession(models.Model):
    """The session that a seating opened at a table. A table that broke up and formed again has had two."""

    seating = models.ForeignKey(Seating, models.PROTECT, related_name="sessions", verbose_name=_("seating"))
    table = models.ForeignKey(NightTable, models.PROTECT, related_name="sessions", verbose_name=_("table"))
    session = models.OneToOneField(Session, models.PROTECT, related_name="at_night", verbose_name=_("session"))
    broke_up = models.BooleanField(_("broke up"), default=False)

    class Meta:
        verbose_name = _("session of a night")
        verbose_name_plural = _("sessions of nights")
        constraints = [
            models.UniqueConstraint(
                fields=["seating", "table"], condition=Q(broke_up=False), name="one_session_at_a_table"
            )
        ]

    def __str__(self) -> str:
        return f"{self.seating} · {self.table}"
