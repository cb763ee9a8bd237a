"""How long the tables wait while the server does something heavy, on SQLite and on PostgreSQL.

uv run python -m tests.benchmarks.waiting [--before COMMIT] [--scale 0.1] [--database sqlite] [--only import undo]

Eight tables, six in the busy club and two in another, each send a round a second to `serve` with its usual limits.
`--before` also measures an earlier commit of this repository. PostgreSQL is the one in DATABASE_URL, or else its own.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, chdir, contextmanager
from math import ceil, inf
from pathlib import Path
from statistics import median

from tests.benchmarks.heavy_jobs import HeavyJobs
from tests.benchmarks.tables import Tables
from tests.postgres import own_postgres
from tests.servers import ROOT, Installation, scratch_database_url

MOST_AT_P99, MOST_AT_WORST = 10, 25
"""Times the quiet median."""
ONE_TRANSACTION = {"small_import": MOST_AT_WORST, "small_undo": MOST_AT_WORST, "import": inf, "undo": inf}
"""The jobs that tables wait for, each with the most for any round. Beside the largest, none may be lost."""
QUIET_SECONDS = 6
LEAST_SECONDS = 3
JOBS = HeavyJobs.in_order()


class Checkout(Installation):
    """An installation of the code in `root`."""

    def __init__(self, root, folder, database_url):
        super().__init__(folder, database_url, PYTHONPATH=str(root))
        self.root = root

    def command(self, *words):
        return [sys.executable, str(self.root / "manage.py"), *map(str, words)]


@contextmanager
def checkout_of(commit):
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


@contextmanager
def database_url(engine):
    if engine == "sqlite":
        yield ""
    elif os.environ.get("DATABASE_URL"):
        with scratch_database_url() as url:
            yield url
    else:
        with own_postgres() as server:
            yield server.url()


def measure(root, engine, scale, names):
    """Prints a line for each job as it ends, and gives by job what the summary shows and whether it met the target."""
    results = {}
    # Celery puts the working folder first on the path, so it must be the code's own.
    with chdir(root), tempfile.TemporaryDirectory() as folder, database_url(engine) as url:
        installation = Checkout(root, folder, url)
        busy, other = (installation.create_club(slug, slug) for slug in ("hechi", "other"))
        try:
            tables = Tables(installation.start().port, [("hechi", busy)] * 6 + [("other", other)] * 2)
            jobs = HeavyJobs(installation, busy, scale)
            # The first rounds warm the server up.
            for seconds in (LEAST_SECONDS, QUIET_SECONDS):
                with tables.playing() as timings:
                    time.sleep(seconds)
            quiet = median(timings.rounds)
            print(f"  a quiet round takes {quiet * 1000:.0f} ms", flush=True)
            for name in names:
                job = jobs.prepared(name)
                with tables.playing() as timings:
                    started = time.monotonic()
                    outcome = job()
                    took = time.monotonic() - started
                    jobs.wait_for_statistics()
                    time.sleep(max(started + LEAST_SECONDS - time.monotonic(), 0))
                results[name] = report(name, jobs.title(name), took, outcome, timings, quiet)
            assert tables.lost_or_doubled() == 0
            if engine == "sqlite":
                wal = (installation.data_dir / "niutally.sqlite3-wal").stat().st_size
                print(f"  the write-ahead log ends at {wal / 1024**2:.0f} MB", flush=True)
        finally:
            installation.stop()
    return {jobs.title(name): result for name, result in results.items()}


def report(name, title, took, outcome, timings, quiet):
    rounds = sorted(timings.rounds)
    p99, slowest = rounds[ceil(len(rounds) * 0.99) - 1], rounds[-1]
    at_p99, at_worst = ONE_TRANSACTION.get(name, MOST_AT_P99), ONE_TRANSACTION.get(name, MOST_AT_WORST)
    refused = timings.failures or (timings.resent and at_worst < inf)
    met = p99 <= at_p99 * quiet and slowest <= at_worst * quiet and not refused
    failed = f", {len(timings.failures)} failed" if timings.failures else ""
    failed += f", {len(timings.resent)} sent again" if timings.resent else ""
    print(
        f"  {title}: {took:.1f} s ({outcome}). {len(rounds)} rounds: median {median(rounds) * 1000:.0f} ms, "
        f"p99 {p99 * 1000:.0f}, slowest {slowest * 1000:.0f}; slowest read {max(timings.reads) * 1000:.0f}"
        f"{f'; failed: {dict(Counter(timings.failures))}' if timings.failures else ''}{'' if met else '  MISSED'}",
        flush=True,
    )
    return f"{p99 / quiet:.1f}×, {slowest / quiet:.1f}× ({slowest:.2f} s){failed}", met


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--before", metavar="COMMIT")
    parser.add_argument("--no-after", action="store_true", help="measure only the commit given by --before")
    parser.add_argument("--scale", type=float, default=1, help="of the numbers of rounds and names")
    parser.add_argument("--database", choices=["sqlite", "postgresql"])
    parser.add_argument("--only", nargs="+", choices=JOBS, default=JOBS, metavar="JOB", help=", ".join(JOBS))
    options = parser.parse_args()
    names, columns = [name for name in JOBS if name in options.only], {}
    with ExitStack() as stack:
        roots = {"before": stack.enter_context(checkout_of(options.before))} if options.before else {}
        roots |= {} if options.no_after else {"after": ROOT}
        for engine in [options.database] if options.database else ["sqlite", "postgresql"]:
            for when, root in roots.items():
                print(f"{engine}, {when}:", flush=True)
                columns[engine, when] = measure(root, engine, options.scale, names)
    print(f"\nRounds against the quiet median: p99 (target {MOST_AT_P99}×), the slowest (target {MOST_AT_WORST}×)\n")
    print("| meanwhile |", *(f"{engine}, {when} |" for engine, when in columns))
    print("|---" * (len(columns) + 1) + "|")
    for title in next(iter(columns.values())):
        print(f"| {title} |", *(f"{results[title][0]} |" for results in columns.values()))
    after = [results for (_engine, when), results in columns.items() if when == "after"]
    return int(not all(met for results in after for _shown, met in results.values()))


if __name__ == "__main__":
    sys.exit(main())
