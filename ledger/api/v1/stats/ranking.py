"""The standings with rating and form, and all that a screen needs to offer other games and periods."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import GameKey, Query
from ledger.api.filters import IdParameter
from ledger.api.routes import ClubView, PublicView, club_route, route
from ledger.api.shapes import Shape, integers
from ledger.api.v1.stats.shapes import RatingShape, catching_up, stuck
from ledger.api.v1.stats.standings import PeriodStandingShape, retired_parameter
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_choices
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.stats.public_link import club_showing_players
from ledger.stats.ranking import ranking


class RankingQuery(Query):
    game = GameKey(required=False, help_text="By default the first that was played in the period.")
    period = serializers.CharField(
        required=False,
        help_text="The `key` of one of `periods`, a year as `year-2025`, or days as `2026-03-01..2026-03-31`. "
        "Any other gives the running season, or all time.",
    )
    retired = retired_parameter()
    player = IdParameter(help_text="Without `game`, prefers one that this player played.")


class PeriodShape(Shape):
    key = serializers.CharField()
    name = serializers.CharField()
    season = serializers.IntegerField(source="season_id", allow_null=True)
    first_day = serializers.DateField(allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    min_rounds = serializers.IntegerField()
    scoring = serializers.CharField(
        allow_blank=True, help_text="A league's rules in words. Empty for any other period."
    )
    by_placing = serializers.BooleanField(help_text="Whether its league points are given for places.")


class GameNameShape(Shape):
    key = GameKey()
    name = serializers.CharField()


class RankingRowShape(Shape):
    standing = PeriodStandingShape()
    rating = RatingShape(allow_null=True, help_text="At the end of the period.")
    form = integers(help_text="The totals of their last five nights in the period, the latest last.")


class RankingShape(Shape):
    club_name = serializers.CharField(source="ranking.club.name")
    red_wins = serializers.BooleanField(source="ranking.club.red_wins")
    game = GameKey(source="ranking.game")
    games = GameNameShape(many=True)
    period = PeriodShape(source="ranking.period")
    periods = PeriodShape(source="ranking.periods", many=True)
    rows = RankingRowShape(source="ranking.rows", many=True)
    has_retired = serializers.BooleanField(source="ranking.has_retired", help_text="Whether any player is retired.")
    catching_up = catching_up(source="ranking.catching_up")
    stuck = stuck(source="ranking.stuck")


def _ranking(request: Request, club: Club) -> Response:
    query = RankingQuery.read(request)
    found = ranking(
        club, query.get("game", ""), query.get("period", ""), retired=query["retired"], player=query.get("player")
    )
    return Response(
        RankingShape.of({"ranking": found, "games": [{"key": key, "name": name} for key, name in game_choices()]})
    )


class ClubRanking(ClubView):
    @club_route("get_ranking", Role.VIEWER, query=RankingQuery, answer=RankingShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """The standings with rating and form. Places and totals are never behind; rating and form may be."""
        return _ranking(request, caller.club)


class PublicRanking(PublicView):
    @route("get_public_ranking", query=RankingQuery, answer=RankingShape)
    def get(self, request: Request, secret: str) -> Response:
        """The ranking with no token, where the club's public link has `shows_players`."""
        response = _ranking(request, club_showing_players(secret))
        response["Cache-Control"] = "private, no-cache"
        return response


urlpatterns = [path("ranking/", ClubRanking.as_view())]
site_urlpatterns = [path("standings/<slug:secret>/ranking/", PublicRanking.as_view())]
