"""Club nights. Every write answers with the whole night, since one change can move every seating to come."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Flag, GameKey, Integer, Rules, Text
from ledger.api.filters import DaysQuery, matching, within_days
from ledger.api.openapi import component
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.v1.night_shapes import NightShape, NightStandingShape, NightSummaryShape, present_night
from ledger.api.v1.players import PlayerReference
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.nights.attendance import MAX_PLAYERS, check_in, check_out
from ledger.nights.organising import MAX_TABLES, change_night, open_night, plan_afresh
from ledger.nights.overview import standings_view
from ledger.nights.running import end_night
from ledger.nights.state import NightState, get_night
from ledger.snapshots import one_snapshot


@extend_schema_field({"anyOf": [{"type": "integer"}, component("PlayerReference")]})
class PlayerOrId(serializers.Field[dict[str, Any], Any, Any, Any]):
    def to_internal_value(self, data: Any) -> dict[str, Any]:
        reference = {"id": data} if type(data) is int else data
        values: dict[str, Any] = PlayerReference().run_validation(reference)
        return values


class NightChange(Body):
    title = Text(required=False)
    rules = Rules(required=False, help_text="Over the club's defaults, or the night's rules so far.")
    seatings = Integer(required=False, help_text="1 to 50; a new night has 5.")
    rounds = Integer(required=False, allow_null=True, help_text="How many each table plays in a seating.")
    minutes = Integer(required=False, allow_null=True, help_text="How long a seating lasts.")
    table_size = Integer(required=False, help_text="The most at a table: Niugui 4; Niuniu 2 to 10, at first 6.")
    max_tables = Integer(required=False, allow_null=True, help_text="As many as the room has; the rest sit out.")
    by_standing_from = Integer(required=False, allow_null=True, help_text="The first seating to group by standing.")
    tables = serializers.ListField(
        child=Text(), max_length=MAX_TABLES, required=False, help_text="The names of table 1, 2, 3…"
    )


class NewDraw(Body):
    seed = Integer(required=False, help_text="The same players, settings and seed give the same plan.")


class NewNight(NightChange, NewDraw):
    game = GameKey()
    players = serializers.ListField(
        child=PlayerOrId(), max_length=MAX_PLAYERS, required=False, help_text="Leave out to check them in later."
    )


class Attendees(Body):
    players = serializers.ListField(child=PlayerOrId(), max_length=MAX_PLAYERS)


class Ending(Body):
    force = Flag(required=False, help_text="End the running seating though some tables haven't finished.")


class NightQuery(DaysQuery, PageQuery):
    game = GameKey(required=False)
    ended = serializers.BooleanField(required=False)


class Nights(ClubView):
    @club_route("list_nights", Role.VIEWER, query=NightQuery, answer=page_of(NightSummaryShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Club nights, without their plans."""
        query = NightQuery.read(request)
        nights = caller.club.nights.filter(**matching(query, game="game"), **within_days(query))
        if "ended" in query:
            nights = nights.filter(ended_at__isnull=not query["ended"])
        return page(request, query, nights, lambda some: NightSummaryShape.each({"night": each} for each in some))

    @club_route("open_night", Role.ADMIN, body=NewNight, answer=NightShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """Checks the players in and plans every seating, with as few repeat opponents as it can. None starts yet."""
        return Response(present_night(caller, open_night(caller, **NewNight.read(request)).pk), 201)


class OneNight(ClubView):
    @club_route("get_night", Role.VIEWER, answer=NightShape)
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The settings, the plan, and each seating's sessions."""
        return Response(present_night(caller, night_id))

    @club_route("change_night", Role.ADMIN, body=NightChange, answer=NightShape)
    def patch(self, request: Request, caller: Caller, night_id: int) -> Response:
        """`rounds` and `minutes` apply at once, to the running seating too. Null lifts a limit."""
        change_night(caller, night_id, **NightChange.read(request))
        return Response(present_night(caller, night_id))


class CheckIn(ClubView):
    @club_route("check_in", Role.SCORER, body=Attendees, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Players arrive or come back. The seatings to come are planned again, counting who has met."""
        check_in(caller, night_id, **Attendees.read(request))
        return Response(present_night(caller, night_id))


class CheckOut(ClubView):
    @club_route("check_out", Role.SCORER, body=Attendees, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Players leave. Those sitting out take their seats, and a table that is still short breaks up."""
        check_out(caller, night_id, **Attendees.read(request))
        return Response(present_night(caller, night_id))


class Replan(ClubView):
    @club_route("replan_night", Role.ADMIN, body=NewDraw, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Plans the seatings to come afresh, forgetting moves made by hand in them."""
        plan_afresh(caller, night_id, **NewDraw.read(request))
        return Response(present_night(caller, night_id))


class EndNight(ClubView):
    @club_route("end_night", Role.ADMIN, body=Ending, answer=NightShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Ends the running seating, drops those to come, and stops the tables' codes."""
        end_night(caller, night_id, **Ending.read(request))
        return Response(present_night(caller, night_id))


class NightStandings(ClubView):
    @club_route("get_night_standings", Role.VIEWER, answer=page_of(NightStandingShape))
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Best first, on one page. They follow corrections, also after the night has ended."""
        with one_snapshot():
            lines = standings_view(NightState(get_night(caller, night_id)))
        return Response({"results": NightStandingShape.each(lines), "next": None})


urlpatterns = [
    path("nights/", Nights.as_view()),
    path("nights/<int:night_id>/", OneNight.as_view()),
    path("nights/<int:night_id>/check-in/", CheckIn.as_view()),
    path("nights/<int:night_id>/check-out/", CheckOut.as_view()),
    path("nights/<int:night_id>/replan/", Replan.as_view()),
    path("nights/<int:night_id>/end/", EndNight.as_view()),
    path("nights/<int:night_id>/standings/", NightStandings.as_view()),
]
