"""A night's board, its links, and its tables' printed codes."""

from django.http import HttpResponseBase
from django.urls import path, reverse
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import SecretText, Shape
from ledger.api.v1.nights.link_holders import board_answer
from ledger.api.v1.nights.shapes import BoardShape, NightTableShape
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.nights import codes
from ledger.nights.addresses import PAGES, address_of
from ledger.nights.models import Night
from ledger.nights.state import get_night
from ledger.sharing.addresses import reachable_url


class TableCodeShape(Shape):
    table = NightTableShape()
    url = SecretText(help_text="What its QR code holds. After the # comes the token for `night-table/`.")


class NightLinksShape(Shape):
    board = SecretText(allow_null=True, help_text="Null once revoked. After the # comes the token for `night-board/`.")
    players = SecretText(allow_null=True, help_text="The page for a player's own phone. It has the board's token.")
    signup = SecretText(allow_null=True, help_text="Null until made. After the # comes the token for `night-signup/`.")
    results = SecretText(allow_null=True, help_text="The public results page. Null until made.")
    tables = TableCodeShape(
        many=True, help_text="None once the night has ended, or if the server's key has changed: renew them then."
    )


def _links(request: Request, night: Night) -> Response:
    table = reachable_url(request, reverse("pad:night_table"))
    shown = [] if night.ended_at else codes.tables_to_show(night)
    tables = [{"table": each, "url": codes.table_url(each, table)} for each in shown]
    return Response(
        NightLinksShape.of({**{page: address_of(request, night, page) for page in PAGES}, "tables": tables})
    )


class NightLinks(ClubView):
    @club_route("get_night_links", Role.ADMIN, answer=NightLinksShape)
    def get(self, request: Request, caller: Caller, night_id: int) -> Response:
        """The board's link, and each table's. A table's link serves every seating, and ends with the night."""
        return _links(request, get_night(caller, night_id))


class RenewTableCodes(ClubView):
    @club_route("renew_night_table_codes", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Replaces every table's link, and revokes the scoring links of the night's sessions."""
        Body.read(request)
        return _links(request, codes.renew_table_codes(caller, night_id))


class RenewBoardLink(ClubView):
    @club_route("renew_night_board_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Gives the board a new link. The old one stops working."""
        Body.read(request)
        return _links(request, codes.revoke_board_link(caller, night_id, renew=True))


class RevokeBoardLink(ClubView):
    @club_route("revoke_night_board_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Leaves the board with no link."""
        Body.read(request)
        return _links(request, codes.revoke_board_link(caller, night_id))


class RenewSignUpLink(ClubView):
    @club_route("renew_night_signup_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Makes the sign-up link. An earlier one stops working, and its sign-ups stay."""
        Body.read(request)
        return _links(request, codes.change_link(caller, night_id, "signup", renew=True))


class RevokeSignUpLink(ClubView):
    @club_route("revoke_night_signup_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Closes sign-up."""
        Body.read(request)
        return _links(request, codes.change_link(caller, night_id, "signup", renew=False))


class RenewResultsLink(ClubView):
    @club_route("renew_night_results_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Publishes the results page. An earlier link stops working."""
        Body.read(request)
        return _links(request, codes.change_link(caller, night_id, "results", renew=True))


class RevokeResultsLink(ClubView):
    @club_route("revoke_night_results_link", Role.ADMIN, answer=NightLinksShape)
    def post(self, request: Request, caller: Caller, night_id: int) -> Response:
        """Takes the results page down."""
        Body.read(request)
        return _links(request, codes.change_link(caller, night_id, "results", renew=False))


class NightBoard(ClubView):
    @club_route("get_night_board", Role.VIEWER, answer=BoardShape)
    def get(self, request: Request, caller: Caller, night_id: int) -> HttpResponseBase:
        """Who sits where, each table's progress, the clock and the standings, with names."""
        return board_answer(request, get_night(caller, night_id))


urlpatterns = [
    path("nights/<int:night_id>/board/", NightBoard.as_view()),
    path("nights/<int:night_id>/links/", NightLinks.as_view()),
    path("nights/<int:night_id>/links/tables/renew/", RenewTableCodes.as_view()),
    path("nights/<int:night_id>/links/board/renew/", RenewBoardLink.as_view()),
    path("nights/<int:night_id>/links/board/revoke/", RevokeBoardLink.as_view()),
    path("nights/<int:night_id>/links/signup/renew/", RenewSignUpLink.as_view()),
    path("nights/<int:night_id>/links/signup/revoke/", RevokeSignUpLink.as_view()),
    path("nights/<int:night_id>/links/results/renew/", RenewResultsLink.as_view()),
    path("nights/<int:night_id>/links/results/revoke/", RevokeResultsLink.as_view()),
]
