"""Hand strength by table look-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from games.cards import DECK, JOKERS, RANKS, RUNS, SUITS, Card
from games.niuniu.hand_types import ORDINARY
from games.niuniu.rules import Ranking
from games.niuniu.shapes import Option, Ranks, Shape, options_by_shape, rank_key

# A card's weight has three fields, so that one sum tells all about a hand:
#   bits 0-30   a count for each rank (`rank_key`); jokers add nothing
#   bits 31-46  four bits for each suit's count; a joker counts in every suit
#   above       one bit at the card's place in the tie-break order, so the sum's length gives the top card
_SUITS_AT = 31
_ORDER_AT = 47
_ONE_OF = {suit: 1 << _SUITS_AT + 4 * place for place, suit in enumerate(SUITS)}
_ONE_OF_EACH = sum(_ONE_OF.values())
# A suit's count that starts from three reaches its top bit only with all five cards.
_START = 3 * _ONE_OF_EACH
_SHAPE_BITS = 8 * _ONE_OF_EACH | (1 << _SUITS_AT) - 1

_HEIGHTS = 16
_PLACES = 64
_PLAIN = DECK[: -len(JOKERS)]
_ACES = _PLAIN[: len(SUITS)]


@dataclass(frozen=True, slots=True)
class Reading:
    """What one shape makes under the house rules."""

    type: str
    height: int | None
    """The run, triple or four, where hands of this type are compared by it first."""
    joker_ranks: Ranks
    ace_high: bool
    floor: int
    """The strength, but for the top card."""


class Evaluator:
    """Ranks hands under one set of house rules.

    Takes five distinct cards of the house's deck, as `read_cards` gives them.
    """

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._tiers = {kind: tier for tier, kind in enumerate(reversed(ranking.specials + ORDINARY))}
        self._ace_low = _tie_order(ranking, ace_high=False)
        self._ace_high = _tie_order(ranking, ace_high=True)
        self._weights = {card: _weigh(card, self._ace_low[card]) for card in DECK}
        self._table = self._fill_table()

    def strength(self, cards: Sequence[Card]) -> int:
        """A number that orders the hands of one deck: the greater wins. The top card settles any tie."""
        # This repeats `read`, to save a call on the hottest path.
        a, b, c, d, e = cards
        weights = self._weights
        total = _START + weights[a] + weights[b] + weights[c] + weights[d] + weights[e]
        reading = self._table[total & _SHAPE_BITS]
        if reading.ace_high:
            return reading.floor + self._ace_high[self.top_card(cards)]
        return reading.floor + total.bit_length() - _ORDER_AT

    def read(self, cards: Sequence[Card]) -> Reading:
        a, b, c, d, e = cards
        weights = self._weights
        return self._table[(_START + weights[a] + weights[b] + weights[c] + weights[d] + weights[e]) & _SHAPE_BITS]

    def read_shape(self, shape: Shape) -> Reading:
        return self._table[_keys(shape)[0]]

    def top_card(self, cards: Sequence[Card]) -> Card:
        """The card that breaks a tie."""
        order = self._ace_high if self.read(cards).ace_high else self._ace_low
        return max(cards, key=order.__getitem__)

    def _fill_table(self) -> dict[int, Reading]:
        reading = cache(self._reading)  # Shapes share a few hundred readings, which keeps a table small.
        table: dict[int, Reading] = {}
        for shape, options in options_by_shape(self._ranking.counting).items():
            kind = self._strongest(shape, options)
            for key in _keys(shape):
                table[key] = reading(kind, options[kind])
        return table

    def _strongest(self, shape: Shape, options: Mapping[str, Option]) -> str:
        barred = "hydrogen_bomb" if self._ranking.hydrogen_needs_four and shape.jokers == 2 else None
        return max((kind for kind in options if kind in self._tiers and kind != barred), key=self._tiers.__getitem__)

    def _reading(self, kind: str, option: Option) -> Reading:
        as_run = kind == "straight" or (kind == "straight_flush" and self._ranking.straight_flush_ties == "straight")
        height = option.height if as_run or kind in ("bomb", "full_house") else None
        floor = (self._tiers[kind] * _HEIGHTS + (height or 0)) * _PLACES
        return Reading(kind, height, option.joker_ranks, as_run and height == len(RUNS) - 1, floor)


@lru_cache(maxsize=32)
def evaluator_for(ranking: Ranking) -> Evaluator:
    """The look-up table for these rules, built on first use."""
    return Evaluator(ranking)


def _tie_order(ranking: Ranking, *, ace_high: bool) -> dict[Card, int]:
    """Each card's place, from 1. A card that takes no part has 0."""
    cards = _PLAIN[len(_ACES) :] + _ACES if ace_high else _PLAIN
    counted = cards + JOKERS if ranking.joker_ties == "highest" else cards
    return dict.fromkeys(JOKERS, 0) | {card: place for place, card in enumerate(counted, 1)}


def _keys(shape: Shape) -> list[int]:
    """What is left of the summed weights under `_SHAPE_BITS`, for each suit that a suited shape can be in."""
    ranks = rank_key(shape.ranks)
    return [ranks | 8 * one for one in _ONE_OF.values()] if shape.suited else [ranks]


def _weigh(card: Card, place: int) -> int:
    order_bit = 1 << (_ORDER_AT + place - 1) if place else 0
    if card in JOKERS:
        return order_bit | _ONE_OF_EACH
    return order_bit | _ONE_OF[card[1]] | rank_key((RANKS.index(card[0]),))
