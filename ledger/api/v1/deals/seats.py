"""Handing out the seats of a refereed round, and claiming them."""

from django.urls import path, reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Text
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import SecretText, Shape
from ledger.api.v1.deals.deals import NO_STORE
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.deals.models import SeatKey
from ledger.deals.seats import claim_seat, follow_on, replace_link, unused_link
from ledger.sharing.addresses import reachable_url
from ledger.sharing.qr import qr_svg


class SeatTokenShape(Shape):
    deal = serializers.IntegerField(source="key.deal_id")
    seat = serializers.IntegerField(source="key.seat")
    token = SecretText(help_text="A bearer token for this seat of this deal alone.")


class SeatLinkShape(SeatTokenShape):
    url = serializers.URLField(help_text="Opens the seat on the pad, at an address that phones can reach.")
    qr = serializers.CharField(help_text="`url` as a QR code, in SVG.")


class SeatClaim(Body):
    device = Text(
        required=False,
        help_text="A random name that this device keeps. One that holds another seat of the deal gets 409.",
    )


def token_answer(key: SeatKey, token: Secret) -> Response:
    return Response(SeatTokenShape.of({"key": key, "token": token}), headers=NO_STORE)


class SeatLink(ClubView):
    @club_route("get_seat_link", Role.SCORER, at_table=True, answer=SeatLinkShape)
    def get(self, request: Request, caller: Caller, deal_id: int, seat: int) -> Response:
        """A seat's link, for as long as nobody has used it. After that, 409."""
        key, token = unused_link(caller, deal_id, seat)
        url = reachable_url(request, reverse("pad:deal", args=[caller.club.slug, key.deal.session_id, deal_id]))
        url += f"#{token}"
        return Response(SeatLinkShape.of({"key": key, "token": token, "url": url, "qr": qr_svg(url)}), headers=NO_STORE)


class ResetSeat(ClubView):
    @club_route("reset_seat", Role.SCORER, at_table=True, answer=SeatTokenShape)
    def post(self, request: Request, caller: Caller, deal_id: int, seat: int) -> Response:
        """Shuts out whoever holds the seat, and makes a new link. The table sees this as `seen_by_another`."""
        Body.read(request)
        return token_answer(*replace_link(caller, deal_id, seat))


class Claim(ClubView):
    @club_route("claim_seat", Role.VIEWER, at_table=True, at_seat=True, body=SeatClaim, answer=SeatTokenShape)
    def post(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """Swaps a seat's token, which the scorer has seen, for one that nobody else has. Seats only.

        Send a random `Idempotency-Key`: if the answer is lost, the same request is the only way to get it again.
        """
        return token_answer(*claim_seat(caller, deal_id, **SeatClaim.read(request)))


class Follow(ClubView):
    @club_route("follow_to_next_deal", Role.VIEWER, at_table=True, at_seat=True, answer=SeatTokenShape)
    def post(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """The token for the seat that `next_deal` has kept for this one's holder. Seats only."""
        Body.read(request)
        return token_answer(*follow_on(caller, deal_id))


urlpatterns = [
    path("deals/<int:deal_id>/seats/<int:seat>/link/", SeatLink.as_view()),
    path("deals/<int:deal_id>/seats/<int:seat>/reset/", ResetSeat.as_view()),
    path("deals/<int:deal_id>/claim/", Claim.as_view()),
    path("deals/<int:deal_id>/follow/", Follow.as_view()),
]
