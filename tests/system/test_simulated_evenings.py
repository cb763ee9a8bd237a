"""The evenings of tests/scripts/simulation/ on the real server, which holds their stand-in for it to the truth."""

import os
import shutil
import subprocess

import pytest

from tests.servers import ROOT, unavailable

pytestmark = pytest.mark.slow


def test_simulated_phones_record_what_was_played_and_the_stand_in_answers_as_the_server_does(installation):
    if not shutil.which("node"):
        unavailable("no Node on PATH")
    installation.environment["NIUTALLY_THROTTLE"] = "off"
    token, evenings = installation.create_club(), os.environ.get("SEEDS", "8")
    club = f"{installation.start().url}/api/v1/clubs/hechi/"

    command = ["node", "tests/scripts/simulation/held-to-the-server.js", club, token, "1", evenings]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"{evenings} evenings")
