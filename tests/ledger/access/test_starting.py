"""Strangers' accounts and groups, their limits, and what the operator can do about them."""

from dataclasses import replace
from io import StringIO
from ipaddress import ip_network

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from ledger.access import limits
from ledger.access.models import Usage
from ledger.api.authentication import token_still_admits
from ledger.clubs.links import live_link, setup_link_if_unowned
from ledger.clubs.models import Club, User
from tests.cast import SOLO_WIN, Api
from tests.html_forms import Form, text_of
from tests.ledger.access.people import V1, founder, from_address, join_link, newcomer, roles_of


def groups(*words):
    output = StringIO()
    call_command("groups", *words, stdout=output)
    return [line.split("\t") for line in output.getvalue().splitlines()[1:]]


def lower(monkeypatch, name, most):
    monkeypatch.setattr(limits, name, replace(getattr(limits, name), most=most))


def test_a_stranger_owns_a_full_club_and_names_need_not_differ(open_server):
    user, namesake = founder(), founder()
    session = user.open()
    user.create(session + "rounds/", SOLO_WIN)

    assert user.standings()["王"] == 9
    assert roles_of(user) == {user.slug: "owner"} != roles_of(namesake)
    assert (user.get("")["scorers_amend"], user.get(V1 + "me/")["user"]) == (True, "三妹")
    Api(namesake.token, user.slug).get("", expect=404)


def test_a_closed_server_takes_only_those_with_a_link_and_lets_only_owners_start_more(cast):
    assert Api().post(V1 + "users/", {"name": "x"}, 403)["code"] == "signup_closed"
    member = newcomer(join=join_link(cast.owner))

    assert member.post(V1 + "clubs/", {"name": "mine"}, 403)["code"] == "signup_closed"
    made = cast.owner.browser.post(V1 + "clubs/", {"name": "second"}, "application/json").json()
    assert not Club.objects.get(slug=made["slug"]).limited
    assert not cast.owner.get("")["scorers_amend"]
    assert "link in your group's chat" in text_of(Client(headers={"Accept-Language": "en"}).get("/"))
    assert Client().get("/start/")["Location"] == "/"


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 65, "a\0b", "\ud800"], ids=ascii)
def test_an_impossible_name_makes_no_account(open_server, name):
    assert Api().request("POST", V1 + "users/", {"name": name}).status_code in (400, 422)
    assert not User.objects.exists()


def test_starting_a_group_again_with_its_key_gives_the_same_group(open_server):
    user, other, key = newcomer(), newcomer(), {"headers": {"Idempotency-Key": "1"}}
    first, again = (user.create(V1 + "clubs/", {"name": "群"}, **key) for _ in "12")

    assert first == again
    assert user.post(V1 + "clubs/", {"name": "别的"}, 422, **key)["code"] == "key_reused"
    assert other.create(V1 + "clubs/", {"name": "群"}, **key)["slug"] != first["slug"]
    assert user.post(V1 + "clubs/", {"name": "群", "time_zone": "Mars"}, 422)["code"] == "unknown_time_zone"
    assert Club.objects.count() == 2


def test_signing_a_browser_up_needs_the_csrf_token(open_server):
    browser = Client(enforce_csrf_checks=True)

    assert browser.post(V1 + "users/", {"name": "x", "cookie": True}, "application/json").status_code == 403
    assert not User.objects.exists()


def test_strangers_leave_the_set_up_link_good_and_it_gives_none_of_their_groups(open_server):
    link, stranger = setup_link_if_unowned(), founder()
    assert live_link(link.secret)
    browser, password = Client(), dict.fromkeys(["password", "password_again"], "one deck of 54")

    answer = Form(browser, link.path, "slug").send(username="boss", name="河池", **password)

    assert answer["Location"] == "/pad/club1/new/"
    assert [club["slug"] for club in browser.get(V1 + "clubs/").json()["results"]] == ["club1"]
    assert len(stranger.all("members/")) == 1
    assert setup_link_if_unowned() is None


def test_sign_ups_are_limited_by_address_but_a_room_can_still_join(open_server, throttled, monkeypatch, settings):
    lower(monkeypatch, "SIGN_UPS", 2)
    secret = join_link(founder())
    newcomer()

    refused = Api().request("POST", V1 + "users/", {"name": "x"}, expect=429)
    assert 3500 < int(refused["Retry-After"]) <= 3600
    newcomer(join=secret)
    from_address(Api(), "203.0.113.9").create(V1 + "users/", {"name": "x"})
    assert "203.0.113.9" not in str(list(Usage.objects.values()))
    settings.THROTTLE = False
    newcomer()
    settings.THROTTLE = True
    Usage.objects.update(resets_at=timezone.now())
    newcomer()
    assert Usage.objects.count() == 1


def test_a_stranger_starts_only_so_many_groups(open_server, monkeypatch):
    monkeypatch.setattr(limits, "MOST_GROUPS", 1)

    assert founder().post(V1 + "clubs/", {"name": "more"}, 409)["code"] == "too_many_groups"


def sheet(rounds):
    return ("甲,乙,丙,丁\n" + "9,-3,-3,-3\n" * rounds).encode()


def upload(user, data):
    body = {"game": "niugui", "file": SimpleUploadedFile("a.csv", data)}
    return Client().post(f"{V1}clubs/{user.slug}/imports/", body, headers={"Authorization": f"Bearer {user.token}"})


def test_what_costs_the_server_is_limited_until_the_operator_trusts_the_group(open_server, throttled, monkeypatch):
    for name in ("MEMBERS", "WEBHOOKS", "IMPORTED_ROUNDS", "REPORTS"):
        lower(monkeypatch, name, 1)
    user = founder()
    hook, report, secret = {"url": "https://bot.test/"}, {"kind": "standings"}, join_link(user)
    mailed = {"period": "weekly", "recipients": [f"{each}@example.org" for each in "abcd"]}
    user.create("webhooks/", hook)
    assert user.request("POST", "reports/", report).status_code < 300

    def statuses():
        asked = [("webhooks/", hook), ("report-schedules/", mailed), (V1 + "users/", {"name": "x", "join": secret})]
        answers = [user.request("POST", *each) for each in (*asked, ("reports/", report))]
        return [each.status_code for each in (*answers, upload(user, sheet(2)))]

    assert statuses() == [409, 409, 409, 429, 409]
    assert upload(user, sheet(200_000)).json()["limit"] == 2
    assert User.objects.count() == 1
    assert groups("--trust", user.slug)[0][1] == "full"
    assert max(statuses()) < 300


def test_a_strangers_webhook_is_never_given_the_operators_networks(open_server, cast, settings):
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    hook = {"url": "http://127.0.0.1/hook"}

    assert founder().post("webhooks/", hook, 422)["code"] == "address_not_public"
    cast.owner.create("webhooks/", hook)


def test_a_suspended_group_is_shut_on_every_side_and_comes_back_whole(open_server):
    user = founder()
    session, secret = user.open(), join_link(user)
    invitation = user.create("invitations/", {"role": "viewer"})["secret"]
    tokens = [
        user.create("tokens/", {"name": "app", "role": "viewer"}),
        user.create(session + "links/", {"role": "viewer"}),
    ]
    tokens = [user.token, *(each["token"] for each in tokens)]
    public = user.create("standings/link/")["url"]

    def doors():
        answers = [Api(token, user.slug).request("GET", session) for token in tokens]
        answers += [Api().request("POST", V1 + "join/preview/", {"secret": secret})]
        answers += [Client().get(address) for address in (f"/link/{invitation}/", public)]
        return [each.status_code for each in answers], {token_still_admits(each, user.slug) for each in tokens}

    [row] = groups("--suspend", user.slug)
    assert (row[:2], row[3:5], row[-1]) == ([user.slug, "suspended"], ["1", "1"], "三妹的群")
    assert doors() == ([403, 403, 403, 403, 403, 404], {False})
    assert user.all(V1 + "clubs/")[0]["suspended"]
    assert user.post(V1 + "clubs/", {"name": "again"}, 403)["code"] == "club_suspended"
    groups("--trust", user.slug)
    assert user.post(V1 + "clubs/", {"name": "again"}, 403)["code"] == "club_suspended"
    groups("--resume", user.slug)
    assert doors() == ([200] * 6, {True})
