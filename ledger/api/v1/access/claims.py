"""Which player each member is."""

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape
from ledger.api.v1.clubs.players import PlayerShape, present_player
from ledger.clubs.callers import Caller
from ledger.clubs.claims import claim_player, claimed_player_id, claims_in, release_player
from ledger.clubs.roles import Role


class ClaimsShape(Shape):
    mine = serializers.IntegerField(allow_null=True, help_text="The player whom you have claimed.")
    claimed = serializers.ListField(child=serializers.IntegerField(), help_text="Every player whom a member has.")


class Claims(ClubView):
    @club_route("get_claims", Role.VIEWER, answer=ClaimsShape)
    def get(self, request: Request, caller: Caller) -> Response:
        """Which player you are, and which players are taken. Merges are followed."""
        claims = {"mine": claimed_player_id(caller), "claimed": sorted(claims_in(caller.club.pk))}
        return Response(ClaimsShape.of(claims))


class Claim(ClubView):
    @club_route("claim_player", Role.VIEWER, answer=PlayerShape)
    def post(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Says "this is me", in place of any earlier claim of yours. 409 where someone else has.

        It takes a user token or the cookie: a token for one club can't change who its maker is.
        """
        Body.read(request)
        return Response(present_player(claim_player(caller, player_id)))

    @club_route("release_player", Role.VIEWER, answer=PlayerShape)
    def delete(self, request: Request, caller: Caller, player_id: int) -> Response:
        """Takes back your claim. An admin undoes anyone's."""
        return Response(present_player(release_player(caller, player_id)))


urlpatterns = [path("claims/", Claims.as_view()), path("players/<int:player_id>/claim/", Claim.as_view())]
