"""Conditions that keep a round from standing twice when one phone restores it while another enters it again."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from ledger.play.models import Session
from ledger.refusals import Conflict


def require_still_void(session: Session, numbers: Collection[int]) -> None:
    """Refuses with 409 if a round with one of these numbers stands."""
    known = [number for number in numbers if 0 < number < session.next_round]
    if known and (restored := session.rounds.standing().filter(number__in=known).first()):
        detail = _("Round %(number)s has been restored since you last saw this session.") % {"number": restored.number}
        raise Conflict("round_restored", detail, at=["still_void"], round=restored)


def require_no_new_round(session: Session, next_round: int | None) -> None:
    """Refuses with 409 if `next_round` is given and is no longer the session's."""
    if next_round not in (None, session.next_round):
        detail = _("A round has been recorded since you last saw this session.")
        raise Conflict("round_taken", detail, at=["next_round"], next_round=session.next_round)
