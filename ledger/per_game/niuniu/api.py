"""Niuniu in the API: the shape of its statistics, and examples for the document."""

from rest_framework import serializers

from ledger.api.game_api import EXAMPLE_PLAYERS, GameApi
from ledger.api.shapes import Shape
from ledger.api.v1.stats.shapes import RecordShape

BY_CARDS = {
    "seats": [
        {"bid": 3, "cards": "3S 7H TC 4D 5S"},
        {"bid": 1, "bet": 2, "cards": "大王 红桃2 红桃5 红桃9 红桃K"},
        {"cards": ["AS", "AD", "4C", "6C", "2D"]},
        {"bet": 3, "cards": "KS QS JD 8C 8D"},
    ]
}
BY_TYPES = {
    "banker": 0,
    "seats": [
        {"bid": 2, "type": "niu_7"},
        {"bet": 2, "type": "niu_9"},
        {"type": "niu_7", "beats_banker": False},
        {"type": "niu_2"},
    ],
}
HANDS = [["3S", "7H", "TC", "4D", "5S"], "大王 红桃2 红桃5 红桃7 红桃K"]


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


class NiuniuApi(GameApi):
    figures_shape = NiuniuFiguresShape
    examples = {
        "evaluate_hands": {"niuniu": ("Niuniu: which hand wins?", {"hands": HANDS})},
        "open_session": {
            "niuniu": ("Niuniu, with a title", {"game": "niuniu", "players": EXAMPLE_PLAYERS, "title": "Friday"})
        },
        "record_round": {
            "niuniu_by_cards": ("Niuniu, by cards: the highest bid banks", BY_CARDS),
            "niuniu_by_types": ("Niuniu, by the types that were called", BY_TYPES),
        },
        "record_rounds": {"niuniu": ("Two rounds of Niuniu", {"rounds": [BY_CARDS, BY_TYPES]})},
    }
