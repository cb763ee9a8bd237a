"""Opening and closing sessions, and who may write to one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.contract import MAX_SEATS, Game
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.models import EXTERNAL_ID_LENGTH, Player
from ledger.clubs.names import clean_text
from ledger.clubs.players import resolve_players
from ledger.clubs.roles import Role
from ledger.db import rows
from ledger.events.outbox import announce
from ledger.play import hooks
from ledger.play.models import Session, SessionTotal
from ledger.play.moments import club_moment
from ledger.play.totals import session_tally
from ledger.refusals import Conflict, Forbidden, Invalid, Missing, reader_language, refusing_at

GRACE = timedelta(days=1)
"""For how long after its end scorers may amend and reopen a session, in a club that lets them."""


def get_session(caller: Caller, session_id: int) -> Session:
    """One of the club's sessions. Refuses an unknown id, and any but its own to a table's or a seat's token."""
    if caller.session_id in (None, session_id):
        for session in rows.find(Session, club_id=caller.club.pk, id=session_id):
            session.club = caller.club
            return session
    raise Missing("session_not_found", _("This club has no session %(id)s.") % {"id": session_id})


def require_open(session: Session) -> None:
    """Refuses a closed session, with 409."""
    if session.closed_at:
        raise Conflict("session_closed", _("This session is closed. An admin of the club can reopen it."))


@contextmanager
def playing(caller: Caller, session_id: int) -> Iterator[Session]:
    """Takes the club's lock and gives the session. Refuses one that is closed."""
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        require_open(session)
        yield session


@contextmanager
def amending(caller: Caller, session_id: int) -> Iterator[Session]:
    """Takes the club's lock and gives a session to correct. Refuses a closed one that the caller may not amend."""
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        require_amendable(caller, session)
        yield session


def may_amend(caller: Caller, session: Session) -> bool:
    """Whether the caller may correct or rename a session now."""
    if not caller.role.covers(Role.SCORER):
        return False
    if session.closed_at is None or caller.role.covers(Role.ADMIN):
        return True
    # A table link is passed around the table, so it gets no day of grace.
    in_grace = caller.club.scorers_amend and caller.session_id is None and timezone.now() < session.closed_at + GRACE
    return in_grace and not any(hook(session) for hook in hooks.admins_only)


def require_amendable(caller: Caller, session: Session) -> None:
    if session.closed_at and not may_amend(caller, session):
        raise Forbidden("closed_needs_admin", _("This session is closed, so only an admin can change it."))


def may_reopen(caller: Caller, session: Session) -> bool:
    """Whether `reopen_session` would reopen it for the caller now."""
    return session.closed_at is not None and may_amend(caller, session)


def may_void(caller: Caller, session: Session) -> bool:
    """Whether the caller may void the whole session now."""
    return caller.session_id is None and caller.role.covers(Role.ADMIN if session.closed_at else Role.SCORER)


def save_session(session: Session, *fields: str) -> None:
    """Saves these fields, and moves `changed_at` on: always, since a write that read without the lock relies on it."""
    session.changed_at = max(timezone.now(), session.changed_at + timedelta(microseconds=1))
    rows.update(session, *fields, "changed_at")


def seated_ids(session: Session, merges: Merges) -> dict[int, int]:
    """For each person who has had a seat here, the id that they had it under, which may be an alias by now."""
    ids = [row.player_id for row in sorted(rows.find(SessionTotal, session_id=session.pk), key=lambda row: row.pk)]
    return {merges.person(player_id): player_id for player_id in (*ids, *session.seats)}


def check_seat_count(game: Game, count: int) -> None:
    if not game.min_players <= count <= MAX_SEATS:
        detail = _("A session of %(game)s seats %(least)s to %(most)s players, not %(count)s.") % {
            "game": game.name.say(reader_language()),
            "least": game.min_players,
            "most": MAX_SEATS,
            "count": count,
        }
        raise Invalid("seat_count", detail, at=["players"])


def refuse_retired(players: Sequence[Player], already_seated: Sequence[int] = ()) -> None:
    """Refuses a retired player who isn't among those `already_seated`."""
    for seat, player in enumerate(players):
        if player.retired and player.pk not in already_seated:
            detail = _("“%(name)s” has retired. An admin can bring them back.") % {"name": player}
            raise Conflict("player_retired", detail, at=["players", seat])


def enrol(session: Session) -> None:
    """Gives each seated player a total of zero, so the session can be found by its players before they score."""
    totals = session_tally()
    for player_id in session.seats:
        totals.add((session.pk, player_id))
    totals.save()


def open_session(
    caller: Caller,
    game: str,
    players: Sequence[Mapping[str, Any]],
    rules: object = None,
    *,
    title: str = "",
    external_id: str = "",
    opened_at: date | datetime | None = None,
    allow_retired: bool = False,
) -> Session:
    """Opens a session under the club's lock. `players` is as for `resolve_players`; `rules` override the club's.

    Refuses an unknown game or rule, a wrong number of seats, a retired player, and an external id that is taken.
    """
    club = caller.club
    with refusing_at("game"):
        chosen = game_named(game)
    with refusing_at("rules"):
        full_rules = chosen.read_rules(rules, club.default_rules.get(game))
    check_seat_count(chosen, len(players))
    moment = club_moment(club, opened_at, "opened_at")
    session = Session(club=club, game=game, rules=full_rules, opened_at=moment, day=club.day_of(moment))
    with club_write(club.pk):
        set_title_and_external_id(session, title, external_id)
        seated = resolve_players(club, players)
        if not allow_retired:
            refuse_retired(seated)
        session.seats = [player.pk for player in seated]
        session.save()
        enrol(session)
        announce(club.pk, "session.opened", session.pk, game=game, players=session.seats)
    return session


def set_title_and_external_id(session: Session, title: str, external_id: str) -> None:
    """Cleans both and puts them on the session, unsaved. Refuses an external id that another session has."""
    session.title = clean_text(title, "title", required=False)
    session.external_id = clean_text(external_id, "external_id", length=EXTERNAL_ID_LENGTH, required=False)
    if not session.external_id:
        return
    same_id = Session.objects.filter(club_id=session.club_id, external_id=session.external_id)
    if twin := same_id.exclude(pk=session.pk).first():
        detail = _("Session %(id)s already has this external id.") % {"id": twin.pk}
        raise Conflict("external_id_taken", detail, at=["external_id"], session=twin.pk)


def close_session(
    caller: Caller, session_id: int, closed_at: date | datetime | None = None, *, abandoned: bool = False
) -> Session:
    """Ends a session, under the club's lock. Closing a closed one changes nothing, so two phones may both do it.

    `closed_at` is when it really ended, and is kept between its opening and now. `abandoned` says that nobody ended it.
    """
    moment = club_moment(caller.club, closed_at, "closed_at")
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if not session.closed_at:
            session.closed_at = min(max(moment, session.opened_at), timezone.now()) if closed_at else timezone.now()
            save_session(session, "closed_at")
            announce(session.club_id, "session.closed", session.pk, **({"abandoned": True} if abandoned else {}))
        return session


def reopen_session(caller: Caller, session_id: int) -> Session:
    """Lets a session take rounds again, under the club's lock. Refuses a caller who may not amend it once closed."""
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if not (caller.club.scorers_amend and may_amend(caller, session)):
            caller.require(Role.ADMIN)
        if session.closed_at:
            session.closed_at = session.voided_at = None
            save_session(session, "closed_at", "voided_at")
            announce(session.club_id, "session.reopened", session.pk)
        return session
