"""What the board's link and a table's printed code open, with no sign-in."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponseBase, HttpResponseNotModified
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.authentication import BearerAuthentication
from ledger.api.bodies import Body
from ledger.api.openapi.operations import BearerScheme
from ledger.api.routes import PublicView, route
from ledger.api.shapes import SecretText, Shape
from ledger.api.v1.nights.shapes import BoardShape, NightTableShape
from ledger.api.v1.play.table_links import pad_url
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.clubs.secrets import digest_of
from ledger.nights import codes
from ledger.nights.models import Night, NightTable
from ledger.nights.overview import overview_of
from ledger.nights.remembering import remembered
from ledger.nights.state import NightState
from ledger.sharing.links import secret_of


class TableBoardShape(Shape):
    table = NightTableShape()
    board = BoardShape()
    board_token = SecretText(
        allow_null=True, help_text="For `night-board/`, which outlasts the night. Null once that link is renewed."
    )


class ScoringShape(Shape):
    club = serializers.SlugField()
    session = serializers.IntegerField()
    url = SecretText(help_text="Opens the score pad.")
    token = SecretText(help_text="A bearer token for this session alone.")


@dataclass(frozen=True, slots=True, kw_only=True)
class LinkHolder(Caller):
    """Whoever sent a night's link. It is none of the BEARER_KINDS: it opens no other route, and has its own limit."""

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


def holder_of(request: Request) -> LinkHolder:
    if not isinstance(request.auth, LinkHolder):
        raise NotAuthenticated
    return request.auth


def _board_of(state: NightState) -> tuple[str, dict[str, Any]]:
    board = BoardShape.of(overview_of(state))
    return digest_of(json.dumps(board))[:32], board


def board_answer(request: Request, night: Night, wrap: Callable[[Any], Any] | None = None) -> HttpResponseBase:
    """The response with a night's board, which is made once for each change, or 304 if the client has it."""
    digest, board = remembered(night, _board_of)
    headers = {"ETag": f'"{digest}-{night.version}"' if wrap else f'"{digest}"', "Cache-Control": "private, no-cache"}
    if request.headers.get("If-None-Match", "").removeprefix("W/") == headers["ETag"]:
        return HttpResponseNotModified(headers=headers)
    return Response(wrap(board) if wrap else board, headers=headers)


class LinkedBoard(PublicView):
    authentication_classes = [BoardAuthentication]

    @route("get_linked_board", answer=BoardShape, tags=["nights"])
    def get(self, request: Request) -> HttpResponseBase:
        """The board whose link is the bearer token. Send `If-None-Match` to ask cheaply for changes."""
        return board_answer(request, holder_of(request).night)


class LinkedTable(PublicView):
    authentication_classes = [TableAuthentication]

    @route("get_linked_table", answer=TableBoardShape, tags=["nights"])
    def get(self, request: Request) -> HttpResponseBase:
        """The table whose code is the bearer token, and its night's board."""
        holder = holder_of(request)
        board_token = codes.board_secret_for(holder.night, codes.TABLE_CODES)
        own = {"table": NightTableShape.of(holder.table), "board_token": board_token}
        return board_answer(request, holder.night, lambda board: {**own, "board": board})

    @route("score_at_linked_table", answer=ScoringShape, tags=["nights"])
    def post(self, request: Request) -> Response:
        """The scoring link of the session now at this table; 409 between seatings. Asking again gives the same."""
        holder = holder_of(request)
        Body.read(request)
        assert holder.table
        link = codes.scoring_link_at(holder.table)
        secrets = {"url": pad_url(request, holder, link), "token": secret_of(link)}
        return Response(ScoringShape.of({"club": holder.club.slug, "session": link.session_id, **secrets}))


site_urlpatterns = [path("night-board/", LinkedBoard.as_view()), path("night-table/", LinkedTable.as_view())]
