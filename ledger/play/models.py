from typing import TypedDict

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import EXTERNAL_ID_LENGTH, NAME_LENGTH, Club, Player
from ledger.journal.models import Transaction


class Session(models.Model):
    """One table playing one game. Its seats and rules are those of the next round; each round keeps its own."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="sessions", db_index=False, verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    title = models.CharField(_("title"), max_length=NAME_LENGTH, blank=True)
    external_id = models.CharField(_("external id"), max_length=EXTERNAL_ID_LENGTH, blank=True)
    # Player ids, in seat order.
    seats = models.JSONField(_("seats"))
    sitting_out = models.JSONField(_("sitting out"), default=list, blank=True)
    rules = models.JSONField(_("house rules"))
    setup = models.PositiveIntegerField(_("changes of seats and rules"), default=0)
    next_round = models.PositiveIntegerField(_("next round"), default=1)
    due_seat = models.PositiveSmallIntegerField(_("seat due to bank"), default=0)
    day = models.DateField(_("day"))
    opened_at = models.DateTimeField(_("opened"), default=timezone.now)
    changed_at = models.DateTimeField(_("last change"), default=timezone.now)
    closed_at = models.DateTimeField(_("closed"), null=True, blank=True)
    # Set while the whole session is void: until it is reopened, or anything in it counts again.
    voided_at = models.DateTimeField(_("voided"), null=True, blank=True)

    class Meta:
        verbose_name = _("session")
        verbose_name_plural = _("sessions")
        constraints = [
            models.UniqueConstraint(
                fields=["club", "external_id"], condition=~Q(external_id=""), name="session_external_id"
            )
        ]
        indexes = [
            models.Index(fields=["club", "id"], name="sessions_in_order"),
            models.Index(fields=["club", "day"], name="sessions_by_day"),
            models.Index(fields=["club"], condition=Q(closed_at=None), name="open_sessions"),
            models.Index(fields=["club", "day"], condition=Q(closed_at__isnull=False), name="closed_sessions_by_day"),
        ]

    def __str__(self) -> str:
        return self.title or f"{self.get_game_display()} {self.day} #{self.pk}"


class StoredTable(TypedDict, total=False):
    """The fields of `games.contract.Table` that a round keeps. Its seats are counted, and a default may be left out."""

    due: int
    stacks: list[int]
    club_share: int
    any_count: bool
    slip_rounds: list[int]
    """Only on a paper slip, whose scores are totals: how many rounds each seat's is the sum of."""


class RoundValues(models.Model):
    """One version of a round: all that is needed to settle it again, what it came to, and who wrote it."""

    class Action(models.TextChoices):
        RECORDED = "recorded", _("Recorded")
        CORRECTED = "corrected", _("Corrected")
        VOIDED = "voided", _("Voided")
        RESTORED = "restored", _("Restored")

    version = models.PositiveIntegerField(_("version"), default=1)
    action = models.CharField(_("action"), max_length=12, choices=Action, default=Action.RECORDED)
    # Player ids by seat, those who sat out included.
    seats = models.JSONField(_("seats"))
    entered = models.JSONField(_("as entered"))
    rules = models.JSONField(_("house rules"))
    table: "models.JSONField[StoredTable, StoredTable]" = models.JSONField(_("stacks and bank"))
    drawn = models.PositiveSmallIntegerField(_("seat drawn"), null=True, blank=True)
    rules_version = models.PositiveSmallIntegerField(_("version of the rules code"))
    # By seat; null for a seat that sat out.
    scores = models.JSONField(_("scores"))
    outcome = models.CharField(_("outcome"), max_length=32, blank=True)
    facts = models.JSONField(_("facts"))
    next_due = models.PositiveSmallIntegerField(_("seat due to bank next"))
    played_at = models.DateTimeField(_("played"))
    day = models.DateField(_("day"))
    # Null exactly when this version is void.
    transaction = models.OneToOneField(
        Transaction, models.PROTECT, null=True, related_name="%(class)s", verbose_name=_("transaction")
    )
    actor = models.CharField(_("by"), max_length=32)
    reported_by = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="+", db_index=False, verbose_name=_("reported by")
    )
    reason = models.TextField(_("reason"), blank=True)
    written_at = models.DateTimeField(_("written"), default=timezone.now)

    class Meta:
        abstract = True

    @property
    def voided(self) -> bool:
        return self.action == self.Action.VOIDED

    @property
    def club_share(self) -> int:
        """What the club's own account has of an imported round. With the scores it makes zero."""
        return self.table.get("club_share", 0)

    @property
    def further_rounds(self) -> dict[int, int]:
        """How many more rounds than one it counts as, by player id. Only a paper slip has any."""
        counts = zip(self.seats, self.scores, self.table.get("slip_rounds", ()), strict=False)
        return {player: count - 1 for player, score, count in counts if score is not None}

    @property
    def scores_by_player(self) -> dict[int, int]:
        return {player: score for player, score in zip(self.seats, self.scores, strict=True) if score is not None}


class RoundQuerySet(models.QuerySet["Round"]):
    def standing(self) -> "RoundQuerySet":
        return self.exclude(action=RoundValues.Action.VOIDED)

    def slips(self) -> "RoundQuerySet":
        return self.filter(table__has_key="slip_rounds")

    def count_played(self) -> int:
        """Counts the rounds, and each paper slip as all those that it sums."""
        return self.count() + sum(
            max(table["slip_rounds"]) - 1 for table in self.slips().values_list("table", flat=True)
        )


class Round(RoundValues):
    """A round as it stands now."""

    session = models.ForeignKey(
        Session, models.PROTECT, related_name="rounds", db_index=False, verbose_name=_("session")
    )
    # Permanent, in order of entry.
    number = models.PositiveIntegerField(_("number"))
    # In order of play. It moves up when a forgotten round is put in before.
    position = models.PositiveIntegerField(_("position"))
    # On a forgotten round: the number of the one before which it was put in.
    put_before = models.PositiveIntegerField(_("put in before"), null=True, blank=True)

    objects = RoundQuerySet.as_manager()

    class Meta:
        verbose_name = _("round")
        verbose_name_plural = _("rounds")
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_round_per_number")]
        indexes = [
            models.Index(fields=["session", "position"], name="rounds_in_order_of_play"),
            models.Index(fields=["reported_by"], condition=Q(reported_by__isnull=False), name="reported_rounds"),
        ]

    def __str__(self) -> str:
        return gettext("Round %(number)s") % {"number": self.number}

    @property
    def added_later(self) -> bool:
        return self.put_before is not None


class EarlierVersion(RoundValues):
    """What a round was until it was corrected, voided or restored."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    round = models.ForeignKey(
        Round, models.PROTECT, related_name="earlier_versions", db_index=False, verbose_name=_("round")
    )

    class Meta:
        verbose_name = _("earlier version of a round")
        verbose_name_plural = _("earlier versions of rounds")
        constraints = [models.UniqueConstraint(fields=["round", "version"], name="one_row_per_version")]
        indexes = [
            models.Index(fields=["club", "id"], name="corrections_in_order"),
            models.Index(fields=["reported_by"], condition=Q(reported_by__isnull=False), name="reported_versions"),
        ]

    def __str__(self) -> str:
        return f"{self.round} v{self.version}"


class SessionTotal(models.Model):
    """A player's total, rounds and top-ups in one session. It is derived, and written with each of them."""

    session = models.ForeignKey(
        Session, models.PROTECT, related_name="totals", db_index=False, verbose_name=_("session")
    )
    player = models.ForeignKey(Player, models.PROTECT, related_name="session_totals", verbose_name=_("player"))
    total = models.BigIntegerField(_("total"))
    rounds = models.IntegerField(_("rounds"))
    topped_up = models.BigIntegerField(_("topped up"))

    class Meta:
        verbose_name = _("session total")
        verbose_name_plural = _("session totals")
        constraints = [models.UniqueConstraint(fields=["session", "player"], name="one_total_per_session")]

    def __str__(self) -> str:
        return f"{self.player} {self.total:+}"


class Reversible(models.Model):
    """Points outside any round. A mistake is reversed and stays listed."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    amount = models.BigIntegerField(_("points"))
    actor = models.CharField(_("by"), max_length=32)
    reason = models.TextField(_("reason"), blank=True)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    reversed_at = models.DateTimeField(_("reversed"), null=True, blank=True)
    reversed_by = models.CharField(_("reversed by"), max_length=32, blank=True)
    reversal_reason = models.TextField(_("reason for reversing"), blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player} {self.amount:+}"


class Adjustment(Reversible):
    """A penalty (below zero) or a bonus, against the club's own account."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="adjustments", verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    session = models.ForeignKey(
        Session, models.PROTECT, null=True, blank=True, related_name="adjustments", verbose_name=_("session")
    )
    day = models.DateField(_("day"))
    transaction = models.OneToOneField(
        Transaction, models.PROTECT, related_name="adjustment", verbose_name=_("transaction")
    )

    class Meta:
        verbose_name = _("penalty or bonus")
        verbose_name_plural = _("penalties and bonuses")


class TopUp(Reversible):
    """More points to play with. It is no score, so the journal never sees it."""

    session = models.ForeignKey(Session, models.PROTECT, related_name="top_ups", verbose_name=_("session"))
    # A holding below zero counts as nothing, so that much is added too and the player holds `amount`.
    shortfall = models.BigIntegerField(_("shortfall written off"), default=0)

    class Meta:
        verbose_name = _("top-up")
        verbose_name_plural = _("top-ups")
