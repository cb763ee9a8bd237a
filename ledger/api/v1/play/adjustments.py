"""Penalties, bonuses and top-ups."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Day, GameKey, Integer, Text
from ledger.api.filters import DaysQuery, IdParameter, matching, within_days
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText, texts, warned
from ledger.api.v1.clubs.players import NamedPlayer, id_of
from ledger.api.v1.play.corrections import Reason
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.players import Reference, existing_or_new_player
from ledger.clubs.roles import Role
from ledger.play.adjustments import adjust_in_club, adjust_in_session, reverse_adjustment, reverse_top_up, top_up
from ledger.play.cautions import day_warnings
from ledger.play.models import Adjustment, Reversible
from ledger.play.sessions import get_session
from ledger.refusals import refusing_at


class ReversibleShape(Shape):
    id = serializers.IntegerField()
    player = serializers.IntegerField(source="player_id")
    amount = serializers.IntegerField()
    reason = TypedText()
    actor = serializers.CharField()
    created_at = serializers.DateTimeField()
    reversed_at = serializers.DateTimeField(allow_null=True)
    reversal_reason = TypedText()


class AdjustmentShape(ReversibleShape):
    game = GameKey()
    session = serializers.IntegerField(source="session_id", allow_null=True)
    day = serializers.DateField()
    warnings = texts(default=list, help_text="In the answer to a write: what was taken, but looks like a slip.")
    warning_codes = texts(default=list, help_text="One for each warning: `in_the_future`.")


class TopUpShape(ReversibleShape):
    session = serializers.IntegerField(source="session_id")


class SessionAdjustment(Reason):
    player = NamedPlayer()
    amount = Integer(help_text="Below zero for a penalty.")


class ClubAdjustment(SessionAdjustment):
    game = GameKey()
    day = Day(required=False, help_text="Today by default.")


class NewTopUp(Body):
    player = NamedPlayer()
    amount = Integer()
    reason = Text(default="")


class AdjustmentQuery(DaysQuery, PageQuery):
    game = GameKey(required=False)
    player = IdParameter()


def _present(caller: Caller, shape: type[ReversibleShape], rows: Iterable[Reversible]) -> list[dict[str, Any]]:
    """Shapes the rows, each with who its player is today, whatever id it was made under."""
    merges = Merges.of(caller.club.pk)
    return [shape.of(row) | {"player": merges.person(row.player_id)} for row in rows]


def _made(caller: Caller, adjustment: Adjustment) -> Response:
    [shown] = _present(caller, AdjustmentShape, [adjustment])
    return Response(shown | warned(day_warnings(caller.club, adjustment.day)), 201)


class Adjustments(ClubView):
    @club_route("list_adjustments", Role.VIEWER, query=AdjustmentQuery, answer=page_of(AdjustmentShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """All of the club's penalties and bonuses, reversed ones included."""
        query = AdjustmentQuery.read(request)
        rows = caller.club.adjustments.filter(**matching(query, game="game"), **within_days(query))
        if "player" in query:
            rows = rows.filter(player__in=Merges.of(caller.club.pk).ids_of(query["player"]))
        return page(request, query, rows, partial(_present, caller, AdjustmentShape))

    @club_route("adjust_in_club", Role.ADMIN, body=ClubAdjustment, answer=AdjustmentShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A penalty or bonus outside any session, against the club's own account."""
        body = ClubAdjustment.read(request)
        with club_write(caller.club.pk):
            return _made(caller, adjust_in_club(caller, player_id=_id_or_new(caller, body.pop("player")), **body))


def _id_or_new(caller: Caller, reference: Reference) -> int:
    """As `id_of`, but an unknown external id with a name makes a player. Call it under the club's lock."""
    if "external_id" not in reference:
        return id_of(caller, reference, "player")
    with refusing_at("player"):
        player = existing_or_new_player(caller.club, reference)
    if player.pk is None:
        player.save()
    return player.pk


class SessionAdjustments(ClubView):
    @club_route(
        "list_session_adjustments", Role.VIEWER, at_table=True, query=PageQuery, answer=page_of(AdjustmentShape)
    )
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The session's penalties and bonuses, reversed ones included."""
        rows = get_session(caller, session_id).adjustments.all()
        return page(request, PageQuery.read(request), rows, partial(_present, caller, AdjustmentShape))

    @club_route(
        "adjust_in_session", Role.SCORER, at_table=True, body=SessionAdjustment, answer=AdjustmentShape, status=201
    )
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """A penalty or bonus that counts in this session's totals too."""
        body = SessionAdjustment.read(request)
        return _made(caller, adjust_in_session(caller, session_id, id_of(caller, body.pop("player"), "player"), **body))


class ReverseAdjustment(ClubView):
    @club_route("reverse_adjustment", Role.SCORER, at_table=True, body=Reason, answer=AdjustmentShape)
    def post(self, request: Request, caller: Caller, adjustment_id: int) -> Response:
        """Reverses a penalty or bonus. It takes whoever may correct its session, or an admin if it has none."""
        adjustment = reverse_adjustment(caller, adjustment_id, **Reason.read(request))
        return Response(_present(caller, AdjustmentShape, [adjustment])[0])


class TopUps(ClubView):
    @club_route("list_top_ups", Role.VIEWER, at_table=True, query=PageQuery, answer=page_of(TopUpShape))
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The session's top-ups, reversed ones included."""
        rows = get_session(caller, session_id).top_ups.all()
        return page(request, PageQuery.read(request), rows, partial(_present, caller, TopUpShape))

    @club_route("top_up", Role.SCORER, at_table=True, body=NewTopUp, answer=TopUpShape, status=201)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Adds to what a player holds. It is no score."""
        body = NewTopUp.read(request)
        added = top_up(caller, session_id, id_of(caller, body.pop("player"), "player"), **body)
        return Response(_present(caller, TopUpShape, [added])[0], 201)


class ReverseTopUp(ClubView):
    @club_route("reverse_top_up", Role.SCORER, at_table=True, body=Reason, answer=TopUpShape)
    def post(self, request: Request, caller: Caller, session_id: int, top_up_id: int) -> Response:
        """Takes a top-up back. Payments made since stay as they were."""
        added = reverse_top_up(caller, session_id, top_up_id, **Reason.read(request))
        return Response(_present(caller, TopUpShape, [added])[0])


urlpatterns = [
    path("adjustments/", Adjustments.as_view()),
    path("adjustments/<int:adjustment_id>/reverse/", ReverseAdjustment.as_view()),
    path("sessions/<int:session_id>/adjustments/", SessionAdjustments.as_view()),
    path("sessions/<int:session_id>/top-ups/", TopUps.as_view()),
    path("sessions/<int:session_id>/top-ups/<int:top_up_id>/reverse/", ReverseTopUp.as_view()),
]
