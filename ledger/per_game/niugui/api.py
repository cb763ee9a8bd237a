"""Niugui in the API: the shape of its statistics, and examples for the document."""

from rest_framework import serializers

from ledger.api.game_api import EXAMPLE_PLAYERS, GameApi
from ledger.api.shapes import Shape, integers
from ledger.api.v1.stats.shapes import OpponentShape, RatingShape, RecordShape

BY_RESULT = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}
BY_HAND = {"scores": [9, -3, -3, None]}


class PartnerShape(OpponentShape):
    place = serializers.IntegerField(allow_null=True, help_text="By points a round. Null with too few together.")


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


class NiuguiApi(GameApi):
    figures_shape = NiuguiFiguresShape
    examples = {
        "evaluate_hands": {
            "niugui": ("Niugui: what are these plays?", {"hands": ["4D 4S", ["3S", "4H", "5C", "6D", "7D"]]})
        },
        "open_session": {
            "niugui": ("Niugui, doubled", {"game": "niugui", "players": EXAMPLE_PLAYERS, "rules": {"base": 2}})
        },
        "record_round": {
            "niugui_by_result": ("Niugui: ♠2 and ♠3 go out first and second", BY_RESULT),
            "niugui_by_hand": ("Either game, by hand: the null is filled in", BY_HAND),
        },
        "record_rounds": {"niugui": ("Two rounds of Niugui", {"rounds": [BY_RESULT, BY_HAND]})},
    }
