"""A new phone that an admin approves, and what history shows of it and of namesakes."""

from datetime import timedelta
from secrets import token_hex

import pytest
from django.db.models import F
from django.test import Client, RequestFactory

from ledger.access.devices import add_device
from ledger.access.models import NewPhone
from ledger.access.tasks import end_lapsed
from ledger.clubs.history import history_names
from ledger.clubs.tokens import issue_token
from tests.cast import BLACK_SWEEP, Api
from tests.html_forms import text_of
from tests.ledger.access.people import V1, join_link, member_path, newcomer, roles_of


class Phone(Api):
    def __init__(self, token=None):
        super().__init__(token)
        self.key = {"key": token_hex(16)}

    def ask(self, link, player, expect=201):
        return self.post(V1 + "join/new-phone/", {**self.key, "secret": link, "player": player}, expect)

    def look(self, expect=200):
        return self.post(V1 + "join/new-phone/check/", self.key, expect)


def claiming(cast, user, name):
    player = cast.owner.create("players/", {"name": name})["id"]
    user.post(f"players/{player}/claim/")
    return player


def account_of(member):
    """Their user token."""
    return Api(add_device(member.user, RequestFactory().get("/"))[1])


@pytest.fixture
def link(cast):
    return join_link(cast.owner)


@pytest.fixture
def qiang(cast, link):
    user = newcomer("阿强", link)
    user.player = claiming(cast, user, "阿强")
    return user


def answer(admin, digits, verb="approve", **body):
    [waiting] = [each for each in admin.all("new-phones/") if each["digits"] == digits]
    admin.post(f"new-phones/{waiting['id']}/{verb}/", body)


def shown_for(reader, writer, session):
    """The name under which the reader sees a round that the writer records."""
    number = writer.create(f"{session}rounds/", BLACK_SWEEP)["number"]
    return reader.get(f"{session}rounds/{number}/")["history"][-1]["by"]


def test_only_the_phone_with_those_digits_gets_in_and_only_into_that_group(cast, link, qiang):
    qiang.post(V1 + "join/", {"secret": join_link(cast.outsider)})
    real, prankster = Phone(), Phone()
    digits = real.ask(link, qiang.player)["digits"]
    assert prankster.ask(link, qiang.player)["digits"] != digits == real.ask(link, qiang.player)["digits"]
    assert real.look() == {"digits": digits, "club": None, "token": None}

    answer(cast.admin, digits)

    came = real.look()
    assert real.look() == came
    assert prankster.look(404)["code"] == "request_not_found"
    assert (roles_of(Api(came["token"])), roles_of(qiang)) == ({"hechi": "scorer"}, {"other": "scorer"})
    assert Api(came["token"]).get("claims/")["mine"] == qiang.player
    qiang.post(V1 + "join/", {"secret": link}, 404)
    assert real.ask(cast.owner.get("join-link/")["secret"], qiang.player, 422)["code"] == "key_reused"


def test_a_whole_group_comes_back_though_each_approval_renews_the_link(cast, link):
    phones = {name: Phone() for name in "甲乙丙"}
    digits = [phone.ask(link, claiming(cast, newcomer(name, link), name))["digits"] for name, phone in phones.items()]
    assert account_of(cast.owner).all(V1 + "clubs/")[0]["new_phones"] == len(digits)

    for waiting in cast.owner.all("new-phones/"):
        cast.owner.post(f"new-phones/{waiting['id']}/approve/")

    assert [Api(phone.look()["token"]).get(V1 + "account/")["name"] for phone in phones.values()] == list(phones)


def test_a_request_ends_when_it_is_turned_away_is_a_day_old_or_its_link_is_replaced(cast, link, qiang):
    refused, old, waiting = Phone(), Phone(), Phone()
    answer(cast.owner, refused.ask(link, qiang.player)["digits"], "refuse")
    old.ask(link, qiang.player)
    NewPhone.objects.update(created_at=F("created_at") - timedelta(days=1))
    old.look(404)
    waiting.ask(link, qiang.player)
    end_lapsed()
    assert NewPhone.objects.count() == 1
    join_link(cast.owner)

    for phone in (refused, old, waiting):
        phone.look(404)
    assert roles_of(qiang) == {"hechi": "scorer"}


def test_who_may_ask_and_who_may_approve(cast, link, qiang):
    owners = claiming(cast, account_of(cast.owner), "王")
    free = cast.owner.create("players/", {"name": "老李"})["id"]
    assert cast.admin.all("new-phones/") == []

    assert Phone().ask(link, owners, 409)["code"] == "nobody_can_approve"
    assert Phone().ask(link, free, 409)["code"] == "not_claimed"
    assert Phone(newcomer(join=link).token).ask(link, qiang.player, 409)["code"] == "already_member"
    cast.owner.patch(member_path(cast.owner, "阿强"), {"role": "owner"})
    Phone().ask(link, owners)
    [waiting] = qiang.all("new-phones/")
    for unfit in (cast.admin, cast.owner):
        assert unfit.all("new-phones/") == []
        unfit.post(f"new-phones/{waiting['id']}/approve/", expect=404)


def test_a_phone_that_is_signed_in_elsewhere_keeps_its_account(cast, link, qiang):
    phone = Phone(newcomer("强哥", join_link(cast.outsider)).token)
    answer(cast.owner, phone.ask(link, qiang.player)["digits"], renew_join_link=False)

    assert phone.look() == phone.look() == {"digits": None, "club": "hechi", "token": None}
    assert roles_of(phone) == {"other": "scorer", "hechi": "scorer"}
    assert cast.owner.get("join-link/")["secret"] == link


def test_another_member_cant_use_a_way_back_and_its_maker_cant_unseen(cast, qiang):
    session = cast.owner.open()
    assert shown_for(cast.viewer, qiang, session) == "阿强"
    account_of(cast.admin).patch(V1 + "account/", {"name": "王"})
    page = f"/link/{cast.admin.create(member_path(cast.admin, '阿强') + 'way-back/')['secret']}/"

    assert "already in the group as viewer" in text_of(cast.viewer.browser.post(page))
    assert roles_of(qiang) == {"hechi": "scorer"}
    private_window = Client()
    private_window.post(page)

    assert shown_for(cast.viewer, Api(private_window.cookies["device"].value), session) == "阿强 (let back in by 王)"
    assert cast.viewer.get(f"{session}rounds/1/")["history"][-1]["by"] == "阿强"
    assert "阿强 (let back in by 王)" in [each["shown_as"] for each in cast.owner.all("members/")]


@pytest.mark.parametrize("taken", ["Mei", "ｍｅｉ", "Mеi", "M e\u200bi.", "Mel", "Méi", "Mei #1"])
def test_a_name_taken_from_someone_is_marked_even_after_its_taker_has_left(cast, qiang, taken):
    account_of(cast.owner).patch(V1 + "account/", {"name": "Mei"})
    actors = [cast.owner.caller.actor, f"user:{cast.club.memberships.get(user__name='阿强').user_id}"]
    qiang.post("leave/")
    qiang.patch(V1 + "account/", {"name": taken})

    assert list(history_names(cast.club, actors).values()) == ["Mei", f"{taken} #{actors[1].removeprefix('user:')}"]


def test_nobody_passes_for_the_system_a_link_or_an_app(cast, link, qiang):
    session = cast.owner.open()
    app = Api(cast.owner.create("tokens/", {"name": "阿强", "role": "scorer"})["token"])

    assert shown_for(cast.viewer, app, session) == "阿强 (app)"
    for name in ("System", "牌桌链接", "owner's token"):
        assert shown_for(cast.viewer, newcomer(name, link), session).startswith(f"{name} #")


def test_only_admins_see_a_sign_in_name_in_history(cast):
    session, owner = cast.owner.open(), account_of(cast.owner)
    watching = Api(cast.owner.create(f"{session}links/", {"role": "viewer"})["token"])
    named_after_them = Api(issue_token(cast.owner.caller, "owner", "owner")[1])

    for writer in (owner, named_after_them):
        assert shown_for(cast.admin, writer, session) == "owner"
        assert shown_for(watching, writer, session) == f"Member {cast.owner.user.pk}"
    assert {each["by"] for each in cast.viewer.all("journal/")} == {f"Member {cast.owner.user.pk}"}
    owner.post(f"players/{cast.owner.ids()['王']}/claim/")
    assert shown_for(watching, owner, session) == "王"
