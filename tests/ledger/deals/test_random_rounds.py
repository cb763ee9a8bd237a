"""Hundreds of random legal rounds go into the ledger, and their downloads settle to the same scores."""

import random

import pytest

from ledger.deals.hidden import Progress
from ledger.deals.refereeing import start_deal, take_action
from ledger.deals.seats import seat_caller
from ledger.upkeep.verifying import club_findings
from tests.refereed import any_action

pytestmark = pytest.mark.usefixtures("seeded_shuffle")

NAMES = ["甲", "乙", "丙", "丁", "戊"]
TABLES = [
    ("niugui", 4, {}),
    ("niugui", 5, {"pass_locks": True, "base": 5}),
    ("niuniu", 3, {}),
    ("niuniu", 5, {"stack": 150, "max_bid": 2}),
    ("niuniu", 3, {"banker": "rotate", "jokers": False}),
    ("niuniu", 4, {"banker": "niu_niu"}),
    ("niuniu", 2, {"banker": "none", "stack": 400}),
]


def play(caller, session_id, options, chance):
    """All but the last action are taken in memory, which keeps hundreds of rounds quick."""
    deal, tokens = start_deal(caller, session_id, options)
    progress = Progress(deal)
    while waiting := progress.view(None).waiting:
        seat = chance.choice(waiting)
        view = progress.view(seat)
        action = any_action(chance, view.phase, seat, view.table, view.own.legal_plays)
        progress.take(seat, action, "seat:0", by_scorer=False)
    deal.hidden["steps"].pop()
    deal.save(update_fields=["hidden"])
    return take_action(seat_caller(tokens[seat]), deal.pk, action)


@pytest.mark.parametrize(("game", "seats", "rules"), TABLES)
def test_downloads_settle_to_the_recorded_scores(cast, api, game, seats, rules):
    chance, session = random.Random(seats), api.open(game, NAMES[:seats], rules=rules)
    totals = [0] * seats
    for number in range(30):
        options = {"sitting_out": [number % 5]} if (game, seats) == ("niugui", 5) else {}
        deal = play(api.caller, int(session.split("/")[1]), options, chance)

        settled = cast.nobody.post(f"/api/v1/games/{game}/settle/", api.get(f"deals/{deal.pk}/download/"))

        assert settled["scores"] == deal.round.scores
        totals = [total + (score or 0) for total, score in zip(totals, settled["scores"], strict=True)]
    assert list(api.totals(session).values()) == totals and any(totals)
    assert club_findings(cast.club) == []
