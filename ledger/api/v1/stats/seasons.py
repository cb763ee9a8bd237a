from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Day, Flag, Integer, Text
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText, integers
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.stats.seasons import MAX_PLACINGS, add_season, change_season, get_season, remove_season


class SeasonShape(Shape):
    id = serializers.IntegerField()
    name = TypedText()
    first_day = serializers.DateField()
    last_day = serializers.DateField(allow_null=True)
    min_rounds = serializers.IntegerField()
    official_only = serializers.BooleanField()
    placing_points = integers()
    best_of = serializers.IntegerField(allow_null=True)


class NewSeason(Body):
    name = Text()
    first_day = Day()
    last_day = Day(required=False, allow_null=True, help_text="Included. Null while the end isn't fixed.")
    min_rounds = Integer(required=False, help_text="Anyone with fewer rounds is listed without a place.")
    official_only = Flag(required=False, help_text="Each ended official event is one result. Otherwise each day is.")
    placing_points = serializers.ListField(
        child=Integer(),
        required=False,
        max_length=MAX_PLACINGS,
        help_text="For first place, second, and so on. If empty, a result is worth its total.",
    )
    best_of = Integer(
        required=False, allow_null=True, help_text="How many of each player's best results count. Null: all."
    )


class SeasonChange(NewSeason):
    name = Text(required=False)
    first_day = Day(required=False)


class Seasons(ClubView):
    @club_route("list_seasons", Role.VIEWER, query=PageQuery, answer=page_of(SeasonShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's seasons, in the order they were added."""
        return page(request, PageQuery.read(request), caller.club.seasons.all(), SeasonShape.each)

    @club_route("add_season", Role.ADMIN, body=NewSeason, answer=SeasonShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """A named run of the club's days, for every game. Seasons may overlap.

        Any of `official_only`, `placing_points` and `best_of` makes it a league.
        """
        return Response(SeasonShape.of(add_season(caller, **NewSeason.read(request))), 201)


class OneSeason(ClubView):
    @club_route("get_season", Role.VIEWER, answer=SeasonShape)
    def get(self, request: Request, caller: Caller, season_id: int) -> Response:
        """A season's days and rules. Its table is at `standings/?season=`."""
        return Response(SeasonShape.of(get_season(caller.club, season_id)))

    @club_route("change_season", Role.ADMIN, body=SeasonChange, answer=SeasonShape)
    def patch(self, request: Request, caller: Caller, season_id: int) -> Response:
        """Changes a season. Its standings follow at once."""
        return Response(SeasonShape.of(change_season(caller, season_id, **SeasonChange.read(request))))

    @club_route("remove_season", Role.ADMIN, answer=SeasonShape)
    def delete(self, request: Request, caller: Caller, season_id: int) -> Response:
        """Deletes a season. No round or score is touched."""
        return Response(SeasonShape.of(remove_season(caller, season_id)))


urlpatterns = [path("seasons/", Seasons.as_view()), path("seasons/<int:season_id>/", OneSeason.as_view())]
