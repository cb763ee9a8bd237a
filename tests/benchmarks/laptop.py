"""`serve` on SQLite: its warm start, 50 tables writing at once, its memory, and evaluating hands in bulk."""

import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from games.cards import DECK
from tests.benchmarks.load import A_ROUND, Phone, keep_posting
from tests.servers import Installation

TABLES = 50
SECONDS = 15
MOST_MEGABYTES = 200
LEAST_BULK_RATIO = 20


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def peak_megabytes(pid):
    """Linux only."""
    status = dict(line.split(":") for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def bulk_ratio(port):
    chance, phone = random.Random(1), Phone(port)
    hands = [chance.sample(DECK, 5) for _ in range(1000)]

    def evaluate(some):
        assert phone.post("/api/v1/games/niuniu/evaluate/", {"hands": some})[0] == 200

    evaluate(hands)
    return median(
        seconds(lambda: [evaluate([each]) for each in hands]) / seconds(lambda: evaluate(hands)) for _ in "123"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(folder, NIUTALLY_THROTTLE="off")
        token, starts = installation.create_club(), []
        try:
            for _ in range(3):
                installation.stop()
                starts.append(seconds(installation.start))
            phones = [Phone(installation.port, token) for _ in range(TABLES)]
            tables = [
                f"/api/v1/clubs/hechi/sessions/{each.open_table('hechi', n)}/rounds/" for n, each in enumerate(phones)
            ]
            load = keep_posting(list(zip(phones, tables, strict=True)), A_ROUND, SECONDS)
            bulk, megabytes = bulk_ratio(installation.port), peak_megabytes(installation.process.pid)
        finally:
            installation.stop()
        locked = installation.output.count("database is locked")
        installation.run("verify_ledger")
    print(f"warm start: {median(starts):.1f} s")
    print(f"{TABLES} tables at once: {load.rate:.0f} rounds/s, slowest {load.slowest:.1f} s, {dict(load.statuses)}")
    print(f"'database is locked': {locked} times; peak memory: {megabytes:.0f} MB")
    print(f"1,000 hands in one call: {bulk:.0f}x faster than 1,000 calls")
    return int(bool(locked) or set(load.statuses) != {201} or megabytes > MOST_MEGABYTES or bulk < LEAST_BULK_RATIO)


if __name__ == "__main__":
    sys.exit(main())
