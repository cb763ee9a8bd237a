"""The admin's lists with a thousand rounds and with a million, for the big club and for a small, older one beside it.

uv run python -m tests.benchmarks.admin_lists [DOUBLINGS]

It uses a scratch SQLite database, or a scratch database beside the one in DATABASE_URL.
"""

import sys
import tempfile
import time
from datetime import date, timedelta

from tests.servers import Installation, scratch_database_url

LISTS = [
    "play/session/",
    "play/session/?q=Mei",
    "play/session/?state=closed",
    "play/round/",
    "play/round/?p=20",
    "play/earlierversion/",
    "play/sessiontotal/",
    "journal/transaction/",
    "journal/entry/",
    "journal/account/",
    "events/event/",
    "clubs/player/",
]
MOST_SECONDS = 1


def play(slug):
    """A thousand rounds, through the real write path. Gives the club's owner."""
    from ledger.clubs.founding import found_club
    from ledger.play.corrections import void_round
    from ledger.play.drafts import Draft
    from ledger.play.recording import record_rounds
    from ledger.play.sessions import open_session
    from tests.cast import FOUR, SOLO_WIN, Member

    owner = Member(found_club(slug, slug, None), slug, "owner")
    for number in range(50):
        day = date(2020, 1, 1) + timedelta(number)
        session = open_session(owner.caller, "niugui", [{"name": name} for name in FOUR], opened_at=day)
        record_rounds(owner.caller, session.pk, [Draft(SOLO_WIN, played_at=day)] * 20)
    void_round(owner.caller, session.pk, 1, "made up")
    return owner


def last_ids():
    from django.apps import apps

    names = "play.Session play.SessionTotal journal.Transaction journal.Entry play.Round events.Event"
    return {model: model.objects.latest("id").pk for model in map(apps.get_model, names.split())}


def double(since):
    """Copies the rows after `since` under new ids, which takes seconds where recording them takes many minutes."""
    from django.db import connection, transaction

    shift = {model: last - since[model] for model, last in last_ids().items()}
    with transaction.atomic(), connection.cursor() as cursor:
        for model, first in since.items():
            steps = {
                f'"{field.column}"': shift.get(model if field.primary_key else field.related_model)
                for field in model._meta.fields
            }
            values = ", ".join(f"{column} + {step}" if step else column for column, step in steps.items())
            table = model._meta.db_table
            cursor.execute(f"INSERT INTO {table} ({', '.join(steps)}) SELECT {values} FROM {table} WHERE id > {first}")


def seconds(owner, address):
    def once():
        started = time.perf_counter()
        assert owner.browser.get("/admin/" + address).status_code == 200
        return time.perf_counter() - started

    return min(once() for _ in range(3))


def measure(doublings):
    from django.db import connection

    from ledger.journal import guards
    from ledger.play.models import Round

    small = play("small")
    since, big = last_ids(), play("big")
    before = {address: seconds(big, address) for address in LISTS}
    guards.remove()
    for _ in range(doublings):
        double(since)
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE")
    print(f"{Round.objects.count():,} rounds on {connection.vendor}; ratios are to the same page with 1,000")
    slowest = 0
    for address, base in before.items():
        times = [seconds(owner, address) for owner in (big, small)]
        slowest = max(slowest, *times)
        print(f"{address:28}" + "".join(f"{each * 1000:7.0f} ms ({each / base:4.1f} ×)" for each in times))
    print("too slow" if slowest > MOST_SECONDS else f"all within {MOST_SECONDS} s")


def main():
    doublings = int(sys.argv[1]) if len(sys.argv) > 1 else 10
    with tempfile.TemporaryDirectory() as folder, scratch_database_url() as url:
        installation = Installation(folder, url)
        installation.run("migrate")
        code = f"from tests.benchmarks.admin_lists import measure; measure({doublings})"
        report = installation.run("shell", "--no-imports", "-c", code, seconds=3600).stdout
    print(report, end="")
    return int("too slow" in report)


if __name__ == "__main__":
    sys.exit(main())
