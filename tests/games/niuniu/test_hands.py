import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from games import GAMES
from games.cards import DECK
from games.niuniu import odds
from games.niuniu.evaluator import evaluator_for
from games.niuniu.hands import makes_ten
from games.niuniu.rules import Rules
from tests.games.casebook import load, settle
from tests.games.niuniu import literal

NIUNIU = GAMES["niuniu"]
KNOWN_COUNTS = {kind: tuple(counts) for kind, counts in load("niuniu_counts").items()}


def house(**given):
    return Rules.of(NIUNIU.read_rules(given))


def evaluate(hands, **given):
    return NIUNIU.evaluate(hands, NIUNIU.read_rules(given), "en")


def count_hands(rules, jokers):
    read = evaluator_for(rules.ranking).read
    wild = list(combinations(literal.JOKERS, jokers))
    return Counter(read(plain + held).type for plain in combinations(literal.PLAIN, 5 - jokers) for held in wild)


def test_all_3_162_510_hands_give_the_known_counts():
    columns = [count_hands(house(), jokers) for jokers in range(3)]
    assert sum(column.total() for column in columns) == 3_162_510
    assert {kind: tuple(column[kind] for column in columns) for kind in KNOWN_COUNTS} == KNOWN_COUNTS


def test_odds_give_the_known_counts_strongest_first():
    assert list(odds.counts_by_jokers(house()).items()) == list(KNOWN_COUNTS.items())
    assert odds.chances(house())["hydrogen_bomb"] == 78 / 3_162_510


def test_odds_without_jokers_are_those_of_52_cards():
    assert odds.counts(house(jokers=False)) == {kind: counts[0] for kind, counts in KNOWN_COUNTS.items() if counts[0]}


def test_odds_follow_the_house_rules():
    rules = house(specials=["flush", "hydrogen_bomb", "bomb", "straight"], hydrogen_needs_four=True)
    for jokers in (1, 2):
        reckoned = Counter({kind: counts[jokers] for kind, counts in odds.counts_by_jokers(rules).items()})
        assert reckoned == count_hands(rules, jokers)


@pytest.mark.parametrize("case", load("niuniu_hands"), ids=lambda case: case["cards"])
def test_a_known_hand_in_every_order(case):
    typed, *others = evaluate(list(permutations(case["cards"].split())), **case.get("rules", {}))
    assert {name: typed[name] for name in case["is"]} == case["is"]
    for other in others:
        assert [other[name] for name in ("type", "strength", "jokers")] == [
            typed[name] for name in ("type", "strength", "jokers")
        ]
        assert set(other["triple"] or ()) == set(typed["triple"] or ())


@pytest.mark.parametrize("case", load("niuniu_ties"), ids=lambda case: case["why"])
def test_a_tie_goes_the_known_way_and_says_why(case):
    rules = case.get("rules", {})
    winner, loser = evaluate([case["winner"], case["loser"]], **rules)
    assert winner["type"] == loser["type"]
    assert winner["strength"] > loser["strength"]
    entered = {"banker": 0, "seats": [{"cards": case["loser"]}, {"cards": case["winner"]}]}
    explanation = settle({"game": "niuniu", "rules": rules, "round": entered}).explanation
    [tie] = [message for message in explanation if message.code.startswith("tie")]
    assert [tie.code, tie.params.get("card") or tie.params["rank"], tie.params["beaten"]] == case["by"]


@pytest.mark.parametrize("seed", range(16))
def test_the_tables_agree_with_the_literal_rules(seed):
    chance = random.Random(seed)
    rules = NIUNIU.read_rules(literal.random_rules(chance) if seed else None)
    hands = [literal.rich_hand(chance) for _ in range(200)]
    judged = []
    for cards, result in zip(hands, NIUNIU.evaluate(hands, rules, "en"), strict=True):
        kind, key, stand_ins = literal.judge(cards, rules)
        assert result["type"] == kind, cards
        assert result["multiplier"] == rules["multipliers"][kind]
        if stand_ins is not None:
            assert [result["jokers"][joker] for joker in ("RJ", "BJ") if joker in cards] == stand_ins, cards
        check_split(result)
        judged.append((set(cards), key, result["strength"]))
    for (cards, key, strength), (other_cards, other_key, other_strength) in combinations(judged, 2):
        if cards.isdisjoint(other_cards):
            assert strength != other_strength, (cards, other_cards)
            assert (strength > other_strength) == (key > other_key), (cards, other_cards)


def check_split(result):
    if not result["type"].startswith("niu_"):
        assert result["triple"] is result["pair"] is None
        return
    assert sorted(result["triple"] + result["pair"]) == sorted(result["cards"])
    three, two = (
        sum(literal.points(result["jokers"].get(card, card)) for card in result[part]) for part in ("triple", "pair")
    )
    assert (len(result["triple"]), three % 10) == (3, 0)
    assert result["type"] == f"niu_{two % 10 or 'niu'}"


def test_ten_hands_from_one_deck_never_tie_and_order_never_matters():
    chance = random.Random(1)
    strength = evaluator_for(house().ranking).strength
    for _ in range(2000):
        deck = chance.sample(DECK, 50)
        hands = [deck[start : start + 5] for start in range(0, 50, 5)]
        assert len({strength(hand) for hand in hands}) == 10
        assert [strength(chance.sample(hand, 5)) for hand in hands] == [strength(hand) for hand in hands]


@pytest.mark.parametrize(
    ("three", "expected"),
    [
        ("3S 7H KC", True),
        ("AS 4H 5C", True),
        ("AS 4H 6C", False),
        ("RJ AS 2S", True),
        ("5S 5H", False),
        ("KS KS KH", False),
    ],
)
def test_makes_ten(three, expected):
    assert makes_ten(three.split()) is expected


def test_rules_that_leave_the_ranking_alone_share_a_table():
    assert evaluator_for(house(base=7, multipliers="high", banker="none").ranking) is evaluator_for(house().ranking)


def test_the_cache_of_tables_is_bounded():
    assert evaluator_for.cache_info().maxsize <= 64
