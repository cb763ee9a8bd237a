import random

import pytest

from games import GAMES
from games.cards import DECK
from games.contract import Table
from games.niuniu.banker import candidates, winning_bid
from games.niuniu.rules import Rules
from games.niuniu.stacks import largest_bet, share_out
from tests.games.casebook import no_draw, settle
from tests.games.niuniu import literal

NIUNIU = GAMES["niuniu"]


def random_round(chance, rules):
    count = chance.randint(2, 10)
    deck = chance.sample(DECK, 50)
    stacks = [chance.choice([1, 7, 30, 200, 5000]) for _ in range(count)]
    bids = [chance.randint(0, 4) for _ in range(count)]
    banker = bids.index(max(bids))
    bid = bids[banker] if rules["banker"] == "bid" else 1
    bets = [chance.randint(1, largest_bet(stack, bid, Rules.of(rules))) for stack in stacks]
    seats = [{"cards": deck[5 * seat : 5 * seat + 5], "bid": bids[seat], "bet": bets[seat]} for seat in range(count)]
    return {"banker": banker, "seats": seats}, stacks


@pytest.mark.parametrize("banker_rule", ["bid", "fixed", "rotate", "niu_niu", "none"])
def test_random_rounds_agree_with_the_literal_rules(banker_rule):
    chance = random.Random(banker_rule)
    for _ in range(3):
        rules = NIUNIU.read_rules({**literal.random_rules(chance), "banker": banker_rule})
        for _ in range(30):
            entered, stacks = random_round(chance, rules)
            settlement = NIUNIU.settle(entered, rules, Table(len(stacks), stacks), no_draw)
            assert list(settlement.scores) == literal.scores(entered["seats"], entered["banker"], stacks, rules)
            assert sum(settlement.scores) == 0
            assert all(stack + score >= 0 for stack, score in zip(stacks, settlement.scores, strict=True))


def test_calling_the_types_settles_as_showing_the_cards_does():
    chance = random.Random(2)
    rules = NIUNIU.read_rules(None)
    for _ in range(300):
        entered, stacks = random_round(chance, rules)
        table = Table(len(stacks), stacks)
        shown = NIUNIU.settle(entered, rules, table, no_draw)
        hands = NIUNIU.report(shown, "en")["hands"]
        for number, (seat, hand) in enumerate(zip(entered["seats"], hands, strict=True)):
            if number != entered["banker"]:
                seat["beats_banker"] = hand["strength"] > hands[entered["banker"]]["strength"]
            if chance.random() < 0.6:
                del seat["cards"]
                seat["type"] = hand["type"]
        called = NIUNIU.settle(entered, rules, table, no_draw)
        assert (called.scores, called.facts) == (shown.scores, shown.facts)


def test_the_report_gives_each_hand_and_each_payment_with_its_factors():
    seats = [{"bid": 3, "cards": "3S 7H TC 4D 5S", "stack": 10}, None, {"bet": 2, "type": "niu_niu"}]
    settlement = settle({"game": "niuniu", "rules": {"base": 2}, "round": {"seats": seats, "sitting_out": [1]}})
    report = NIUNIU.report(settlement, "zh-hans", ["王", "李", "张"])
    assert (report["scores"], report["outcome"], report["banker"]) == ([-10, None, 10], None, 0)
    assert [hand and (hand["name"], hand["triple"]) for hand in report["hands"]] == [
        ("牛九", ["3S", "7H", "TC"]),
        None,
        ("牛牛", None),
    ]
    factors = {"base": 2, "bid": 3, "bet": 2, "multiplier": 3}
    assert report["payments"] == [{"payer": 0, "payee": 2, "type": "niu_niu", **factors, "owed": 36, "paid": 10}]
    assert [step["text"] for step in report["explanation"]] == [
        "王叫 3 倍，抢到庄。",
        "王：♠3、♥7、♣10凑成 20 点，余下♦4、♠5共 9 点，是牛九。",
        "张：报牛牛。",
        "王输给张：底分 2 × 抢庄 3 × 下注 2 × 牛牛 3 倍 = 36 分。",
        "庄家的分不够赔，按比例分配：张应得 36 分，实得 10 分。",
    ]


def test_a_joker_is_explained_with_the_card_that_it_became():
    [result] = NIUNIU.evaluate(["RJ 5S 6S 7S 8S"], NIUNIU.read_rules(None), "en", explain=True)
    text = "The red joker stands for the ♠9."
    assert result["explanation"][0] == {"code": "joker", "joker": "RJ", "card": "9S", "text": text}


def test_the_tables_list_only_the_types_in_play():
    rules = NIUNIU.read_rules({"specials": ["flush", "hydrogen_bomb", "bomb"], "jokers": False, "multipliers": "high"})
    tables = NIUNIU.tables(rules, "zh-hant")
    strongest = [(row["name"], row["multiplier"]) for row in tables["types"][:3]]
    assert strongest == [("同花牛", 5), ("炸彈", 5), ("牛牛", 4)]
    assert tables["top_multiplier"] == 5


def test_candidates_for_the_bank():
    assert (candidates({0: 1, 2: 3, 5: 3}), winning_bid({0: 1, 2: 3, 5: 3})) == ([2, 5], 3)
    assert (candidates({0: 0, 1: 0}), winning_bid({0: 0, 1: 0})) == ([0, 1], 1)


@pytest.mark.parametrize(("holding", "bet"), [(None, 5), (1, 1), (59, 1), (60, 2), (89, 2), (90, 3), (10**6, 5)])
def test_the_largest_bet_covers_the_worst_loss(holding, bet):
    assert largest_bet(holding, 3, Rules.of(NIUNIU.read_rules({"base": 2}))) == bet


@pytest.mark.parametrize(
    ("funds", "claims", "shares"),
    [
        (100, {1: 100, 2: 100}, {1: 50, 2: 50}),
        (10, {3: 5, 1: 5, 2: 5}, {1: 4, 2: 3, 3: 3}),
        (5, {1: 2, 2: 7}, {1: 1, 2: 4}),
        (10**17 + 1, {1: 10**18, 2: 10**18}, {1: 5 * 10**16 + 1, 2: 5 * 10**16}),
        (50, {1: 2, 2: 7}, {1: 2, 2: 7}),
    ],
)
def test_a_short_banker_pays_by_largest_remainder(funds, claims, shares):
    assert share_out(funds, claims) == shares
