"""Rounds that the service deals and referees."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import schema
from ledger.api.bodies import LARGEST_INTEGER, Body, Envelope, Flag, Integer, Query
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, Handler, club_route
from ledger.api.shapes import SecretText
from ledger.api.v1.deals.shapes import (
    DealShape,
    DealSummaryShape,
    OwnPartShape,
    ReplayShape,
    own_part,
    present_deal,
    present_replay,
    referee_schema,
    summaries_of,
)
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.deals.finding import get_deal
from ledger.deals.hidden import Progress
from ledger.deals.refereeing import abandon_deal, make_default_move, start_deal, take_action
from ledger.deals.seats import key_of, seat_of
from ledger.play.sessions import get_session

JSON = "application/json"
NO_STORE = {"Cache-Control": "no-store"}
STEP = "The `step` that you last saw. If this seat's choice has changed since, the answer is 409."
KEEP_SEATS = "Whoever claimed a seat in this session's earlier deals keeps it, and gets no link."


class NewDeal(Envelope):
    setup = Integer(required=False)
    keep_seats = Flag(default=False)


class NewAction(Envelope):
    seat = Integer(required=False)
    step = Integer(required=False)


class DefaultMove(Body):
    seat = Integer(required=False, help_text="By default, the one whose `turn` it is.")
    step = Integer(required=False, help_text=STEP)


NEW_DEAL = referee_schema(
    "Options",
    setup=schema.integer("The session's `setup`; a stale one gets 409.", 0, LARGEST_INTEGER),
    keep_seats=schema.boolean(KEEP_SEATS),
)
NEW_ACTION = referee_schema(
    "Action",
    seat=schema.seat("For a scorer, where `scorer_may_enter`: whose action it is."),
    step=schema.integer(STEP, 0, LARGEST_INTEGER),
)


class DealsQuery(PageQuery):
    ended = serializers.BooleanField(required=False)


class DealQuery(Query):
    public = serializers.BooleanField(default=False, help_text="Leaves out the seat's own part, and its link unused.")


class NewDealShape(DealShape):
    tokens = serializers.ListField(
        child=SecretText(allow_null=True),
        help_text="A bearer token for each seat; null for one that sits out, or that `keep_seats` kept.",
    )


def then_own_part(route: Handler) -> Callable[..., Any]:
    """Keeps a seat's cards out of a stored answer: they go in afterwards, for whoever asks, as of the answer's step."""

    @wraps(route)
    def answer(view: ClubView, request: Request, **where: Any) -> Any:
        caller = request.auth
        seat = seat_of(caller) if isinstance(caller, Caller) else None
        response = route(view, request, **where)
        if seat is not None and isinstance(caller, Caller) and response.status_code == 200:
            seen = Progress(get_deal(caller, where["deal_id"])).view(seat, response.data["step"])
            response.data.update(OwnPartShape.of(own_part(seen)))
        return response

    return answer


class Deals(ClubView):
    @club_route("list_deals", Role.VIEWER, at_table=True, query=DealsQuery, answer=page_of(DealSummaryShape))
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """A session's refereed rounds. At most one has not ended."""
        query, merges = DealsQuery.read(request), Merges.of(caller.club.pk)
        deals = get_session(caller, session_id).deals.select_related("round", "session").defer("hidden")
        if "ended" in query:
            deals = deals.filter(ended_at__isnull=not query["ended"])
        return page(request, query, deals, lambda some: DealSummaryShape.each(summaries_of(some, merges)))

    @club_route("start_deal", Role.SCORER, at_table=True, body={JSON: NEW_DEAL}, answer=NewDealShape, status=201)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Shuffles and deals. While another deal of the session is running, 409 with its id as `deal`.

        On a server with dealing off, 403.
        """
        body = NewDeal.read(request)
        options = {name: value for name, value in body.pop("entered").items() if value is not None}
        deal, tokens = start_deal(caller, session_id, options, **body)
        return Response({**present_deal(caller, deal, None, with_hand=False), "tokens": tokens}, 201, headers=NO_STORE)


class OneDeal(ClubView):
    @club_route("get_deal", Role.VIEWER, at_table=True, at_seat=True, query=DealQuery, answer=DealShape)
    def get(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """The caller's view. Only a seat's own token sees a hand, and only that seat's."""
        public = DealQuery.read(request)["public"]
        seat = key_of(caller).seat if public and caller.deal_id else seat_of(caller)
        with one_snapshot():
            shown = present_deal(caller, get_deal(caller, deal_id), seat, with_hand=not public)
        return Response(shown, headers=NO_STORE)


class Actions(ClubView):
    @then_own_part
    @club_route("take_action", Role.VIEWER, at_table=True, at_seat=True, body={JSON: NEW_ACTION}, answer=DealShape)
    def post(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """Acts as the token's seat, and answers with its view. The last action records the round.

        Against the rules: 422. Out of turn, out of phase, stale or already taken: 409. With real cards a scorer
        may act for any `seat`; anyone else gets 403.
        """
        body = NewAction.read(request)
        deal = take_action(caller, deal_id, body.pop("entered"), **body)
        return Response(present_deal(caller, deal, seat_of(caller), with_hand=False), headers=NO_STORE)


class DefaultMoves(ClubView):
    @club_route("make_default_move", Role.SCORER, at_table=True, body=DefaultMove, answer=DealShape)
    def post(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """Moves for someone absent: a pass or the lowest lead, no bid, a bet of 1, or the best arrangement."""
        deal = make_default_move(caller, deal_id, **DefaultMove.read(request))
        return Response(present_deal(caller, deal, None, with_hand=False))


class Abandon(ClubView):
    @club_route("abandon_deal", Role.SCORER, at_table=True, answer=DealShape)
    def post(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """Ends the round with no score. Its hands are never shown."""
        Body.read(request)
        return Response(present_deal(caller, abandon_deal(caller, deal_id), None, with_hand=False))


class Replay(ClubView):
    @club_route("replay_deal", Role.VIEWER, at_table=True, at_seat=True, answer=ReplayShape)
    def get(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """A settled round step by step, with every hand face up. Any other gets 409."""
        with one_snapshot():
            return Response(present_replay(get_deal(caller, deal_id)))


class Download(ClubView):
    @club_route("download_deal", Role.VIEWER, at_table=True, at_seat=True, answer={200: {"type": "object"}})
    def get(self, request: Request, caller: Caller, deal_id: int) -> Response:
        """A settled round with its house rules, as `games/{game}/settle/` takes it. Any other gets 409."""
        deal = get_deal(caller, deal_id)
        attachment = f'attachment; filename="{deal.session.game}-{deal.pk}.json"'
        return Response(Progress(deal).download(), headers={"Content-Disposition": attachment})


urlpatterns = [
    path("sessions/<int:session_id>/deals/", Deals.as_view()),
    path("deals/<int:deal_id>/", OneDeal.as_view()),
    path("deals/<int:deal_id>/actions/", Actions.as_view()),
    path("deals/<int:deal_id>/default-move/", DefaultMoves.as_view()),
    path("deals/<int:deal_id>/abandon/", Abandon.as_view()),
    path("deals/<int:deal_id>/replay/", Replay.as_view()),
    path("deals/<int:deal_id>/download/", Download.as_view()),
]
