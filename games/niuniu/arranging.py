"""Checks and describes a player's own split of a hand. Whatever they try, the hand counts at its best."""

from collections.abc import Sequence
from itertools import combinations

from games.cards import JOKERS, RANKS, Card
from games.contract import Json
from games.errors import Illegal
from games.niuniu import referee_messages as messages
from games.niuniu.hand_types import TYPE_NAMES
from games.niuniu.hands import arrange, makes_ten
from games.niuniu.rules import Rules
from games.niuniu.shapes import HAND_SIZE, POINTS, STANDARD, Counting
from games.text import Language


def points_of(cards: Sequence[Card]) -> list[int | None]:
    """Each card's points, with None for a joker."""
    return [None if card in JOKERS else POINTS[RANKS.index(card[0])] for card in cards]


def tens_in(hand: Sequence[Card], counting: Counting = STANDARD) -> list[tuple[Card, ...]]:
    """Every three cards of the hand that make a ten, or serve as one."""
    return [three for three in combinations(hand, 3) if makes_ten(three, counting)]


def check_arrangement(cards: Sequence[Card], hand: Sequence[Card], counting: Counting = STANDARD) -> None:
    """Refuses cards that aren't held, or three that don't count as a ten. None, or all five, asks for the best."""
    if strangers := [card for card in cards if card not in hand]:
        raise Illegal(messages.CARD_NOT_HELD(card=strangers[0]), ("cards",))
    if len(cards) not in (0, 3, HAND_SIZE):
        raise Illegal(messages.NOT_THREE_CARDS(count=len(cards)), ("cards",))
    if len(cards) == 3 and not makes_ten(cards, counting):
        raise Illegal(messages.NO_TEN(cards=list(cards), points=sum(filter(None, points_of(cards)))), ("cards",))


def describe_hand(shown: Json, rules: Rules, language: Language) -> Json:
    """Describes a shown hand for a reader, from its `cards` or from the `type` that was called."""
    if "cards" in shown:
        described = arrange(shown["cards"], rules).as_json(rules, language)
        return {name: value for name, value in described.items() if name != "strength"}
    return {"cards": None, **describe_type(shown["type"], rules, language), "triple": None, "pair": None, "jokers": {}}


def describe_type(kind: str, rules: Rules, language: Language) -> Json:
    return {"type": kind, "name": TYPE_NAMES[kind].say(language), "multiplier": rules.multipliers[kind]}
