import json
import random

import pytest
from jsonschema import Draft202012Validator

from games import GAMES
from tests.games.casebook import each, load
from tests.games.niugui.simulation import play_out

VALIDATORS = {
    key: {name: Draft202012Validator(schema) for name, schema in game.schemas().items()} for key, game in GAMES.items()
}


def forms_that_fit(game, entered):
    return [name for name, form in VALIDATORS[game].items() if name.startswith("Round") and form.is_valid(entered)]


@pytest.mark.parametrize("game", GAMES)
def test_the_schemas_are_valid_and_inline(game):
    for schema in GAMES[game].schemas().values():
        Draft202012Validator.check_schema(schema)
        assert "$ref" not in json.dumps(schema)
        assert all(field["description"] for field in schema["properties"].values())


@each("rounds")
def test_a_round_that_settles_fits_exactly_one_form(case):
    assert len(forms_that_fit(case["game"], case["round"])) == 1
    rules = VALIDATORS[case["game"]]["Rules"]
    rules.validate(case.get("rules", {}))
    rules.validate(GAMES[case["game"]].read_rules(case.get("rules")))


def test_a_round_by_moves_fits_its_form():
    entered, _ = play_out(random.Random(1), GAMES["niugui"].read_rules(None), sitting_out=(1,))
    assert forms_that_fit("niugui", entered) == ["RoundByMoves"]


def test_what_is_malformed_does_not_fit():
    # The schemas can't know that a seat's `stack` is barred in a session.
    cases = [case for case in load("refusals") if case["refused"][0] == "Malformed" and "table" not in case]
    for case in cases:
        rules_fit = VALIDATORS[case["game"]]["Rules"].is_valid(case.get("rules", {}))
        assert not (rules_fit and forms_that_fit(case["game"], case["round"])), case["why"]
    assert len(cases) > 10


@pytest.mark.parametrize("explain", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_results_fit_the_hand_schema(game, explain):
    hands = load("niugui_plays")["types"] if game == "niugui" else [case["cards"] for case in load("niuniu_hands")]
    for result in GAMES[game].evaluate(list(hands), GAMES[game].read_rules(None), "zh-hant", explain=explain):
        VALIDATORS[game]["Hand"].validate(result)
        assert ("explanation" in result) == explain
