"""The pad scores with no network. Its rules must agree with `games`, on every field that it shows."""

import json
import shutil
import subprocess
from collections import Counter
from itertools import permutations
from random import Random

import pytest

from games import GAMES
from games.cards import DECK, JOKERS, RANKS, RUNS, SUITS
from games.contract import Table
from games.errors import GameError
from games.niuniu.rules import Rules
from ledger.pad import rules_data
from tests.games.niuniu.literal import rich_hand
from tests.servers import ROOT, unavailable

NIUGUI, NIUNIU = GAMES["niugui"], GAMES["niuniu"]


def require_agreement(cases):
    """Each case is a question for the phone, and the answer of `games`."""
    if not shutil.which("node"):
        unavailable("no Node on PATH")
    games = {key: game.describe("en") for key, game in GAMES.items()}
    asked = json.dumps({"games": games, "questions": [question for question, _answer in cases]})
    command = ["node", "tests/scripts/rules-on-the-phone.js"]
    done = subprocess.run(command, input=asked, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    for (question, answer), on_the_phone in zip(cases, json.loads(done.stdout), strict=True):
        assert on_the_phone == answer, question


def random_rules(game, chance):
    """Varies every rule that the game declares, so a new one is compared as soon as it exists."""

    def value(rule):
        choices = [each["value"] for each in rule.get("choices", ())]
        match rule["kind"]:
            case "boolean":
                return chance.random() < (0.75 if rule["default"] else 0.5)
            case "choice":
                return chance.choice(choices)
            case "ordering":
                return chance.choice([choices, chance.sample(choices, chance.randint(0, len(choices)))])
            case "integers":
                return {key: chance.randint(rule["min"], 9) for key in choices}
        return None if rule.get("nullable") and chance.random() < 0.5 else chance.randint(1, 5)

    return game.read_rules({rule["name"]: value(rule) for rule in game.describe("en")["rule_fields"]})


def niuniu_hand(chance, deck):
    """Half are from the corners of the deck, where the special hands are."""
    rich = rich_hand(chance)
    return rich if chance.random() < 0.5 and set(rich) <= set(deck) else chance.sample(deck, 5)


def niugui_play(chance):
    suit, run, two = chance.choice(SUITS), chance.choice(RUNS), chance.sample(RANKS, 2)
    sets = [rank + each for rank in two for each in SUITS]
    runs = [[rank + suit for rank in run], [rank + chance.choice(SUITS) for rank in run]]
    pool = chance.choice([DECK, [rank + suit for rank in RANKS], sets, [*sets[:4], *JOKERS], *runs])
    return chance.sample(pool, chance.choice([1, 2, 3, 4, 5, 5, 5, 5]))


def niuniu_round(chance, rules):
    """Often illegal. Few types are called, so that they tie."""
    house, count = Rules.of(rules), chance.randint(2, 9)
    deck, called, shown = list(house.deck), chance.sample(house.types, 3), chance.choice([0, 0.6, 1, 1])
    out = [seat for seat in range(count) if chance.random() < 0.1]
    stacks = None if house.stack is None else [chance.choice([0, 3, 40, 300, 999, 999]) for _seat in range(count)]
    seats = []
    for seat in range(count):
        given = {"bid": chance.randint(0, house.max_bid), "bet": chance.choice([1, 1, 1, house.max_bet])}
        if chance.random() < shown and len(deck) >= 5:
            given["cards"] = niuniu_hand(chance, deck)
            deck = [card for card in deck if card not in given["cards"]]
        else:
            given["type"] = chance.choice(called)
        seats.append(None if seat in out or (stacks and not stacks[seat]) else given)
    named = {"banker": chance.randrange(count)} if chance.random() < 0.4 else {}
    return {"seats": seats, "sitting_out": out, **named}, Table(count, stacks, chance.randrange(count))


def niugui_round(chance, rules):
    count = chance.randint(4, 6)
    playing = chance.sample(range(count), 4)
    sides = {name: chance.choice(playing) for name in ("spade_2", "spade_3")}
    out = sorted(set(range(count)) - set(playing))
    return {**sides, "finish": playing[: chance.randint(1, 4)], "sitting_out": out}, Table(count)


def by_hand(chance, entered, table):
    out = entered["sitting_out"]
    scores = [None if seat in out else chance.randint(-9, 9) for seat in range(table.seats)]
    scores[chance.randrange(table.seats)] = None
    return {"scores": scores, "sitting_out": out}


def settled(game, entered, rules, table, chance):
    """Answers the questions about ties as a table would. None if the round is illegal."""
    try:
        return game.settle(entered, rules, table, min)
    except GameError as error:
        if error.message.code == "tie_undecided":
            entered["seats"][error.message.params["seat"]]["beats_banker"] = chance.random() < 0.5
        elif error.message.code == "best_undecided":
            entered["best"] = chance.choice(error.message.params["seats"])
        else:
            return None
    return settled(game, entered, rules, table, chance)


def round_case(game, entered, rules, table, settlement):
    answer = {"scores": list(settlement.scores), "outcome": settlement.outcome, "facts": settlement.facts}
    if "seats" in entered:
        answer |= settlement.detail("en")
    setting = {"rules": rules, "stacks": table.stacks, "due": table.due}
    return ["settle", game.key, entered, setting], answer | {"due": settlement.next_due}


def test_the_data_file_is_what_the_games_give_now():
    assert rules_data.FILE.read_text(encoding="utf-8") == rules_data.module_text(), "python -m ledger.pad.rules_data"


@pytest.mark.parametrize(("houses", "each"), [(2, 500), pytest.param(100, 1000, marks=pytest.mark.slow)])
def test_niuniu_hands(houses, each):
    chance, cases = Random(23), []
    for _house in range(houses):
        rules = random_rules(NIUNIU, chance)
        hands = [niuniu_hand(chance, Rules.of(rules).deck) for _hand in range(each)]
        answers = NIUNIU.evaluate(hands, rules, "en")
        cases += [(["evaluate", "niuniu", hand, rules], answer) for hand, answer in zip(hands, answers, strict=True)]

    assert len({answer["type"] for _question, answer in cases}) >= (20 if houses > 2 else 11)
    require_agreement(cases)


def test_niugui_plays():
    chance, cases = Random(23), []
    for _house in range(20):
        rules, plays = random_rules(NIUGUI, chance), [niugui_play(chance) for _play in range(150)]
        answers = NIUGUI.evaluate(plays, rules, "en")
        cases += [(["evaluate", "niugui", play, rules], answer) for play, answer in zip(plays, answers, strict=True)]

    assert len({answer["type"] for _question, answer in cases}) == 10
    require_agreement(cases)


@pytest.mark.parametrize(("houses", "each"), [(5, 60), pytest.param(100, 100, marks=pytest.mark.slow)])
@pytest.mark.parametrize(("game", "make"), [(NIUNIU, niuniu_round), (NIUGUI, niugui_round)], ids=["niuniu", "niugui"])
def test_rounds_and_tables(game, make, houses, each):
    chance, cases, reasons = Random(23), [], Counter()
    for house in range(1, houses + 1):
        rules = random_rules(game, chance)
        while len(cases) < house * (each + 1) - 1:
            entered, table = make(chance, rules)
            entered = by_hand(chance, entered, table) if chance.random() < 0.05 else entered
            if settlement := settled(game, entered, rules, table, chance):
                cases.append(round_case(game, entered, rules, table, settlement))
                reasons.update(step.code for step in settlement.explanation)
        cases.append((["tablesUnder", game.key, rules], game.tables(rules, "en")))

    if game is NIUNIU and houses > 5:
        rare = ["takes_bank", "banker_short", "payer_short", "tie_called", "tie_to_banker", "tie_by_suit", "tie_by_run"]
        assert [code for code in rare if not reasons[code]] == []
    require_agreement(cases)


def test_a_short_banker_shares_out_points_too_large_for_a_float():
    rules = NIUNIU.read_rules({"base": 10**9 + 7, "banker": "fixed", "stack": 1, "multipliers": "linear"})
    table, cases = Table(4, [10**11 + 1, 10**12, 10**12, 10**12]), []
    for types in permutations(["bomb", "five_small", "hydrogen_bomb"]):
        entered = {"seats": [{"type": "no_niu"}, *({"type": kind, "bet": 5} for kind in types)]}
        cases.append(round_case(NIUNIU, entered, rules, table, NIUNIU.settle(entered, rules, table, min)))

    require_agreement(cases)
