"""Reports made by real workers, on each broker, while workers and the broker are killed."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest

from tests.ledger.reports.reading import tabs
from tests.servers import ROOT, wait_until
from tests.smtp import Inbox

pytestmark = pytest.mark.slow

ROUNDS, SEATS = 1500, 10
# Enough entries that an export can be caught half-way, in a club that is owed a monthly report.
FOUND_CLUB = f"""
from datetime import timedelta
from django.core.management import call_command
call_command("create_club", "hechi", name="河池牌友会", owner="owner")
from ledger.clubs.callers import system_caller
from ledger.clubs.models import Club
from ledger.play.drafts import Draft
from ledger.play.recording import record_rounds
from ledger.play.sessions import open_session
from ledger.reports.schedules import schedules_of
club = Club.objects.get()
caller = system_caller(club)
session = open_session(caller, "niuniu", [{{"name": f"牌友{{seat}}"}} for seat in range({SEATS})])
draft = Draft({{"scores": [3, -3] * {SEATS // 2}}})
record_rounds(caller, session.pk, [draft] * {ROUNDS})
schedules_of(club).update(first_day=club.today() - timedelta(31), recipients=["admin@example.org"])
"""


@pytest.fixture
def api(installation):
    installation.environment["NIUTALLY_REPORT_LEASE_SECONDS"] = "3"
    token = installation.run("shell", "--no-imports", "-c", FOUND_CLUB).stdout.splitlines()[-1]
    with installation.client(token) as client:
        yield client


def ask(api, kind):
    answer = api.post("reports/", json={"kind": kind})
    assert answer.status_code == 202
    return answer.json()["url"]


def wait_for(api, url):
    def finished():
        report = api.get(url).json()
        return report if report["status"] not in ("queued", "running") else None

    report = wait_until(finished, "the report", seconds=180)
    assert report["status"] == "done", report
    return report


def half_made(installation):
    """Scratch files with something in them: the worker is in the middle of the rows."""
    folder = installation.data_dir / "reports"
    return wait_until(lambda: next((each for each in folder.glob("*.part") if _holds_rows(each)), None), "rows")


def _holds_rows(scratch):
    try:
        return sum(each.stat().st_size for each in os.scandir(scratch)) > 100_000
    except FileNotFoundError:
        return False


def assert_made_whole_and_once(api, url):
    report = wait_for(api, url)
    assert len(tabs(api.get(report["download_url"]).content)["Entries"]) == 3 + ROUNDS * SEATS
    events = api.get("events/", params={"kind": "report.ready"}).json()["results"]
    assert [each["data"]["report"] for each in events if each["kind"] == "report.ready"].count(report["id"]) == 1


def test_a_laptop_that_dies_in_the_middle_of_a_report_finishes_it_after_a_restart(installation, api):
    installation.start()
    url = ask(api, "club")
    scratch = half_made(installation)

    installation.stop(signal.SIGKILL)
    assert scratch.exists()
    installation.start()

    assert_made_whole_and_once(api, url)


@pytest.fixture
def launch(installation):
    """Starts one of a server's processes."""
    with ExitStack() as stack, (installation.folder / "processes.log").open("w") as log:

        def start(*words):
            command = [sys.executable, "-m", *map(str, words)]
            process = subprocess.Popen(command, env=installation.environment, cwd=ROOT, stdout=log, stderr=log)
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        yield start


def answers(api):
    try:
        return api.get("reports/").is_success
    except httpx.TransportError:
        return False


def test_on_redis_a_killed_worker_and_a_dead_broker_only_delay(installation, api, redis_server, launch):
    worker = ("celery", "-A", "config.celery", "worker", "--pool=threads", "-c4", "--without-mingle")
    with Inbox().open() as inbox:
        installation.environment |= {
            "REDIS_URL": redis_server.url,
            "NIUTALLY_SMTP_URL": f"smtp://127.0.0.1:{inbox.port}",
        }
        launch("uvicorn", "config.asgi:application", "--port", installation.port, "--lifespan=off", "--no-access-log")
        launch("celery", "-A", "config.celery", "beat")
        first = launch(*worker)
        wait_until(lambda: answers(api), "the web server")
        url = ask(api, "club")
        scratch = half_made(installation)

        first.kill()
        first.wait()
        assert scratch.exists()
        launch(*worker)
        assert_made_whole_and_once(api, url)

        redis_server.stop()
        asked_meanwhile = ask(api, "standings")
        redis_server.start()

        wait_for(api, asked_meanwhile)
        wait_until(lambda: inbox.messages, "the monthly report's email", seconds=180)
        wait_until(lambda: not scratch.exists(), "the killed worker's files to be swept up")
    assert [message["To"] for message in inbox.messages] == ["admin@example.org"]
    assert sorted(each["kind"] for each in api.get("reports/").json()["results"]) == ["club", "standings", "standings"]
