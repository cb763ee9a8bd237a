"""The rules pages in docs/ say what the code does."""

import doctest
import json
import re
from pathlib import Path

import pytest

from games import GAMES
from tests.games.casebook import load, settle

DOCS = Path(__file__).parents[2] / "docs" / "players"
each_language = pytest.mark.parametrize("suffix", [".md", ".zh.md"])
each_game = pytest.mark.parametrize("game", GAMES)


def page(game, suffix):
    return (DOCS / f"{game}{suffix}").read_text(encoding="utf-8")


def rows(text):
    """Table rows by the code in their first cell."""
    return {key: rest.split(" | ") for key, rest in re.findall(r"^\| `(\w+)` \| (.*) \|$", text, re.MULTILINE)[::-1]}


def numbers(cells):
    return [int(cell.replace(",", "").replace("−", "-")) for cell in cells]


@each_game
def test_the_python_examples_run(game):
    failed, attempted = doctest.testfile(str(DOCS / f"{game}.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@each_game
@each_language
def test_the_example_rounds_settle(game, suffix):
    examples = re.findall(r"```json\n(.*?)```", page(game, suffix), re.DOTALL)
    assert examples
    for example in examples:
        assert any(settle({"game": game, "round": json.loads(example)}).scores)


@each_game
@each_language
def test_every_house_rule_is_given_with_its_default(game, suffix):
    table = rows(page(game, suffix))
    for name, default in GAMES[game].read_rules(None).items():
        assert name in ("multipliers", "specials") or json.loads(table[name][0].strip("`")) == default


@each_language
def test_the_table_of_niuniu_hands(suffix):
    table, niuniu = rows(page("niuniu", suffix)), GAMES["niuniu"]
    presets = [niuniu.read_rules({"multipliers": preset})["multipliers"] for preset in ({}, "high", "linear")]
    for kind, counts in load("niuniu_counts").items():
        assert numbers(table[kind][2:]) == [*(multipliers[kind] for multipliers in presets), *counts]


@each_language
def test_the_table_of_niugui_outcomes(suffix):
    table = rows(page("niugui", suffix))
    for row in GAMES["niugui"].describe("zh-hans")["outcomes"]:
        name, _, *scores = table[row["outcome"]]
        assert [name, *numbers(scores)] == [row["name"], row["black"], row["red"]]
