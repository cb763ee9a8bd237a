"""Recording and reading rounds."""

from typing import Any

from django.urls import path
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from ledger.api.bodies import Envelope, Flag, Integer, Moment, Query, Rules, Text
from ledger.api.filters import DaysQuery, within_days
from ledger.api.idempotency import IdempotencyKey
from ledger.api.paging import PageQuery, page, page_of
from ledger.api.routes import ClubView, club_route
from ledger.api.shapes import Shape, by_seat, integers, warned
from ledger.api.v1.clubs.players import NamedPlayer, named_players
from ledger.api.v1.play.round_shapes import (
    ExplainedRoundShape,
    RoundShape,
    present_explained,
    present_rounds,
    round_answer,
    round_views,
)
from ledger.api.v1.play.row_settings import RowSettingShape, row_setting
from ledger.api.v1.play.sessions import SessionShape, session_view
from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.roles import Role
from ledger.db.snapshots import one_snapshot
from ledger.play.cautions import round_warnings
from ledger.play.drafts import Draft
from ledger.play.forgotten import plan_forgotten
from ledger.play.models import Round
from ledger.play.recording import plan_round
from ledger.play.reporters import find_reporter, reporter_id
from ledger.play.sessions import get_session
from ledger.play.sheet import sheet_of
from ledger.play.storing import Write, check_rules, record
from ledger.play.unseen import require_still_void
from ledger.refusals import Malformed


class RoundDraft(Envelope):
    number = Integer(required=False, help_text="The session's `next_round`; any other gets 409.")
    setup = Integer(required=False, help_text="The session's `setup`; a stale one gets 409.")
    played_at = Moment(required=False, help_text="Now by default; in the club's zone if it has no offset.")
    players = named_players(
        required=False,
        help_text="Who sat there for this round, in seat order, whatever the seats are by now. "
        "Each must have had a seat in this session, whose seats don't change.",
    )
    rules = Rules(required=False, help_text="With `players`: this round's own house rules, over the session's.")
    reported_by = NamedPlayer(required=False, help_text="Who told your app of it. The history shows them.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "rules" in attrs and "players" not in attrs:
            detail = _("A round has its own “rules” only with “players”. Otherwise change the session's.")
            raise serializers.ValidationError({"rules": detail}, "unknown_field")
        return attrs


class NewRound(RoundDraft):
    dry_run = Flag(default=False, help_text="Answers 200 with what would be recorded, explained.")
    before = Integer(
        required=False,
        help_text="For a forgotten round: the number of the round played next. "
        "It takes that round's seats, `sitting_out`, rules and time, unless it gives its own.",
    )
    reason = Text(required=False, help_text="With `before`: why it is put in.")
    still_void = serializers.ListField(
        child=Integer(),
        max_length=100,
        required=False,
        help_text="Numbers of rounds that you saw as void. If one has been restored, 409.",
    )


class RoundQuery(DaysQuery, PageQuery):
    voided = serializers.BooleanField(required=False)


class SheetQuery(Query):
    last = serializers.IntegerField(default=500, min_value=1, max_value=5000, help_text="How many rows, from the end.")


class SheetRowShape(Shape):
    ordinal = serializers.IntegerField(help_text="Counts the rounds that stand, in order of play.")
    round = RoundShape()
    changes = by_seat(help_text="In the order of the session's `totals`; null for whoever didn't play.")
    running = integers(help_text="In the same order; rounds alone.")
    setting = RowSettingShape(required=False)


class SheetShape(Shape):
    session = SessionShape()
    rows = SheetRowShape(many=True)
    adjusted = integers(help_text="Penalties and bonuses, in the order of the session's `totals`.")
    topped_up = integers(required=False, help_text="Top-ups and what they wrote off, in the same order.")
    round_count = serializers.IntegerField(help_text="How many rounds stand.")


class Rounds(ClubView):
    @club_route("list_rounds", Role.VIEWER, at_table=True, query=RoundQuery, answer=page_of(RoundShape))
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The session's rounds by number, void ones included."""
        query, merges = RoundQuery.read(request), Merges.of(caller.club.pk)
        rounds = get_session(caller, session_id).rounds.filter(**within_days(query))
        if "voided" in query:
            rounds = rounds.filter(action=Round.Action.VOIDED) if query["voided"] else rounds.standing()
        return page(request, query, rounds, lambda some: present_rounds(some, merges), key="number")

    @club_route(
        "record_round",
        Role.SCORER,
        at_table=True,
        prepares=True,
        body=NewRound,
        answer={201: RoundShape, 200: ExplainedRoundShape},
    )
    def post(self, request: Request, caller: Caller, key: IdempotencyKey, session_id: int) -> Response:
        """Settles a round and posts it to the journal. A number that is taken gets 409, with that round as `round`."""
        body: dict[str, Any] = NewRound.read(request)
        dry_run, before, reason = body.pop("dry_run"), body.pop("before", None), body.pop("reason", None)
        still_void, reporter = body.pop("still_void", ()), body.pop("reported_by", None)
        if before is None and reason is not None:
            raise Malformed("unknown_field", _("A new round has a “reason” only with “before”."), at=["reason"])

        def plan() -> tuple[Write, Response]:
            if before is None:
                write = plan_round(caller, session_id, Draft(**body))
            else:
                write = plan_forgotten(caller, session_id, Draft(**body), before, reason or "")
            require_still_void(write.session, still_void)
            played = write.rounds[0]
            warnings = round_warnings(played, timed="played_at" in body)
            if dry_run:
                check_rules(write.rules, write.session, write.kind, write.rounds)
                return write, Response(present_explained(played) | warned(warnings))
            return write, round_answer(played, 201, warnings, write.merges)

        write, answer = plan()
        if dry_run:
            if reporter is not None:
                find_reporter(caller, write.session, reporter)
            key.require_unused()
            return answer
        with club_write(caller.club.pk):
            key.require_unused()
            if not write.is_current():
                write, answer = plan()
            write.rounds[0].reported_by_id = reporter_id(caller, write.session, reporter)
            record(write)
            return key.store(answer)


class SessionSheet(ClubView):
    @club_route("get_sheet", Role.VIEWER, at_table=True, query=SheetQuery, answer=SheetShape)
    def get(self, request: Request, caller: Caller, session_id: int) -> Response:
        """The session as on paper: a row for each round that stands, in order of play, with running totals."""
        last = SheetQuery.read(request)["last"]
        with one_snapshot():
            session, merges = get_session(caller, session_id), Merges.of(caller.club.pk)
            sheet = sheet_of(session, merges, last)
        rows = [
            {
                "ordinal": row.ordinal,
                "round": view,
                "changes": row.changes,
                "running": row.running,
                "setting": row_setting(session, row.round),
            }
            for row, view in zip(sheet.rows, round_views([row.round for row in sheet.rows], merges), strict=True)
        ]
        view: dict[str, Any] = {"session": session_view(session, sheet.columns, merges, caller), "rows": rows}
        view["topped_up"] = [column.topped_up for column in sheet.columns]
        return Response(SheetShape.of({**view, "adjusted": sheet.adjusted, "round_count": sheet.round_count}))


urlpatterns = [
    path("sessions/<int:session_id>/rounds/", Rounds.as_view()),
    path("sessions/<int:session_id>/sheet/", SessionSheet.as_view()),
]
