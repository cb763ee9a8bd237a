from itertools import islice

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ledger.api.paging import PageQuery, page_of
from ledger.api.routes import ClubView, PublicView, club_route, route
from ledger.api.shapes import Shape
from ledger.api.v1.play.journal import REVERSAL
from ledger.api.v1.stats.shapes import DayPageQuery, PlayerDayShape, PlayerStatsShape, derived_page_of, page_of_days
from ledger.api.v1.stats.standings import GameDaysQuery, PeriodQuery, period_asked
from ledger.clubs.callers import Caller
from ledger.clubs.history import history_names
from ledger.clubs.models import Club, Player
from ledger.clubs.players import get_player
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.journal.models import Transaction
from ledger.stats.player_figures import days_of, player_figures
from ledger.stats.progress import Freshness
from ledger.stats.public_link import public_player
from ledger.stats.statement import Statement


class StatementLineShape(Shape):
    transaction = serializers.IntegerField(source="line.transaction")
    day = serializers.DateField(source="line.day")
    kind = serializers.ChoiceField([*Transaction.Kind.values, REVERSAL])
    reverses = serializers.IntegerField(source="line.reverses", allow_null=True)
    session = serializers.IntegerField(source="line.session", allow_null=True)
    round = serializers.IntegerField(source="line.round", allow_null=True)
    amount = serializers.IntegerField(source="line.amount")
    balance = serializers.IntegerField(source="line.balance", help_text="After this line.")
    by = serializers.CharField()
    reason = serializers.CharField(source="line.reason", allow_blank=True)
    created_at = serializers.DateTimeField(source="line.created_at")


class StatementQuery(GameDaysQuery, PageQuery):
    pass


def _figures(request: Request, club: Club, player: Player) -> Response:
    query = PeriodQuery.read(request)
    return Response(
        PlayerStatsShape.of(player_figures(club, player.pk, query["game"], period=period_asked(club, query)))
    )


class PlayerStats(ClubView):
    @club_route("get_player_stats", Role.VIEWER, query=PeriodQuery, answer=PlayerStatsShape)
    def get(self, request: Request, caller: Caller, player_id: int) -> Response:
        """A person's figures in one game, aliases included: over all time, in a season, or between two days."""
        return _figures(request, caller.club, get_player(caller.club, player_id))


class PublicPlayerStats(PublicView):
    @route("get_public_player_stats", query=PeriodQuery, answer=PlayerStatsShape)
    def get(self, request: Request, secret: str, player_id: int) -> Response:
        """A person's figures with no token, where the club's public link has `shows_players`."""
        player = public_player(secret, player_id)
        response = _figures(request, player.club, player)
        response["Cache-Control"] = "private, no-cache"
        return response


class PlayerDays(ClubView):
    @club_route("list_player_days", Role.VIEWER, query=DayPageQuery, answer=derived_page_of(PlayerDayShape))
    def get(self, request: Request, caller: Caller, player_id: int) -> Response:
        """The history of a person's balance and rating: each day on which they played or were given points."""
        player, query = get_player(caller.club, player_id), DayPageQuery.read(request)
        with one_snapshot():
            freshness = Freshness.of(caller.club)
            days = days_of(freshness.merges.person(player.pk), query["game"])
            return page_of_days(request, query, days, PlayerDayShape, freshness)


class PlayerStatement(ClubView):
    @club_route("list_player_statement", Role.VIEWER, query=StatementQuery, answer=page_of(StatementLineShape))
    def get(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Every entry, in the order of the journal. With `from`, the balance starts from that of the day before."""
        player, query = get_player(caller.club, player_id), StatementQuery.read(request)
        limit, newest_first = query["limit"], query["order"] == "newest"
        with one_snapshot():
            statement = Statement(caller.club, player.pk, query["game"], query.get("from"), query.get("to"))
            lines = statement.lines(newest_first=newest_first, beyond=query.get("cursor"), at_a_time=limit + 2)
            found = list(islice(lines, limit + 1))
        shown, following = found[:limit], None
        if len(found) > limit:
            following = replace_query_param(request.build_absolute_uri(), "cursor", shown[-1].transaction)
        names = history_names(caller.club, (line.actor for line in shown), for_admin=caller.role.covers(Role.ADMIN))
        rows = (
            {"line": each, "by": names[each.actor], "kind": REVERSAL if each.reverses else each.kind} for each in shown
        )
        return Response({"results": StatementLineShape.each(rows), "next": following})


urlpatterns = [
    path("players/<int:player_id>/stats/", PlayerStats.as_view()),
    path("players/<int:player_id>/days/", PlayerDays.as_view()),
    path("players/<int:player_id>/statement/", PlayerStatement.as_view()),
]
site_urlpatterns = [path("standings/<slug:secret>/players/<int:player_id>/stats/", PublicPlayerStats.as_view())]
