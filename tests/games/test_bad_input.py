"""Whatever JSON comes in, a game either answers or refuses in words that are safe to store and send."""

import json
import random
from functools import reduce

import pytest

from games import GAMES
from games.contract import MAX_SCORE, Table
from games.errors import GameError
from games.text import LANGUAGES
from tests.games.casebook import load
from tests.games.niugui.simulation import play_out

HOSTILE = "{0}{x!r:>9}\x00\ud800" * 200
JUNK = [
    *(None, True, False, 0, 1, 3, -1, 99, 1.5, 2.0, float("nan"), float("inf"), MAX_SCORE, 10**5000, -(10**5000)),
    *("", "AS", "RJ", "bomb", "high", "none", HOSTILE, "\u0301\u0316" * 1000),
    *([], [None], [0, 0], [[]], [{}], [HOSTILE], [None] * 101, list(range(200)), {}, {HOSTILE: 1}, {"scores": []}),
    reduce(lambda inner, _: [inner], range(2000), []),
]


def mutations(value):
    """The value with one part of it replaced by junk, dropped or added to."""
    yield from JUNK
    if isinstance(value, dict):
        yield {**value, HOSTILE: 1}
        for key, item in value.items():
            yield {name: other for name, other in value.items() if name != key}
            yield from ({**value, key: changed} for changed in mutations(item))
    elif isinstance(value, list):
        yield value + value[:1]
        for index, item in enumerate(value[:4]):
            yield value[:index] + value[index + 1 :]
            yield from ([*value[:index], changed, *value[index + 1 :]] for changed in mutations(item))


def attempt(call, *arguments):
    try:
        return call(*arguments)
    except GameError as error:
        shown = json.dumps(
            [error.path, *(error.message.as_json(language) for language in LANGUAGES)], ensure_ascii=False
        )
        assert len(shown.encode()) < 4000
        assert "\\u0000" not in shown
        return None


def check_rounds(game, entered, rules, table):
    for changed in mutations(entered):
        if settlement := attempt(game.settle, changed, rules, table, min):
            scores = [score for score in settlement.scores if score is not None]
            assert sum(scores) == -table.club_share
            assert all(type(score) is int and abs(score) <= MAX_SCORE for score in scores)
            json.dumps([game.report(settlement, "en"), game.canonical(changed)], allow_nan=False)


@pytest.mark.parametrize("case", load("rounds"), ids=lambda case: case["why"])
def test_any_round(case):
    game = GAMES[case["game"]]
    check_rounds(game, case["round"], game.read_rules(case.get("rules")), Table(**case.get("table", {})))


def test_any_list_of_moves():
    game = GAMES["niugui"]
    entered, _ = play_out(random.Random(1), game.read_rules(None), sitting_out=(1,))
    check_rounds(game, entered, game.read_rules(None), Table())


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_house_rules(game):
    for changed in mutations(game.read_rules(None)):
        if rules := attempt(game.read_rules, changed):
            assert game.read_rules(rules) == rules
            json.dumps(game.tables(rules, "en"), allow_nan=False)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_any_hands(game):
    for changed in mutations([["3S", "7H", "TC", "4D", "RJ"], "大王 红桃2 红桃5 红桃7 红桃K"]):
        json.dumps(attempt(game.evaluate, changed, game.read_rules(None), "en"), ensure_ascii=False).encode()
