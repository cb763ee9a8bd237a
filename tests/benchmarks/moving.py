"""Peak memory and time of moving a club of 100,000 rounds by command, beside one of a tenth of that. Linux only.

uv run python -m tests.benchmarks.moving [ROUNDS]

It uses scratch SQLite databases, or scratch databases beside the one in DATABASE_URL.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from zipfile import ZipFile

from tests.benchmarks.growth import ROUNDS_A_DAY, in_shell
from tests.servers import Installation, scratch_database_url

MOST_RATIO = 1.3


def cost_of(installation, *words):
    """A command's peak memory in MB, and its seconds."""
    started = time.perf_counter()
    process = subprocess.Popen(installation.command(*words), env=installation.environment, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, words
    return usage.ru_maxrss * 1024 / 1e6, time.perf_counter() - started


def move(rounds):
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as here, scratch_database_url() as there:
        old, new = Installation(Path(folder, "old"), here), Installation(Path(folder, "new"), there)
        file = Path(folder, "club.zip")
        old.create_club()
        new.create_club("other")
        in_shell(old, f"play({rounds // ROUNDS_A_DAY})")
        costs = {
            "export_club": cost_of(old, "export_club", "hechi", file),
            "import_club": cost_of(new, "import_club", file, "--slug", "hechi", "--owner", "owner"),
        }
        old.run("delete_club", "hechi")
        costs["purge_clubs"] = cost_of(old, "purge_clubs", "hechi")
        with ZipFile(file) as archive:
            zipped, unpacked = file.stat().st_size, sum(each.file_size for each in archive.infolist())
        print(f"{rounds:,} rounds are a file of {zipped / 2**20:.1f} MiB, {unpacked / 2**20:.0f} unpacked", flush=True)
        return costs


def main(rounds=100_000):
    small, large = move(rounds // 10), move(rounds)
    for name, (peak, seconds) in large.items():
        print(f"{name}: {peak:.0f} MB, {peak / small[name][0]:.2f}x; {seconds:.0f} s, {seconds / small[name][1]:.1f}x")
    return int(any(large[name][0] / small[name][0] > MOST_RATIO for name in large))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
