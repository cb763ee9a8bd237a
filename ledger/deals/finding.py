"""Which deals a caller can reach."""

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.clubs.players import seated_players
from ledger.deals.models import ABANDONED, Deal
from ledger.play.models import Round, RoundValues
from ledger.refusals import Conflict, Missing


def get_deal(caller: Caller, deal_id: int) -> Deal:
    """One of the club's deals. Refuses an unknown id, and one outside the session or deal of the caller's token."""
    deals = Deal.objects.select_related("session", "round").filter(pk=deal_id, session__club_id=caller.club.pk)
    deal = deals.first()
    if deal is None or caller.session_id not in (None, deal.session_id) or caller.deal_id not in (None, deal.pk):
        raise Missing("deal_not_found", _("You have no refereed round %(id)s.") % {"id": deal_id})
    deal.session.club = caller.club
    return deal


def require_running(deal: Deal) -> None:
    if deal.phase == ABANDONED:
        raise Conflict("deal_abandoned", _("This round was abandoned."))
    if deal.ended_at:
        raise Conflict("round_over", _("This round is over."))


def as_first_recorded(played: Round) -> RoundValues | None:
    """The first version of a deal's round: what the cards made of it, before any correction."""
    return played if played.version == 1 else played.earlier_versions.filter(version=1).first()


def players_of(deal: Deal, merges: Merges | None = None) -> list[Player]:
    """The deal's players by seat, merges followed."""
    return seated_players(deal.seats, merges or Merges.of(deal.session.club_id))
