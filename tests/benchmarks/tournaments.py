"""Swiss pairing beside seating by standing: rematches, how far apart in place a table's players are, and time.

uv run python -m tests.benchmarks.tournaments

Each row is the mean of several made-up tournaments, in which the results are chance alone.
"""

import time
from random import Random
from statistics import mean

from ledger.nights.planner.history import History
from ledger.nights.planner.plans import group_by_standing, plan_seatings
from ledger.nights.planner.room import Room
from ledger.nights.planner.swiss import pair_swiss
from ledger.nights.ranking import SeatingResult, match_points, opponents_points, rank

FOURS = Room(4, 4)
# Players, seatings and tournaments.
FIELDS = [(16, 4, 10), (16, 5, 10), (20, 4, 10), (24, 5, 10), (32, 5, 20), (64, 6, 5), (200, 6, 2), (1000, 6, 1)]


def swiss(ranked, history, seed, more):
    return pair_swiss(ranked, FOURS.sizes(len(ranked)), history.met, seed, more)


def by_standing(ranked, history, seed, more):
    return group_by_standing({player: -place for place, player in enumerate(ranked)}, FOURS, seed, history)


def standing(players, results):
    points = match_points(results, 0)
    opponents = opponents_points(results, points)
    figures = {each: {"points": points[each], "opponents": opponents[each], "draw": each} for each in players}
    return [each.who for each in rank(figures, ["points", "opponents", "draw"])]


def tournament(pair, count, seatings, seed):
    """Rematches, the mean spread of places at a table, and the slowest pairing's processor time."""
    chance, players = Random(seed), range(count)
    played, results, spreads, slowest = plan_seatings(players, FOURS, 1, seed), [], [], 0
    for number in range(2, seatings + 1):
        mates = {player: [each for each in table if each != player] for table in played[-1] for player in table}
        results.append(SeatingResult(mates, {player: chance.randint(-20, 20) for player in players}))
        ranked, started = standing(players, results), time.process_time()
        played.append(pair(ranked, History.of(played), seed + number, seatings - number))
        slowest = max(slowest, time.process_time() - started)
        places = [[ranked.index(player) for player in table] for table in played[-1]]
        spreads += [max(table) - min(table) for table in places]
    return History.of(played).repeats, mean(spreads), slowest


def main():
    print(f"{'':17} {'Swiss':^25}   {'by standing':^25}")
    print(f"{'players':>8} {'seatings':>8}" + f" {'rematches':>9} {'spread':>7} {'seconds':>7}  " * 2)
    for count, seatings, runs in FIELDS:
        line = f"{count:8} {seatings:8}"
        for pair in (swiss, by_standing):
            rematches, spreads, times = zip(*(tournament(pair, count, seatings, n) for n in range(runs)), strict=True)
            line += f" {mean(rematches):9.1f} {mean(spreads):7.1f} {max(times):7.2f}  "
        print(line, flush=True)


if __name__ == "__main__":
    main()
