"""One club with 1,000,000 rounds beside the same club with its latest 100,000, on PostgreSQL; and a very long session.

The 100,000 are recorded, and the earlier years are copies of them. A divisor, such as 10, shortens both histories.
"""

import json
import signal
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median

import psycopg

from tests.benchmarks.load import A_ROUND, Phone
from tests.postgres import own_postgres
from tests.servers import ROOT, Installation

ROUNDS_A_DAY = 250
SMALL, COPIES = 100_000, 9
PASSES = 31
MOST_RATIO = 1.5
ROOM = 40
API = "/api/v1/clubs/hechi/"
PAGES = {
    "open a sheet": API + "sessions/{session}/sheet/",
    "season standings": API + "standings/?game=niugui&season={season}",
    "a player's page": API + "players/{player}/stats/?game=niugui",
    "the dashboard": "/admin/",
}


def in_shell(installation, call):
    command = installation.command(
        "shell", "--no-imports", "-c", f"from tests.benchmarks import history; history.{call}"
    )
    return subprocess.run(command, env=installation.environment, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(statement)


def side_by_side(first, second):
    """Median milliseconds of each, taken in turns so that the machine's moods fall on both."""

    def milliseconds(request):
        started = time.perf_counter()
        status, answer = request()
        assert status in (200, 201), answer[:300]
        return (time.perf_counter() - started) * 1000

    _warm_up, *passes = [(milliseconds(first), milliseconds(second)) for _ in range(PASSES + 1)]
    return [median(times) for times in zip(*passes, strict=True)]


def recorder(phone, table, already):
    """Records rounds in a new session that has `already` of them."""
    rounds = f"{API}sessions/{phone.open_table('hechi', table)}/rounds/"
    for start in range(0, already, 500):
        assert phone.post(rounds + "batch/", {"rounds": [A_ROUND] * min(500, already - start)})[0] == 201
    return lambda: phone.post(rounds, A_ROUND)


def fresh_reviews(days):
    """Addresses of a review of so many days. Each ends on another day to come, so none finds one that is made."""
    today = datetime.now(UTC).date()
    first = today - timedelta(days)
    return (f"{API}review/?game=niugui&period={first}..{today + timedelta(ahead)}" for ahead in count(2))


def room_against_one(port, token, reviews):
    """Median milliseconds until one phone has a review that nobody has made yet, and until a room of them has."""
    phones = [Phone(port, token) for _ in range(ROOM)]

    def together(some):
        path = next(reviews)
        return max(room.map(lambda phone: phone.get(path, {}), some))

    with ThreadPoolExecutor(ROOM) as room:
        return side_by_side(lambda: together(phones[:1]), lambda: together(phones))


def measure(small, large, landmarks, days):
    figures = {}
    for name, route in PAGES.items():
        path, cookie = route.format_map(landmarks), {"Cookie": landmarks["cookie"]}
        figures[name] = side_by_side(*(lambda each=each, p=path, c=cookie: each.get(p, c) for each in (small, large)))
    reviews = fresh_reviews(days)
    figures["a year's review"] = side_by_side(*(lambda x=x: x.get(next(reviews), {}) for x in (small, large)))
    figures["record a round"] = side_by_side(recorder(small, 1, 0), recorder(large, 1, 0))
    figures["round 2,000 beside round 10"] = side_by_side(recorder(large, 2, 9), recorder(large, 3, 1999))
    return figures


def main(divisor=1):
    days = SMALL // divisor // ROUNDS_A_DAY
    with own_postgres() as postgres, tempfile.TemporaryDirectory() as folder:
        shared = {"NIUTALLY_THROTTLE": "off", "NIUTALLY_SECRET_KEY": "the same in both, so that one sign-in serves"}
        small, large = (Installation(Path(folder, name), postgres.url(name), **shared) for name in ("small", "large"))
        sql(postgres.url(), "CREATE DATABASE small")
        token = small.create_club()
        in_shell(small, f"play({days})")
        landmarks = json.loads(in_shell(small, "print_landmarks()"))
        sql(postgres.url(), "CREATE DATABASE large TEMPLATE small")
        rounds = int(in_shell(large, f"repeat({days}, {COPIES})"))
        for name in ("small", "large"):
            sql(postgres.url(name), "VACUUM ANALYZE")
        try:
            phones = [Phone(each.start(command="web").port, token) for each in (small, large)]
            year = min(days - 2, 365)
            # First, since no worker runs to bring the statistics up to the rounds that `measure` records.
            one, room = room_against_one(large.port, token, fresh_reviews(year - 1))
            figures = measure(*phones, landmarks, year)
        finally:
            for each in (small, large):
                each.stop(signal.SIGTERM)
    print(f"{rounds:,} rounds beside {days * ROUNDS_A_DAY:,}:")
    for name, (before, after) in figures.items():
        print(f"{name}: {after / before:.2f}x ({before:.0f} ms, {after:.0f} ms)")
    print(f"{ROOM} phones opening a review together, against one: {room / one:.2f}x ({one:.0f} ms, {room:.0f} ms)")
    return int(any(after / before > MOST_RATIO for before, after in figures.values()))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
