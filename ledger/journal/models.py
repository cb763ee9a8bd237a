from typing import Any, TypeVar

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club, Player

Row = TypeVar("Row", bound=models.Model)


class BulkWrite(models.Model):
    """A large write that is under way, in many short transactions. `ledger.journal.bulk` tells how it stays hidden."""

    class State(models.TextChoices):
        WRITING = "writing"
        PUBLISHED = "published"
        DISCARDING = "discarding"

    club = models.OneToOneField(Club, models.PROTECT, related_name="+")
    # Owns the write's new sessions and players until it is published.
    holding_club = models.OneToOneField(Club, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16)
    state = models.CharField(max_length=12, choices=State, default=State.WRITING)
    # The club's transactions from this id up are the write's own. Its others take ids from `gap_start` meanwhile.
    first_id = models.BigIntegerField()
    gap_start = models.BigIntegerField()
    rounds_done = models.PositiveIntegerField(default=0)
    round_count = models.PositiveIntegerField()
    last_turn_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # It is an import's scaffolding and no record of the journal's, but the managers and triggers here read it.
        app_label = "imports"
        db_table = "journal_bulkwrite"

    def __str__(self) -> str:
        return f"{self.kind} {self.rounds_done}/{self.round_count}"


class NoBulkWrite(models.Func):
    """True unless a bulk write `b` meets `condition`, an SQL clause in which {0}, {1} stand for the given columns.

    The first half is worked out once for a whole query, so it costs nothing while there is no bulk write.
    """

    output_field = models.BooleanField()

    def __init__(self, condition: str, *columns: str) -> None:
        super().__init__(*columns)
        self.condition = condition

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> tuple[str, list[Any]]:
        condition = self.condition.format(*(compiler.compile(each)[0] for each in self.get_source_expressions()))
        writes = "SELECT 1 FROM journal_bulkwrite b"
        return f"(NOT EXISTS ({writes}) OR NOT EXISTS ({writes} WHERE {condition}))", []


class PublishedManager(models.Manager[Row]):
    """Leaves out the rows of an unpublished bulk write: those that meet the model's `HIDDEN`, as for `NoBulkWrite`."""

    def get_queryset(self) -> models.QuerySet[Row]:
        condition, *columns = self.model.HIDDEN  # type: ignore[attr-defined]
        return super().get_queryset().filter(NoBulkWrite(f"b.state <> 'published' AND {condition}", *columns))


class Account(models.Model):
    """A player's points in one game or, with no player, the club's own."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="accounts", verbose_name=_("player"))

    HIDDEN = ("b.holding_club_id = (SELECT p.club_id FROM clubs_player p WHERE p.id = {0})", "player_id")
    objects = PublishedManager["Account"]()

    class Meta:
        verbose_name = _("account")
        verbose_name_plural = _("accounts")
        constraints = [
            models.UniqueConstraint(fields=["club", "game", "player"], name="one_account_per_player"),
            models.UniqueConstraint(fields=["club", "game"], condition=Q(player=None), name="one_account_per_club"),
        ]

    def __str__(self) -> str:
        return f"{self.player or gettext('The club')} · {self.get_game_display()}"


class Transaction(models.Model):
    class Kind(models.TextChoices):
        ROUND = "round", _("Round")
        ADJUSTMENT = "adjustment", _("Penalty or bonus")

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    kind = models.CharField(_("kind"), max_length=12, choices=Kind)
    day = models.DateField(_("day"))
    # The seal: entries fill positions 0 to entry_count - 1, so none can be added later.
    entry_count = models.PositiveSmallIntegerField(_("entries"))
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, related_name="reversal", verbose_name=_("reverses")
    )
    # Ids that lead back to the cause, such as {"session": 3, "round": 7}.
    reference = models.JSONField(_("reference"))
    actor = models.CharField(_("by"), max_length=32)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    HIDDEN = ("b.club_id = {0} AND b.first_id <= {1}", "club_id", "id")
    objects = PublishedManager["Transaction"]()

    class Meta:
        verbose_name = _("transaction")
        verbose_name_plural = _("transactions")
        constraints = [models.CheckConstraint(condition=Q(entry_count__gte=2), name="double_entry")]
        indexes = [models.Index(fields=["club", "id"], name="journal_in_order")]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def rounds(self) -> int:
        """What the transaction adds to each of its players' count of rounds."""
        if self.kind != self.Kind.ROUND:
            return 0
        return 1 if self.reverses_id is None else -1


class Entry(models.Model):
    transaction = models.ForeignKey(
        Transaction, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("transaction")
    )
    position = models.PositiveSmallIntegerField(_("position"))
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("account")
    )
    amount = models.BigIntegerField(_("points"))

    HIDDEN = (
        "b.first_id <= {0} AND b.club_id = (SELECT a.club_id FROM journal_account a WHERE a.id = {1})",
        "transaction_id",
        "account_id",
    )
    objects = PublishedManager["Entry"]()

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [models.UniqueConstraint(fields=["transaction", "position"], name="one_entry_per_position")]
        indexes = [models.Index(fields=["account", "transaction"], name="entries_by_account")]

    def __str__(self) -> str:
        return f"{self.amount:+}"


class Remark(models.Model):
    """Why a transaction was made. Free text may hold a name, so it lies outside the append-only tables."""

    transaction = models.OneToOneField(Transaction, models.PROTECT, primary_key=True, related_name="remark")
    reason = models.TextField(_("reason"))

    def __str__(self) -> str:
        return self.reason


class DailyTotal(models.Model):
    """An account's points and rounds on one day. It is written with the entries, so standings needn't read them."""

    account = models.ForeignKey(Account, models.PROTECT, related_name="days", db_index=False, verbose_name=_("account"))
    day = models.DateField(_("day"))
    total = models.BigIntegerField(_("total"))
    rounds = models.IntegerField(_("rounds"))

    class Meta:
        verbose_name = _("daily total")
        verbose_name_plural = _("daily totals")
        constraints = [models.UniqueConstraint(fields=["account", "day"], name="one_total_per_day")]

    def __str__(self) -> str:
        return f"{self.day} {self.total:+}"
