"""How many of all possible hands are of each type, exactly, under any house rules."""

from collections.abc import Mapping
from functools import lru_cache
from math import comb, prod

from games.cards import JOKERS, SUITS
from games.niuniu.evaluator import evaluator_for
from games.niuniu.hand_types import TYPES
from games.niuniu.rules import Ranking, Rules
from games.niuniu.shapes import Shape, options_by_shape


def counts_by_jokers(rules: Rules) -> dict[str, tuple[int, ...]]:
    """For each type in play, strongest first: its hands with no joker, with one, and with two."""
    counted = _count(rules.ranking)
    return {kind: counted[kind] if rules.jokers else (counted[kind][0], 0, 0) for kind in rules.types}


def counts(rules: Rules) -> dict[str, int]:
    """For each type in play, strongest first: how many hands are of it."""
    return {kind: sum(hands) for kind, hands in counts_by_jokers(rules).items()}


def chances(rules: Rules) -> dict[str, float]:
    """The probability of being dealt each type."""
    hands = counts(rules)
    total = sum(hands.values())
    return {kind: count / total for kind, count in hands.items()}


@lru_cache(maxsize=64)
def _count(ranking: Ranking) -> Mapping[str, tuple[int, ...]]:
    evaluator = evaluator_for(ranking)
    tally = {kind: [0, 0, 0] for kind in TYPES}
    for shape in options_by_shape(ranking.counting):
        tally[evaluator.read_shape(shape).type][shape.jokers] += _hands_of(shape)
    return {kind: tuple(hands) for kind, hands in tally.items()}


def _hands_of(shape: Shape) -> int:
    ranks = set(shape.ranks)
    in_one_suit = len(SUITS) if len(ranks) == len(shape.ranks) else 0
    in_any_suits = prod(comb(len(SUITS), shape.ranks.count(rank)) for rank in ranks)
    return comb(len(JOKERS), shape.jokers) * (in_one_suit if shape.suited else in_any_suits - in_one_suit)
