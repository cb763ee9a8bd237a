"""Taking a group along by the API, and a file from each release."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from ledger.reports.making import make_waiting_reports
from tests.cast import SOLO_WIN, Api
from tests.fixtures.make_club_file import lasting_answers
from tests.ledger.moving.conftest import run

STORED = sorted(Path(__file__).parents[2].glob("fixtures/club-file-*"))


@pytest.fixture
def link(api, phone_of, settings, tmp_path):
    """The address of "All data", as the pad gets it."""
    settings.DATA_DIR = tmp_path
    api.create(api.open() + "rounds/", SOLO_WIN)
    phone = phone_of(api)
    report = phone.post("reports/", {"kind": "club", "format": "csv"}, 202)
    make_waiting_reports()
    return phone.get(report["url"] + "link/")["url"]


def upload(phone, content, expect):
    headers = {"Authorization": f"Bearer {phone.token}", "Idempotency-Key": "once"}
    sent = phone.client.post("/api/v1/club-files/", {"file": SimpleUploadedFile("河池.zip", content)}, headers=headers)
    assert sent.status_code == expect, sent.text
    return sent.json()


def test_all_data_starts_a_strangers_group_once_and_members_come_by_a_new_link(cast, link, settings, phone_of):
    content = Api().request("GET", link, expect=200).getvalue()
    upload(phone_of(cast.viewer), content, 403)

    settings.SIGNUP_OPEN = True
    stranger, wang = (Api(Api().create("/api/v1/users/", {"name": name})["token"]) for name in ("李", "王"))
    club = upload(stranger, content, 201)
    assert upload(stranger, content, 201) == club
    assert (club["name"], club["role"], club["members"]) == ("河池牌友会", "owner", 1)

    stranger.slug = wang.slug = club["slug"]
    secret = stranger.create("join-link/", {"role": "scorer"})["url"].partition("#")[2]
    wang.post("/api/v1/join/", {"secret": secret}, None)
    wang.post(f"players/{wang.ids()['王']}/claim/")
    session = f"sessions/{wang.all('sessions/')[0]['id']}/"
    assert wang.create(session + "rounds/", SOLO_WIN)["number"] == 2
    assert wang.standings()["王"] == 18
    assert "owner" in stranger.get(session + "rounds/1/")["history"][0]["by"]


def test_a_download_link_ends_with_time_and_with_its_makers_role(cast, link, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr("django.core.signing.time.time", lambda: 2**33)
        assert Api().get(link, 404)["code"] == "link_dead"

    cast.club.memberships.update(role="viewer")
    assert Api().request("GET", link).status_code in (403, 404)


def test_the_commands_spoil_no_file_and_take_no_short_name(cast, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CommandError, match="left alone"):
        run("export_club", "hechi", notes)
    run("export_club", "hechi", file := tmp_path / "hechi.zip")
    with pytest.raises(CommandError, match="already a club with the short name"):
        run("import_club", file, "--slug", "hechi", "--owner", "wang")

    assert notes.read_text() == "mine"


@pytest.mark.parametrize("stored", STORED, ids=lambda folder: folder.name)
def test_each_releases_file_opens_whole(db, stored):
    token = run("import_club", stored / "club.zip", "--slug", "moved", "--owner", "wang")

    assert lasting_answers(Api(token, "moved")) == json.loads((stored / "answers.json").read_text(encoding="utf-8"))
