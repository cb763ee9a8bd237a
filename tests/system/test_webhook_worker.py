"""Webhooks sent by the real worker, to receivers on loopback."""

import signal
from contextlib import ExitStack

import pytest

from tests.cast import FOUR
from tests.receivers import Receiver
from tests.servers import wait_until

pytestmark = pytest.mark.slow

LET_THE_CLAIMS_RUN_OUT = """
from django.utils import timezone
from ledger.webhooks.models import Webhook
Webhook.objects.update(busy_until=timezone.now())
"""


def test_slow_receivers_hold_up_nothing_and_a_killed_worker_loses_nothing(installation):
    installation.environment.update(NIUTALLY_WEBHOOK_NETWORKS="127.0.0.1", NIUTALLY_WORKER_THREADS="1")
    token = installation.create_club()
    with ExitStack() as stack:
        client = stack.enter_context(installation.start().client(token))
        slow, quick = stack.enter_context(Receiver()), stack.enter_context(Receiver())
        slow.may_answer.clear()
        stuck = [client.post("webhooks/", json={"url": slow.url, "kinds": ["session.opened"]}).json() for _ in range(3)]
        secret = client.post("webhooks/", json={"url": quick.url, "kinds": ["report.ready"]}).json()["secret"]

        def log():
            return [
                each for hook in stuck for each in client.get(f"webhooks/{hook['id']}/deliveries/").json()["results"]
            ]

        session = client.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]}).json()
        wait_until(lambda: len(slow.received) >= 3, "more slow requests than the worker has threads")
        report = client.post("reports/", json={"kind": "session", "session": session["id"], "format": "csv"})
        wait_until(lambda: report.raise_for_status() and quick.received, "the report")
        assert quick.received[0].verified(secret)["data"]["report"] == report.json()["id"]
        assert [each["attempts"] for each in log()] == [[], [], []]

        installation.stop(signal.SIGKILL)
        slow.may_answer.set()
        installation.run("shell", "-c", LET_THE_CLAIMS_RUN_OUT)
        installation.start()
        wait_until(lambda: all(each["status"] == "delivered" for each in log()), "the second sending")
        sent = sorted(each.headers["webhook-id"] for each in slow.received)
        assert sent == sorted(each["message_id"] for each in log() * 2)
