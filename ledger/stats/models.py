"""Seasons and the public link are the club's own. Every other table here is derived, and can be rebuilt."""

from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.play.models import Round, Session
from ledger.stats.ratings import rating_of

FAILURE_LENGTH = 200


class Season(models.Model):
    """A named run of the club's days, in every game. Seasons may overlap, as a year does its quarters."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons", db_index=False, verbose_name=_("club"))
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Leave it empty if the end isn't fixed yet.")
    )
    min_rounds = models.PositiveIntegerField(
        _("rounds needed to be ranked"), default=0, help_text=_("Anyone with fewer is listed without a place.")
    )
    # Any of these three makes it a league.
    official_only = models.BooleanField(
        _("count official events only"),
        db_default=False,
        default=False,
        help_text=_("Otherwise each day of play is one result."),
    )
    placing_points = models.JSONField(_("points by placing"), default=list, db_default=[], blank=True)
    best_of = models.PositiveSmallIntegerField(
        _("best results that count"), null=True, blank=True, help_text=_("Leave it empty to count them all.")
    )

    class Meta:
        verbose_name = _("season")
        verbose_name_plural = _("seasons")
        constraints = [
            models.UniqueConstraint(fields=["club", "name"], name="seasons_tell_apart"),
            models.CheckConstraint(condition=Q(last_day__gte=F("first_day")), name="season_runs_forwards"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_league(self) -> bool:
        return bool(self.official_only or self.placing_points or self.best_of)


class PublicLink(models.Model):
    """A club's public standings link. The seed gives the secret again, but only with the installation's key."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="+", verbose_name=_("club"))
    seed = models.CharField(max_length=64, editable=False)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    shows_players = models.BooleanField(_("show each player's page"), default=False, db_default=False)
    paused_at = models.DateTimeField(_("paused"), null=True, blank=True)

    class Meta:
        verbose_name = _("public standings link")
        verbose_name_plural = _("public standings links")

    def __str__(self) -> str:
        return str(self.club)


class Progress(models.Model):
    """How far a club's derived tables have followed its journal."""

    club = models.OneToOneField(Club, models.PROTECT, related_name="stats_progress", verbose_name=_("club"))
    formula = models.PositiveSmallIntegerField(_("version of the formulas"), default=0)
    last_transaction = models.BigIntegerField(_("last transaction read"), default=0)
    # The merges that the rows were folded with, as [alias, into] pairs.
    merges = models.JSONField(_("merges"), default=list)
    # By game: the ISO date from which its days are still to be replayed.
    stale_from = models.JSONField(_("to replay from"), default=dict)
    # Goes up with every write, so that of two workers who took the same step only one saves it.
    step = models.BigIntegerField(default=0, editable=False)
    busy_until = models.DateTimeField(default=timezone.now, editable=False)
    # The last error, which still stands while no step has been saved since.
    failure = models.CharField(_("last error"), max_length=FAILURE_LENGTH, blank=True, db_default="")
    failed_step = models.BigIntegerField(null=True, editable=False)

    class Meta:
        verbose_name = _("progress of statistics")
        verbose_name_plural = _("progress of statistics")

    def __str__(self) -> str:
        return str(self.club)


class InGame(models.Model):
    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)

    class Meta:
        abstract = True


class ClubDay(InGame):
    """A day that the journal mentions."""

    day = models.DateField(_("day"))
    rounds = models.IntegerField(_("rounds"))
    sessions = models.IntegerField(_("sessions"), db_default=0)
    players = models.IntegerField(_("players"), db_default=0)

    class Meta:
        verbose_name = _("day of the club")
        verbose_name_plural = _("days of the club")
        constraints = [models.UniqueConstraint(fields=["club", "game", "day"], name="one_row_per_club_day")]

    def __str__(self) -> str:
        return f"{self.get_game_display()} {self.day}"


class SessionDay(InGame):
    """The range of a session's rounds on one day. An index on the rounds themselves would slow down recording."""

    day = models.DateField(_("day"))
    session = models.ForeignKey(Session, models.PROTECT, related_name="days", db_index=False, verbose_name=_("session"))
    first_round = models.PositiveIntegerField(_("first round"))
    last_round = models.PositiveIntegerField(_("last round"))

    class Meta:
        verbose_name = _("day of a session")
        verbose_name_plural = _("days of sessions")
        constraints = [models.UniqueConstraint(fields=["session", "day"], name="one_row_per_session_day")]
        indexes = [models.Index(fields=["club", "game", "day"], name="session_days_in_order")]

    def __str__(self) -> str:
        return f"#{self.session_id} {self.day}"


class PlayerDay(InGame):
    """One person's day, merges folded, and where they stood at its end: a replay can start from any of these."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False, verbose_name=_("player"))
    day = models.DateField(_("day"))
    total = models.BigIntegerField(_("total"))
    rounds = models.IntegerField(_("rounds"))
    counts = models.JSONField(_("counts"))
    # A letter for each round, in order of play: Won, Drawn or Lost.
    results = models.TextField(_("results"), blank=True, db_default="")
    # The id of the session in which they played. Null if there were several, or none.
    only_session = models.BigIntegerField(_("session"), null=True)
    # The furthest below zero that the day's scores took them, in order of play.
    low = models.BigIntegerField(_("lowest point"), db_default=0)
    # The rest run on from day to day. `number` counts the person's days from 1.
    number = models.IntegerField(_("number"))
    balance = models.BigIntegerField(_("balance"))
    rounds_so_far = models.IntegerField(_("rounds so far"))
    round_streaks = models.JSONField(_("streaks of rounds"))
    night_streaks = models.JSONField(_("streaks of nights"))
    rated_rounds = models.IntegerField(_("rated rounds"))
    mu = models.FloatField("μ")
    sigma = models.FloatField("σ")
    # Rated rounds as one against three. Everyone's together give the lone side's odds.
    lone_rounds = models.IntegerField(_("rounds alone"), db_default=0)
    lone_lead = models.IntegerField(_("wins less losses alone"), db_default=0)

    class Meta:
        verbose_name = _("day of a player")
        verbose_name_plural = _("days of players")
        constraints = [models.UniqueConstraint(fields=["player", "game", "day"], name="one_row_per_player_day")]
        indexes = [
            models.Index(fields=["club", "game", "day"], name="player_days_in_order"),
            models.Index(fields=["player", "game", "number"], name="player_days_by_number"),
            models.Index(fields=["player", "game", "total", "day"], name="player_days_by_total"),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.total:+}"

    @property
    def rating(self) -> float | None:
        return rating_of(self.mu, self.sigma) if self.rated_rounds else None


class Career(InGame):
    """The sum of a person's `PlayerDay.counts`."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False, verbose_name=_("player"))
    counts = models.JSONField(_("counts"))

    class Meta:
        verbose_name = _("career")
        verbose_name_plural = _("careers")
        constraints = [models.UniqueConstraint(fields=["player", "game"], name="one_career_per_game")]

    def __str__(self) -> str:
        return f"{self.player} · {self.get_game_display()}"


class RareHand(InGame):
    """A hand that its game thinks worth keeping. Within a day, ids are in order of play."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False, verbose_name=_("player"))
    day = models.DateField(_("day"))
    round = models.ForeignKey(Round, models.PROTECT, related_name="+", verbose_name=_("round"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    type = models.CharField(_("hand type"), max_length=24)

    class Meta:
        verbose_name = _("rare hand")
        verbose_name_plural = _("rare hands")
        indexes = [
            models.Index(fields=["club", "game", "day"], name="rare_hands_in_order"),
            models.Index(fields=["player", "game", "day", "id"], name="rare_hands_by_player"),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.type}"
