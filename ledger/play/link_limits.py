"""What a scoring link may write: whom it names, whom it fines, and how it dates a round.

Each check passes a member and a club's token at once, with no query.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import date, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.players import Reference
from ledger.play.cautions import CLOCK_SLACK
from ledger.play.models import Session, SessionTotal
from ledger.play.moments import club_moment
from ledger.refusals import Invalid

BY_NAME = {"name", "label"}
JUST_BEFORE = timedelta(seconds=2)

in_the_room: list[Callable[[Session], Iterable[int]]] = []
"""Each gives the ids of players who are present at a session without having sat there, as at a club night."""


def require_link_may_name(
    caller: Caller, session: Session, references: Sequence[Reference] | None, also: Iterable[int] = ()
) -> None:
    """Refuses a link that gives an external id, or the id of a player who hasn't sat here and isn't in the room.

    The refusal is the same whether or not there is such a player. `also` are further ids that it may give.
    """
    if caller.session_id is None or not references:
        return
    known = {*session.seats, *also}
    if all(each.keys() <= BY_NAME or each.get("id") in known for each in references):
        return
    known.update(SessionTotal.objects.filter(session=session).values_list("player_id", flat=True))
    merges = Merges.of(session.club_id)
    people = set(merges.people(known.union(*(present(session) for present in in_the_room))))
    for seat, reference in enumerate(references):
        if not reference.keys() <= BY_NAME and merges.person(reference.get("id", 0)) not in people:
            detail = _("With a table's link, give a newcomer by name. An id is only for someone who is here already.")
            raise Invalid("not_at_this_table", detail, at=["players", seat])


def require_link_may_date(
    caller: Caller, session: Session, played_at: date | datetime | None, was: datetime | None = None
) -> None:
    """Refuses a link that dates a round before its session opened or after now.

    It may keep the time that the round `was`, and put a forgotten round just before one that a member dated otherwise.
    """
    if caller.session_id is None or played_at is None:
        return
    moment, now = club_moment(caller.club, played_at, "played_at"), timezone.now()
    first = min(session.opened_at, now) - CLOCK_SLACK
    if not isinstance(played_at, datetime):
        first = caller.club.start_of(session.day)
    if moment == was or first <= moment <= now + CLOCK_SLACK:
        return
    if not session.rounds.filter(played_at__range=(moment, moment + JUST_BEFORE)).exists():
        detail = _("With a table's link, a round is dated between the table's start and now. Check this phone's clock.")
        raise Invalid("outside_session_time", detail, at=["played_at"])


def require_link_may_adjust(caller: Caller, rounds_played: int) -> None:
    """Refuses a link's penalty or bonus for someone who has played no round here: a link can seat anyone by name."""
    if caller.session_id is not None and not rounds_played:
        detail = _("With a table's link, a penalty or bonus is only for someone who has played a round here.")
        raise Invalid("has_not_played", detail, at=["player"])
