import random
from collections import Counter
from itertools import combinations, pairwise

import pytest

from games import GAMES
from games.cards import DECK
from games.niugui.plays import make_play, plays_in
from games.niugui.rules import Rules
from tests.games.casebook import load

NIUGUI = GAMES["niugui"]
RULES = Rules.of(NIUGUI.read_rules(None))
KNOWN = load("niugui_plays")


def evaluate(hands, rules=None):
    return NIUGUI.evaluate(hands, NIUGUI.read_rules(rules), "zh-hans")


def test_all_sets_of_up_to_five_cards_give_the_known_counts():
    plays = (make_play(cards, RULES) for size in range(1, 6) for cards in combinations(DECK, size))
    assert Counter(play.type for play in plays if play) == KNOWN["counts"]


def test_listing_the_plays_in_the_deck_gives_the_known_counts():
    assert Counter(play.type for play in plays_in(DECK, RULES)) == KNOWN["counts"]
    no_kicker = Rules.of(NIUGUI.read_rules({"joker_kicker": False}))
    assert Counter(play.type for play in plays_in(DECK, no_kicker)) == {**KNOWN["counts"], "four_with_one": 624}


@pytest.mark.parametrize(("cards", "kind"), KNOWN["types"].items())
def test_what_some_cards_make(cards, kind):
    [result] = evaluate([cards])
    assert (result["cards"], result["type"]) == (cards.split(), kind)
    assert (result["name"] is None, result["strength"] is None) == (kind is None, kind is None)


@pytest.mark.parametrize("case", KNOWN["ladders"], ids=lambda case: case["why"])
def test_each_play_beats_the_one_before(case):
    strengths = [result["strength"] for result in evaluate(case["rising"], case.get("rules"))]
    assert all(lower < higher for lower, higher in pairwise(strengths)), strengths


def test_card_order_never_matters():
    chance = random.Random(1)
    for play in plays_in(DECK, RULES):
        assert make_play(chance.sample(play.cards, len(play.cards)), RULES) == play


@pytest.mark.parametrize("flush_order", ["suit", "rank"])
def test_plays_from_one_deck_never_tie(flush_order):
    shared = {}
    for play in plays_in(DECK, Rules.of(NIUGUI.read_rules({"flush_order": flush_order}))):
        key = len(play.cards), play.strength
        shared.setdefault(key, []).append(set(play.cards))
    for equals in shared.values():
        assert set.intersection(*equals) or all(one & other for one, other in combinations(equals, 2))
