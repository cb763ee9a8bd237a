"""A club with every feature moves between SQLite and PostgreSQL, and every read route answers as it did."""

import json
import subprocess
import sys

import pytest

from tests.ledger.moving.answers import differences
from tests.postgres import own_postgres
from tests.servers import ROOT, Installation

pytestmark = pytest.mark.operations


def answers(installation, *words):
    command = [sys.executable, "-m", "tests.operations.moving_between", *map(str, words)]
    done = subprocess.run(command, env=installation.environment, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize(("leaves", "arrives", "seed"), [("sqlite", "postgresql", 2), ("postgresql", "sqlite", 3)])
def test_it_answers_the_same_but_for_ids(tmp_path, leaves, arrives, seed):
    with own_postgres() as postgres:
        urls, file = {"sqlite": "", "postgresql": postgres.url()}, tmp_path / "hechi.zip"
        old, new = (Installation(tmp_path / each, urls[each], NIUTALLY_THROTTLE="off") for each in (leaves, arrives))
        before, after = answers(old, "leave", file, seed), answers(new, "arrive", file)
        new.run("verify_ledger")

    assert differences(before, after) == {}
    assert sum(status == 200 for status, _body in before.values()) > 500
