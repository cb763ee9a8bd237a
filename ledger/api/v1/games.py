"""The rules, with no login and nothing stored."""

import secrets
from typing import Any

from django.http import HttpResponse
from django.urls import path
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import GAMES
from games.contract import Game, Table
from ledger.access import limits
from ledger.access.askers import asker_of
from ledger.api.bodies import Body, Envelope, Flag, JsonObject, Rules
from ledger.api.json_bodies import to_bytes
from ledger.api.openapi import game_schema
from ledger.api.paging import page_of
from ledger.api.routes import PublicView, route
from ledger.api.shapes import Shape, by_seat
from ledger.aside import run_aside
from ledger.refusals import Malformed, Missing, TooLarge, reader_language, refusing_at

MOST_HANDS = 1000
# In plain hands.
EXPLAINING_COSTS = 4
MOST_IN_PLACE = 200
GAME = OpenApiParameter("game", str, OpenApiParameter.PATH, enum=list(GAMES))


class GameShape(Shape):
    """A game's description, whose schema each game gives."""


@extend_schema_field(
    {
        "type": "array",
        "maxItems": MOST_HANDS,
        "items": {"anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}]},
    }
)
class Hands(serializers.Field[list[object], Any, list[object], Any]):
    def to_internal_value(self, data: object) -> list[object]:
        if not isinstance(data, list):
            raise Malformed("wrong_type", _("“hands” must be a list."), at=["hands"])
        if len(data) > MOST_HANDS:
            detail = _("One call takes up to %(most)s hands, not %(count)s.") % {"most": MOST_HANDS, "count": len(data)}
            raise TooLarge("too_many_hands", detail, at=["hands"])
        return data


class HandsToEvaluate(Body):
    hands = Hands()
    rules = Rules(required=False)
    explain = Flag(default=False, help_text="Adds an `explanation` to each result.")


@extend_schema_field(game_schema("Hand"))
class EvaluatedHand(JsonObject):
    pass


class EvaluationShape(Shape):
    results = serializers.ListField(child=EvaluatedHand())


class RoundToSettle(Envelope):
    rules = Rules(required=False)


@extend_schema_field(
    {
        "type": "object",
        "description": "Beside these, an item has the parameters of its code.",
        "additionalProperties": True,
        "required": ["code", "text"],
        "properties": {"code": {"type": "string"}, "text": {"type": "string"}},
    }
)
class ExplanationItem(JsonObject):
    pass


class RoundResultShape(Shape):
    """A settled round, for the OpenAPI document. It passes a report on whole, since each game adds fields."""

    scores = by_seat()
    outcome = serializers.CharField(allow_null=True)

    def to_representation(self, instance: dict[str, Any]) -> dict[str, Any]:
        return instance


class SettlementShape(RoundResultShape):
    explanation = serializers.ListField(child=ExplanationItem())


def game_in_path(key: str) -> Game:
    if key not in GAMES:
        raise Missing("unknown_game", _("The games are: %(games)s.") % {"games": ", ".join(GAMES)})
    return GAMES[key]


class Games(PublicView):
    @route("list_games", answer=page_of(GameShape))
    def get(self, request: Request) -> Response:
        """Each game with its hand types, outcomes and house rules."""
        return Response({"results": [game.describe(reader_language()) for game in GAMES.values()], "next": None})


class Evaluate(PublicView):
    @route("evaluate_hands", body=HandsToEvaluate, answer=EvaluationShape, parameters=[GAME])
    def post(self, request: Request, game: str) -> HttpResponse:
        """What each hand is, on its own. Of two hands from one deck, the greater `strength` wins."""
        chosen, body = game_in_path(game), HandsToEvaluate.read(request)
        with refusing_at("rules"):
            rules = chosen.read_rules(body.get("rules"))
        cost = len(body["hands"]) * (EXPLAINING_COSTS if body["explain"] else 1)
        limits.HANDS.spend(asker_of(request), cost)
        question = game, body["hands"], rules, body["explain"]
        answer = run_aside(_evaluate, *question) if cost > MOST_IN_PLACE else _evaluate(*question)
        return HttpResponse(answer, content_type="application/json")


def _evaluate(game: str, hands: list[object], rules: Any, explain: bool) -> bytes:
    with refusing_at("hands"):
        return to_bytes({"results": GAMES[game].evaluate(hands, rules, reader_language(), explain=explain)})


class Settle(PublicView):
    @route("settle_round", body=RoundToSettle, answer=SettlementShape, parameters=[GAME])
    def post(self, request: Request, game: str) -> Response:
        """A round's scores, and how they come about."""
        chosen, body = game_in_path(game), RoundToSettle.read(request)
        with refusing_at("rules"):
            rules = chosen.read_rules(body.get("rules"))
        with refusing_at():
            settlement = chosen.settle(body["entered"], rules, Table(), secrets.choice)
        return Response(chosen.report(settlement, reader_language()))


site_urlpatterns = [
    path("games/", Games.as_view()),
    path("games/<slug:game>/evaluate/", Evaluate.as_view()),
    path("games/<slug:game>/settle/", Settle.as_view()),
]
