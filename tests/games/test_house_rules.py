import json

import pytest

from games import GAMES
from games.errors import Illegal
from games.text import LANGUAGES
from tests.games.casebook import load

NIUGUI, NIUNIU = GAMES["niugui"], GAMES["niuniu"]
KNOWN = load("house_rules")
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_the_defaults(game):
    assert game.read_rules(None) == game.read_rules({}) == game.describe("en")["rules"] == KNOWN[game.key]


@pytest.mark.parametrize("preset", KNOWN["presets"])
def test_a_preset_replaces_every_multiplier(preset):
    rules = NIUNIU.read_rules({"multipliers": preset}, {"multipliers": {"no_niu": 9}})
    assert list(rules["multipliers"].values()) == KNOWN["presets"][preset]
    assert NIUNIU.read_rules(NIUNIU.describe("en")["presets"][preset]["rules"]) == rules


def test_given_rules_lie_over_defaults_key_by_key():
    rules = NIUGUI.read_rules(
        {"points": {"edge": 4}, "base": 2}, {"points": {"sweep": 5}, "base": 3, "pass_locks": True}
    )
    assert rules == {**KNOWN["niugui"], "base": 2, "points": {"sweep": 5, "edge": 4, "solo": 3}, "pass_locks": True}


def test_null_turns_a_default_stack_off():
    defaults = NIUNIU.read_rules({"stack": 100})
    assert NIUNIU.starting_stack(NIUNIU.read_rules({}, defaults)) == 100
    assert NIUNIU.starting_stack(NIUNIU.read_rules({"stack": None}, defaults)) is None


def test_reading_rules_again_changes_nothing():
    rules = NIUNIU.read_rules({"multipliers": "linear", "specials": ["flush"], "stack": 5})
    assert NIUNIU.read_rules(json.loads(json.dumps(rules))) == rules


def test_a_caller_cannot_change_the_defaults():
    rules = NIUNIU.read_rules(None)
    rules["multipliers"].clear()
    rules["specials"].clear()
    assert NIUNIU.read_rules(None) == KNOWN["niuniu"]


def offered_values(field):
    """What a form drawn from the description could send."""
    choices = [choice["value"] for choice in field.get("choices", ())]
    match field["kind"]:
        case "integer":
            return [field["min"], field["max"], *([None] if field["nullable"] else [])]
        case "integers":
            return [dict.fromkeys(choices, field[limit]) for limit in ("min", "max")]
        case "ordering":
            return [[], choices[::-1]]
    return {"boolean": [True, False], "choice": choices}[field["kind"]]


@each_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_form_can_be_drawn_from_the_description(game, language):
    fields = json.loads(json.dumps(game.describe(language)))["rule_fields"]
    assert {field["name"]: field["default"] for field in fields} == KNOWN[game.key]
    for field in fields:
        assert field["label"].isascii() == field["help"].isascii() == (language == "en")
        for value in offered_values(field):
            assert game.read_rules({field["name"]: value})[field["name"]] == value
        if field["kind"] == "integer":
            for beyond in (field["min"] - 1, field["max"] + 1):
                with pytest.raises(Illegal, match=field["name"]):
                    game.read_rules({field["name"]: beyond})
