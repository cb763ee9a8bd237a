"""What the desk enters for a night, and its result."""

from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.contract import MAX_SEATS
from ledger.api.bodies import Body, Integer
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText, integers
from ledger.api.v1.clubs.players import NamedPlayer, id_of
from ledger.api.v1.nights.shapes import (
    NightPlayerShape,
    NightShape,
    NightStandingShape,
    RankedNightShape,
    TeamStandingShape,
    night_written,
)
from ledger.api.v1.play.adjustments import AdjustmentShape, SessionAdjustment
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.nights import desk
from ledger.nights.remembering import remembered
from ledger.nights.results import result_of
from ledger.nights.state import NightState, get_night


class SlipLine(Body):
    player = NamedPlayer()
    total = Integer()
    rounds = Integer(required=False, help_text="For someone who played only some of the table's rounds.")


class Slip(Body):
    totals = serializers.ListField(
        child=SlipLine(), max_length=MAX_SEATS, help_text="For each who sat at the table, over the whole seating."
    )
    rounds = Integer(required=False, help_text="How many the table played. By default the seating's rounds, or 1.")


class SeatingScoreShape(Shape):
    total = serializers.IntegerField(allow_null=True, help_text="Null for someone who had no table.")
    match_points = serializers.IntegerField(allow_null=True)
    bye = serializers.BooleanField()


class ResultRowShape(NightStandingShape):
    seatings = SeatingScoreShape(many=True)


class ResultFiguresShape(Shape):
    place = serializers.IntegerField()
    total = serializers.IntegerField()
    match_points = serializers.IntegerField()


class ResultCorrectionShape(NightPlayerShape):
    was = ResultFiguresShape(allow_null=True, help_text="As announced at the end.")
    now = ResultFiguresShape(allow_null=True)


class NightResultShape(RankedNightShape):
    title = TypedText(source="night.shown_title")
    seatings = integers(help_text="The numbers of those that have started.")
    rows = ResultRowShape(many=True)
    teams = TeamStandingShape(many=True)
    team_seatings = serializers.IntegerField(help_text="How many of the seatings count for the teams.")
    corrections = ResultCorrectionShape(many=True, help_text="Each row that has changed since the night ended.")
    corrected_at = serializers.DateTimeField(allow_null=True)


class TableSlip(ClubView):
    @club_route("hand_in_slip", Role.SCORER, body=Slip, answer=NightShape)
    def put(self, request: Request, caller: Caller, night_id: int, number: int, table: int) -> Response:
        """Enters a paper table's totals. It closes the table's session, so changing them afterwards takes an admin."""
        slip, lines = Slip.read(request), []
        for index, line in enumerate(slip["totals"]):
            player_id = id_of(caller, line["player"], "totals", index, "player")
            lines.append(desk.SlipLine(player_id, line["total"], line.get("rounds")))
        desk.hand_in(caller, night_id, number, table, lines, slip.get("rounds"))
        return night_written(caller, night_id)


class NightAdjustments(ClubView):
    @club_route("adjust_in_night", Role.ADMIN, body=SessionAdjustment, answer=AdjustmentShape, status=201)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """A penalty or bonus that counts in the night, for anyone who came. It is reversed like any other."""
        body = SessionAdjustment.read(request)
        adjustment = desk.adjust_in_night(caller, night_id, id_of(caller, body.pop("player"), "player"), **body)
        return Response(AdjustmentShape.of(adjustment), 201)


def _result(state: NightState) -> dict[str, Any]:
    return NightResultShape.of(result_of(state))


class NightResult(ClubView):
    @club_route("get_night_result", Role.VIEWER, answer=NightResultShape)
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The standings seating by seating, the teams, and what has been corrected since the end."""
        return Response(remembered(get_night(caller, night_id), _result))


urlpatterns = [
    path("nights/<int:night_id>/seatings/<int:number>/tables/<int:table>/slip/", TableSlip.as_view()),
    path("nights/<int:night_id>/adjustments/", NightAdjustments.as_view()),
    path("nights/<int:night_id>/result/", NightResult.as_view()),
]
