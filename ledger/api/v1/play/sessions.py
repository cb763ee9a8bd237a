from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.db.models.functions import Left
from django.db.models.lookups import Exact
from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import GAMES
from ledger.api.bodies import Body, GameKey, Integer, JsonObject, Moment, Rules, Text
from ledger.api.filters import DaysQuery, IdParameter, matching, within_days
from ledger.api.openapi import game_schema
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText, integers
from ledger.api.v1.clubs.players import named_players
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.play.models import Session, SessionTotal
from ledger.play.sessions import (
    close_session,
    get_session,
    may_amend,
    may_reopen,
    may_void,
    open_session,
    reopen_session,
)
from ledger.play.setups import change_session
from ledger.play.totals import PlayerTotal, session_totals, totals_of
from ledger.refusals import reader_language


class TotalShape(Shape):
    player = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label")  # type: ignore[assignment]
    total = serializers.IntegerField()
    place = serializers.IntegerField(help_text="Equal totals share a place.")
    rounds = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True, help_text="Null for someone who has left.")
    holding = serializers.IntegerField(allow_null=True, help_text="Null unless stacks are in play.")


class _SessionFields(Shape):
    id = serializers.IntegerField(source="session.id")
    game = GameKey(source="session.game")
    title = TypedText(source="session.title")
    external_id = TypedText(source="session.external_id", allow_null=True)
    players = integers(help_text="Player ids, in seat order.")
    sitting_out = integers(source="session.sitting_out", help_text="Applies to a round that doesn't say.")
    rules = Rules(source="session.rules")
    setup = serializers.IntegerField(source="session.setup", help_text="Counts the changes to seats and rules.")
    next_round = serializers.IntegerField(source="session.next_round")
    due_seat = serializers.IntegerField(source="session.due_seat", help_text="Who banks next, unless by bidding.")
    day = serializers.DateField(source="session.day")
    opened_at = serializers.DateTimeField(source="session.opened_at")
    changed_at = serializers.DateTimeField(source="session.changed_at")
    closed_at = serializers.DateTimeField(source="session.closed_at", allow_null=True)
    closed = serializers.BooleanField()
    voided = serializers.BooleanField(
        required=False, help_text="The whole session was voided, and nothing in it counts."
    )
    totals = TotalShape(many=True, help_text="Those seated, in seat order, then those who have left.")


class SessionSummaryShape(_SessionFields):
    night = serializers.IntegerField(
        source="session.night_id", required=False, allow_null=True, help_text="The club night that it is a table of."
    )
    night_title = serializers.CharField(source="session.night_title", required=False, allow_null=True, allow_blank=True)


class PermissionsShape(Shape):
    record = serializers.BooleanField(help_text="Record the next round, and change the seats or rules.")
    amend = serializers.BooleanField(help_text="Correct, void, restore or put in a round; give a penalty; rename.")
    reopen = serializers.BooleanField()
    void = serializers.BooleanField(help_text="Void the whole session.")


class SessionShape(_SessionFields):
    may = PermissionsShape(required=False, help_text="What this caller may do to it now.")
    tables = JsonObject(
        game_schema("Tables"), help_text="The game's outcomes or multipliers under these rules, for provisional scores."
    )


def _summary(session: Session, totals: list[PlayerTotal], merges: Merges) -> dict[str, Any]:
    return {
        "session": session,
        "players": merges.people(session.seats),
        "totals": totals,
        "closed": session.closed_at is not None,
        "voided": session.voided_at is not None,
    }


def session_view(
    session: Session, totals: list[PlayerTotal], merges: Merges, caller: Caller | None = None
) -> dict[str, Any]:
    """A session with its totals, tables and what the caller `may` do. With no `caller`, `may` is as for an admin."""
    game, caller = GAMES[session.game], caller or system_caller(session.club)
    may = {
        "record": session.closed_at is None and caller.role.covers(Role.SCORER),
        "amend": may_amend(caller, session),
        "reopen": may_reopen(caller, session),
        "void": may_void(caller, session) and session.voided_at is None,
    }
    return {
        **_summary(session, totals, merges),
        "may": may,
        "tables": game.tables(game.read_rules(session.rules), reader_language()),
    }


def present_session(session: Session, caller: Caller | None = None) -> dict[str, Any]:
    merges = Merges.of(session.club_id)
    return SessionShape.of(session_view(session, session_totals(session, merges), merges, caller))


def present_sessions(sessions: Sequence[Session], merges: Merges) -> list[dict[str, Any]]:
    totals = totals_of(sessions, merges)
    return SessionSummaryShape.each(_summary(session, totals[session.pk], merges) for session in sessions)


class NewSession(Body):
    game = GameKey()
    players = named_players(help_text="In seat order.")
    rules = Rules(required=False, help_text="Over the club's defaults.")
    title = Text(required=False)
    external_id = Text(required=False)
    opened_at = Moment(required=False)


class SessionChange(Body):
    players = named_players(required=False, help_text="The whole new seating.")
    sitting_out = serializers.ListField(child=Integer(), max_length=1000, required=False)
    rules = Rules(required=False, help_text="Over the session's rules.")
    title = Text(required=False)
    external_id = Text(required=False)
    setup = Integer(required=False, help_text="The `setup` that you last saw; a stale one gets 409.")


class Closing(Body):
    closed_at = Moment(required=False, help_text="When it really ended, if that was earlier.")


class SessionQuery(DaysQuery, PageQuery):
    game = GameKey(required=False)
    closed = serializers.BooleanField(required=False)
    player = IdParameter()
    external_id = serializers.CharField(required=False)
    external_id_prefix = serializers.CharField(required=False, help_text="Those whose `external_id` starts so.")


class Sessions(ClubView):
    @club_route("list_sessions", Role.VIEWER, query=SessionQuery, answer=page_of(SessionSummaryShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Sessions with their totals."""
        query, merges = SessionQuery.read(request), Merges.of(caller.club.pk)
        sessions = caller.club.sessions.filter(
            **matching(query, game="game", external_id="external_id"), **within_days(query)
        )
        if prefix := query.get("external_id_prefix"):
            # Not `startswith`, which ignores case on SQLite.
            sessions = sessions.filter(Exact(Left("external_id", len(prefix)), prefix))
        if "closed" in query:
            sessions = sessions.filter(closed_at__isnull=not query["closed"])
        if "player" in query:
            seated = SessionTotal.objects.filter(player__in=merges.ids_of(query["player"]))
            sessions = sessions.filter(pk__in=seated.values("session"))
        sessions = sessions.annotate(
            night_id=F("at_night__seating__night"), night_title=F("at_night__seating__night__title")
        )
        return page(request, query, sessions, lambda some: present_sessions(some, merges))

    @club_route("open_session", Role.SCORER, body=NewSession, answer=SessionShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """Seats players at a game. There may be more seats than a round needs."""
        return Response(present_session(open_session(caller, **NewSession.read(request)), caller), 201)


class OneSession(ClubView):
    @club_route("get_session", Role.VIEWER, at_table=True, answer=SessionShape)
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The seats, the rules and the totals."""
        with one_snapshot():
            return Response(present_session(get_session(caller, session_id), caller))

    @club_route("change_session", Role.SCORER, at_table=True, body=SessionChange, answer=SessionShape)
    def patch(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Players join, leave, move, sit out or are substituted, or the rules change, from the next round on."""
        return Response(present_session(change_session(caller, session_id, **SessionChange.read(request)), caller))


class CloseSession(ClubView):
    @club_route("close_session", Role.SCORER, at_table=True, body=Closing, answer=SessionShape)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Closes the session. No more rounds can be recorded, and only an admin can correct the old ones."""
        return Response(present_session(close_session(caller, session_id, **Closing.read(request)), caller))


class ReopenSession(ClubView):
    @club_route("reopen_session", Role.SCORER, answer=SessionShape)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Lets rounds be recorded again. For an admin, or a scorer within a day if the club has `scorers_amend`."""
        Body.read(request)
        return Response(present_session(reopen_session(caller, session_id), caller))


urlpatterns = [
    path("sessions/", Sessions.as_view()),
    path("sessions/<int:session_id>/", OneSession.as_view()),
    path("sessions/<int:session_id>/close/", CloseSession.as_view()),
    path("sessions/<int:session_id>/reopen/", ReopenSession.as_view()),
]
