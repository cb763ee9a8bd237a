"""Taps that reach a real server at the same moment sign one person in once."""

from concurrent.futures import ThreadPoolExecutor

import pytest


@pytest.mark.slow
def test_taps_at_once_make_one_member_and_spend_a_code_once(installation):
    token = installation.create_club()
    with installation.start(command="web").client(token) as club, ThreadPoolExecutor(4) as taps:

        def tokens_from(path, body):
            def tap(_number):
                headers = {"Authorization": "", "Idempotency-Key": f"a random key for {path}"}
                return club.post(f"{installation.url}/api/v1/{path}", json=body, headers=headers).raise_for_status()

            return {answer.json()["token"] for answer in taps.map(tap, range(4))}

        join = club.post("join-link/", json={"role": "scorer"}).json()["secret"]
        [first] = tokens_from("users/", {"name": "三妹", "join": join})
        own = {"Authorization": f"Bearer {first}"}
        code = club.post(f"{installation.url}/api/v1/account/device-code/", headers=own).json()["code"]
        [second] = tokens_from("signin/code/", {"code": code})

        assert first != second
        assert [each["user"] for each in club.get("members/").json()["results"]] == ["owner", "三妹"]
