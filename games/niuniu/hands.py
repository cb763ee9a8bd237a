"""A hand at its best: its type, what the jokers become, and which three cards make the ten."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from games.cards import BLACK_JOKER, DECK, JOKERS, RANKS, RED_JOKER, SUITS, Card, card_path, read_cards
from games.contract import Json
from games.errors import Illegal, Path
from games.niuniu import messages
from games.niuniu.evaluator import Reading, evaluator_for
from games.niuniu.hand_types import ORDINARY, TYPE_NAMES
from games.niuniu.rules import Rules
from games.niuniu.shapes import FACES, HAND_SIZE, POINTS, STANDARD, SUITED_TYPES, Counting, niu_of
from games.text import Language, Message, Wording

_POINTS = {rank + suit: points for rank, points in zip(RANKS, POINTS, strict=True) for suit in SUITS}
_DECK_ORDER = {card: place for place, card in enumerate(DECK)}
_NIU_TYPES = frozenset(ORDINARY) - {"no_niu"}


class Hand(NamedTuple):
    cards: tuple[Card, ...]
    type: str
    strength: int
    jokers: Mapping[Card, Card]
    """The card that each joker stands for."""
    triple: tuple[Card, ...] | None
    """With `pair`, None for a special hand and for no niu."""
    pair: tuple[Card, ...] | None

    def as_json(self, rules: Rules, language: Language) -> Json:
        return {
            "cards": list(self.cards),
            "type": self.type,
            "name": TYPE_NAMES[self.type].say(language),
            "multiplier": rules.multipliers[self.type],
            "strength": self.strength,
            "triple": list(self.triple) if self.triple else None,
            "pair": list(self.pair) if self.pair else None,
            "jokers": dict(self.jokers),
        }

    def explain(self, counting: Counting = STANDARD) -> Iterator[Message]:
        if self.type != "hydrogen_bomb":  # There a joker counts as itself.
            yield from (messages.JOKER(joker=joker, card=card) for joker, card in self.jokers.items())
        if self.triple and self.pair:
            yield self._why_niu(self.triple)(
                type=self.type,
                triple=list(self.triple),
                triple_points=self._points(self.triple),
                pair=list(self.pair),
                pair_points=self._points(self.pair),
            )
        elif self.type == "no_niu" and (counting.triples_count or counting.runs_count):
            yield messages.NO_NIU_NOR[counting.triples_count, counting.runs_count](
                type=self.type, cards=list(self.cards)
            )
        else:
            yield messages.WHOLE_HANDS[self.type](type=self.type, cards=list(self.cards))

    def _why_niu(self, triple: Sequence[Card]) -> Wording:
        if self._points(triple) % 10 == 0:
            return messages.NIU
        one_rank = len({self.jokers.get(card, card)[0] for card in triple}) == 1
        return messages.NIU_BY_TRIPLE if one_rank else messages.NIU_BY_RUN

    def _points(self, cards: Sequence[Card]) -> int:
        return sum(_POINTS[self.jokers.get(card, card)] for card in cards)


def read_hand(typed: object, rules: Rules, path: Path = ()) -> Hand:
    """Reads five typed cards as their best hand. Refuses another number, or a card not in the house's deck."""
    cards = read_cards(typed, path)
    if len(cards) != HAND_SIZE:
        raise Illegal(messages.WRONG_CARD_COUNT(count=len(cards), expected=HAND_SIZE), path)
    if not rules.jokers:
        for index, card in enumerate(cards):
            if card in JOKERS:
                raise Illegal(messages.JOKERS_NOT_IN_PLAY(card=card), card_path(typed, path, index))
    if not rules.ranking.faces:
        for index, card in enumerate(cards):
            if card[0] in FACES:
                raise Illegal(messages.FACES_NOT_IN_PLAY(card=card), card_path(typed, path, index))
    return arrange(cards, rules)


def arrange(cards: Sequence[Card], rules: Rules) -> Hand:
    """The best that five distinct cards make."""
    evaluator = evaluator_for(rules.ranking)
    reading = evaluator.read(cards)
    jokers = _stand_ins(cards, reading) if reading.joker_ranks else {}
    triple, pair = _split(cards, jokers, reading.type, rules) if reading.type in _NIU_TYPES else (None, None)
    return Hand(tuple(cards), reading.type, evaluator.strength(cards), jokers, triple, pair)


def makes_ten(three: Sequence[Card], counting: Counting = STANDARD) -> bool:
    """Whether three cards that a player has picked make a multiple of ten, or serve as one. With a joker they can."""
    if len(three) != 3 or len(set(three)) != 3:
        return False
    return any(card in JOKERS for card in three) or _serves(three, counting)


def _serves(three: Sequence[Card], counting: Counting) -> bool:
    return counting.serves(*sorted((RANKS.index(card[0]) for card in three), reverse=True))


def _stand_ins(cards: Sequence[Card], reading: Reading) -> dict[Card, Card]:
    """The card that each joker becomes: the highest of the rank needed, and one not held if possible.

    The red joker gets the higher.
    """
    suits = {card[1] for card in cards if card not in JOKERS} if reading.type in SUITED_TYPES else SUITS[::-1]
    jokers = [joker for joker in (RED_JOKER, BLACK_JOKER) if joker in cards]
    chosen: dict[Card, Card] = {}
    for joker, rank in zip(jokers, reading.joker_ranks, strict=True):
        of_rank = [RANKS[rank] + suit for suit in suits]
        chosen[joker] = next((card for card in of_rank if card not in (*cards, *chosen.values())), of_rank[0])
    return chosen


def _split(
    cards: Sequence[Card], jokers: Mapping[Card, Card], kind: str, rules: Rules
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """The three and the two that make `kind`."""
    points = {card: _POINTS[jokers.get(card, card)] for card in cards}
    # The two end in the same digit as all five exactly when the three make a multiple of ten.
    true_ten = niu_of(sum(points.values())) == kind
    # Searching in deck order gives the same split however the hand was typed.
    for first, second in combinations(sorted(cards, key=_DECK_ORDER.__getitem__), 2):
        if niu_of(points[first] + points[second]) == kind:
            pair = (first, second) if cards.index(first) < cards.index(second) else (second, first)
            triple = tuple([card for card in cards if card not in pair])
            if true_ten or _serves([jokers.get(card, card) for card in triple], rules.ranking.counting):
                return triple, pair
    raise AssertionError(f"{cards} has no niu")
