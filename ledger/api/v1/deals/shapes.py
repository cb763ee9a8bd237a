"""How a refereed round is shown. What a caller may see is decided by `ledger.deals.hidden`, never here."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Func, OuterRef, Subquery
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from games.referee import Own
from games.referees import REFEREES
from ledger.api.bodies import GameKey, JsonObject
from ledger.api.openapi import Schema
from ledger.api.shapes import Shape, TypedText, by_seat, integers
from ledger.api.v1.games import ExplanationItem
from ledger.api.v1.play.round_shapes import ExplainedRoundShape, RoundShape, present_explained, round_views
from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.deals.finding import as_first_recorded, players_of
from ledger.deals.hidden import Progress, View
from ledger.deals.models import ABANDONED, Deal
from ledger.deals.seats import STATUSES, holdings_in, kept_seat
from ledger.play.explaining import explain_round
from ledger.play.models import Round
from ledger.play.totals import session_totals


def referee_schema(name: str, **beside: Schema) -> Schema:
    """Any game's `Options`, `Action`, `Table` or `Own`, with the service's own fields `beside` the game's."""
    forms = [referee.schemas()[name] for referee in REFEREES.values()]
    return {"anyOf": [{**form, "properties": {**form["properties"], **beside}} for form in forms]}


@extend_schema_field(referee_schema("Table"))
class PublicTable(JsonObject):
    pass


@extend_schema_field(referee_schema("Own"))
class OwnFacts(JsonObject):
    pass


@extend_schema_field(referee_schema("Action"))
class Action(JsonObject):
    pass


def cards(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), **options)


class DealSummaryShape(Shape):
    id = serializers.IntegerField(source="deal.id")
    session = serializers.IntegerField(source="deal.session_id")
    game = GameKey(source="deal.session.game")
    phase = serializers.CharField(source="deal.phase", help_text="One of the game's, `settled` or `abandoned`.")
    step = serializers.IntegerField(source="deal.step", help_text="How many actions have been taken.")
    started_at = serializers.DateTimeField(source="deal.started_at")
    ended_at = serializers.DateTimeField(source="deal.ended_at", allow_null=True)
    round = RoundShape(allow_null=True, help_text="Null until it is settled, then the stored round.")
    ordinal = serializers.IntegerField(
        allow_null=True, help_text="The round's row on the sheet. Null unless it stands."
    )


class DealSeatShape(Shape):
    player = serializers.IntegerField(source="player.id")
    name = TypedText(source="player.shown_name")
    label = TypedText(source="player.label")  # type: ignore[assignment]
    total = serializers.IntegerField(help_text="In the session, as it stands now.")
    playing = serializers.BooleanField()
    status = serializers.ChoiceField(STATUSES, allow_null=True, help_text="Of the seat's link. Null if sitting out.")
    seen_by_another = serializers.BooleanField(help_text="An earlier link or key to this seat was used.")


class StepShape(Shape):
    seat = serializers.IntegerField()
    action = Action(allow_null=True, help_text="Null while it is that seat's secret.")
    by_scorer = serializers.BooleanField()


class OwnPartShape(Shape):
    hand = cards(help_text="The seat's own cards. Empty for anyone else.")
    legal_plays = serializers.ListField(
        child=cards(), help_text="What the seat may send as `cards` now, weakest first; `[]` is last if allowed."
    )
    may_pass = serializers.BooleanField(help_text="Whether `legal_plays` has `[]`: a pass, or asking for the best.")
    own = OwnFacts(allow_null=True, help_text="The rest of what this seat alone knows.")


class AsPlayedShape(Shape):
    scores = by_seat()
    explanation = serializers.ListField(child=ExplanationItem())


AS_PLAYED = "What the cards made of the round, where a correction has since changed it. Otherwise null."


class DealShape(DealSummaryShape, OwnPartShape):
    seat = serializers.IntegerField(allow_null=True, help_text="The caller's. Null for anyone but a seat.")
    turn = serializers.IntegerField(allow_null=True, help_text="The first of `waiting`.")
    waiting = integers(help_text="Every seat that has yet to act. They may do so in any order.")
    paused = serializers.BooleanField(help_text="The session is closed, so no action is taken until it reopens.")
    scorer_may_enter = serializers.BooleanField(help_text="Whether a scorer may send any seat's actions.")
    red_wins = serializers.BooleanField(help_text="The club's colours, which a seat can't ask the club for.")
    seats = DealSeatShape(many=True)
    table = PublicTable(help_text="What everyone can see.")
    history = StepShape(many=True)
    as_played = AsPlayedShape(allow_null=True, help_text=AS_PLAYED)
    next_deal = serializers.IntegerField(allow_null=True, help_text="A later deal that has kept the caller's seat.")


class FrameShape(Shape):
    step = serializers.IntegerField()
    move = StepShape(allow_null=True, help_text="What led here. Null at step 0.")
    phase = serializers.CharField()
    waiting = integers()
    table = PublicTable(help_text="As it was seen at the time.")
    hands = serializers.ListField(child=cards(allow_null=True), help_text="By seat; null if sitting out.")


class ReplayShape(Shape):
    id = serializers.IntegerField()
    game = GameKey()
    seats = DealSeatShape(many=True)
    frames = FrameShape(many=True, help_text="The start, then one after each action.")
    round = ExplainedRoundShape(help_text="As it stands now, which a correction may have changed.")
    as_played = AsPlayedShape(allow_null=True, help_text=AS_PLAYED)


def summaries_of(deals: Sequence[Deal], merges: Merges) -> list[dict[str, Any]]:
    standing = Round.objects.standing()
    so_far = standing.filter(session=OuterRef("session"), position__lte=OuterRef("position")).order_by()
    theirs = standing.filter(pk__in=[deal.round_id for deal in deals if deal.round_id])
    ordinals = dict(theirs.values_list("pk", Subquery(so_far.values(count=Func("pk", function="COUNT")))))
    views = {view["row"].pk: view for view in round_views([deal.round for deal in deals if deal.round], merges)}
    return [{"deal": deal, "round": views.get(deal.round_id), "ordinal": ordinals.get(deal.round_id)} for deal in deals]


def _as_played(deal: Deal, merges: Merges) -> dict[str, Any] | None:
    if (now := deal.round) is None or (first := as_first_recorded(now)) is None:
        return None
    if (first.entered, first.scores, first.seats) == (now.entered, now.scores, now.seats):
        return None
    return explain_round(deal.session, first, merges)


def own_part(view: View, *, abandoned: bool = False) -> dict[str, Any]:
    own = view.own or Own()
    plays = () if abandoned else own.legal_plays
    facts = own.facts if view.own else None
    return {"hand": own.hand, "legal_plays": plays, "may_pass": not all(plays), "own": facts}


def present_deal(caller: Caller, deal: Deal, seat: int | None, *, with_hand: bool) -> dict[str, Any]:
    merges, view = Merges.of(caller.club.pk), Progress(deal).view(seat if with_hand else None)
    waiting = [] if deal.ended_at else view.waiting
    kept = kept_seat(caller) if seat is not None and deal.ended_at else None
    return DealShape.of(
        {
            **summaries_of([deal], merges)[0],
            **own_part(view, abandoned=deal.phase == ABANDONED),
            "seat": seat,
            "turn": waiting[0] if waiting else None,
            "waiting": waiting,
            "paused": bool(deal.session.closed_at and not deal.ended_at),
            "scorer_may_enter": view.scorer_may_enter,
            "red_wins": caller.club.red_wins,
            "seats": _seats(deal, merges),
            "table": view.table,
            "history": view.history,
            "as_played": _as_played(deal, merges),
            "next_deal": kept.deal_id if kept else None,
        }
    )


def present_replay(deal: Deal) -> dict[str, Any]:
    frames = Progress(deal).frames()
    assert deal.round is not None
    merges = Merges.of(deal.session.club_id)
    as_played = _as_played(deal, merges)
    return {
        "id": deal.pk,
        "game": deal.session.game,
        "seats": DealSeatShape.each(_seats(deal, merges)),
        "frames": FrameShape.each(frames),
        "round": present_explained(deal.round),
        "as_played": as_played and AsPlayedShape.of(as_played),
    }


def _seats(deal: Deal, merges: Merges) -> list[dict[str, Any]]:
    held, totals = holdings_in(deal), {line.player.pk: line.total for line in session_totals(deal.session, merges)}
    return [
        {
            "player": player,
            "total": totals.get(player.pk, 0),
            "playing": seat in held,
            "status": held[seat].status if seat in held else None,
            "seen_by_another": seat in held and held[seat].seen_by_another,
        }
        for seat, player in enumerate(players_of(deal, merges))
    ]
