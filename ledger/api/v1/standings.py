from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import GameKey
from ledger.api.filters import DaysQuery
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.stats.standings import standings


class StandingShape(Shape):
    player = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label")  # type: ignore[assignment]
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="Equal totals share a place. Null: too few rounds.")
    rounds = serializers.IntegerField()


class StandingsQuery(DaysQuery):
    game = GameKey(help_text="The games' points are never added together.")


class Standings(ClubView):
    @club_route("get_standings", Role.VIEWER, query=StandingsQuery, answer=page_of(StandingShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Best first, all on one page. Void rounds don't count; penalties and bonuses do."""
        query = StandingsQuery.read(request)
        rows = standings(caller.club, query["game"], query.get("from"), query.get("to"))
        return Response({"results": StandingShape.each(rows), "next": None})


urlpatterns = [path("standings/", Standings.as_view())]
