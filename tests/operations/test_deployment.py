"""The server of docker-compose.yml, and what happens when a part of it dies."""

import json
import os
import re
import signal
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.operations.compose import DOT_ENV, PASSWORD, PUBLIC_URL, Stack, compose_config
from tests.postgres import own_postgres
from tests.redis_server import RedisServer
from tests.servers import wait_until
from tests.system.busy_tables import busy_tables

pytestmark = pytest.mark.operations
FROM_THE_PROXY = {"Host": "scores.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


def test_the_file_has_no_default_secret_and_exposes_only_the_web_on_loopback():
    assert "choose a password" in compose_config({"NIUTALLY_PUBLIC_URL": PUBLIC_URL}).stderr

    services = json.loads(compose_config(DOT_ENV).stdout)["services"]
    assert {
        name: [port["host_ip"] for port in each["ports"]] for name, each in services.items() if "ports" in each
    } == {"web": ["127.0.0.1"]}
    for name in ("web", "worker", "beat"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis")).start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def stack(tmp_path_factory, redis):
    with own_postgres(password=PASSWORD) as postgres:
        with psycopg.connect(postgres.url(), password=PASSWORD, autocommit=True) as connection:
            connection.execute("CREATE DATABASE niutally")
        stack = Stack(tmp_path_factory.mktemp("stack"), postgres, redis)
        migrated = stack.run("migrate")
        assert migrated.returncode == 0, migrated.stderr
        try:
            for service in ("web", "worker", "beat"):
                stack.start(service)
            wait_until(lambda: stack.healthy("web") and stack.healthy("worker"), "the health checks", seconds=180)
            yield stack
            verified = stack.run("web", "niutally", "verify_ledger")
            assert verified.returncode == 0, verified.stdout
        finally:
            stack.stop()


@pytest.fixture(scope="module")
def club(stack):
    printed = stack.run("web", "niutally", "create_club", "hechi", "--name", "河池", "--owner", "wang").stdout
    headers = {**FROM_THE_PROXY, "Authorization": f"Bearer {printed.splitlines()[-1]}"}
    base_url = f"http://127.0.0.1:{stack.port}/api/v1/clubs/hechi/"
    with httpx.Client(base_url=base_url, headers=headers, timeout=60, trust_env=False) as client:
        client.password_link = re.search(re.escape(PUBLIC_URL) + r"(/link/\S+)", printed)[1]
        yield client


def ask_for_a_report(club):
    report = f"reports/{club.post('reports/', json={'kind': 'standings'}).json()['id']}/"
    return lambda: club.get(report).json()["status"] == "done" and club.get(report + "download/").content


def test_it_passes_the_deployment_check_and_insists_on_https(stack, club):
    checked = stack.run("web", "niutally", "check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr

    signin = club.base_url.join("/signin/")
    assert httpx.get(signin, trust_env=False).headers["Location"] == f"{PUBLIC_URL}/signin/"
    page = club.get(signin)
    assert "Secure" in page.headers["Set-Cookie"] and "max-age" in page.headers["Strict-Transport-Security"]
    assert club.get(signin, headers={"Host": "elsewhere.example.org"}).status_code == 400


def test_the_worker_makes_a_report_that_the_web_serves_and_the_log_keeps_no_secret(stack, club):
    assert wait_until(ask_for_a_report(club), "the report").startswith(b"PK")
    request_id = club.get(club.base_url.join(club.password_link)).raise_for_status().headers["X-Request-ID"]

    lines = [json.loads(line) for line in stack.log("web").splitlines()]
    assert [line["status"] for line in lines if line.get("request_id") == request_id] == [200]
    everything = "".join(map(stack.log, ("web", "worker", "beat")))
    assert not any(secret in everything for secret in (PASSWORD, club.password_link, club.headers["Authorization"][7:]))


def web_processes(stack):
    supervisor = stack.processes["web"].pid
    children = Path(f"/proc/{supervisor}/task/{supervisor}/children").read_text().split()
    return {int(pid) for pid in children if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()}


def test_one_of_two_web_processes_is_killed_and_replaced(stack, club):
    with busy_tables(club) as tables:
        for victim in web_processes(stack):
            tables.record(10)
            os.kill(victim, signal.SIGKILL)
            wait_until(lambda victim=victim: len(web_processes(stack) - {victim}) == 2, "a new web process")
        tables.record(10)

    assert tables.cut_off > 0


def test_rounds_are_recorded_while_redis_is_down_and_work_resumes_after(stack, club, redis):
    def late():
        return club.get(club.base_url.join("/readyz")).raise_for_status().json()["oldest_pending_job_seconds"]

    with busy_tables(club) as tables:
        tables.record(5)
        redis.stop()
        finished = ask_for_a_report(club)
        tables.record(20)
        wait_until(lambda: late() >= 2, "the report to show as late")
        redis.start()
        tables.record(5)

    assert (tables.cut_off, tables.told_to_retry) == (0, 0)
    wait_until(finished, "the report", seconds=180)
    wait_until(lambda: late() == 0, "nothing to be late")
