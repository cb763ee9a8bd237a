"""One round: its history, and putting it right."""

import re
from collections.abc import Collection

from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body, Envelope, Integer, Moment, Rules, Text
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.stored_answers import Packed
from ledger.api.v1.clubs.players import NamedPlayer, id_of, named_players
from ledger.api.v1.play.round_shapes import (
    RoundShape,
    RoundWithHistoryShape,
    etag_of,
    present_rounds,
    present_with_history,
    round_answer,
)
from ledger.api.v1.play.sessions import SessionShape, present_session
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.play import swapping
from ledger.play.cautions import round_warnings
from ledger.play.corrections import Correction, correct_round, restore_round, undo_last_round, void_round
from ledger.play.recording import get_round
from ledger.play.sessions import get_session
from ledger.play.voiding import plan_voiding, void_session
from ledger.refusals import Invalid

IF_MATCH = OpenApiParameter(
    "If-Match", str, OpenApiParameter.HEADER, description="The round's ETag; 412 if it has changed since."
)


class Reason(Body):
    reason = Text()


class Restoration(Reason):
    next_round = Integer(
        required=False, help_text="The session's `next_round` as you saw it. If a round has been recorded since, 409."
    )


class Undoing(Body):
    reason = Text(required=False)
    reported_by = NamedPlayer(required=False, help_text="Who asked your app for it. The history shows them.")


class RoundCorrection(Envelope):
    reason = Text()
    number = Integer(required=False, help_text="If given, the number in the address.")
    players = named_players(required=False, help_text="Who really sat in each seat.")
    rules = Rules(required=False, help_text="Over the round's own rules.")
    played_at = Moment(required=False, help_text="Moves the round to that time's day.")


class Swap(Reason):
    players = named_players(min_length=2, max_length=2)
    first = Integer(help_text="The number of the first round.")
    last = Integer(help_text="The number of the last round.")


def versions_allowed(request: Request) -> Collection[int] | None:
    """The versions in If-Match, or None for any. A weak tag counts, since a compressing proxy weakens ours."""
    tags = request.META.get("HTTP_IF_MATCH", "*").strip()
    if tags == "*":
        return None
    found = (re.fullmatch(r'(?:W/)?"?([0-9]{1,9})"?', tag.strip()) for tag in tags.split(","))
    return {int(match[1]) for match in found if match}


class OneRound(ClubView):
    @club_route("get_round", Role.VIEWER, at_table=True, answer=RoundWithHistoryShape)
    def get(self, request: Request, caller: Caller, session_id: int, number: int) -> Response:
        """A round with its explanation, and its earlier values with who changed them, when and why."""
        with one_snapshot():
            played = get_round(get_session(caller, session_id), number)
            return Response(present_with_history(caller, played), headers=etag_of(played))

    @club_route(
        "correct_round", Role.SCORER, at_table=True, body=RoundCorrection, answer=RoundShape, parameters=[IF_MATCH]
    )
    def put(self, request: Request, caller: Caller, session_id: int, number: int) -> Response:
        """Corrects a round by posting a reversal and a replacement. Once the session is closed, it takes an admin."""
        body = RoundCorrection.read(request)
        if body.pop("number", number) != number:
            raise Invalid("number_is_permanent", _("A round's number can't be changed."), at=["number"])
        played = correct_round(caller, session_id, number, Correction(**body), versions_allowed(request))
        return round_answer(played, warnings=round_warnings(played, timed=True))


class VoidRound(ClubView):
    @club_route("void_round", Role.SCORER, at_table=True, body=Reason, answer=RoundShape, parameters=[IF_MATCH])
    def post(self, request: Request, caller: Caller, session_id: int, number: int) -> Response:
        """The round stops counting, and stays listed under its number."""
        reason = Reason.read(request)["reason"]
        return round_answer(void_round(caller, session_id, number, reason, versions_allowed(request)))


class UndoLastRound(ClubView):
    @club_route("undo_last_round", Role.SCORER, at_table=True, body=Undoing, answer=RoundShape)
    def post(self, request: Request, caller: Caller, session_id: int) -> Response:
        """Voids the last round that stands, and answers with it. Send a key, so that a retry voids no other."""
        return round_answer(undo_last_round(caller, session_id, **Undoing.read(request)))


class RestoreRound(ClubView):
    @club_route("restore_round", Role.SCORER, at_table=True, body=Restoration, answer=RoundShape, parameters=[IF_MATCH])
    def post(self, request: Request, caller: Caller, session_id: int, number: int) -> Response:
        """Undoes a void."""
        body = Restoration.read(request)
        return round_answer(restore_round(caller, session_id, number, if_version=versions_allowed(request), **body))


class SwapPlayers(ClubView):
    @club_route("swap_players", Role.SCORER, at_table=True, prepares=True, body=Swap, answer=page_of(RoundShape))
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, session_id: int) -> Response:
        """Two players had sat in each other's seats: corrects every round from `first` to `last`, in order of play."""
        body = Swap.read(request)
        pair = [id_of(caller, each, "players", index) for index, each in enumerate(body["players"])]

        def plan() -> tuple[swapping.Swap, Response]:
            swap = swapping.plan_swap(caller, session_id, pair, body["first"], body["last"], body["reason"])
            return swap, Response({"results": Packed(present_rounds(swap.rounds, swap.merges)), "next": None})

        swap, answer = plan()
        with club_write(caller.club.pk):
            key.require_unused()
            if not swap.is_current():
                swap, answer = plan()
            swapping.store_swap(swap)
            return key.store(answer)


class VoidSession(ClubView):
    @club_route("void_session", Role.SCORER, prepares=True, body=Reason, answer=SessionShape)
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, session_id: int) -> Response:
        """Voids all its rounds, reverses its penalties and bonuses, and closes it. Once closed, it takes an admin."""
        reason = Reason.read(request)["reason"]
        voiding = plan_voiding(caller, session_id, reason)
        with club_write(caller.club.pk):
            key.require_unused()
            if not voiding.is_current():
                voiding = plan_voiding(caller, session_id, reason)
            return key.store(Response(present_session(void_session(voiding), caller)))


urlpatterns = [
    path("sessions/<int:session_id>/void/", VoidSession.as_view()),
    path("sessions/<int:session_id>/rounds/<int:number>/", OneRound.as_view()),
    path("sessions/<int:session_id>/rounds/<int:number>/void/", VoidRound.as_view()),
    path("sessions/<int:session_id>/rounds/<int:number>/restore/", RestoreRound.as_view()),
    path("sessions/<int:session_id>/undo/", UndoLastRound.as_view()),
    path("sessions/<int:session_id>/swap/", SwapPlayers.as_view()),
]
