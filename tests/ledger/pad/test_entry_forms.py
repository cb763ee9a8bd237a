"""A round that is opened in the pad's forms and saved as it stands must come to what it did before."""

import json
import shutil
import subprocess
from random import Random

import pytest

from games import GAMES
from games.errors import GameError
from tests.games import casebook
from tests.servers import ROOT, unavailable


def the_casebook():
    """But for what only an imported sheet can have."""
    return [case for case in casebook.load("rounds") if not {"club_share", "any_count"} & set(case.get("table", {}))]


def as_called(entered, settlement):
    """A Niuniu round as the table would call it: the types, and who won each tie."""
    facts, winners = settlement.facts, {payment.payee for payment in settlement.payments}
    seats = [
        given and {name: value for name, value in given.items() if name != "cards"} | {"beats_banker": seat in winners}
        for seat, given in enumerate(entered["seats"])
    ]
    return {"seats": seats, "best": min(winners) if facts["banker"] is None else settlement.next_due}


def on_the_pad(case):
    game, settlement, entered = GAMES[case["game"]], casebook.settle(case), case["round"]
    rules, table = game.read_rules(case.get("rules")), case.get("table", {})
    playing = [seat for seat, score in enumerate(settlement.scores) if score is not None]
    held = table.get("stacks") or [
        (given or {}).get("stack", game.starting_stack(rules)) for given in entered.get("seats", [{}] * 100)
    ]
    seats = [{"name": str(seat), "holding": held[seat]} for seat in range(len(settlement.scores))]
    setting = {"game": game.key, "tables": game.tables(rules, "en"), "seats": seats, "due": table.get("due", 0)}
    setting |= {"playing": playing, "chairs": playing, "bets": []}
    shown = {"entered": entered, "facts": settlement.facts, "scores": settlement.scores}
    if "seats" in entered:
        shown["entered"] = as_called(entered, settlement)
    return {"setting": setting, "round": shown}


def settles(case):
    try:
        return casebook.settle(case)
    except GameError:
        return None


def random_niuniu_rounds():
    chance, cases = Random(7), []
    types = ["no_niu", "niu_7", "niu_9", "niu_niu", "bomb"]
    while len(cases) < 400:
        size, banker = chance.randint(2, 6), chance.choice(["bid", "rotate", "niu_niu", "none"])
        rules = {"banker": banker, "base": chance.choice([1, 7]), "type_ties": chance.choice(["cards", "banker"])}
        table = {"seats": size, "due": chance.randrange(size)}
        if chance.random() < 0.5:
            rules["stack"], table["stacks"] = 100, [chance.randint(1, 150) for _seat in range(size)]
        seats = [{"type": chance.choice(types), "bet": chance.randint(1, 2)} for _seat in range(size)]
        for seat in seats:
            seat |= {"beats_banker": chance.random() < 0.5} if chance.random() < 0.2 else {}
            seat |= {"bid": chance.randint(0, 2)} if banker == "bid" else {}
        named = {name: chance.randrange(size) for name in ("best", "banker") if chance.random() < 0.5}
        case = {"why": len(cases), "game": "niuniu", "rules": rules, "table": table, "round": {"seats": seats, **named}}
        if ("banker" in named or banker != "bid") and (settlement := settles(case)):
            cases.append({**case, "scores": list(settlement.scores)})
    return cases


def every_niugui_round():
    finishes = [[a, b, c] for a in range(4) for b in range(4) for c in range(4) if len({a, b, c}) == 3]
    rounds = [{"spade_2": 0, "spade_3": other, "finish": finish} for other in (0, 1) for finish in finishes]
    cases = [{"why": each, "game": "niugui", "rules": {"base": 3}, "round": each} for each in rounds]
    return [{**case, "scores": list(casebook.settle(case).scores)} for case in cases]


def through_the_forms(cases):
    if not shutil.which("node"):
        unavailable("no Node on PATH")
    asked = json.dumps([on_the_pad(case) for case in cases])
    command = ["node", "tests/scripts/through-the-forms.js"]
    done = subprocess.run(command, input=asked, cwd=ROOT, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("make", [the_casebook, random_niuniu_rounds, every_niugui_round])
def test_what_the_forms_would_save_settles_as_the_round_did(make):
    cases = make()
    assert len(cases) > 30

    for case, result in zip(cases, through_the_forms(cases), strict=True):
        saved = casebook.settle({**case, "round": result["entered"]})
        assert (list(saved.scores), saved.next_due) == (case["scores"], casebook.settle(case).next_due), (case, result)
        assert result.get("scores", case["scores"]) == case["scores"]


def test_a_round_saved_again_keeps_its_bids():
    bids = [[3, 3, 1], [0, 0, 0]]
    rounds = [
        {"banker": 1, "seats": [{"bid": bid, "type": f"niu_{7 + at}"} for at, bid in enumerate(each)]} for each in bids
    ]

    results = through_the_forms([{"game": "niuniu", "round": each} for each in rounds])

    assert [[seat.get("bid", 0) for seat in result["entered"]["seats"]] for result in results] == bids
