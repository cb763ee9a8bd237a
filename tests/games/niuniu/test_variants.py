"""坎斗, 顺斗, ties to the banker, 牛九上庄 and 无花牌."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, product
from math import comb

import pytest

from games import GAMES
from games.contract import Table
from games.errors import Illegal
from games.niuniu import odds
from games.niuniu.evaluator import evaluator_for
from games.niuniu.rules import Rules
from games.referee import Start
from games.referees import REFEREES
from games.text import LANGUAGES
from tests.games.casebook import no_draw, settle
from tests.games.niuniu import literal

NIUNIU = GAMES["niuniu"]
NEW = ("triples_count", "runs_count", "faces", "type_ties", "bank_from", "runs_ace_high")
TRIPLES, RUNS, NO_FACES = {"triples_count": True}, {"runs_count": True}, {"faces": False}
COUNTINGS = [dict(zip(NEW, values, strict=False)) for values in product([False, True], repeat=3)]
ACE_HIGH = {**RUNS, "runs_ace_high": True}
COUNTINGS.append(ACE_HIGH)
each_counting = pytest.mark.parametrize("counting", COUNTINGS, ids=str)


def evaluate(cards, given, language="en"):
    return NIUNIU.evaluate([cards], NIUNIU.read_rules(given), language, explain=True)[0]


def play(given, *hands, **named):
    """Seat 0 banks. A hand is its cards, its type or its whole entry."""
    seats = [hand if isinstance(hand, dict) else {"cards" if " " in hand else "type": hand} for hand in hands]
    return settle({"game": "niuniu", "rules": given, "round": {"banker": 0, "seats": seats, **named}})


def check_against_the_literal_rules(hands, rules):
    for cards, result in zip(hands, NIUNIU.evaluate(hands, rules, "en"), strict=True):
        kind, _, stand_ins = literal.judge(cards, rules)
        assert result["type"] == kind, cards
        reported = [result["jokers"][joker] for joker in ("RJ", "BJ") if joker in cards]
        if stand_ins is not None and len({*cards, *stand_ins}) == 5 + len(stand_ins):
            assert reported == stand_ins, cards
        assert set(reported) <= set(literal.plain_cards(rules))
        if kind.startswith("niu_"):
            three, two = ([result["jokers"].get(card, card) for card in result[part]] for part in ("triple", "pair"))
            assert literal.serves(three, rules), cards
            assert kind == f"niu_{sum(map(literal.points, two)) % 10 or 'niu'}", cards


@pytest.mark.parametrize(
    ("cards", "given", "kind", "triple", "why"),
    [
        ("4S 4H 4C 9D KS", {}, "no_niu", None, "no_niu"),
        ("4S 4H 4C 9D KS", TRIPLES, "niu_9", "4S 4H 4C", "niu_by_triple"),
        ("4S 4H 4C 9D KS", RUNS, "no_niu", None, "no_niu"),
        ("4S 4H 4C 2D 7S", {}, "niu_1", "4S 4H 2D", "niu"),
        ("4S 4H 4C 2D 7S", TRIPLES, "niu_9", "4S 4H 4C", "niu_by_triple"),
        ("3S 3H 3C 4D 7S", TRIPLES, "niu_niu", "3S 3H 4D", "niu"),
        ("2S 3H 4C 6D 8S", RUNS, "niu_4", "2S 3H 4C", "niu_by_run"),
        ("AS 2H 3C 9D 9S", RUNS, "niu_8", "AS 2H 3C", "niu_by_run"),
        ("9S TH JC 4D 4S", RUNS, "niu_8", "9S TH JC", "niu_by_run"),
        ("QS KH AC 4D 4S", RUNS, "no_niu", None, "no_niu"),
        ("QS KH AC 4D 4S", ACE_HIGH, "niu_8", "QS KH AC", "niu_by_run"),
        ("QS KH AC 4D 4S", {"runs_ace_high": True}, "no_niu", None, "no_niu"),
        ("KS AH 2C 2D 4S", ACE_HIGH, "no_niu", None, "no_niu"),
        ("4S 4H RJ 9D KS", TRIPLES, "niu_9", "4S 4H RJ", "niu_by_triple"),
        ("5S 6H RJ 2D 8S", RUNS, "niu_niu", "5S 6H RJ", "niu"),
    ],
)
def test_known_hands(cards, given, kind, triple, why):
    hand = evaluate(cards, given)
    assert (hand["type"], hand["triple"]) == (kind, triple and triple.split())
    assert hand["explanation"][-1]["code"] == why


@pytest.mark.parametrize(
    ("cards", "given", "kind", "joker"),
    [
        ("7S 8H 9C TD RJ", {}, "straight", "JS"),
        ("7S 8H 9C TD RJ", NO_FACES, "straight", "6S"),
        ("2H 5H 7H 9H RJ", NO_FACES, "flush", "TH"),
        ("TS TH TC TD RJ", NO_FACES, "hydrogen_bomb", "9S"),
        ("TS TH TC TD RJ", {**NO_FACES, "specials": []}, "niu_niu", "TS"),
    ],
)
def test_no_joker_stands_for_a_face_that_is_not_in_the_deck(cards, given, kind, joker):
    hand = evaluate(cards, given)
    assert (hand["type"], hand["jokers"]) == (kind, {"RJ": joker})


@each_counting
def test_random_hands_agree_with_the_literal_rules(counting):
    chance = random.Random(str(counting))
    rules = NIUNIU.read_rules({**literal.random_rules(chance), **counting})
    deck = {*literal.plain_cards(rules), *literal.JOKERS}
    rich = [hand for hand in (literal.rich_hand(chance) for _ in range(80)) if deck.issuperset(hand)]
    check_against_the_literal_rules(rich + [chance.sample(sorted(deck), 5) for _ in range(150)], rules)


@pytest.mark.slow
@each_counting
def test_every_set_of_ranks_agrees_with_the_literal_rules(counting):
    """Without special hands, which would hide most hands with a joker. Suits then make no difference."""
    rules = NIUNIU.read_rules({**counting, "specials": []})
    ranks = literal.RANKS if rules["faces"] else literal.RANKS[:10]
    for jokers in range(3):
        held = (each for each in combinations_with_replacement(ranks, 5 - jokers) if each.count(each[0]) < 5)
        hands = [[rank + "SHCD"[n % 4] for n, rank in enumerate(each)] + literal.JOKERS[:jokers] for each in held]
        check_against_the_literal_rules(hands[:: 9 if jokers == 2 else 1], rules)


@pytest.mark.parametrize(("jokers", "cards"), [(True, 42), (False, 40)])
def test_odds_are_those_of_every_hand_in_the_short_deck(jokers, cards):
    rules = Rules.of(NIUNIU.read_rules({**TRIPLES, **RUNS, **NO_FACES, "jokers": jokers}))
    read = evaluator_for(rules.ranking).read
    counted = Counter(read(hand).type for hand in combinations(rules.deck, 5))
    assert Counter(odds.counts(rules)) == counted
    assert counted.total() == comb(cards, 5)
    assert {"five_faces", "four_faces"}.isdisjoint(odds.counts(rules))


def test_without_faces_a_face_card_its_types_and_a_ninth_player_are_refused():
    with pytest.raises(Illegal, match="no ♥Q") as refused:
        play(NO_FACES, "niu_1", "AS 2S 3S QH 5S")
    assert (refused.value.message.code, refused.value.path[:3]) == ("faces_not_in_play", ("seats", 1, "cards"))
    with pytest.raises(Illegal, match="not in play"):
        play(NO_FACES, "niu_1", "five_faces")
    types = [f"niu_{points}" for points in range(1, 10)]
    assert len(play(NO_FACES, *types[:8]).scores) == NIUNIU.most_players(NIUNIU.read_rules(NO_FACES)) == 8
    with pytest.raises(Illegal, match="2 to 8 players, not 9"):
        play(NO_FACES, *types)


def test_a_tie_of_types_goes_to_the_banker_whatever_the_cards():
    low, high, given = "2S 3H 5C 4D 4S", "KS QH JC 5D 3S", {"type_ties": "banker"}
    assert play({}, low, high).scores == (-2, 2)
    played = play(given, low, high, "niu_8", "niu_9")
    assert played.scores == (2, -2, -2, 2)
    assert [step.code for step in played.explanation].count("tie_to_banker") == 2
    assert play({**given, "banker": "none"}, low, high).scores == (-2, 2)
    assert play(given, "niu_8", {"type": "niu_8", "beats_banker": False}).scores == (2, -2)
    with pytest.raises(Illegal, match="the house gives to the banker"):
        play(given, "niu_8", {"type": "niu_8", "beats_banker": True})


def test_a_banker_who_wins_a_tie_keeps_the_bank():
    low, high = "2S 3H 5C 2D 8S", "KS QH JC 5D 5S"
    assert play({"banker": "niu_niu"}, low, high).next_due == 1
    given = {"banker": "niu_niu", "type_ties": "banker"}
    assert play(given, low, high).next_due == play(given, "niu_niu", "niu_niu", "niu_niu").next_due == 0
    assert play(given, "niu_1", low, high).next_due == 2
    with pytest.raises(Illegal, match="say which wins"):
        play(given, "niu_1", "niu_niu", "niu_niu")


@pytest.mark.parametrize(
    ("given", "best", "takes"),
    [
        ({}, "niu_9", False),
        ({"bank_from": "niu_9"}, "niu_9", True),
        ({"bank_from": "niu_9"}, "bomb", True),
        ({"bank_from": "niu_9"}, "niu_8", False),
        ({"bank_from": "niu_9", "banker": "fixed"}, "niu_9", False),
        ({"bank_from": "bomb"}, "flush", False),
        ({"bank_from": "bomb", "specials": ["flush", "bomb"]}, "flush", True),
        ({"bank_from": "flush", "specials": ["bomb", "straight"]}, "bomb", True),
        ({"bank_from": "flush", "specials": ["bomb", "straight"]}, "straight", False),
        ({"bank_from": "flush", "specials": []}, "niu_niu", False),
    ],
)
def test_the_least_type_that_takes_the_bank(given, best, takes):
    assert play({"banker": "niu_niu", **given}, "niu_2", "niu_1", best).next_due == (2 if takes else 0)


@pytest.mark.parametrize("banker", ["bid", "fixed", "niu_niu", "none"])
def test_refereed_rounds_agree_with_the_literal_rules(banker):
    chance, referee = random.Random(banker), REFEREES["niuniu"]
    given = {**TRIPLES, **RUNS, **NO_FACES, "type_ties": "banker", "bank_from": "niu_9", "jokers": banker == "bid"}
    rules = NIUNIU.read_rules({**given, "banker": banker})
    with pytest.raises(Illegal, match="2 to 8 players"):
        referee.shuffle(Start(rules, Table(9), {}, 1), chance.shuffle)
    for _ in range(8):
        start = Start(rules, Table(8), {}, 1)
        state = referee.begin(start, referee.shuffle(start, chance.shuffle))
        while state.waiting:
            seat = state.waiting[0]
            hand, offered = state.hands()[seat], state.own(seat, "en").legal_plays
            if hand and set(hand).isdisjoint(literal.JOKERS):
                assert offered == [*(three for three in combinations(hand, 3) if literal.serves(three, rules)), ()]
            state = state.after(seat, {"cards": list(chance.choice(offered))} if hand else state.default(seat))
        entered = state.entered()
        seats = [{"bid": 0, "bet": 1, **seat} for seat in entered["seats"]]
        scores = literal.scores(seats, entered.get("banker", 0), [10**6] * 8, rules)
        assert list(NIUNIU.settle(entered, rules, start.table, no_draw).scores) == scores


def test_rules_stored_before_these_existed_mean_their_defaults():
    full = NIUNIU.read_rules(None)
    stored = {name: value for name, value in full.items() if name not in NEW}
    assert Rules.of(stored) == Rules.of(full)
    assert NIUNIU.version == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_named_variant_is_a_change_of_valid_rules(language):
    variants = NIUNIU.describe(language)["variants"].values()
    assert {name for each in variants for name in each["rules"]} >= set(NEW) - {"runs_ace_high"}
    for each in variants:
        assert NIUNIU.read_rules(each["rules"]) != NIUNIU.read_rules(None)
        assert each["name"].isascii() == (language == "en")
