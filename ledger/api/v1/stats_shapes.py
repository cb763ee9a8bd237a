"""What a player's figures look like, and lists of days, which the worker keeps and so may be behind."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ledger.api.bodies import GameKey
from ledger.api.filters import within_days
from ledger.api.paging import page_of
from ledger.api.shapes import Shape, integers
from ledger.api.v1.standings import GameDaysQuery, PeriodStandingShape, PersonShape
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
    """The oldest first. The cursor is `from`."""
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


class PartnerShape(OpponentShape):
    place = serializers.IntegerField(allow_null=True, help_text="By points a round. Null with too few together.")


class RatingShape(PersonShape):
    rating = serializers.FloatField(help_text="`mu` less three times `sigma`, to one decimal.")
    mu = serializers.FloatField()
    sigma = serializers.FloatField()
    rounds = serializers.IntegerField()
    provisional = serializers.BooleanField()
    place = serializers.IntegerField(allow_null=True, help_text="Null while provisional.")


class SolosShape(Shape):
    made = serializers.IntegerField(help_text="Went out first, alone.")
    escaped = serializers.IntegerField()
    was_caught = serializers.IntegerField()
    faced = serializers.IntegerField(help_text="Rounds against someone who was alone.")
    caught = serializers.IntegerField(help_text="Of those, how often they were caught.")


class NiuguiFiguresShape(Shape):
    places = integers(help_text="How often first, second, third and last.")
    unplaced = serializers.IntegerField(help_text="Rounds that ended before this player's place was settled.")
    as_black = RecordShape()
    as_red = RecordShape()
    alone = RecordShape()
    solos = SolosShape()
    partners = PartnerShape(many=True)
    rating = RatingShape(allow_null=True)


class HandSeenShape(Shape):
    type = serializers.CharField()
    name = serializers.CharField()
    special = serializers.BooleanField()
    seen = serializers.IntegerField()
    ways = serializers.IntegerField(help_text="Out of `possible_hands`, under the club's default rules.")
    chance = serializers.FloatField()
    expected = serializers.FloatField(help_text="`chance` times `hands`.")


class RareHandShape(Shape):
    type = serializers.CharField()
    name = serializers.CharField()
    day = serializers.DateField()
    session = serializers.IntegerField()
    round = serializers.IntegerField()
    cards = serializers.ListField(child=serializers.CharField(), allow_null=True)
    score = serializers.IntegerField()


class NiuniuFiguresShape(Shape):
    as_banker = RecordShape()
    as_player = RecordShape()
    without_banker = RecordShape()
    hands = serializers.IntegerField(help_text="The size of the sample.")
    hands_under_other_rules = serializers.IntegerField(help_text="Of those, how many were dealt with other odds.")
    possible_hands = serializers.IntegerField()
    hand_types = HandSeenShape(many=True)
    rare_hands = serializers.IntegerField()
    latest_rare_hands = RareHandShape(many=True)
    rarest_hands = RareHandShape(many=True, help_text="The latest of each of the three least likely types held.")


class PlayerStatsShape(Shape):
    game = GameKey()
    standing = PeriodStandingShape(help_text="It is never behind.")
    catching_up = catching_up()
    stuck = stuck()
    nights = serializers.IntegerField()
    record = RecordShape()
    round_streaks = StreaksShape()
    night_streaks = StreaksShape()
    best_nights = PlayerDayShape(many=True)
    worst_nights = PlayerDayShape(many=True)
    history = PlayerDayShape(
        many=True, help_text="Up to 100 days, evenly spaced, with balances counted from the start of the period."
    )
    head_to_head = OpponentShape(many=True)
    niugui = NiuguiFiguresShape(allow_null=True)
    niuniu = NiuniuFiguresShape(allow_null=True)
