"""The memory of `serve` over an hour of play, and once it is idle again. Linux only.

uv run python -m tests.benchmarks.long_evening [MINUTES]

Eight tables each send a round a second, which is some fifty times their real pace. With no argument it plays for five
minutes.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ledger.aside import IDLE_SECONDS
from tests.benchmarks.tables import Tables
from tests.servers import Installation

MOST_IDLE_MEGABYTES = 200
SAMPLES = 12


def megabytes(pid):
    """What is resident in a process, and in those that it has started."""

    def own(pid):
        status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
        return int(status.get("VmRSS", "0").split()[0]) / 1024

    children = [child for each in Path(f"/proc/{pid}/task").glob("*/children") for child in each.read_text().split()]
    return own(pid), sum(map(own, children))


def main():
    minutes = float(sys.argv[1]) if len(sys.argv) > 1 else 5
    with tempfile.TemporaryDirectory() as folder:
        installation = Installation(folder)
        token = installation.create_club()
        try:
            pid = installation.start().process.pid
            with Tables(installation.port, [("hechi", token)] * 8).playing() as timings:
                for sample in range(1, SAMPLES + 1):
                    time.sleep(minutes * 60 / SAMPLES)
                    web, side = megabytes(pid)
                    print(
                        f"minute {minutes * sample / SAMPLES:4.1f}, {len(timings.rounds):6,} rounds: "
                        f"{web:.1f} MB, and {side:.0f} MB in side processes",
                        flush=True,
                    )
            time.sleep(60 + 2 * IDLE_SECONDS)
            idle = sum(megabytes(pid))
        finally:
            installation.stop()
    print(f"idle again: {idle:.0f} MB in all; failed requests: {dict(Counter(timings.failures)) or 0}")
    return int(idle > MOST_IDLE_MEGABYTES or bool(timings.failures))


if __name__ == "__main__":
    sys.exit(main())
