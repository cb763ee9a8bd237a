"""How long a night takes to plan, and how near its repeats come to the fewest there could be.

uv run python -m tests.benchmarks.seating
"""

import time
from functools import partial
from math import comb

from ledger.nights.planner.history import History
from ledger.nights.planner.plans import plan_seatings
from ledger.nights.planner.room import Room

TARGET_SECONDS = 2
FOURS, SIXES, TENS = Room(4, 4), Room(2, 6), Room(2, 10)
NIGHTS = [
    *((players, FOURS, 5) for players in (12, 16, 17, 20, 22, 24, 28, 32, 200)),
    *[(28, FOURS, 9), (22, SIXES, 5), (200, FOURS, 20), (200, SIXES, 5), (200, TENS, 10), (1000, TENS, 50)],
]


def fewest_repeats(players, room, seatings):
    """A lower bound, which often can't be reached: the meetings beyond one for every pair."""
    return max(0, seatings * sum(comb(size, 2) for size in room.sizes(players)) - comb(players, 2))


def report(name, bound, plan_it, earlier=()):
    started = time.perf_counter()
    plan = plan_it()
    seconds = time.perf_counter() - started
    repeats = History.of([*earlier, *plan]).repeats
    print(f"{name:44} {seconds:7.3f} {seconds / TARGET_SECONDS:12.1%} {repeats:8} {bound:6}")


def main():
    print(f"{'night':44} {'seconds':>7} {f'of {TARGET_SECONDS} s':>12} {'repeats':>8} {'bound':>6}")
    for players, room, seatings in NIGHTS:
        name = f"{players} players, tables of {room.most}, {seatings} seatings"
        bound = fewest_repeats(players, room, seatings)
        report(name, bound, partial(plan_seatings, range(players), room, seatings, 1))
    first = plan_seatings(range(200), FOURS, 5, 1)
    again = partial(plan_seatings, range(7, 210), FOURS, 3, 2, History.of(first[:2]), first[2:])
    report("200 after 2 of 5: 7 leave and 10 arrive", 0, again, first[:2])


if __name__ == "__main__":
    main()
