"""What an installation does with no setting: who can read its files, which hosts it answers to, what it clears."""

import os
import signal
from datetime import timedelta
from unittest import mock

import httpx
import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from config import celery_app, hosts
from tests.servers import Installation, wait_until


def open_to_others(folder):
    return [str(path.relative_to(folder)) for path in folder.rglob("*") if path.stat().st_mode & 0o077]


@pytest.mark.slow
def test_serve_keeps_its_files_private_and_answers_to_loopback_alone(tmp_path):
    installation = Installation(tmp_path)
    data = installation.data_dir
    data.mkdir()
    data.chmod(0o755)
    token = installation.create_club()
    assert open_to_others(data) == []
    try:
        with installation.start().client(token) as club:
            report = club.post("reports/", json={"kind": "standings", "game": "niugui", "format": "csv"}).json()
            wait_until(lambda: club.get(report["url"]).json()["status"] == "done", "the report")
            assert club.get("", headers={"Host": f"localhost:{installation.port}"}).status_code == 200
            refused = club.get("", headers={"Host": "rebound.test"})
        page = httpx.get(installation.url, headers={"Host": "rebound.test"}, trust_env=False)
    finally:
        installation.stop(signal.SIGKILL)

    assert (refused.status_code, refused.json()["code"], page.status_code) == (400, "bad_request", 400)
    assert "NIUTALLY_PUBLIC_URL" in page.text
    assert {"niutally.sqlite3-wal", "reports"} <= {path.name for path in data.iterdir()}
    assert open_to_others(data) == []

    # As an earlier version left them.
    for path in (each for each in data.iterdir() if each.name.startswith(("niutally", "secret", "reports", "backups"))):
        path.chmod(0o755 if path.is_dir() else 0o644)
    installation.run("check")
    assert (open_to_others(data), data.stat().st_mode & 0o777) == ([], 0o755)


@pytest.mark.parametrize(
    ("listening_on", "environment", "status"),
    [
        ("127.0.0.1", {}, 400),
        ("::1", {}, 400),
        ("0.0.0.0", {}, 200),
        ("127.0.0.1", {"NIUTALLY_ALLOWED_HOSTS": "*"}, 200),
    ],
)
def test_any_host_is_answered_only_on_a_network_or_if_asked(client, settings, listening_on, environment, status):
    settings.ALLOWED_HOSTS = ["*"]
    with mock.patch.dict(os.environ, environment):
        hosts.narrow_for(listening_on)

    assert client.get("/healthz", headers={"Host": "laptop.test"}).status_code == status
    assert client.get("/healthz", headers={"Host": "[::1]:8000"}).status_code == 200


def test_beat_clears_expired_browser_sessions(db, settings):
    for key, days in (("expired", -1), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))
    celery_app.loader.import_default_modules()

    celery_app.tasks[settings.CELERY_BEAT_SCHEDULE["clear-expired-sign-ins"]["task"]]()

    assert [each.pk for each in Session.objects.all()] == ["current"]
