from collections import Counter
from itertools import combinations
from random import Random

import pytest

from ledger.nights.planner import plans
from ledger.nights.planner.history import History
from ledger.nights.planner.plans import group_by_standing, plan_seatings
from ledger.nights.planner.room import Room
from ledger.nights.planner.search import Search

FOURS = Room(4, 4)


def meetings(plan):
    return Counter(pair for tables in plan for table in tables for pair in combinations(sorted(table), 2))


def repeats(plan):
    return sum(times - 1 for times in meetings(plan).values())


def at(tables):
    return [player for table in tables for player in table]


def test_sixteen_meet_everyone_once_whatever_the_seed():
    plans_seen = set()
    for seed in range(200):
        plan = plan_seatings(range(101, 117), FOURS, 5, seed)
        assert meetings(plan) == Counter(combinations(range(101, 117), 2))
        plans_seen.add(str(plan))
    assert len(plans_seen) == 200


@pytest.mark.parametrize(
    ("players", "size", "seatings"),
    [
        *[(20, 4, 5), (24, 4, 7), (28, 4, 9), (32, 4, 9), (36, 4, 9), (40, 4, 13), (52, 4, 17), (76, 4, 25)],
        *[(9, 3, 4), (25, 5, 6), (40, 6, 7), (64, 8, 9), (81, 9, 10), (8, 2, 7)],
        *[(18, 4, 5), (19, 4, 5), (21, 4, 5), (22, 4, 5), (23, 4, 5), (27, 4, 6), (48, 4, 8), (200, 4, 10)],
    ],
)
def test_nobody_meets_twice(players, size, seatings):
    for seed in range(3):
        plan = plan_seatings(range(players), Room(4 if size == 4 else 2, size), seatings, seed)
        assert [len(set(at(tables))) for tables in plan] == [players - (size == 4) * (players % 4)] * seatings
        assert repeats(plan) == 0


@pytest.mark.parametrize(("players", "seatings"), [(8, 3), (12, 5), (16, 6)])
def test_in_a_small_room_everyone_meets_and_the_repeats_are_spread(players, seatings):
    met = meetings(plan_seatings(range(players), FOURS, seatings, 1))
    assert len(met) == players * (players - 1) // 2
    assert max(met.values()) <= (2 if players == 16 else 3)


def test_any_room_has_even_tables_and_fair_sit_outs_whenever_the_night_ends(monkeypatch):
    monkeypatch.setattr(plans, "LOOKS", 30_000)
    chance = Random(6)
    for seed in range(80):
        room = chance.choice([FOURS, Room(4, 4, 2), Room(2, chance.randint(2, 10)), Room(2, 6, 3)])
        players = chance.sample(range(1000), chance.randint(4, 34))
        played = Counter(dict.fromkeys(players, 0))
        for tables in plan_seatings(players, room, chance.randint(1, 9), seed):
            sizes, seated = [len(table) for table in tables], at(tables)
            assert room.fewest <= min(sizes) <= max(sizes) <= min(room.most, min(sizes) + 1)
            assert len(set(seated) & set(players)) == len(seated)
            assert len(players) - len(seated) < room.fewest or len(seated) == room.most * room.max_tables
            played.update(seated)
            assert max(played.values()) - min(played.values()) <= 1


def test_the_same_seed_gives_the_same_plan_in_any_order_of_arrival():
    assert plan_seatings(range(22), FOURS, 5, 7) == plan_seatings(range(21, -1, -1), FOURS, 5, 7)


def test_too_few_for_a_table_is_an_empty_plan():
    assert plan_seatings([1, 2, 3], FOURS, 2, 0) == [[], []]


def test_planning_again_counts_who_has_met_and_seats_the_late_arrival():
    first = plan_seatings(range(22), FOURS, 5, 3)
    now_here = [*range(1, 22), 99]
    rest = plan_seatings(now_here, FOURS, 3, 4, History.of(first[:2]), first[2:])
    assert repeats(first[:2] + rest) == 0
    assert all(99 in at(tables) and 0 not in at(tables) for tables in rest)
    played = Counter(player for tables in first[:2] + rest for player in at(tables))
    assert {played[player] for player in range(1, 22)} == {4, 5}


def test_a_substitute_takes_over_the_leavers_place_in_a_perfect_plan():
    first = plan_seatings(range(16), FOURS, 5, 3)
    rest = plan_seatings([*range(15), 99], FOURS, 3, 4, History.of(first[:2]), first[2:])
    assert [[sorted(table) for table in tables] for tables in rest] == [
        [sorted(99 if each == 15 else each for each in table) for table in tables] for tables in first[2:]
    ]


def test_someone_twice_in_the_former_plan_is_seated_once():
    (tables,) = plan_seatings(range(8), FOURS, 1, 0, former=[[[0, 1, 2, 3], [3, 5, 6, 7]]])
    assert tables == [[0, 1, 2, 3], [5, 6, 7, 4]]


def test_a_pair_that_moved_together_within_a_seating_has_met_once():
    assert History.of([[[1, 2, 3], [1, 2, 4]], [[1, 2]]]).repeats == 1


def test_by_standing_the_leaders_share_a_table_and_nobody_sits_out_twice():
    totals = {player: 100 - player for player in range(1, 10)}
    assert group_by_standing(totals, FOURS, 0, History.of([[[1, 2, 3, 4], [5, 6, 7, 9]]])) == [
        [1, 2, 3, 4],
        [5, 6, 7, 8],
    ]
    assert group_by_standing(totals, FOURS, 0, History.of([[[1, 2, 3, 4], [5, 6, 7, 8]]])) == [
        [1, 2, 3, 4],
        [5, 6, 7, 9],
    ]


def test_a_hopeless_search_stops_by_counting(monkeypatch):
    monkeypatch.setattr(plans, "LOOKS", 200_000)
    steps, best_swaps = [], Search._best_swaps
    monkeypatch.setattr(Search, "_best_swaps", lambda *args: steps.append(1) or best_swaps(*args))
    assert repeats(plan_seatings(range(100), Room(2, 10), 30, 0)) > 0
    assert 0 < len(steps) <= plans.LOOKS // (100 * 10)


def test_the_cost_that_the_search_keeps_is_the_true_one():
    players = list(range(14))
    seatings = [
        [turned[:4], turned[4:8], turned[8:12], turned[12:]]
        for turned in (players[n:] + players[:n] for n in (0, 2, 4))
    ]
    search = Search(seatings, {(0, 5): 2}, [0] * 14)
    before = search.cost
    cost, best = search.run(Random(1), 100_000)
    assert cost == Search(best, {(0, 5): 2}, [0] * 14).cost < before
