"""Changing a session's seats and rules. The change applies from the next round."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.players import resolve_players
from ledger.events.outbox import announce
from ledger.play import hooks
from ledger.play.link_limits import require_link_may_name
from ledger.play.models import Session
from ledger.play.sessions import (
    amending,
    check_seat_count,
    enrol,
    refuse_retired,
    require_open,
    save_session,
    set_title_and_external_id,
)
from ledger.refusals import Conflict, Invalid, refusing_at


def require_setup(session: Session, setup: int | None) -> None:
    """Refuses with 409 if `setup` is given and the session's seats or rules have changed since."""
    if setup is not None and setup != session.setup:
        detail = _("The seats or the house rules have changed since you last saw this session.")
        raise Conflict("stale_setup", detail, at=["setup"], setup=session.setup)


def change_session(
    caller: Caller,
    session_id: int,
    *,
    players: Sequence[Mapping[str, Any]] | None = None,
    sitting_out: Sequence[int] | None = None,
    rules: object = None,
    title: str | None = None,
    external_id: str | None = None,
    setup: int | None = None,
    made_at: datetime | None = None,
) -> Session:
    """Changes a session's seats, rules, title or external id, under the club's lock.

    `players` is the whole new seating. Refuses a stale `setup`. A closed session takes only a title or an external id,
    and only from a caller who may amend it. `made_at` is when the change was made at the table, if that was earlier.
    """
    with amending(caller, session_id) as session:
        if (players, sitting_out, rules) != (None, None, None):
            require_open(session)
        require_setup(session, setup)
        play_before, words_before = _setup_of(session), (session.title, session.external_id)
        if players is not None:
            require_link_may_name(caller, session, players)
            _reseat(session, players)
        if sitting_out is not None:
            session.sitting_out = _seats_among(session, sitting_out)
        if rules is not None:
            with refusing_at("rules"):
                asked = GAMES[session.game].read_rules(rules, session.rules)
            # Rules that an earlier release stored lack the newer ones, and to fill those in is no change.
            if asked != GAMES[session.game].read_rules(session.rules):
                session.rules = asked
        set_title_and_external_id(
            session,
            session.title if title is None else title,
            session.external_id if external_id is None else external_id,
        )
        if _setup_of(session) != play_before:
            session.setup += 1
        elif (session.title, session.external_id) == words_before:
            return session
        save_session(session, "seats", "sitting_out", "rules", "setup", "due_seat", "title", "external_id")
        dated = {"made_at": made_at.isoformat()} if made_at else {}
        changed = _parts_changed(session, *play_before)
        announce(session.club_id, "session.changed", session.pk, setup=session.setup, changed=changed, **dated)
        if session.seats != play_before[0]:
            for hook in hooks.after_reseating:
                hook(caller, session)
        return session


def _setup_of(session: Session) -> tuple[list[int], list[int], dict[str, Any]]:
    return session.seats, session.sitting_out, session.rules


def _parts_changed(session: Session, seats: list[int], sitting_out: list[int], rules: dict[str, Any]) -> list[str]:
    seating = {"players": session.seats != seats, "sitting_out": session.sitting_out != sitting_out}
    before = GAMES[session.game].read_rules(rules)
    house = {f"rules.{name}": value != before[name] for name, value in session.rules.items()}
    return [part for part, differs in (seating | house).items() if differs]


def _reseat(session: Session, references: Sequence[Mapping[str, Any]]) -> None:
    check_seat_count(GAMES[session.game], len(references))
    players = resolve_players(session.club, references)
    before, after = Merges.of(session.club_id).people(session.seats), [player.pk for player in players]
    if after == before:
        return
    refuse_retired(players, already_seated=before)
    resting = {before[seat] for seat in session.sitting_out}
    session.sitting_out = [seat for seat, person in enumerate(after) if person in resting]
    session.due_seat = carry_seat(session.due_seat, before, after)
    # Whoever stays keeps the id under which they sat down, so that a merge can still be undone.
    id_of = dict(zip(before, session.seats, strict=True))
    session.seats = [id_of.get(person, person) for person in after]
    enrol(session)


def vacate_seat(caller: Caller, session: Session, seat: int) -> None:
    """Takes one seat away from an open session. The caller holds the club's lock, and announces the change."""
    before = list(range(len(session.seats)))
    after = [each for each in before if each != seat]
    session.sitting_out = [after.index(each) for each in session.sitting_out if each != seat]
    session.due_seat = carry_seat(session.due_seat, before, after)
    session.seats, session.setup = [session.seats[each] for each in after], session.setup + 1
    save_session(session, "seats", "sitting_out", "due_seat", "setup")
    for hook in hooks.after_reseating:
        hook(caller, session)


def carry_seat(seat: int, before: Sequence[int], after: Sequence[int]) -> int:
    """Where a seat's turn goes when people move: with its player, else to their substitute, else to the next player."""
    if before[seat] not in after and seat < len(after) and after[seat] not in before:
        return seat
    in_turn = (*before[seat:], *before[:seat])
    return next((after.index(person) for person in in_turn if person in after), 0)


def _seats_among(session: Session, seats: Sequence[int]) -> list[int]:
    for index, seat in enumerate(seats):
        if seat not in range(len(session.seats)):
            detail = _("This session has no seat %(seat)s.") % {"seat": seat}
            raise Invalid("unknown_seat", detail, at=["sitting_out", index])
    return sorted(set(seats))
