"""Peak memory and time of exporting all of a club's data, in each format and in a fresh worker process each time.

uv run python -m tests.benchmarks.export_memory [ENTRIES]

It uses a scratch SQLite database, or a scratch database beside the one in DATABASE_URL.
"""

import json
import sys
import tempfile

from tests.servers import Installation, scratch_database_url

LIMIT_MB = 200

# A thousand rounds are recorded and then copied in SQL, which is far quicker than settling them all.
PLAY = """
import random
from datetime import date, timedelta
from django.db import connection, transaction
from ledger.clubs.callers import system_caller
from ledger.clubs.models import Club
from ledger.journal.models import Entry, Transaction
from ledger.play.models import Round, Session
from ledger.play.drafts import Draft
from ledger.play.recording import record_rounds
from ledger.play.sessions import open_session
caller, chance = system_caller(Club.objects.get()), random.Random(1)
for evening in range(20):
    day = date(2020, 1, 1) + timedelta(evening)
    players = [{"name": f"牌友{number}"} for number in chance.sample(range(60), 4)]
    session = open_session(caller, "niugui", players, opened_at=day)
    results = (
        {"spade_2": chance.randrange(4), "spade_3": chance.randrange(4), "finish": chance.sample(range(4), 4)}
        for _round in range(50)
    )
    record_rounds(caller, session.pk, [Draft(each, played_at=day) for each in results])
counts = {model: model.objects.count() for model in (Session, Transaction, Entry, Round)}
for copy in range(1, %(entries)s // counts[Entry]):
    with transaction.atomic(), connection.cursor() as cursor:
        for model, count in counts.items():
            fields, table = model._meta.concrete_fields, model._meta.db_table
            names = [connection.ops.quote_name(field.column) for field in fields]
            steps = [counts.get(model if field.primary_key else field.related_model) for field in fields]
            values = ", ".join(f"{name} + {step * copy}" if step else name for name, step in zip(names, steps))
            cursor.execute(f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM {table} WHERE id <= {count}")
"""

EXPORT = """
import json, resource, sys, time
from ledger.clubs.models import Club
from ledger.journal.models import Entry
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report
def peak():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
report = Report.objects.create(club=Club.objects.get(), kind="club", format=%(format)r, language="zh-hans")
before, started, cpu = peak(), time.perf_counter(), time.process_time()
make_waiting_reports()
seconds, cpu = time.perf_counter() - started, time.process_time() - cpu
report.refresh_from_db()
assert (report.status, report.attempts) == ("done", 1), report.cause_detail
print(json.dumps([Entry.objects.count(), before, peak(), seconds, cpu, report.size / 1e6]))
"""


def main():
    entries = int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000
    peaks = []
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url:
        installation = Installation(folder, url)
        installation.create_club()
        installation.run("shell", "--no-imports", "-c", PLAY % {"entries": entries}, seconds=3600)
        for format in ("csv", "html", "xlsx"):
            done = installation.run("shell", "--no-imports", "-c", EXPORT % {"format": format}, seconds=3600)
            count, before, peak, seconds, cpu, size = json.loads(done.stdout)
            peaks.append(peak)
            print(
                f"{format:5}{count:,} entries: peak {peak:.0f} MB ({peak / before:.2f} × idle, "
                f"{peak / LIMIT_MB:.2f} × the limit), {seconds:.0f} s ({cpu:.0f} s of CPU), a file of {size:.0f} MB",
                flush=True,
            )
    sys.exit(max(peaks) >= LIMIT_MB)


if __name__ == "__main__":
    main()
