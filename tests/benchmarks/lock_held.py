"""How long an import, a swap and an undo hold the club's lock, by their number of rounds, on both databases.

uv run python -m tests.benchmarks.lock_held [--database sqlite] [ROUNDS…]

Each size goes into a club of its own in one database, through the API with a key, and nothing else runs.
"""

import argparse
import json
import sys
import tempfile
import time
from contextlib import contextmanager
from datetime import date

from tests.benchmarks.heavy_jobs import made_up_sheet
from tests.benchmarks.waiting import database_url
from tests.servers import ROOT, Installation

SWAPPED = 2000
MOST_GROWTH = 1.5
"""Of the time for each round, from the fewest rounds to the most."""


def measure(sizes):
    """Runs in the installation's own process, and prints the seconds of each job's longest hold."""
    from django.core.files.uploadedfile import SimpleUploadedFile

    from ledger.clubs import locking
    from ledger.clubs.founding import found_club
    from ledger.clubs.roles import Role
    from tests.cast import Member

    holds, begin = [], locking._locked_transaction

    @contextmanager
    def timed(club_id):
        with begin(club_id):
            began = time.perf_counter()
            yield
        holds.append(time.perf_counter() - began)

    def held(member, path, **body):
        holds.clear()
        headers = {"Authorization": f"Bearer {member.token}", "Idempotency-Key": path}
        answer = member.client.post(f"/api/v1/clubs/{member.slug}/{path}", **body, headers=headers)
        assert answer.status_code < 300, answer.content[:500]
        return max(holds), answer.json()

    locking._locked_transaction = timed
    seconds = {}
    for size in sizes:
        member = Member(found_club(f"club{size}", "made up", None), f"owner{size}", Role.OWNER)
        sheet = SimpleUploadedFile("scores.csv", made_up_sheet("甲乙丙丁", size, SWAPPED, date(2020, 1, 1)))
        importing, done = held(member, "imports/", data={"game": "niugui", "file": sheet})
        swap = {"players": [each["player"] for each in done["totals"][:2]], "first": 1, "last": min(size, SWAPPED)}
        as_json = {"content_type": "application/json"}
        swapping, _ = held(member, f"sessions/{done['id']}/swap/", data={**swap, "reason": "坐错了"}, **as_json)
        undoing, _ = held(member, f"imports/{done['import']['id']}/undo/", data={}, **as_json)
        seconds[size] = importing, undoing, swapping
    print(json.dumps(seconds))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--database", choices=["sqlite", "postgresql"])
    parser.add_argument("sizes", nargs="*", type=int, default=[2000, 20_000, 199_999], metavar="ROUNDS")
    options, growths = parser.parse_args(), []
    for engine in [options.database] if options.database else ["sqlite", "postgresql"]:
        with tempfile.TemporaryDirectory() as folder, database_url(engine) as url:
            installation = Installation(folder, url, PYTHONPATH=str(ROOT), NIUTALLY_THROTTLE="off")
            installation.create_club()
            script = f"from {__spec__.name} import measure; measure({options.sizes})"
            seconds = json.loads(installation.run("shell", "--no-imports", "-c", script, seconds=1800).stdout)
        for size, (importing, undoing, swapping) in seconds.items():
            print(
                f"{engine}, {int(size):,} rounds: import {importing:.2f} s, undo {undoing:.2f} s; "
                f"a swap of {min(int(size), SWAPPED):,} of them {swapping:.2f} s"
            )
        fewest, most = min(options.sizes), max(options.sizes)
        growths += [(seconds[str(most)][job] / most) / (seconds[str(fewest)][job] / fewest) for job in (0, 1)]
        print(f"{engine}: the time for each round grows {growths[-2]:.2f}× in an import, {growths[-1]:.2f}× in an undo")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
