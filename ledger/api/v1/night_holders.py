"""What the board's link and a table's printed code open, with no sign-in."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponseBase, HttpResponseNotModified
from django.urls import path
from django.utils import timezone
from django.utils.translation import get_language
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.authentication import BearerAuthentication
from ledger.api.bodies import Body
from ledger.api.openapi.operations import BearerScheme
from ledger.api.routes import PublicView, route
from ledger.api.shapes import SecretText, Shape
from ledger.api.v1.night_shapes import BoardShape, NightTableShape
from ledger.api.v1.table_links import pad_url
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.events.feed import latest_id
from ledger.nights import codes
from ledger.nights.models import Night, NightTable
from ledger.nights.overview import overview_of
from ledger.nights.state import NightState, get_night
from ledger.sharing.links import secret_of
from ledger.snapshots import one_snapshot


class TableBoardShape(Shape):
    table = NightTableShape()
    board = BoardShape()


class ScoringShape(Shape):
    club = serializers.SlugField()
    session = serializers.IntegerField()
    url = SecretText(help_text="Opens the score pad.")
    token = SecretText(help_text="A bearer token for this session alone.")


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkHolder(Caller):
    """Neither link is among the BEARER_KINDS, so it opens no other route. It is a caller to have its own rate limit."""

    night: Night
    table: NightTable | None = None


def _board_holder(secret: str) -> LinkHolder | None:
    night = codes.night_with_board(secret)
    return LinkHolder(night.club, Role.VIEWER, f"board:{night.pk}", night=night) if night else None


def _table_holder(secret: str) -> LinkHolder | None:
    if (table := codes.table_with_code(secret)) is None:
        return None
    return LinkHolder(table.night.club, Role.VIEWER, f"table:{table.pk}", night=table.night, table=table)


class BoardAuthentication(BearerAuthentication):
    find = staticmethod(_board_holder)


class TableAuthentication(BearerAuthentication):
    find = staticmethod(_table_holder)


class BoardScheme(BearerScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.BoardAuthentication"
    name = "boardLink"
    description = "What follows the # in the link to a night's board (`nb_…`)."

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {**super().get_security_definition(auto_schema), "description": self.description}


class TableScheme(BoardScheme):  # type: ignore[no-untyped-call]
    target_class = f"{__name__}.TableAuthentication"
    name = "tableCode"
    description = "What follows the # in a table's printed code (`nc_…`)."


def _holder(request: Request) -> LinkHolder:
    if not isinstance(request.auth, LinkHolder):
        raise NotAuthenticated
    return request.auth


def _board_answer(request: Request, present: Callable[[Any], dict[str, Any]]) -> HttpResponseBase:
    """A board asks every second, so the club's last event says whether there is anything to work out."""
    night = _holder(request).night
    with one_snapshot(), timezone.override(night.club.zone):
        etag = f'"{latest_id(night.club_id)}-{night.pk}-{get_language()}"'
        if request.headers.get("If-None-Match", "").removeprefix("W/") == etag:
            return HttpResponseNotModified(headers={"ETag": etag})
        fresh = get_night(_holder(request), night.pk)
        return Response(present(overview_of(NightState(fresh))), headers={"ETag": etag, "Cache-Control": "no-store"})


class LinkedBoard(PublicView):
    authentication_classes = [BoardAuthentication]

    @route("get_linked_board", answer=BoardShape, tags=["nights"])
    def get(self, request: Request) -> HttpResponseBase:
        """The board whose link is the bearer token. Send `If-None-Match` to ask cheaply for changes."""
        return _board_answer(request, BoardShape.of)


class LinkedTable(PublicView):
    authentication_classes = [TableAuthentication]

    @route("get_linked_table", answer=TableBoardShape, tags=["nights"])
    def get(self, request: Request) -> HttpResponseBase:
        """The table whose code is the bearer token, and its night's board."""
        table = _holder(request).table
        return _board_answer(request, lambda board: TableBoardShape.of({"table": table, "board": board}))

    @route("score_at_linked_table", answer=ScoringShape, tags=["nights"])
    def post(self, request: Request) -> Response:
        """The scoring link of the session now at this table; 409 between seatings. Asking again gives the same."""
        holder = _holder(request)
        Body.read(request)
        assert holder.table
        link = codes.scoring_link_at(holder.table)
        secrets = {"url": pad_url(request, holder, link), "token": secret_of(link)}
        return Response(ScoringShape.of({"club": holder.club.slug, "session": link.session_id, **secrets}))


site_urlpatterns = [path("night-board/", LinkedBoard.as_view()), path("night-table/", LinkedTable.as_view())]
