"""`serve` with its side processes: what they answer, and what is left when either is killed."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import httpx
import pytest

from tests.benchmarks.heavy_jobs import made_up_sheet
from tests.servers import wait_until

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it finds processes in /proc")]

ROUNDS = 12_000
SHEET = made_up_sheet("甲乙丙丁", ROUNDS, 100, date(2020, 1, 1))


def side_processes(installation):
    tasks = Path(f"/proc/{installation.process.pid}/task")
    return [int(child) for each in tasks.glob("*/children") for child in each.read_text().split()]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def test_a_long_sheet_is_read_aside_and_its_retry_lands_once_whichever_process_was_killed(installation):
    api = installation.client(installation.create_club())
    api.timeout = 300
    installation.start()

    def upload():
        form = {"data": {"game": "niugui"}, "files": {"file": ("scores.csv", SHEET)}}
        return api.post("imports/", **form, headers={"Idempotency-Key": "the sheet"})

    def lengths():
        return [len(api.get(f"{name}/").json()["results"]) for name in ("players", "sessions", "journal", "imports")]

    with ThreadPoolExecutor(1) as admin:
        first = admin.submit(upload)
        wait_until(lambda: side_processes(installation), "the side process")
        for pid in side_processes(installation):
            os.kill(pid, signal.SIGKILL)
        assert (first.result().status_code, first.result().json()["code"], lengths()) == (503, "busy", [0] * 4)

        second = admin.submit(upload)
        wait_until(lambda: side_processes(installation), "another side process")
        sides = side_processes(installation)
        installation.stop(signal.SIGKILL)
        assert isinstance(second.exception(), httpx.TransportError)
        wait_until(lambda: not any(map(is_running, sides)), "the side processes to end with their parent")
    installation.start()
    assert lengths() == [0] * 4
    third, fourth = upload(), upload()
    assert (third.status_code, len(third.json()["rounds"]), fourth.json()) == (201, ROUNDS, third.json())
    assert len(api.get("imports/").json()["results"]) == 1


def test_hands_evaluated_aside_are_answered_and_refused_as_in_place(installation):
    api = installation.start().client("")
    del api.headers["Authorization"]

    def evaluate(hands):
        return api.post(f"{installation.url}/api/v1/games/niuniu/evaluate/", json={"hands": hands, "explain": True})

    hand = "3S 7H TC 4D 5S"
    [one], few_refused = evaluate([hand]).json()["results"], evaluate(["3S 7H"]).json()
    assert not side_processes(installation)
    assert evaluate([hand] * 1000).json() == {"results": [one] * 1000}
    assert evaluate(["3S 7H", *[hand] * 999]).json() == few_refused
    assert side_processes(installation)
