from collections import Counter
from itertools import permutations, product

import pytest

from games import GAMES
from games.contract import Table
from games.errors import Illegal
from tests.games.casebook import no_draw

NIUGUI = GAMES["niugui"]
RULES = NIUGUI.read_rules(None)
RESULTS = list(product(range(4), range(4), permutations(range(4))))
BY_BLACK_PLACES = {
    (1, 2): ("black_sweep", 2, -2),
    (1, 3): ("black_edge", 1, -1),
    (1, 4): ("draw", 0, 0),
    (2, 3): ("draw", 0, 0),
    (2, 4): ("red_edge", -1, 1),
    (3, 4): ("red_sweep", -2, 2),
    (1,): ("solo_win", 9, -3),
    (2,): ("solo_escape", 0, 0),
    (3,): ("solo_escape", 0, 0),
    (4,): ("solo_caught", -9, 3),
}


def settle(spade_2, spade_3, finish, rules=RULES):
    return NIUGUI.settle({"spade_2": spade_2, "spade_3": spade_3, "finish": list(finish)}, rules, Table(), no_draw)


def beginnings():
    """Every result, stopped at every length, and whether a side is out by then."""
    for (spade_2, spade_3, order), length in product(RESULTS, range(5)):
        black, out = {spade_2, spade_3}, set(order[:length])
        yield spade_2, spade_3, order, length, black <= out or {0, 1, 2, 3} - black <= out


def test_all_384_results():
    seen = Counter()
    for spade_2, spade_3, order in RESULTS:
        black = {spade_2, spade_3}
        outcome, each_black, each_red = BY_BLACK_PLACES[tuple(sorted(order.index(seat) + 1 for seat in black))]
        settlement = settle(spade_2, spade_3, order)
        assert settlement.outcome == outcome
        assert settlement.scores == tuple(each_black if seat in black else each_red for seat in range(4))
        assert sum(settlement.scores) == 0
        seen[outcome] += 1
    assert (seen.total(), len(seen)) == (384, 8)


def test_a_finish_may_stop_at_the_end_of_the_round_but_no_sooner():
    for spade_2, spade_3, order, length, decided in beginnings():
        if decided:
            assert settle(spade_2, spade_3, order[:length]).scores == settle(spade_2, spade_3, order).scores
        else:
            with pytest.raises(Illegal, match="decides nothing"):
                settle(spade_2, spade_3, order[:length])


def test_a_client_can_score_from_the_tables_alone():
    rules = NIUGUI.read_rules({"base": 5, "points": {"sweep": 4, "solo": 7}})
    tables = NIUGUI.tables(rules, "en")
    rows = {row["outcome"]: row for row in tables["outcomes"]}
    for spade_2, spade_3, order, length, decided in beginnings():
        side = ["black" if seat in (spade_2, spade_3) else "red" for seat in range(4)]
        spelt = "".join(side[seat][0].upper() for seat in order[:length])
        outcome = tables["endings"]["solo" if spade_2 == spade_3 else "pair"].get(spelt)
        assert (outcome is not None) == decided
        if decided:
            assert tuple(rows[outcome][colour] for colour in side) == settle(spade_2, spade_3, order, rules).scores


def test_a_result_explains_itself():
    report = NIUGUI.report(settle(1, 1, [1]), "zh-hant", ["甲", "乙", "丙", "丁"])
    assert [step["text"] for step in report["explanation"]] == [
        "乙同時持有♠2和♠3，是雙牛，一打三。",
        "出完順序：乙。",
        "雙牛得第 1 名：雙牛成功。",
        "底分 1 × 分值 3：紅方每人 -3，雙牛 +9。",
    ]
