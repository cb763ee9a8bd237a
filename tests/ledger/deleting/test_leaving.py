"""Leaving a group with one's name erased, and deleting an account."""

import pytest

from ledger.clubs.models import User
from ledger.deleting.erasures import drop_old_erasures
from ledger.deleting.models import Erasure
from ledger.upkeep.verifying import club_findings
from tests.cast import SOLO_WIN, Member

ERASE = {"erase_name": True}


@pytest.fixture
def session(api):
    session = api.open(title="张三的生日")
    api.create(session + "rounds/", SOLO_WIN)
    return session


@pytest.fixture
def leaver(cast, api, session, phone_of):
    """Says that they are 张三, and has kept score under that name."""
    User.objects.filter(pk=cast.scorer.user.pk).update(name="张三")
    phone = phone_of(cast.scorer)
    phone.post(f"players/{api.ids()['张三']}/claim/")
    phone.create(session + "rounds/", SOLO_WIN)
    return phone


def all_that_shows(api, session):
    paths = [session + each for each in ("", "sheet/", "rounds/2/", "results/")] + ["players/", "journal/", "erasures/"]
    return str([api.get(path) for path in paths])


def test_leaving_keeps_the_name_unless_asked(api, session, leaver):
    leaver.request("POST", "leave/", expect=200)

    assert api.standings()["张三"] == -6
    assert api.get(session + "rounds/2/")["history"][0]["by"] == "张三"


def test_the_name_goes_everywhere_and_the_scores_stay(cast, api, session, leaver):
    leaver.post("leave/", ERASE)

    assert "张三" not in all_that_shows(api, session)
    assert sorted(api.standings().values()) == [-6, -6, -6, 18]
    assert club_findings(cast.club) == []
    leaver.get(session, 404)


def test_an_admin_puts_back_a_name_that_a_stranger_erased(cast, api, session, leaver, phone_of):
    player = api.ids()["张三"]
    leaver.post("leave/", ERASE)
    assert [each["erasures"] for each in phone_of(api).all("/api/v1/clubs/")] == [1]
    cast.viewer.post(f"players/{player}/unerase/", {}, 403)

    api.post(f"players/{player}/unerase/")
    assert (api.standings()["张三"], api.get(session)["title"], api.all("erasures/")) == (-6, "张三的生日", [])


def test_a_name_that_was_given_out_meanwhile_comes_back_with_a_label(api, leaver):
    player = api.ids()["张三"]
    leaver.post("leave/", ERASE)
    api.create("players/", {"name": "张三"})

    back = api.post(f"players/{player}/unerase/")
    assert (back["name"], back["label"]) == ("张三", str(player))


@pytest.mark.parametrize("ended_by", ["an admin", "time"])
def test_what_was_kept_for_that_goes_for_good(api, leaver, clock, ended_by):
    player = api.ids()["张三"]
    leaver.post("leave/", ERASE)
    clock.leap(days=29)
    clock.run(11)
    drop_old_erasures()
    assert Erasure.objects.exists()

    if ended_by == "time":
        clock.leap(days=1)
        clock.run(11)
        drop_old_erasures()
    else:
        api.post(f"players/{player}/erase/")
    assert api.post(f"players/{player}/unerase/", {}, 404)["code"] == "erasure_not_found"
    assert not Erasure.objects.exists()


def test_an_account_goes_with_its_devices_tokens_and_name(cast, api, session, leaver, phone_of):
    other_phone = phone_of(cast.scorer)
    leaver.post("/api/v1/account/delete/", ERASE)

    for each in (leaver, other_phone, cast.scorer):
        each.get(session, 401)
    assert "张三" not in all_that_shows(api, session) + str(list(User.objects.values()))
    assert not User.objects.filter(username="scorer").exists()
    assert sorted(api.standings().values()) == [-6, -6, -6, 18]


def test_the_only_owner_must_first_hand_over_or_delete(cast, api, phone_of):
    phone = phone_of(api)
    Member(cast.outsider.caller.club, "heir", "owner")
    cast.outsider.caller.club.memberships.create(user=api.user, role="owner")

    assert phone.post("/api/v1/account/delete/", {}, 409)["code"] == "last_owner"
    assert len(phone.all("/api/v1/clubs/")) == 2

    phone.post("delete/", {"name": "河池牌友会"})
    phone.post("/api/v1/account/delete/")
    phone.get("/api/v1/account/", 401)
