"""A round as it was entered, and what it says of its seats, rules, time and number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.players import Reference, existing_players
from ledger.play.link_limits import require_link_may_date, require_link_may_name
from ledger.play.models import Session
from ledger.play.moments import club_moment
from ledger.play.sessions import check_seat_count, seated_ids
from ledger.play.setups import carry_seat
from ledger.refusals import Conflict, Invalid, refusing_at
from ledger.refusals.codes import ConflictCode


@dataclass(frozen=True, slots=True)
class Draft:
    entered: Mapping[str, Any]
    """The round in one of its game's forms."""
    number: int | None = None
    setup: int | None = None
    played_at: date | datetime | None = None
    players: Sequence[Reference] | None = None
    """Who sat where for this round, if not as the session has them. Each must have had a seat in it."""
    rules: object = None
    """The house rules of this round, over the session's."""


def require_within_link(caller: Caller, session: Session, draft: Draft) -> None:
    """Refuses players and a time that a table's link may not give."""
    require_link_may_name(caller, session, draft.players)
    require_link_may_date(caller, session, draft.played_at)


def moment_of(session: Session, draft: Draft) -> datetime:
    return club_moment(session.club, draft.played_at, "played_at")


def rules_for(session: Session, draft: Draft, otherwise: Mapping[str, Any]) -> Mapping[str, Any]:
    if draft.rules is None:
        return otherwise
    with refusing_at("rules"):
        return GAMES[session.game].read_rules(draft.rules, otherwise)


def seats_for(session: Session, draft: Draft, otherwise: Sequence[int], merges: Merges) -> tuple[int, ...]:
    if draft.players is None:
        return tuple(otherwise)
    # The usual case, which needs no query: the round names by id those who sit there anyway.
    id_of = dict(zip(merges.people(otherwise), otherwise, strict=True))
    named = [id_of.get(merges.person(each.get("id", 0)), 0) if len(each) == 1 else 0 for each in draft.players]
    check_seat_count(GAMES[session.game], len(named))
    if all(named) and len(set(named)) == len(named):
        return tuple(named)
    players, id_of = existing_players(session.club, draft.players), seated_ids(session, merges) | id_of
    for seat, player in enumerate(players):
        if player.pk not in id_of:
            detail = _("“%(name)s” has never had a seat in this session.") % {"name": player}
            raise Invalid("not_seated", detail, at=["players", seat])
    return tuple(id_of[player.pk] for player in players)


def carried_seat(seat: int, before: Sequence[int], after: Sequence[int], merges: Merges) -> int:
    return seat if tuple(before) == tuple(after) else carry_seat(seat, merges.people(before), merges.people(after))


def still_resting(
    sitting_out: Sequence[int], before: Sequence[int], after: Sequence[int], merges: Merges
) -> dict[str, list[int]]:
    """The default `sitting_out` for a round: the same people as before, or nobody if its players differ."""
    was, now = merges.people(before), merges.people(after)
    if not sitting_out or sorted(was) != sorted(now):
        return {}
    return {"sitting_out": list(sitting_out) if was == now else sorted(now.index(was[seat]) for seat in sitting_out)}


def require_number(session: Session, number: int | None, next_round: int) -> None:
    if number is None or number == next_round:
        return
    taken = session.rounds.filter(number=number).first()
    if taken:
        detail = _("Round %(number)s has already been recorded. The next one is %(next)s.")
    else:
        detail = _("The next round is %(next)s, not %(number)s.")
    detail %= {"number": number, "next": next_round}
    code: ConflictCode = "round_taken" if taken else "round_out_of_order"
    raise Conflict(code, detail, at=["number"], round=taken, next_round=next_round)
