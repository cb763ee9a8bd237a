"""Loads the cases in `cases/`, and settles one."""

import json
from pathlib import Path

import pytest

from games import GAMES
from games.contract import Table


def load(name):
    return json.loads((Path(__file__).parent / "cases" / f"{name}.json").read_text(encoding="utf-8"))


def each(*names):
    """Runs a test on every case in the named files."""
    cases = [case for name in names for case in load(name)]
    return pytest.mark.parametrize("case", cases, ids=[case["why"] for case in cases])


def no_draw(seats):
    raise AssertionError(f"needless draw among {seats}")


def settle(case):
    """A case that expects a draw gives the seats `offered`, and gets the last of them."""

    def draw(seats):
        assert list(seats) == case["offered"]
        return seats[-1]

    game = GAMES[case["game"]]
    rules, table = game.read_rules(case.get("rules")), Table(**case.get("table", {}))
    return game.settle(case["round"], rules, table, draw if "offered" in case else no_draw)
