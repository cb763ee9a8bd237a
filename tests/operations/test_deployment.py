"""The image and the server of docker-compose.yml, and what happens when a part of it dies."""

import json
import os
import re
import signal
import ssl
import subprocess
import tomllib
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from playwright.sync_api import expect

from tests.ledger.photos.drawn_hands import hand_picture, saved
from tests.operations.compose import (
    DOT_ENV,
    HOST,
    PASSWORD,
    PUBLIC_URL,
    Stack,
    compose_config,
    descendants,
    kill_with_descendants,
)
from tests.operations.image import Image, output_of, package_mirror
from tests.operations.launcher import Launcher
from tests.postgres import own_postgres
from tests.redis_server import RedisServer
from tests.servers import ROOT, free_port, wait_until
from tests.system.busy_tables import busy_tables
from tests.system.pad.phones import PASSWORD as OWNERS_PASSWORD
from tests.system.pad.phones import Phone

pytestmark = pytest.mark.operations
KEPT = "Boolean(navigator.serviceWorker.controller && localStorage['niutally.copy.refreshed']?.includes('true'))"
FROM_THE_PROXY = {"Host": HOST, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.9"}


def test_the_file_has_no_default_secret_and_exposes_only_the_web_on_loopback():
    assert "choose a password" in compose_config({"NIUTALLY_PUBLIC_URL": PUBLIC_URL}).stderr

    services = json.loads(compose_config(DOT_ENV).stdout)["services"]
    assert {
        name: [port["host_ip"] for port in each["ports"]] for name, each in services.items() if "ports" in each
    } == {"web": ["127.0.0.1"]}
    for name in ("web", "worker", "beat"):
        assert services[name]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


def test_caddy_is_there_only_for_those_who_ask_and_a_released_servers_volumes_are_still_used():
    assert "caddy" not in json.loads(compose_config(DOT_ENV).stdout)["services"]

    whole = json.loads(compose_config({**DOT_ENV, "COMPOSE_PROFILES": "caddy", "PIP_INDEX_URL": "http://m/"}).stdout)
    services = whole["services"]
    assert [port["published"] for port in services["caddy"]["ports"]] == ["80", "443"]
    assert services["web"]["build"]["args"] == {"PIP_INDEX_URL": "http://m/"}
    assert services["postgres"]["image"].startswith("postgres:17-")
    assert {
        (name, whole["volumes"][volume["source"]]["name"], volume["target"])
        for name in ("web", "postgres", "caddy")
        for volume in services[name]["volumes"]
        if volume["type"] == "volume"
    } == {
        ("web", "niutally_data", "/data"),
        ("postgres", "niutally_postgres", "/var/lib/postgresql/data"),
        ("caddy", "niutally_caddy", "/data"),
    }


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    image = Image(tmp_path_factory.mktemp("image"))
    try:
        with package_mirror() as (mirror, image.asked_of_the_mirror):
            image.build(PIP_INDEX_URL=mirror)
        yield image
    finally:
        image.remove()


def test_the_image_takes_every_package_from_the_mirror_at_its_locked_version(image, tmp_path):
    listing = "from importlib.metadata import *; [print(each.name, each.version) for each in distributions()]"
    printed = output_of(*image.command(["python", "-c", listing], tmp_path / "data", {}))
    installed = {
        (re.sub(r"[_.]", "-", name.lower()), version) for name, version in map(str.split, printed.splitlines())
    }
    locked = {(each["name"], each["version"]) for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"]}

    assert installed <= locked
    names = {name for name, _version in installed}
    assert {"django", "onnxruntime", "psycopg"} <= names and "pytest" not in names
    assert {"uv", "hatchling", *names} - image.asked_of_the_mirror == {"niutally"}


def test_the_image_alone_serves_from_its_volume_and_shows_phones_no_address_of_its_own(image, tmp_path):
    assert (image.config["Volumes"], image.config["User"]) == ({"/data": {}}, "niutally")
    port, volume, log = free_port(), tmp_path / "data", tmp_path / "log"
    with log.open("w") as output:
        words = image.command([*image.config["Cmd"], "--port", str(port)], volume, {})
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        wait_until(lambda: "Set up your club" in log.read_text() or process.poll() is not None, "the greeting", 300)
        assert set(re.findall(r"http://([^/]+)", log.read_text())) == {f"127.0.0.1:{port}"}, log.read_text()
        assert "Set NIUTALLY_PUBLIC_URL" in log.read_text()
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False) as client:
            assert "登录" in client.get("/signin/").text
            photo = saved(hand_picture("3S 7H KC 2D 7S"))
            read = client.post("/api/v1/cards/read/", files={"file": ("hand.jpg", photo)}).json()
        assert [each["card"] for each in read["cards"]] == ["3S", "7H", "KC", "2D", "7S"]
        assert {"niutally.sqlite3", "secret-key"} <= {file.name for file in volume.iterdir()}
    finally:
        kill_with_descendants(process)


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis")).start()
    yield server
    server.stop()


@pytest.fixture(scope="module")
def stack(tmp_path_factory, image, redis):
    with own_postgres(password=PASSWORD) as postgres:
        with psycopg.connect(postgres.url(), password=PASSWORD, autocommit=True) as connection:
            connection.execute("CREATE DATABASE niutally")
        stack = Stack(tmp_path_factory.mktemp("stack"), image, postgres, redis)
        migrated = stack.run("migrate")
        assert migrated.returncode == 0, migrated.stderr
        try:
            for service in ("web", "worker", "beat"):
                stack.start(service)
            wait_until(lambda: stack.healthy("web") and stack.healthy("worker"), "the health checks", seconds=180)
            stack.start_caddy()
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


@pytest.fixture
def phones(stack, launch_chromium):
    """Makes phones that reach Caddy under the public name, trust its authority, and can reach nothing else."""
    authority = x509.load_pem_x509_certificate(stack.authority.with_name("intermediate.crt").read_bytes())
    key = authority.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    with launch_chromium(
        f"--ignore-certificate-errors-spki-list={b64encode(sha256(key).digest()).decode()}",
        f"--host-resolver-rules=MAP {HOST}:443 127.0.0.1:{stack.https_port}, MAP * ~NOTFOUND",
        "--no-proxy-server",
    ) as browser:
        yield lambda: Phone(browser, SimpleNamespace(url=PUBLIC_URL), secure=True)


def test_from_the_launcher_through_caddy_to_a_round_recorded_offline(stack, phones, tmp_path):
    # The first to use the server, since only one that nobody owns has a set-up link.
    launcher = Launcher(tmp_path, stack)
    launched = launcher.run(HOST)
    assert launched.returncode == 0, launched.stderr
    scorer = phones().go(re.search(re.escape(PUBLIC_URL) + r"(/link/\S+)", launched.stdout)[1])
    page = scorer.page
    for field in ("username", "password", "password_again", "name", "slug"):
        page.fill(f"[name={field}]", OWNERS_PASSWORD if "password" in field else "first")
    scorer.tap("Create the club")
    page.wait_for_url(lambda url: "/link/" not in url)
    scorer.go("/")
    wait_until(lambda: page.evaluate(KEPT), "the phone to keep the pad")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"

    stack.stop("caddy")
    scorer.go("/")
    page.get_by_role("link", name="New table").tap()
    scorer.tap("Niugui 4 players")
    page.get_by_label("Player's name").fill("Ann, Bo, Cy, Di")
    scorer.tap("Start")
    scorer.sweep("Ann", "Cy")
    page.on("dialog", lambda warning: warning.accept())
    page.reload()
    scorer.sees(re.compile("Offline · .* to send"))
    stack.start_caddy()
    scorer.shows_status("Live")

    # More live streams than the six connections that a browser would open without HTTP/2.
    tabs = [page.context.new_page() for _ in range(7)]
    for tab in tabs:
        tab.goto(page.url)
        expect(tab.locator("#status")).to_have_text("Live")
    scorer.tap("Share")
    watcher = phones()
    watcher.page.goto(page.get_by_role("textbox", name="Link").input_value())
    watcher.shows_status("Watching live")
    scorer.tap("Close")
    watcher.shows_totals("+2", "−2", "+2", "−2")
    scorer.sweep("Ann", "Bo")
    watcher.shows_totals("+4", "0", "0", "−4")
    assert scorer.faults + watcher.faults == []
    assert "set up already" in launcher.run(HOST).stdout


def test_caddy_redirects_to_https_believes_no_visitor_and_logs_no_secret(stack, club):
    plain = httpx.get(f"http://127.0.0.1:{stack.http_port}/me/", headers={"Host": HOST}, trust_env=False)
    assert plain.headers["Location"] == f"{PUBLIC_URL}/me/"

    forged = {"Host": HOST, "X-Forwarded-Proto": "http", "X-Request-ID": "chosen-by-a-visitor"}
    trusting = ssl.create_default_context(cafile=stack.authority)
    with httpx.Client(headers=forged, verify=trusting, trust_env=False, timeout=60) as visitor:

        def open_the_link():
            link = f"https://127.0.0.1:{stack.https_port}{club.password_link}"
            return visitor.get(link, headers={"Referer": link}, extensions={"sni_hostname": HOST})

        assert open_the_link().raise_for_status().headers["X-Request-ID"] != "chosen-by-a-visitor"
        stack.stop("web")
        try:
            assert open_the_link().status_code == 502
        finally:
            stack.start("web")
            wait_until(lambda: stack.healthy("web"), "the web server", seconds=180)

    assert '"status":502' in stack.log("caddy") and club.password_link not in stack.log("caddy")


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


def command_line(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/cmdline").read_bytes()
    return b""


def web_processes(stack):
    return {pid for pid in descendants(stack.processes["web"].pid) if b"spawn_main" in command_line(pid)}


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
