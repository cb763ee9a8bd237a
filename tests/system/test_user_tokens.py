"""User tokens against the real program: live streams, races and a restore."""

import signal
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.cast import BLACK_SWEEP, FOUR
from tests.servers import Installation, scratch_database_url
from tests.streams import listening

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with scratch_database_url() as url:
        made = Installation(tmp_path_factory.mktemp("accounts"), url, NIUTALLY_SIGNUP="open")
        try:
            yield made.start()
        finally:
            made.stop(signal.SIGKILL)


def post(server, path, token=None, **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return httpx.post(f"{server.url}/api/v1/{path}", json=body, headers=headers, timeout=60, trust_env=False)


class Group:
    def __init__(self, server):
        self.server, self.owner = server, post(server, "users/", name="三妹").json()["token"]
        self.slug = post(server, "clubs/", self.owner, name="群").json()["slug"]
        self.secret = self.post("join-link/", role="viewer")["secret"]
        self.session = self.post("sessions/", game="niugui", players=[{"name": name} for name in FOUR])

    def post(self, path, **body):
        return post(self.server, f"clubs/{self.slug}/{path}", self.owner, **body).raise_for_status().json()

    def newcomer(self):
        return post(self.server, "users/", name="阿强", join=self.secret).json()["token"]


def test_a_user_tokens_stream_lasts_until_they_sign_out_leave_or_the_group_is_suspended(server):
    group = Group(server)
    signs_out, leaves, stays = (group.newcomer() for _ in range(3))
    clients = [server.client(token, group.slug) for token in (signs_out, leaves, stays)]
    first, second, third = (listening(client, "stream/") for client in clients)
    with first as signed_out, second as left, third as staying:
        post(server, "signout/", signs_out).raise_for_status()
        post(server, f"clubs/{group.slug}/leave/", leaves).raise_for_status()
        assert list(signed_out) == list(left) == []

        group.post(f"sessions/{group.session['id']}/rounds/", **BLACK_SWEEP)
        assert next(staying)["event"] == "round.recorded"
        server.run("groups", "--suspend", group.slug)
        assert list(staying) == []


def test_of_those_who_ask_at_once_one_gets_the_player_one_the_code_and_ten_groups_are_made(server):
    group = Group(server)
    claim = f"clubs/{group.slug}/players/{group.session['players'][0]}/claim/"
    members, code = (
        [group.newcomer() for _ in range(4)],
        post(server, "account/device-code/", group.owner).json()["code"],
    )

    with ThreadPoolExecutor(4) as phones:
        claims = sorted(phones.map(lambda token: post(server, claim, token).status_code, members))
        codes = sorted(phones.map(lambda _: post(server, "signin/code/", code=code).status_code, range(4)))
        groups = sorted(phones.map(lambda _: post(server, "clubs/", members[0], name="x").status_code, range(13)))

    assert (claims, codes, groups) == ([200, 409, 409, 409], [201, 401, 401, 401], [201] * 10 + [409] * 3)


def test_an_account_with_no_password_is_still_signed_in_after_a_restore(server, installation, tmp_path):
    group = Group(server)
    server.run("backup", tmp_path / "backup")
    installation.run("restore", tmp_path / "backup")

    with installation.start().client(group.owner, group.slug) as client:
        assert client.get("join-link/").json()["secret"] == group.secret
