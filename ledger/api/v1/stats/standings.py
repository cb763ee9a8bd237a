from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Flag, GameKey
from ledger.api.filters import DaysQuery, IdParameter
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, PublicView, club_route, route
from ledger.api.shapes import SecretText, Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.models import Club
from ledger.clubs.roles import Role
from ledger.refusals import Invalid
from ledger.sharing.addresses import reachable_url
from ledger.stats import public_link
from ledger.stats.models import PublicLink
from ledger.stats.periods import CHOSEN_DAYS, Period, period_of
from ledger.stats.seasons import MAX_MIN_ROUNDS, get_season
from ledger.stats.standings import standings_in


class PersonShape(Shape):
    player = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label")  # type: ignore[assignment]


class StandingShape(PersonShape):
    total = serializers.IntegerField()
    place = serializers.IntegerField(allow_null=True, help_text="Equal totals share a place. Null: too few rounds.")
    rounds = serializers.IntegerField()


class LeagueResultShape(Shape):
    day = serializers.DateField()
    night = serializers.IntegerField(allow_null=True, help_text="The official event. Null where the day is the result.")
    title = serializers.CharField(allow_blank=True)
    place = serializers.IntegerField()
    total = serializers.IntegerField()
    rounds = serializers.IntegerField()
    points = serializers.IntegerField()
    counted = serializers.BooleanField(help_text="False for one that isn't among the player's best.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        # Field by field, the thousands of results in a long league took most of the request.
        return {**vars(instance), "day": instance.day.isoformat()}


class LeagueScoreShape(Shape):
    points = serializers.IntegerField(help_text="What the place goes by.")
    counted = serializers.IntegerField(help_text="How many of the results make up the points.")
    results = LeagueResultShape(many=True)


class PeriodStandingShape(StandingShape):
    league = LeagueScoreShape(required=False, help_text="Only in a season that is a league.")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        row = super().to_representation(instance)
        if row["league"] is None:
            del row["league"]
        return row


class PublicLinkShape(Shape):
    url = SecretText(allow_null=True, help_text="Null if the installation's secret key has changed since it was made.")
    created_at = serializers.DateTimeField()
    shows_players = serializers.BooleanField()


class PublicLinkChange(Body):
    shows_players = Flag(help_text="Whether the link also shows ratings, form and each player's page.")


class GameDaysQuery(DaysQuery):
    game = GameKey(help_text="The games' points are never added together.")


class PeriodQuery(GameDaysQuery):
    season = IdParameter(help_text="In place of `from` and `to`.")


def retired_parameter() -> serializers.BooleanField:
    return serializers.BooleanField(default=True, help_text="False leaves retired players out, and the rest move up.")


class StandingsQuery(PeriodQuery):
    min_rounds = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_MIN_ROUNDS,
        help_text="Anyone with fewer is listed last, without a place. By default the season's, or 0.",
    )
    retired = retired_parameter()


def period_asked(club: Club, query: Mapping[str, Any]) -> Period:
    """The period that a `PeriodQuery` asks for. Refuses a season together with days."""
    if "season" not in query:
        return Period(CHOSEN_DAYS, "", query.get("from"), query.get("to"))
    if "from" in query or "to" in query:
        raise Invalid("season_or_days", _("Ask for a season or for days, not both."), at=["season"])
    return period_of(get_season(club, query["season"]))


def _standings_page(request: Request, club: Club) -> Response:
    query = StandingsQuery.read(request)
    period = period_asked(club, query)
    period = replace(period, min_rounds=query.get("min_rounds", period.min_rounds))
    rows = standings_in(club, query["game"], period, retired=query["retired"])
    return Response({"results": PeriodStandingShape.each(rows), "next": None})


class Standings(ClubView):
    @club_route("get_standings", Role.VIEWER, query=StandingsQuery, answer=page_of(PeriodStandingShape))
    def get(self, request: Request, caller: Caller) -> Response:
        """The standings, best first on one page, and never behind.

        Void rounds don't count; penalties and bonuses do.
        """
        return _standings_page(request, caller.club)


class PublicStandings(PublicView):
    @route("get_public_standings", query=StandingsQuery, answer=page_of(PeriodStandingShape))
    def get(self, request: Request, secret: str) -> Response:
        """A club's standings with no token. `secret` is the last part of its public link."""
        response = _standings_page(request, public_link.club_behind(secret))
        response["Cache-Control"] = "private, no-cache"
        return response


def _present_link(request: Request, link: PublicLink) -> dict[str, Any]:
    url = public_link.address_of(link, reachable_url(request, public_link.PATH))
    return PublicLinkShape.of({"url": url, "created_at": link.created_at, "shows_players": link.shows_players})


class TheLink(ClubView):
    @club_route("get_public_link", Role.ADMIN, answer=PublicLinkShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """The address at which anyone can read the standings. 404 if there is none."""
        return Response(_present_link(request, public_link.get_public_link(caller.club)))

    @club_route("make_public_link", Role.ADMIN, answer=PublicLinkShape, status=201)
    def post(self, request: Request, caller: Caller) -> Response:
        """Makes the standings public at a new address, without players' pages. An earlier address stops working."""
        Body.read(request)
        return Response(_present_link(request, public_link.make_public_link(caller)), 201)

    @club_route("change_public_link", Role.ADMIN, body=PublicLinkChange, answer=PublicLinkShape)
    def patch(self, request: Request, caller: Caller) -> Response:
        """Shows or hides players' pages. The address stays as it is."""
        link = public_link.change_public_link(caller, **PublicLinkChange.read(request))
        return Response(_present_link(request, link))

    @club_route("revoke_public_link", Role.ADMIN, answer=PublicLinkShape)
    def delete(self, request: Request, caller: Caller) -> Response:
        """Ends the public link at once."""
        return Response(_present_link(request, public_link.revoke_public_link(caller)))


urlpatterns = [path("standings/", Standings.as_view()), path("standings/link/", TheLink.as_view())]
site_urlpatterns = [path("standings/<slug:secret>/", PublicStandings.as_view())]
