"""Many rounds in one request."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Body
from ledger.api.idempotency import IdempotencyKey
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, warned
from ledger.api.stored_answers import Packed
from ledger.api.v1.play.round_shapes import RoundShape, round_views
from ledger.api.v1.play.rounds import RoundDraft
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.play.cautions import round_warnings
from ledger.play.drafts import Draft
from ledger.play.recording import plan_rounds
from ledger.play.reporters import reporter_id
from ledger.play.storing import Write, record
from ledger.refusals import Refusal, TooLarge, refusing_at

MOST_ROUNDS = 500


class RoundBatch(Body):
    rounds = serializers.ListField(
        child=RoundDraft(), min_length=1, max_length=MOST_ROUNDS, help_text="In order of play."
    )

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(rounds := data.get("rounds"), list) and len(rounds) > MOST_ROUNDS:
            detail = _("One call takes up to %(most)s rounds, not %(count)s.")
            raise TooLarge("too_many_rounds", detail % {"most": MOST_ROUNDS, "count": len(rounds)}, at=["rounds"])
        return super().to_internal_value(data)


class RecordedRoundsShape(Shape):
    results = RoundShape(many=True)


class Batch(ClubView):
    @club_route(
        "record_rounds",
        Role.SCORER,
        at_table=True,
        prepares=True,
        body=RoundBatch,
        answer=RecordedRoundsShape,
        status=201,
    )
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, session_id: int) -> Response:
        """Records up to 500 rounds, all or nothing. A refusal points at the first round at fault."""
        rounds = RoundBatch.read(request)["rounds"]
        reporters = [each.pop("reported_by", None) for each in rounds]
        drafts = [Draft(**each) for each in rounds]
        write, answer = _plan(caller, session_id, drafts)
        with club_write(caller.club.pk):
            key.require_unused()
            if not write.is_current():
                write, answer = _plan(caller, session_id, drafts)
            for index, (played, reporter) in enumerate(zip(write.rounds, reporters, strict=True)):
                with refusing_at("rounds", index):
                    played.reported_by_id = reporter_id(caller, write.session, reporter)
            record(write)
            return key.store(answer)


def _plan(caller: Caller, session_id: int, drafts: list[Draft]) -> tuple[Write, Response]:
    try:
        write = plan_rounds(caller, session_id, drafts)
    except Refusal as refusal:
        if refusal.at is not None:
            refusal.inside("rounds")
        raise
    views = (
        view | warned(round_warnings(view["row"], timed=draft.played_at is not None))
        for view, draft in zip(round_views(write.rounds, write.merges), drafts, strict=True)
    )
    return write, Response({"results": Packed(RoundShape.each(views))}, 201)


urlpatterns = [path("sessions/<int:session_id>/rounds/batch/", Batch.as_view())]
