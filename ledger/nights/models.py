from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games import GAMES
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import NAME_LENGTH, Club, Player
from ledger.nights.planner.room import Room
from ledger.play.models import Adjustment, Session


class Night(models.Model):
    """A room of tables that play one game, and change places between seatings."""

    class Ranking(models.TextChoices):
        TOTAL = "total", pgettext_lazy("night", "Total")
        MATCH_POINTS = "match_points", _("Match points")

    class Pairing(models.TextChoices):
        MIXED = "mixed", _("Mixed: meet as many as possible")
        SWISS = "swiss", _("Swiss: like with like, and no rematch")

    club = models.ForeignKey(Club, models.PROTECT, related_name="nights", verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    title = models.CharField(_("title"), max_length=NAME_LENGTH, blank=True)
    day = models.DateField(_("day"))
    start_time = models.TimeField(_("start time"), null=True, blank=True)
    place = models.CharField(_("venue"), max_length=NAME_LENGTH, blank=True)
    official = models.BooleanField(_("official event"), default=False)
    rules = models.JSONField(_("house rules"))
    table_size = models.PositiveSmallIntegerField(_("most players at a table"))
    max_tables = models.PositiveSmallIntegerField(_("most tables"), null=True, blank=True)
    rounds = models.PositiveSmallIntegerField(_("rounds a seating"), null=True, blank=True)
    minutes = models.PositiveSmallIntegerField(_("minutes a seating"), null=True, blank=True)
    by_standing_from = models.PositiveSmallIntegerField(_("group by standing from seating"), null=True, blank=True)
    ranking = models.CharField(_("rank by"), max_length=16, choices=Ranking, default=Ranking.TOTAL)
    # Null for the ranking's usual ones, and likewise `bye_points`.
    tie_breaks = models.JSONField(_("tie-breaks"), null=True, blank=True)
    bye_points = models.PositiveSmallIntegerField(_("match points for a bye"), null=True, blank=True)
    pairing = models.CharField(_("pairing"), max_length=16, choices=Pairing, default=Pairing.MIXED)
    final = models.PositiveSmallIntegerField(_("players in the final"), null=True, blank=True)
    final_decides = models.BooleanField(_("the final alone places the finalists"), default=False)
    # In order, each as {"after": a seating's number, "keep": how many play on}.
    cuts = models.JSONField(_("cuts"), default=list, blank=True)
    # Pairs of player ids: someone who gave up their place, and who holds it now.
    substitutes = models.JSONField(default=list, blank=True, editable=False)
    # Set on events that ended before a final was left out of the teams' figures, since they keep their result.
    teams_count_the_final = models.BooleanField(default=False, editable=False)
    signup_limit = models.PositiveSmallIntegerField(_("most who may sign up"), null=True, blank=True)
    seed = models.BigIntegerField(_("seed of the plan"))
    # A plan is made outside the club's lock, and stored only if the night is still at the version that it was made for.
    version = models.PositiveIntegerField(_("version"), default=0)
    plan_due = models.BooleanField(_("waiting to be planned again"), default=False)
    # Each pair is blank while there is no such link. A seed gives its secret again with the installation's key.
    board_seed = models.CharField(max_length=48, blank=True, editable=False)
    board_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    signup_seed = models.CharField(max_length=48, blank=True, editable=False)
    signup_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    results_seed = models.CharField(max_length=48, blank=True, editable=False)
    results_digest = models.CharField(max_length=64, blank=True, db_index=True, editable=False)
    # The places as they were announced at the end, so that a later correction can be shown as one.
    announced = models.JSONField(null=True, blank=True, editable=False)
    # What ending the night dropped and closed, so that it can be resumed.
    interrupted = models.JSONField(null=True, blank=True, editable=False)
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

    @property
    def by_match_points(self) -> bool:
        return self.ranking == self.Ranking.MATCH_POINTS

    @property
    def is_tournament(self) -> bool:
        swiss = self.pairing == self.Pairing.SWISS
        return self.official or self.by_match_points or swiss or bool(self.final or self.cuts)

    @property
    def tie_breaks_in_force(self) -> list[str]:
        usual = ["opponents_points", "total", "draw"] if self.by_match_points else []
        return [each for each in (usual if self.tie_breaks is None else self.tie_breaks) if each != self.ranking]

    @property
    def bye_points_in_force(self) -> int:
        """The match points for a bye. Unless set: as for a tie at a full table, or 0 if ranked by total."""
        if self.bye_points is None:
            return self.table_size - 1 if self.by_match_points else 0
        return self.bye_points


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
    team = models.CharField(_("team"), max_length=NAME_LENGTH, blank=True)
    pinned_to = models.PositiveSmallIntegerField(_("pinned to table"), null=True, blank=True)
    # Drawn at the first check-in, and different for everyone at the night. The lower number wins a tie.
    draw = models.PositiveIntegerField(_("number drawn"), default=0)

    class Meta:
        verbose_name = _("check-in")
        verbose_name_plural = _("check-ins")
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_check_in_per_night")]

    def __str__(self) -> str:
        return str(self.player)


class SignUp(models.Model):
    """Someone who means to come. The first to sign up have the places, and the rest are the waiting list."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="signups", verbose_name=_("club night"))
    # A name that is new to the club stays here until check-in, so that a stranger with the link adds no player.
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", verbose_name=_("player")
    )
    team = models.CharField(_("team"), max_length=NAME_LENGTH, blank=True)
    # Of a key that the phone made up. Whoever has it may withdraw.
    key_digest = models.CharField(max_length=64, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("sign-up")
        verbose_name_plural = _("sign-ups")
        constraints = [models.UniqueConstraint(fields=["night", "key_digest"], name="one_sign_up_per_key")]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        return str(self.player) if self.player else self.name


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
    # Digests of the settings and the standings that its tables were drawn for. While they hold, it is only amended.
    # A Swiss seating also keeps its last few pairings here, each with a digest of who it was for.
    drawn_for = models.JSONField(default=dict, blank=True, editable=False)
    # Those in the running at its start, since only they can have a bye. After a cut it is filled in with the tables.
    entrants = models.JSONField(default=list, blank=True, editable=False)
    # From here down, nothing is filled in before the seating starts. `sitting_out` is filled in when it ends.
    sitting_out = models.JSONField(_("sitting out"), default=list, blank=True)
    is_final = models.BooleanField(_("the final"), default=False)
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
    slip = models.PositiveIntegerField(_("round that holds the paper slip"), null=True, blank=True)
    # Who sat here before each change of seats, as {"seats": player ids, "until": an ISO time}. Paper doesn't say.
    earlier_seats = models.JSONField(default=list, blank=True, editable=False)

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


class NightAdjustment(models.Model):
    """Counts a penalty or bonus that belongs to no session in a night's standings."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="adjustments", verbose_name=_("club night"))
    adjustment = models.OneToOneField(
        Adjustment, models.PROTECT, related_name="at_night", verbose_name=_("penalty or bonus")
    )

    class Meta:
        verbose_name = _("penalty or bonus of a night")
        verbose_name_plural = _("penalties and bonuses of nights")

    def __str__(self) -> str:
        return str(self.adjustment)


class KeptResult(models.Model):
    """An ended night's places. It is derived, and believed only while its `mark` and `people` still hold."""

    night = models.OneToOneField(Night, models.CASCADE, primary_key=True, related_name="kept_result")
    mark = models.CharField(max_length=64)
    # Pairs of an id that took part and the person whom it counted as, so that a merge or its undoing shows.
    people = models.JSONField()
    # The fields of a `kept_results.Placing` for each who played, best first.
    placings = models.JSONField()

    def __str__(self) -> str:
        return str(self.night)
