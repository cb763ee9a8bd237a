"""Opening and closing sessions, and who may write to one."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.contract import MAX_SEATS, Game
from ledger import rows
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.models import EXTERNAL_ID_LENGTH, Player
from ledger.clubs.names import clean_text
from ledger.clubs.players import resolve_players
from ledger.clubs.roles import Role
from ledger.events.outbox import announce
from ledger.play.models import Session
from ledger.play.moments import club_moment
from ledger.play.totals import session_tally
from ledger.refusals import Conflict, Forbidden, Invalid, Missing, reader_language, refusing_at


def get_session(caller: Caller, session_id: int) -> Session:
    if caller.session_id in (None, session_id):
        for session in rows.find(Session, club_id=caller.club.pk, id=session_id):
            session.club = caller.club
            return session
    raise Missing("session_not_found", _("This club has no session %(id)s.") % {"id": session_id})


def require_open(session: Session) -> None:
    if session.closed_at:
        raise Conflict("session_closed", _("This session is closed. An admin of the club can reopen it."))


@contextmanager
def playing(caller: Caller, session_id: int) -> Iterator[Session]:
    """An open session under its club's lock."""
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        require_open(session)
        yield session


@contextmanager
def amending(caller: Caller, session_id: int) -> Iterator[Session]:
    """A session whose past is to change, under its club's lock. Once it is closed, that takes an admin."""
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if session.closed_at and not caller.role.covers(Role.ADMIN):
            raise Forbidden("closed_needs_admin", _("This session is closed, so only an admin can change it."))
        yield session


def save_session(session: Session, *fields: str) -> None:
    session.changed_at = timezone.now()
    rows.update(session, *fields, "changed_at")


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
    for seat, player in enumerate(players):
        if player.retired and player.pk not in already_seated:
            detail = _("“%(name)s” has retired. An admin can bring them back.") % {"name": player}
            raise Conflict("player_retired", detail, at=["players", seat])


def enrol(session: Session) -> None:
    """Lets a session be found by its players before they have scored."""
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
    """`players` is as for `resolve_players`, and `rules` lies over the club's defaults."""
    club = caller.club
    with refusing_at("game"):
        chosen = game_named(game)
    with refusing_at("rules"):
        full_rules = chosen.read_rules(rules, club.default_rules.get(game))
    check_seat_count(chosen, len(players))
    moment = club_moment(club, opened_at, "opened_at")
    session = Session(club=club, game=game, rules=full_rules, opened_at=moment, day=club.day_of(moment))
    with club_write(club.pk):
        describe(session, title, external_id)
        seated = resolve_players(club, players)
        if not allow_retired:
            refuse_retired(seated)
        session.seats = [player.pk for player in seated]
        session.save()
        enrol(session)
        announce(club.pk, "session.opened", session.pk, game=game, players=session.seats)
    return session


def describe(session: Session, title: str, external_id: str) -> None:
    session.title = clean_text(title, "title", required=False)
    session.external_id = clean_text(external_id, "external_id", length=EXTERNAL_ID_LENGTH, required=False)
    if not session.external_id:
        return
    same_id = Session.objects.filter(club_id=session.club_id, external_id=session.external_id)
    if twin := same_id.exclude(pk=session.pk).first():
        detail = _("Session %(id)s already has this external id.") % {"id": twin.pk}
        raise Conflict("external_id_taken", detail, at=["external_id"], session=twin.pk)


def close_session(caller: Caller, session_id: int) -> Session:
    """Closing a closed session changes nothing, so two phones may both do it."""
    return _set_closed(caller, session_id, timezone.now(), "session.closed")


def reopen_session(caller: Caller, session_id: int) -> Session:
    return _set_closed(caller, session_id, None, "session.reopened")


def _set_closed(caller: Caller, session_id: int, closed_at: datetime | None, event: str) -> Session:
    with club_write(caller.club.pk):
        session = get_session(caller, session_id)
        if bool(session.closed_at) != bool(closed_at):
            session.closed_at = closed_at
            save_session(session, "closed_at")
            announce(session.club_id, event, session.pk)
        return session
