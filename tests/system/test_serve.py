"""The real `serve`, used as the README says."""

import json
import re
import shlex
import shutil
import signal
import socket
import subprocess

import httpx
import pytest

from tests.cast import FOUR, SOLO_WIN
from tests.servers import ROOT, scratch_database_url, unavailable
from tests.system.busy_tables import busy_tables


def walk_through(readme):
    return re.search(r"```bash\n(.*?)```", (ROOT / readme).read_text(encoding="utf-8"), re.DOTALL)[1]


def totals(standings):
    return [(line["name"], line["total"]) for line in standings["results"]]


def test_the_chinese_readme_has_the_same_walk_through():
    english, chinese = (re.sub(r"(?m)^#.*", "", walk_through(readme)) for readme in ("README.md", "README.zh.md"))

    assert chinese == english


def test_the_readmes_evening_is_recorded_and_still_there_after_a_restart(installation):
    if not (shutil.which("bash") and shutil.which("curl")):
        unavailable("the walk-through needs bash and curl")
    installation.start()
    assert httpx.get(installation.one_time_link(), trust_env=False).status_code == 200
    script = walk_through("README.md").replace(":8000", f":{installation.port}")
    script = script.replace(".uv/bin/uv run --no-dev niutally", shlex.join(installation.command())) + 'echo "$TOKEN"'

    done = subprocess.run(["bash", "-ec", script], env=installation.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    *answers, token = done.stdout.splitlines()
    sweep, solo, with_joker, niugui, niuniu = map(json.loads, answers)
    assert (sweep["outcome"], solo["outcome"], with_joker["scores"]) == ("black_sweep", "solo_win", [-18, 24, -6])
    assert totals(niugui) == [("王", 11), ("阿强", -1), ("张三", -5), ("Mei", -5)]
    assert totals(niuniu) == [("张三", 24), ("Mei", -6), ("王", -18)]

    assert installation.stop() == 0
    assert "Traceback" not in installation.output
    with installation.start().client(token) as club:
        assert club.get("standings/?game=niugui").json() == niugui
        assert club.get("standings/?game=niuniu").json() == niuniu
        assert "/link/" not in installation.output
        assert_the_front_door_reads_bodies_whole(club)
    assert "Can't listen on port" in installation.run("serve", "--port", installation.port, expect=1).stderr
    assert installation.stop(signal.SIGTERM) == 0
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", installation.port))


def assert_the_front_door_reads_bodies_whole(club):
    as_json = {"Content-Type": "application/json"}
    assert club.post("players/", content=iter([b'{"name":', b' "in chunks"}']), headers=as_json).status_code == 201
    assert club.post("players/", content=b" " * 5 * 2**20, headers=as_json).json()["code"] == "too_large"


def test_a_killed_server_loses_no_acknowledged_round_and_retries_double_none(installation):
    token = installation.create_club()

    with installation.start().client(token) as club, busy_tables(club) as tables:
        tables.record(30)
        installation.stop(signal.SIGKILL)
        installation.start()
        tables.record(10)

    assert tables.cut_off > 0
    installation.run("verify_ledger")


def test_the_evenings_last_round_is_in_the_backup_that_is_made_on_the_way_out(installation, tmp_path):
    token = installation.create_club()
    with installation.start().client(token) as club:
        session = club.post("sessions/", json={"game": "niugui", "players": [{"name": each} for each in FOUR]}).json()
        for _round in range(3):
            club.post(f"sessions/{session['id']}/rounds/", json=SOLO_WIN).raise_for_status()
    assert installation.stop() == 0
    backup = re.search(r"Backed up to (.+)", installation.output)[1]

    for file in installation.data_dir.glob("niutally.sqlite3*"):
        file.unlink()
    with scratch_database_url() as url:
        installation.environment["DATABASE_URL"] = url
        said = installation.run("restore", backup).stdout
        with installation.start().client(token) as club:
            assert totals(club.get("standings/?game=niugui").json())[0] == ("王", 27)
        installation.stop()
    assert re.search(r"back as it was at \d{4}-.* UTC \(.* Asia/Shanghai\)", said)
    assert re.search(r"hechi \(last round .*\n +owners: owner\n +API tokens: ", said)
