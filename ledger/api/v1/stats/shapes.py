"""What a player's figures look like, and lists of days, which the worker keeps and so may be behind."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from games import GAMES
from ledger.api.bodies import GameKey
from ledger.api.filters import within_days
from ledger.api.game_api import GameApi
from ledger.api.paging import page_of
from ledger.api.shapes import Shape, TypedText
from ledger.api.v1.stats.standings import GameDaysQuery, PeriodStandingShape, PersonShape
from ledger.game_parts import part_of
from ledger.stats.progress import Freshness


def catching_up(**options: Any) -> serializers.BooleanField:
    return serializers.BooleanField(help_text="True while the latest changes aren't in these figures yet.", **options)


def stuck(**options: Any) -> serializers.BooleanField:
    return serializers.BooleanField(
        help_text="True if catching up has failed, or no worker has come for it.", **options
    )


def freshness_fields(freshness: Freshness, game: str) -> dict[str, bool]:
    return {"catching_up": freshness.catching_up(game), "stuck": freshness.stuck(game)}


@cache
def derived_page_of(shape: type[Shape]) -> type[Shape]:
    return type(page_of(shape).__name__, (page_of(shape),), {"catching_up": catching_up(), "stuck": stuck()})


class DayPageQuery(GameDaysQuery):
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)


def page_of_days(
    request: Request, query: Mapping[str, Any], days: QuerySet[Any], shape: type[Shape], freshness: Freshness
) -> Response:
    """A page of days, the oldest first. The cursor is `from`."""
    found = list(days.filter(**within_days(query)).order_by("day")[: query["limit"] + 1])
    shown, following = found[: query["limit"]], None
    if len(found) > len(shown):
        following = replace_query_param(request.build_absolute_uri(), "from", found[-1].day.isoformat())
    return Response({"results": shape.each(shown), "next": following, **freshness_fields(freshness, query["game"])})


class RecordShape(Shape):
    rounds = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    points = serializers.IntegerField()


class StreaksShape(Shape):
    current = serializers.IntegerField(help_text="Wins in a row, or losses if below zero. A draw ends either.")
    longest_winning = serializers.IntegerField()
    longest_losing = serializers.IntegerField()


class PlayerDayShape(Shape):
    day = serializers.DateField()
    total = serializers.IntegerField()
    rounds = serializers.IntegerField()
    balance = serializers.IntegerField(help_text="At the end of the day.")
    rating = serializers.FloatField(allow_null=True, help_text="At the end of the day. Null until a round is rated.")


class OpponentShape(PersonShape):
    record = RecordShape()


class RatingShape(PersonShape):
    rating = serializers.FloatField(help_text="`mu` less three times `sigma`, to one decimal.")
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    rounds = serializers.IntegerField()
    provisional = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")


class HonourShape(Shape):
    night = serializers.IntegerField(source="night.id")
    title = TypedText(source="night.shown_title")
    day = serializers.DateField(source="night.day")
    place = serializers.IntegerField(help_text="1, 2 or 3.")
    with_team = serializers.BooleanField(help_text="Whether it is their team's place.")
    players = serializers.IntegerField(help_text="How many played in the event.")


class PlayerStatsShape(Shape):
    game = GameKey()
    standing = PeriodStandingShape(help_text="It is never behind.")
    catching_up = catching_up()
    stuck = stuck()
    nights = serializers.IntegerField()
    rounds = serializers.IntegerField(help_text="All in the period, those on paper slips included.")
    record = RecordShape(help_text="It leaves out paper slips, which don't say who won each round.")
    honours = HonourShape(many=True, help_text="In official events, over all time, the latest first.")
    round_streaks = StreaksShape()
    night_streaks = StreaksShape()
    best_nights = PlayerDayShape(many=True)
    worst_nights = PlayerDayShape(many=True)
    history = PlayerDayShape(
        many=True, help_text="Up to 100 days, evenly spaced, with balances counted from the start of the period."
    )
    head_to_head = OpponentShape(
        many=True, help_text="Its points passed between the two, so the opponent's own page has their negative."
    )

    def get_fields(self) -> dict[str, Any]:
        """Adds a field for each game's own figures, under its key. It is null in any other game."""
        shapes = {key: part_of(key, GameApi).figures_shape for key in GAMES}
        return {**super().get_fields(), **{key: shape(allow_null=True) for key, shape in shapes.items() if shape}}
