"""A club's settings, and who is asking."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import GAMES
from ledger.api.authentication import signed_in_user
from ledger.api.bodies import Body, Flag, Integer, JsonObject, Text
from ledger.api.openapi.components import by_game
from ledger.api.routes import ClubView, club_route, route
from ledger.api.shapes import Shape, TypedText
from ledger.clubs.callers import Caller
from ledger.clubs.founding import change_club
from ledger.clubs.models import Club
from ledger.clubs.roles import Role


class ClubShape(Shape):
    slug = serializers.CharField()
    name = TypedText()
    time_zone = serializers.CharField()
    day_turns_at = serializers.IntegerField(help_text="The hour at which one club day ends and the next begins.")
    today = serializers.DateField()
    red_wins = serializers.BooleanField(help_text="Whether wins are shown in red and losses in green.")
    scorers_amend = serializers.BooleanField(
        help_text="Whether scorers may correct, rename and reopen a session for a day after it is closed."
    )
    default_rules = serializers.SerializerMethodField(help_text="By game.")

    @extend_schema_field(by_game("FullRules"))
    def get_default_rules(self, club: Club) -> dict[str, Any]:
        return {key: game.read_rules(club.default_rules.get(key)) for key, game in GAMES.items()}


class ClubChange(Body):
    name = Text(required=False)
    time_zone = Text(required=False)
    day_turns_at = Integer(required=False)
    red_wins = Flag(required=False)
    scorers_amend = Flag(required=False)
    default_rules = JsonObject(
        by_game("Rules"), required=False, help_text="By game; the rules given lie over those that are set."
    )


class OwnClubShape(Shape):
    slug = serializers.CharField(source="club.slug")
    name = serializers.CharField(source="club.name")
    role = serializers.ChoiceField(Role.values)


class MeShape(Shape):
    club = serializers.CharField(allow_null=True, help_text="A token's club, by slug. Null for a signed-in user.")
    role = serializers.ChoiceField(Role.values, allow_null=True)
    session = serializers.IntegerField(allow_null=True, help_text="The one session that a table link is good for.")
    user = serializers.CharField(allow_null=True)
    clubs = OwnClubShape(many=True)


class Me(ClubView):
    @route("get_me", answer=MeShape)
    def get(self, request: Request) -> Response:
        """A token's club and role, or a signed-in user's clubs."""
        if isinstance(caller := request.auth, Caller):
            me = {"club": caller.club.slug, "role": caller.role, "session": caller.session_id, "clubs": [caller]}
            return Response(MeShape.of(me))
        user = signed_in_user(request)
        clubs = user.memberships.select_related("club").order_by("id")
        return Response(MeShape.of({"user": user.shown_name, "clubs": clubs}))


class ClubSettings(ClubView):
    @club_route("get_club", Role.VIEWER, at_table=True, answer=ClubShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """The club's name, day and default house rules."""
        return Response(ClubShape.of(caller.club))

    @club_route("change_club", Role.ADMIN, body=ClubChange, answer=ClubShape)
    def patch(self, request: Request, caller: Caller) -> Response:
        """Changes the settings given. Rounds already recorded keep their day and their rules."""
        return Response(ClubShape.of(change_club(caller.club, **ClubChange.read(request))))


urlpatterns = [path("", ClubSettings.as_view())]
site_urlpatterns = [path("me/", Me.as_view())]
