"""The evenings of tests/scripts/simulation/ on the real server, which holds their stand-in for it to the truth."""

import os
import shutil
import subprocess

import pytest

from tests.servers import ROOT, unavailable

pytestmark = pytest.mark.slow


def run_on_the_server(installation, script, seeds):
    if not shutil.which("node"):
        unavailable("no Node on PATH")
    installation.environment["NIUTALLY_THROTTLE"] = "off"
    owner = installation.create_club()
    club = f"{installation.start().url}/api/v1/clubs/hechi/"
    with installation.client(owner) as client:
        scorer = client.post("tokens/", json={"name": "A phone", "role": "scorer"}).json()["token"]
    count = os.environ.get("NIUTALLY_TEST_EVENINGS", str(seeds))

    command = ["node", f"tests/scripts/simulation/{script}", club, owner, scorer, "1", count]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"{count} evenings")


def test_simulated_phones_record_what_was_played_and_the_stand_in_answers_as_the_server_does(installation):
    run_on_the_server(installation, "held-to-the-server.js", 4)


def test_the_server_makes_of_an_offline_evening_of_niuniu_just_what_the_phone_showed(installation):
    run_on_the_server(installation, "niuniu-offline.js", 4)
