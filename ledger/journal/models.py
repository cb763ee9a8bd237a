from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club, Player


class Account(models.Model):
    """A player's points in one game or, with no player, the club's own."""

    club = models.ForeignKey(Club, models.PROTECT, related_name="+", db_index=False, verbose_name=_("club"))
    game = models.CharField(_("game"), max_length=16, choices=game_choices)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="accounts", verbose_name=_("player"))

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
    # The triggers check both keys, and let neither row go. PostgreSQL's own checks took a third of a long write.
    transaction = models.ForeignKey(
        Transaction,
        models.PROTECT,
        related_name="entries",
        db_index=False,
        db_constraint=False,
        verbose_name=_("transaction"),
    )
    position = models.PositiveSmallIntegerField(_("position"))
    account = models.ForeignKey(
        Account, models.PROTECT, related_name="entries", db_index=False, db_constraint=False, verbose_name=_("account")
    )
    amount = models.BigIntegerField(_("points"))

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
