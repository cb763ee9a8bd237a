"""The club as a whole: what its dashboard shows, its activity and its ratings."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import GameKey
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, TypedText
from ledger.api.v1.stats.shapes import (
    DayPageQuery,
    RatingShape,
    catching_up,
    derived_page_of,
    freshness_fields,
    page_of_days,
    stuck,
)
from ledger.api.v1.stats.standings import PersonShape, StandingShape
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.stats.club_ratings import club_ratings
from ledger.stats.models import ClubDay
from ledger.stats.overview import overview
from ledger.stats.progress import Freshness
from ledger.stats.ratings import RATED_GAME


class OpenTableShape(Shape):
    session = serializers.IntegerField(source="session.id")
    game = GameKey(source="session.game")
    title = TypedText(source="session.title")
    next_round = serializers.IntegerField(source="session.next_round")
    changed_at = serializers.DateTimeField(source="session.changed_at")
    totals = StandingShape(many=True)


class WeekShape(Shape):
    monday = serializers.DateField()
    rounds = serializers.DictField(child=serializers.IntegerField(), help_text="By game.")


class ShiftShape(PersonShape):
    points = serializers.IntegerField()


class RecentCorrectionShape(Shape):
    session = serializers.IntegerField(source="round.session_id")
    round = serializers.IntegerField(source="round.number")
    action = serializers.CharField(help_text="`corrected`, `voided` or `restored`.")
    by = serializers.CharField()
    reason = serializers.CharField()
    at = serializers.DateTimeField()
    shifts = ShiftShape(many=True, help_text="What the change did to each person's total.")


class LedgerCheckShape(Shape):
    finished_at = serializers.DateTimeField()
    faults = serializers.ListField(child=serializers.CharField())
    warnings = serializers.ListField(child=serializers.CharField())


class OverviewShape(Shape):
    open_sessions = serializers.IntegerField()
    tables = OpenTableShape(many=True, help_text="The open sessions that changed last.")
    weeks = WeekShape(many=True, help_text="The last half year.")
    corrections = RecentCorrectionShape(many=True)
    ledger_check = LedgerCheckShape(allow_null=True, help_text="The last `verify_ledger`.")
    catching_up = catching_up()
    stuck = stuck()


class ClubDayShape(Shape):
    day = serializers.DateField()
    rounds = serializers.IntegerField()
    sessions = serializers.IntegerField()
    players = serializers.IntegerField()


class Overview(ClubView):
    @club_route("get_overview", Role.ADMIN, answer=OverviewShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """Tables in play, recent weeks, the latest corrections and the last ledger check."""
        return Response(OverviewShape.of(overview(caller.club)))


class Activity(ClubView):
    @club_route("list_activity", Role.VIEWER, query=DayPageQuery, answer=derived_page_of(ClubDayShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Each day on which a game was played."""
        query = DayPageQuery.read(request)
        days = ClubDay.objects.filter(club=caller.club, game=query["game"], rounds__gt=0)
        with one_snapshot():
            return page_of_days(request, query, days, ClubDayShape, Freshness.of(caller.club))


class Ratings(ClubView):
    @club_route("list_ratings", Role.VIEWER, answer=derived_page_of(RatingShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """Skill in the game that has ratings, best first and all on one page. Provisional ratings come last."""
        with one_snapshot():
            freshness, ratings = Freshness.of(caller.club), club_ratings(caller.club)
        return Response({"results": RatingShape.each(ratings), "next": None, **freshness_fields(freshness, RATED_GAME)})


urlpatterns = [
    path("overview/", Overview.as_view()),
    path("activity/", Activity.as_view()),
    path("ratings/", Ratings.as_view()),
]
