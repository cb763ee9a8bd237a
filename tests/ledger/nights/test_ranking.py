"""Places and Swiss pairing, held against their definitions as they are written."""

from collections import Counter
from itertools import combinations, permutations
from random import Random
from statistics import mean

import pytest

from ledger.nights.planner.amending import amend, with_pins
from ledger.nights.planner.history import History
from ledger.nights.planner.room import Room
from ledger.nights.planner.swiss import pair_swiss
from ledger.nights.ranking import TIE_BREAKS, SeatingResult, match_points, opponents_points, rank
from tests.benchmarks.tournaments import swiss, tournament
from tests.ledger.nights.room import at


def literal_figures(players, seatings, bye):
    """`seatings` are lists of tables, each a dict of totals. Whoever is at none has a bye."""

    def points(player):
        earned = 0
        for tables in seatings:
            table = next((each for each in tables if player in each), None)
            if table is None:
                earned += bye
                continue
            earned += 2 * len([mate for mate in table if table[mate] < table[player]])
            earned += len([mate for mate in table if mate != player and table[mate] == table[player]])
        return earned

    def own_tables(player):
        return [table for tables in seatings for table in tables if player in table]

    return {
        player: {
            "match_points": points(player),
            "opponents_points": sum(points(mate) for table in own_tables(player) for mate in table if mate != player),
            "total": sum(table[player] for table in own_tables(player)),
        }
        for player in players
    }


def literal_places(figures, order):
    """Place and deciding criterion, by comparing everyone with everyone."""

    def parted_by(one, other):
        return next((name for name in order if one[name] != other[name]), None)

    def beats(one, other):
        name = parted_by(one, other)
        return name is not None and (one[name] < other[name] if name == "draw" else one[name] > other[name])

    placed = {}
    for player, own in figures.items():
        needed = [parted_by(own, other) for each, other in figures.items() if each != player]
        decided_by = None if None in needed else max(needed, key=order.index)
        placed[player] = (1 + sum(beats(other, own) for other in figures.values()), decided_by)
    return placed


def random_night(chance):
    players, room = range(chance.randint(4, 14)), chance.choice([Room(4, 4), Room(2, 3), Room(2, 6)])
    seatings = []
    for _ in range(chance.randint(1, 4)):
        order = chance.sample(players, len(players))
        seatings.append(
            [{order.pop(): chance.randint(-1, 1) for _ in range(size)} for size in room.sizes(len(players))]
        )
    return players, seatings


def test_places_follow_the_definitions_in_any_order_of_tie_breaks():
    chance, deciders = Random(14), Counter()
    orders = [[*some, *draw] for n in (1, 2, 3) for some in permutations(TIE_BREAKS[:3], n) for draw in ([], ["draw"])]
    for _ in range(300):
        (players, seatings), bye, order = random_night(chance), chance.randint(0, 4), chance.choice(orders)
        results = [
            SeatingResult(
                {player: [mate for mate in table if mate != player] for table in tables for player in table},
                {player: total for table in tables for player, total in table.items()},
                set(players) - set(at(tables)),
            )
            for tables in seatings
        ]
        figures, points = literal_figures(players, seatings, bye), match_points(results, bye)
        opponents = opponents_points(results, points)
        assert {each: (points[each], opponents[each]) for each in players} == {
            each: (own["match_points"], own["opponents_points"]) for each, own in figures.items()
        }
        for player, number in zip(players, chance.sample(range(99), len(players)), strict=True):
            figures[player]["draw"] = number
        placed = rank(figures, order)
        assert {each.who: (each.place, each.decided_by) for each in placed} == literal_places(figures, order)
        assert [each.place for each in placed] == sorted(each.place for each in placed)
        deciders.update(each.decided_by for each in placed)
    assert deciders.keys() == {*TIE_BREAKS, None}


@pytest.mark.parametrize(("players", "most_spread"), [(32, 10), (16, 10)])
def test_five_swiss_seatings_have_no_rematch(players, most_spread):
    rematches, spreads, _seconds = zip(*(tournament(swiss, players, 5, seed) for seed in range(2)), strict=True)
    assert set(rematches) == {0} and mean(spreads) < most_spread


def pairings(players):
    if not players:
        yield []
    for mates in combinations(players[1:], 2):
        for rest in pairings([each for each in players[1:] if each not in mates]):
            yield [[players[0], *mates], *rest]


def test_swiss_pairing_repeats_no_more_meetings_than_it_must():
    chance, fewest_seen = Random(9), set()
    for seed in range(25):
        met = dict.fromkeys(chance.sample(list(combinations(range(9), 2)), chance.randint(8, 22)), 1)

        def repeats(tables, met=met):
            return sum(pair in met for table in tables for pair in combinations(sorted(table), 2))

        paired, fewest = pair_swiss(range(9), [3, 3, 3], met, seed), min(map(repeats, pairings(list(range(9)))))
        assert sorted(at(paired)) == list(range(9)) and repeats(paired) == fewest and 0 in paired[0]
        fewest_seen.add(fewest)
    assert {0, 1, 2} <= fewest_seen


def table_of(tables):
    return {player: number for number, table in enumerate(tables) for player in table}


def test_an_arrival_or_a_leaver_moves_no_more_than_even_tables_demand():
    for room in (Room(4, 4), Room(2, 6), Room(2, 3, 4)):
        for count in range(4, 26):
            order = iter(range(count))
            former = [[next(order) for _ in range(size)] for size in room.sizes(count)]
            for players in (range(count + 1), range(1, count)):
                tables, sizes = amend(former, players, room, History(), {}), room.sizes(len(players))
                assert sorted(map(len, tables), reverse=True) == sizes and len(set(at(tables))) == sum(sizes)
                stayed = table_of(tables).items() & table_of(former).items()
                could_stay = sorted((len(set(table) & set(players)) for table in former[: len(sizes)]), reverse=True)
                assert len(stayed) == sum(map(min, could_stay, sizes))


def test_amending_leaves_the_fewest_rematches_and_then_moves_the_fewest():
    chance, seen = Random(24), set()
    former, players = [[0, 1, 2], [3, 4, 5], [6, 7, 9]], list(range(9))
    every_way = [list(order) for tables in pairings(players) for order in permutations(tables)]
    for _ in range(40):
        met = dict.fromkeys(chance.sample(list(combinations(players, 2)), chance.randint(6, 20)), 1)

        def cost(tables, met=met):
            rematches = sum(pair in met for table in tables for pair in combinations(sorted(table), 2))
            return rematches, len(table_of(former).items() - table_of(tables).items()) - 1

        amended = amend(former, players, Room(3, 3), History(), met)
        assert sorted(at(amended)) == players and cost(amended) == min(map(cost, every_way))
        seen.add(cost(amended))
    assert {(0, 2), (0, 3), (1, 3)} <= seen


def test_a_pin_moves_a_whole_table_and_parts_two_who_are_pinned():
    tables = [[1, 2], [3, 4], [5, 6]]
    assert with_pins(tables, {5: 1, 9: 2}) == [[5, 6], [3, 4], [1, 2]]
    assert with_pins(tables, {1: 5}) == [[], [3, 4], [5, 6], [], [1, 2]]
    assert with_pins(tables, {1: 2, 2: 3}) == [[3, 4], [1, 6], [5, 2]]
