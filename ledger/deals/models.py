from django.db import connection, models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from ledger.clubs.models import Player
from ledger.play.models import Round, Session

ABANDONED = "abandoned"


class Deal(models.Model):
    """A round that the service referees. It keeps the seats, rules and stacks with which it began."""

    session = models.ForeignKey(Session, models.PROTECT, related_name="deals", verbose_name=_("session"))
    # Player ids by seat, those who sit out included.
    seats = models.JSONField(_("seats"))
    rules = models.JSONField(_("house rules"))
    # The fields of games.contract.Table, but for `seats`.
    table = models.JSONField(_("stacks and bank"))
    options = models.JSONField(_("options"))
    # The session's next round when this was dealt. Another round may take that number first.
    number = models.PositiveIntegerField(_("dealt as round"))
    phase = models.CharField(_("phase"), max_length=16)
    step = models.PositiveIntegerField(_("actions taken"), default=0)
    # The shuffle and every action. Only ledger/deals/hidden.py reads or writes it.
    hidden = models.JSONField(editable=False)
    round = models.OneToOneField(
        Round, models.PROTECT, null=True, blank=True, related_name="deal", verbose_name=_("round")
    )
    started_by = models.CharField(_("started by"), max_length=32)
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    ended_by = models.CharField(_("ended by"), max_length=32, blank=True)
    ended_at = models.DateTimeField(_("ended"), null=True, blank=True)

    class Meta:
        verbose_name = _("refereed round")
        verbose_name_plural = _("refereed rounds")
        constraints = [
            models.UniqueConstraint(fields=["session"], condition=Q(ended_at=None), name="one_deal_at_a_time")
        ]

    def __str__(self) -> str:
        return gettext("Refereed round %(id)s") % {"id": self.pk}


class SeatKey(models.Model):
    """A bearer token for one seat of one deal. Old keys stay, so the table can see that a seat has changed hands."""

    deal = models.ForeignKey(Deal, models.PROTECT, related_name="keys", verbose_name=_("refereed round"))
    seat = models.PositiveSmallIntegerField(_("seat"))
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", verbose_name=_("player"))
    digest = models.CharField(max_length=64, unique=True, editable=False)
    # With the installation's key this makes the token again, for a key that has yet to be handed over.
    seed = models.CharField(max_length=64, editable=False)
    # A link has passed through the scorer's hands. A claimed key is known to one device alone.
    claimed = models.BooleanField(_("claimed"), default=False)
    # The same player's claimed key to an earlier deal, whose holder may collect this one.
    follows = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="followers", verbose_name=_("kept from")
    )
    # The digest of what the claimer calls its device, which keeps one phone to one seat.
    device = models.CharField(max_length=64, blank=True, default="", editable=False)
    actor = models.CharField(_("by"), max_length=32)
    issued_at = models.DateTimeField(_("created"), default=timezone.now)
    first_used_at = models.DateTimeField(_("first used"), null=True, blank=True)
    # A link that has been exchanged for a claimed key.
    spent_at = models.DateTimeField(_("exchanged"), null=True, blank=True)
    replaced_at = models.DateTimeField(_("replaced"), null=True, blank=True)

    class Meta:
        verbose_name = _("seat key")
        verbose_name_plural = _("seat keys")
        constraints = [
            models.UniqueConstraint(
                fields=["deal", "seat"], condition=Q(spent_at=None, replaced_at=None), name="one_key_per_seat"
            )
        ]

    def __str__(self) -> str:
        return f"{self.deal} · {self.seat}"

    @property
    def current(self) -> bool:
        return self.spent_at is None and self.replaced_at is None


def is_dealing(session: Session) -> bool:
    """Whether the session has a refereed round under way."""
    # In SQL, because ending a seating asks it of every table under the club's lock.
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1 FROM deals_deal WHERE session_id = %s AND ended_at IS NULL", [session.pk])
        return cursor.fetchone() is not None
