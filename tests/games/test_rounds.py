"""Both games through the contract, on the rounds in `cases/`."""

import json

import pytest

from games import GAMES
from games.errors import GameError
from games.text import LANGUAGES
from tests.games.casebook import each, settle


@each("rounds")
def test_a_round_settles(case):
    settlement = settle(case)
    assert list(settlement.scores) == case["scores"]
    assert settlement.outcome == case.get("outcome")
    assert settlement.next_due == case.get("next_due", 0)
    assert settlement.drawn == (case["offered"][-1] if "offered" in case else None)
    assert settlement.facts == case.get("facts", settlement.facts)
    assert set(case.get("says", ())) <= {message.code for message in settlement.explanation}


@each("rounds")
def test_the_canonical_round_settles_alike(case):
    game = GAMES[case["game"]]
    canonical = json.loads(json.dumps(game.canonical(case["round"])))
    assert game.canonical(canonical) == canonical
    assert settle({**case, "round": canonical}) == settle(case)


@each("rounds")
def test_a_report_is_json_and_only_its_words_depend_on_the_language(case):
    reports = [GAMES[case["game"]].report(settle(case), language) for language in LANGUAGES]
    assert json.loads(json.dumps(reports)) == reports
    steps = [[{**step, "text": None} for step in report["explanation"]] for report in reports]
    assert steps[0] == steps[1] == steps[2] != []


@each("refusals")
def test_a_round_is_refused(case):
    with pytest.raises(GameError) as refusal:
        settle(case)
    error = refusal.value
    assert [type(error).__name__, error.message.code, "/".join(map(str, error.path))] == case["refused"]
    assert case.get("names", "") in str(error)
    assert len({error.message.text(language) for language in ("en", "zh-hans")}) == 2


def test_equal_rounds_have_one_canonical_form():
    wordy = {"seats": [{"bid": 0, "bet": 1, "cards": "黑桃3 7h 10c ♦4 5S", "type": "niu_9"}, {"type": "bomb"}]}
    plain = {"seats": [{"cards": ["3S", "7H", "TC", "4D", "5S"]}, {"type": "bomb"}]}
    assert GAMES["niuniu"].canonical({**wordy, "sitting_out": []}) == plain


@pytest.mark.parametrize(
    ("game", "hand", "rules", "code", "path"),
    [
        ("niuniu", "AS 2S 3S 4S", {}, "wrong_card_count", (1,)),
        ("niuniu", ["AS", "2S", "3S", "4S", "RJ"], {"jokers": False}, "jokers_not_in_play", (1, 4)),
        ("niuniu", 7, {}, "wrong_type", (1,)),
        ("niugui", [], {}, "wrong_card_count", (1,)),
        ("niugui", ["AS", "1S"], {}, "unknown_card", (1, 1)),
    ],
)
def test_evaluate_says_which_hand_is_at_fault(game, hand, rules, code, path):
    with pytest.raises(GameError, match=r"^Hand 1: ") as refusal:
        GAMES[game].evaluate(["AS 2S 3S 4S 5S", hand], GAMES[game].read_rules(rules), "en")
    assert (refusal.value.message.code, refusal.value.path) == (code, path)
