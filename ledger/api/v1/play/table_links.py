"""Links and QR codes for scoring at a session, and for watching it."""

from django.http import HttpResponse
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Choice
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import SecretText, Shape
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.clubs.secrets import Secret
from ledger.play.sessions import get_session
from ledger.sharing.addresses import reachable_url
from ledger.sharing.links import get_working_link, revoke_link, secret_of, share_session, url_of
from ledger.sharing.models import TableLink
from ledger.sharing.qr import qr_svg


class TableLinkShape(Shape):
    id = serializers.IntegerField()
    session = serializers.IntegerField(source="session_id")
    role = serializers.ChoiceField(TableLink.Purpose.values)
    created_at = serializers.DateTimeField()
    revoked_at = serializers.DateTimeField(allow_null=True)


class SharedTableLinkShape(TableLinkShape):
    url = SecretText(help_text="Opens the score pad, at an address that phones can reach.")
    token = SecretText(help_text="A bearer token for this session alone.")


class NewTableLink(Body):
    role = Choice(choices=TableLink.Purpose.values, help_text="`scorer` keeps score, and `viewer` watches.")


def pad_url(request: Request, caller: Caller, link: TableLink) -> Secret:
    return url_of(link, reachable_url(request, reverse("pad:table", args=[caller.club.slug, link.session_id])))


class TableLinks(ClubView):
    @club_route("list_table_links", Role.SCORER, at_table=True, query=PageQuery, answer=page_of(TableLinkShape))
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The session's links, revoked ones included, without their secrets."""
        return page(request, PageQuery.read(request), get_session(caller, session_id).links.all(), TableLinkShape.each)

    @club_route(
        "share_session",
        Role.SCORER,
        at_table=True,
        body=NewTableLink,
        answer={201: SharedTableLinkShape, 200: SharedTableLinkShape},
    )
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Makes the session's link for that role, or answers 200 with the one that is live."""
        link, made = share_session(caller, session_id, **NewTableLink.read(request))
        secrets = {"url": pad_url(request, caller, link), "token": secret_of(link)}
        return Response({**TableLinkShape.of(link), **secrets}, 201 if made else 200)


class TableLinkCode(ClubView):
    @club_route("get_table_link_qr", Role.SCORER, at_table=True, answer={(200, "image/svg+xml"): OpenApiTypes.STR})
    def get(self, request: Request, caller: Caller, session_id: int, link_id: int) -> HttpResponse:
        """The link's `url` as a QR code."""
        code = qr_svg(pad_url(request, caller, get_working_link(caller, session_id, link_id)))
        return HttpResponse(code, content_type="image/svg+xml", headers={"Cache-Control": "no-store"})


class RevokeTableLink(ClubView):
    @club_route("revoke_table_link", Role.SCORER, answer=TableLinkShape)
    def post(self, request: Request, caller: Caller, session_id: int, link_id: int) -> Response:
        """Ends the link at once. A table link can't do this, so it can't shut the others out."""
        Body.read(request)
        return Response(TableLinkShape.of(revoke_link(caller, session_id, link_id)))


urlpatterns = [
    path("sessions/<int:session_id>/links/", TableLinks.as_view()),
    path("sessions/<int:session_id>/links/<int:link_id>/qr/", TableLinkCode.as_view()),
    path("sessions/<int:session_id>/links/<int:link_id>/revoke/", RevokeTableLink.as_view()),
]
