"""Time and peak memory of previewing, importing and undoing a very long score sheet, each in a fresh process.

uv run python -m tests.benchmarks.importing [ROWS]

It uses a scratch SQLite database, or a scratch database beside the one in DATABASE_URL. Linux only.
"""

import json
import random
import sys
import tempfile
from datetime import date, timedelta

from tests.ledger.imports.saving import text, workbook
from tests.servers import Installation, scratch_database_url

ROUNDS_AN_EVENING = 100
MOST_MEGABYTES = 400

MEASURE = """
import io, json, os, re, time
from django.core.management import call_command
def peak():
    # getrusage would count the memory of the process that started this one.
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
idle, started, cpu = peak(), time.perf_counter(), sum(os.times()[:4])
call_command(*%(words)r, stdout=io.StringIO())
print(json.dumps([time.perf_counter() - started, sum(os.times()[:4]) - cpu, idle, peak()]))
"""


def made_up_rows(count):
    chance = random.Random(1)
    yield ["日期", "局", "甲", "乙", "丙", "丁"]
    for index in range(count):
        evening, number = divmod(index, ROUNDS_AN_EVENING)
        scores = chance.choice([[1, 1, -1, -1], [2, 2, -2, -2], [9, -3, -3, -3], [0, 0, 0, 0]])
        yield [str(date(2015, 1, 1) + timedelta(evening)), number + 1, *chance.sample(scores, 4)]


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    rows, peaks = list(made_up_rows(count)), []
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url:
        installation = Installation(folder, url)
        installation.create_club()
        plain, book = installation.folder / "scores.csv", installation.folder / "scores.xlsx"
        plain.write_bytes(text(rows).encode("gbk"))
        book.write_bytes(workbook({"记分": rows}))
        steps = {
            "preview CSV": ["import_sheet", "hechi", str(plain), "--game=niugui", "--dry-run"],
            "preview XLSX": ["import_sheet", "hechi", str(book), "--game=niugui", "--dry-run"],
            "import CSV": ["import_sheet", "hechi", str(plain), "--game=niugui"],
            "undo": ["undo_import", "hechi", "1"],
        }
        for name, words in steps.items():
            done = installation.run("shell", "--no-imports", "-c", MEASURE % {"words": words}, seconds=3600)
            seconds, cpu, idle, peak = json.loads(done.stdout)
            peaks.append(peak)
            print(
                f"{name:13}{count:,} rows: {seconds:.1f} s ({cpu:.1f} s of CPU, {count / cpu:,.0f} rows a second), "
                f"peak {peak:.0f} MB ({peak / idle:.2f} × idle)",
                flush=True,
            )
    sys.exit(max(peaks) > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
