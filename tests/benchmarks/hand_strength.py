"""Niuniu's hand strength against treys' poker evaluator, and how long the look-up tables take to build.

    uv run python -m tests.benchmarks.hand_strength

Exits with 1 if a target is missed.
"""

import random
import sys
import time

import treys

from games import GAMES
from games.cards import DECK, JOKERS
from games.niuniu.evaluator import evaluator_for
from games.niuniu.hand_types import SPECIALS
from games.niuniu.rules import Rules

HANDS = 50_000
PASSES = 9
LEAST_RATIO = 1.0
MOST_BUILD_SECONDS = 0.5
NIUNIU = GAMES["niuniu"]


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_seconds(*works):
    """The works take turns, so that a busy machine slows them alike."""
    passes = [[seconds(work) for work in works] for _ in range(PASSES)]
    return [min(times) for times in zip(*passes, strict=True)]


def ranking(house_rules):
    return Rules.of(NIUNIU.read_rules(house_rules)).ranking


def ours(hands):
    strength = evaluator_for(ranking({})).strength

    def work():
        for hand in hands:
            strength(hand)

    return work


def theirs(chance):
    """Five cards are treys' quickest case."""
    deck = [treys.Card.new(card[0] + card[1].lower()) for card in DECK if card not in JOKERS]
    hands = [(cards[:2], cards[2:]) for cards in (chance.sample(deck, 5) for _ in range(HANDS))]
    evaluate = treys.Evaluator().evaluate

    def work():
        for hand, board in hands:
            evaluate(hand, board)

    return work


def end_to_end(hands):
    rules = NIUNIU.read_rules(None)

    def work():
        for start in range(0, len(hands), 1000):
            NIUNIU.evaluate(hands[start : start + 1000], rules, "zh-hans")

    return work


def main():
    first = seconds(lambda: evaluator_for(ranking({})))
    later = seconds(lambda: evaluator_for(ranking({"specials": list(reversed(SPECIALS))})))
    chance = random.Random(1)
    hands = [chance.sample(DECK, 5) for _ in range(HANDS)]
    our_time, their_time, whole_time = best_seconds(ours(hands), theirs(chance), end_to_end(hands))
    ratio = their_time / our_time
    print(f"first tables in a process  {first:12.3f} s        target: {MOST_BUILD_SECONDS} s or less")
    print(f"tables for new house rules {later:12.3f} s")
    print(f"Niuniu strength            {HANDS / our_time:12,.0f} calls/s")
    print(f"treys Evaluator.evaluate   {HANDS / their_time:12,.0f} calls/s")
    print(f"ratio                      {ratio:12.2f}          target: {LEAST_RATIO} or more")
    print(f"typed codes to result      {whole_time / HANDS * 1e6:12.1f} µs a hand")
    return 0 if ratio >= LEAST_RATIO and max(first, later) <= MOST_BUILD_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
