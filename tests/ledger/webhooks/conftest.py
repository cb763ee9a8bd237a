import socket
from ipaddress import ip_network

import pytest
from django.db import connections

from ledger.webhooks import posting
from ledger.webhooks.models import Webhook
from ledger.webhooks.queueing import queue_new_events
from ledger.webhooks.sending import Shift
from tests.receivers import Receiver


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """A stand-in resolver. It knows only the loopback address of the tests' own receivers."""
    known = {"127.0.0.1": ["127.0.0.1"], "bot.test": ["127.0.0.1"]}

    def resolve(host, port):
        if host not in known:
            raise socket.gaierror
        return known[host]

    monkeypatch.setattr(posting, "resolve", resolve)
    return known


@pytest.fixture
def receiver(settings):
    """One that the operator has allowed."""
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def send(db, monkeypatch):
    """What the worker does, but in this thread and inside the test's transaction."""
    monkeypatch.setattr(connections["default"], "close_if_unusable_or_obsolete", lambda: None)

    def send():
        queue_new_events()
        for webhook in Webhook.objects.all():
            Shift(webhook).work()

    return send
