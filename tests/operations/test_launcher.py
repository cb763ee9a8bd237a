"""What run-on-a-server.sh writes and refuses. test_deployment.py runs it against a server."""

import json
import re

import pytest

from tests.operations.compose import HOST, PUBLIC_URL, compose_config
from tests.operations.launcher import Launcher

pytestmark = pytest.mark.operations


@pytest.fixture
def launcher(tmp_path):
    return Launcher(tmp_path)


def test_it_writes_a_private_file_that_compose_accepts_and_keeps_it_when_run_again(launcher):
    assert launcher.run("HTTPS://Scores.Example.org/").returncode == 0
    written = launcher.dot_env.read_text()

    assert launcher.started and launcher.dot_env.stat().st_mode & 0o777 == 0o600
    services = json.loads(compose_config(dict(line.split("=") for line in written.splitlines())).stdout)["services"]
    assert services["caddy"]["environment"]["SITE"] == PUBLIC_URL
    assert re.fullmatch("[0-9a-f]{48}", services["postgres"]["environment"]["POSTGRES_PASSWORD"])
    assert launcher.run(HOST, HAS_A_DATABASE="yes", COMPOSE_VERSION="v5.0.1").returncode == 0
    assert launcher.dot_env.read_text() == written


def test_it_adds_only_what_is_missing_to_a_file_that_is_there(launcher):
    launcher.dot_env.write_text(before := f'POSTGRES_PASSWORD=mine\nNIUTALLY_PUBLIC_URL="{PUBLIC_URL}/"')

    assert launcher.run(HOST).returncode == 0
    assert launcher.dot_env.read_text() == before + "\nCOMPOSE_PROFILES=caddy\n"


@pytest.mark.parametrize("given", ["", "scores", "203.0.113.9", "http://a.org", "a.org:8443", "a.org/b", "a.org\nB=c"])
def test_it_takes_only_a_domain_name(launcher, given):
    assert "Give the domain name" in launcher.run(given).stderr
    assert not launcher.started and not launcher.dot_env.exists()


@pytest.mark.parametrize(
    ("before", "world", "cause"),
    [
        ("", {"COMPOSE_VERSION": "2.9.0"}, "Compose 2.24"),
        ("", {"HAS_A_DATABASE": "yes"}, "a database already"),
        ("NIUTALLY_PUBLIC_URL=https://old.example.org\n", {}, "another address"),
    ],
)
def test_it_stops_before_it_could_do_harm(launcher, before, world, cause):
    launcher.dot_env.write_text(before)
    done = launcher.run(HOST, **world)

    assert done.returncode == 1 and cause in done.stderr
    assert not launcher.started and launcher.dot_env.read_text() == before


def test_it_says_what_to_check_when_the_address_does_not_answer(launcher):
    done = launcher.run(HOST, UNREACHABLE="yes")

    assert done.returncode == 1 and "ports 80 and 443" in done.stderr and "Niutally is at" not in done.stdout
