"""The credentials that a release handed out still work after the upgrade, and come under the rule.

The fixture is a made-up club's database, as the release of format 2 wrote it, with one credential of each kind. Its
admin made most of them. A member called 王 recorded a round and was removed, and a former admin's webhook is paused.
"""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.servers import ROOT
from tests.system.test_stored_formats import unpack

STORED = ROOT / "tests" / "fixtures" / "credentials-2"
SECRETS = json.loads((STORED / "secrets.json").read_text())
# So that nothing has expired, however old the fixture is.
AS_OF_TODAY = """
    UPDATE clubs_onetimelink SET expires_at = datetime('now', '+1 day');
    UPDATE access_device SET last_used_at = datetime('now');
"""


@pytest.mark.slow
def test_stored_credentials_work_and_end_with_their_makers(installation, tmp_path):
    file = unpack(STORED, "niutally.sqlite3", tmp_path)
    with closing(sqlite3.connect(file)) as database:
        database.executescript(AS_OF_TODAY)
    installation.run("restore", file)
    installation.start(command="web")

    def send(holder, path, method="GET", body=None):
        headers = {"Authorization": f"Bearer {SECRETS.get(holder, holder)}"} if holder else {}
        url = installation.url + (path if path.startswith("/") else f"/api/v1/clubs/hechi/{path}")
        return httpx.request(method, url, json=body, headers=headers, timeout=60, trust_env=False)

    def admins_that_work():
        tries = {
            **{name: (name, SECRETS["table"]) for name in ("scoring", "watching", "token")},
            **{name: (None, f"/link/{SECRETS[name]}/") for name in ("invitation", "way_back")},
            "seat": ("seat", SECRETS["deal"]),
            "public": (None, SECRETS["public"]),
            "board": ("board", "/api/v1/night-board/"),
            "code": ("code", "/api/v1/night-table/"),
            "by_code": ("by_code", "/api/v1/me/"),
            "join": (None, "/api/v1/join/preview/", "POST", {"secret": SECRETS["join"]}),
        }
        return {name: send(*each).is_success for name, each in tries.items()}

    def paused():
        return sorted(each["kind"] for each in send("owner", "paused/").json()["results"])

    members = {each["user"]: f"members/{each['id']}/" for each in send("owner", "members/").json()["results"]}
    assert all(admins_that_work().values()), admins_that_work()
    assert paused() == ["webhook"]

    send("owner", members["观众"], "PATCH", {"role": "scorer"}).raise_for_status()
    assert send("dead_link", SECRETS["other_table"]).status_code == 401
    send("owner", members["观众"], "PATCH", {"role": "viewer"}).raise_for_status()
    send("owner", members["管理员"], "PATCH", {"role": "viewer"}).raise_for_status()
    assert not any(admins_that_work().values()), admins_that_work()
    assert paused() == ["boardlink", "joinlink", "publiclink", "tablecodes", "webhook", "webhook"]

    send("scorer", "/api/v1/account/", "PATCH", {"name": "王"}).raise_for_status()
    assert [each["shown_as"][:3] for each in send("owner", "members/").json()["results"]].count("王 #") == 1

    recovered = send(None, "/api/v1/signin/code/", "POST", {"code": SECRETS["recovery"]}).json()["token"]
    [lost] = [each for each in send(recovered, "/api/v1/account/devices/").json()["results"] if not each["current"]]
    send(recovered, f"/api/v1/account/devices/{lost['id']}/", "DELETE").raise_for_status()
    assert send(None, "/api/v1/signin/code/", "POST", {"code": SECRETS["recovery"]}).status_code == 401
