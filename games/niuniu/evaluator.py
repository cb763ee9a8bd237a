"""Hand strength by table look-up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from games.cards import DECK, JOKERS, RANKS, RUNS, SUITS, Card
from games.niuniu.hand_types import ORDINARY
from games.niuniu.rules import Ranking
from games.niuniu.shapes import Option, Ranks, Shape, options_by_shape

# A card's weight has three fields, so that one sum tells all about a hand:
#   bits 0-15   a count for each suit; a joker counts in all four
#   bits 16-46  a count for each rank, in base 5; jokers add nothing
#   above       one bit at the card's place in the tie-break order, so the sum's length gives the top card
_RANKS_AT = 16
_RANKS_MASK = (1 << 31) - 1
_ORDER_AT = 47
_EVERY_SUIT = 0x1111
_THREE_EACH, _EIGHT_OF_ANY = 0x3333, 0x8888  # Adding three to a count carries into its top bit only from five.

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
    """Takes five distinct cards, as `read_cards` gives them."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._tiers = {kind: tier for tier, kind in enumerate(reversed(ranking.specials + ORDINARY))}
        self._ace_low = _tie_order(ranking, ace_high=False)
        self._ace_high = _tie_order(ranking, ace_high=True)
        self._weights = {card: _weigh(card, self._ace_low[card]) for card in DECK}
        self._mixed: dict[int, Reading] = {}
        self._suited: dict[int, Reading] = {}
        self._fill_tables()

    def strength(self, cards: Sequence[Card]) -> int:
        """Of two hands from one deck, the greater wins. They share no card, so the top card settles any tie."""
        # This repeats `read`, to save a call on the hottest path.
        a, b, c, d, e = cards
        weights = self._weights
        total = weights[a] + weights[b] + weights[c] + weights[d] + weights[e]
        table = self._suited if (total + _THREE_EACH) & _EIGHT_OF_ANY else self._mixed
        reading = table[total >> _RANKS_AT & _RANKS_MASK]
        if reading.ace_high:
            return reading.floor + self._ace_high[self.top_card(cards)]
        return reading.floor + total.bit_length() - _ORDER_AT

    def read(self, cards: Sequence[Card]) -> Reading:
        a, b, c, d, e = cards
        weights = self._weights
        total = weights[a] + weights[b] + weights[c] + weights[d] + weights[e]
        table = self._suited if (total + _THREE_EACH) & _EIGHT_OF_ANY else self._mixed
        return table[total >> _RANKS_AT & _RANKS_MASK]

    def read_shape(self, shape: Shape) -> Reading:
        return (self._suited if shape.suited else self._mixed)[_rank_key(shape.ranks)]

    def top_card(self, cards: Sequence[Card]) -> Card:
        """The card that breaks a tie."""
        order = self._ace_high if self.read(cards).ace_high else self._ace_low
        return max(cards, key=order.__getitem__)

    def _fill_tables(self) -> None:
        readings: dict[tuple[str, Option], Reading] = {}  # Shapes share a few hundred, which keeps a table small.
        for shape, options in options_by_shape().items():
            kind = self._strongest(shape, options)
            choice = kind, options[kind]
            if choice not in readings:
                readings[choice] = self._reading(*choice)
            (self._suited if shape.suited else self._mixed)[_rank_key(shape.ranks)] = readings[choice]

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
    return Evaluator(ranking)


def _tie_order(ranking: Ranking, *, ace_high: bool) -> dict[Card, int]:
    """Each card's place, from 1. A card that takes no part has 0."""
    cards = _PLAIN[len(_ACES) :] + _ACES if ace_high else _PLAIN
    counted = cards + JOKERS if ranking.joker_ties == "highest" else cards
    return dict.fromkeys(JOKERS, 0) | {card: place for place, card in enumerate(counted, 1)}


def _rank_key(ranks: Ranks) -> int:
    return sum(5**rank for rank in ranks)


def _weigh(card: Card, place: int) -> int:
    order_bit = 1 << (_ORDER_AT + place - 1) if place else 0
    if card in JOKERS:
        return order_bit | _EVERY_SUIT
    return order_bit | _rank_key((RANKS.index(card[0]),)) << _RANKS_AT | 1 << 4 * SUITS.index(card[1])
