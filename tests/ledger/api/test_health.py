import json
import logging
from datetime import timedelta

from django.test import Client
from django.utils import timezone

from config.logs import InRequest, JsonLines
from ledger.clubs.founding import set_standing
from ledger.events.models import Event
from ledger.reports.models import Report
from ledger.webhooks.models import Webhook


def test_readiness_tells_how_late_the_oldest_pending_job_is(cast):
    assert cast.nobody.get("/readyz")["oldest_pending_job_seconds"] == 0

    cast.owner.post("reports/", {"kind": "standings"}, 202)
    Report.objects.update(created_at=timezone.now() - timedelta(hours=2))
    Webhook.objects.create(club=cast.club, url="https://hooks.invalid/", kinds=[], cursor=0)
    cast.owner.open()
    Event.objects.update(created_at=timezone.now() - timedelta(hours=1))

    ready = cast.nobody.get("/readyz")
    assert {kind: late // 3600 for kind, late in ready["late_seconds"].items()} == {
        "reports": 2,
        "emails": 0,
        "webhook_events": 1,
        "webhook_deliveries": 0,
    }
    assert ready["oldest_pending_job_seconds"] == ready["late_seconds"]["reports"]

    # What a suspension holds back is not late.
    set_standing(cast.club, suspended=True)
    assert cast.nobody.get("/readyz")["late_seconds"]["webhook_events"] == 0


def test_log_lines_carry_the_request_id_and_no_secret_from_the_address(db, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(caplog.handler, "filters", [InRequest()])
    monkeypatch.setattr(caplog.handler, "formatter", JsonLines())
    monkeypatch.setattr("ledger.clubs.links.digest_of", lambda secret: 1 / 0)
    secret = "-".join(["very", "secret"])

    response = Client(raise_request_exception=False).get(f"/link/{secret}/?token={secret}")
    fault, answer = map(json.loads, caplog.text.splitlines())
    assert fault["request_id"] == answer["request_id"] == response["X-Request-ID"]
    assert "ZeroDivisionError" in fault["traceback"]
    assert (answer["route"], answer["status"]) == ("/link/<str:secret>/", 500)
    assert secret not in caplog.text


def test_a_proxys_request_id_is_kept_only_if_it_is_plain():
    def answered(given):
        return Client().get("/healthz", headers={"X-Request-ID": given})["X-Request-ID"]

    assert answered("from-the-proxy") == "from-the-proxy"
    assert answered('"}{"level": "forged').isalnum()
