from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from ledger.access.models import Usage
from ledger.clubs.founding import found_club
from ledger.clubs.links import invite, operator_password_link, setup_link_if_unowned
from ledger.clubs.models import Club, Membership, OneTimeLink, User
from tests.html_forms import Form, text_of

PASSWORD = "一副牌 54 张 cards"
NEW = {"password": PASSWORD + "!", "password_again": PASSWORD + "!"}


def visitor():
    return Client(headers={"Accept-Language": "en"}, enforce_csrf_checks=True)


def with_password(member):
    member.user.set_password(PASSWORD)
    member.user.save()


def sign_in(username, password=PASSWORD, query="", browser=None):
    return Form(browser or visitor(), "/signin/" + query, "password").send(username=username, password=password)


def test_signing_in_leads_to_ones_own_home_or_to_next_on_this_site(cast):
    with_password(cast.owner)
    with_password(cast.viewer)

    assert sign_in("owner")["Location"] == "/admin/"
    assert sign_in("viewer")["Location"] == "/"
    assert sign_in("viewer", query="?next=/pad/hechi/3/")["Location"] == "/pad/hechi/3/"
    assert sign_in("viewer", query="?next=//example.com/")["Location"] == "/"


def test_signing_out_takes_a_post(cast):
    browser = cast.scorer.browser

    assert browser.get("/signout/").status_code == 405
    assert get_user(browser).is_authenticated
    assert browser.post("/signout/")["Location"] == "/signin/"
    assert not get_user(browser).is_authenticated


def lock_out(username):
    return [sign_in(username, "wrong") for _ in range(5)]


def test_five_wrong_passwords_lock_one_name_out_for_a_while(cast):
    with_password(cast.owner)
    with_password(cast.scorer)

    tries = lock_out("owner")

    assert [each.status_code for each in tries] == [200, 200, 200, 200, 429]
    assert "password is wrong" in text_of(tries[0])
    assert "Try again in 15 min." in text_of(sign_in("owner"))
    assert sign_in("ｏｗｎｅｒ").status_code == 429
    assert sign_in("scorer").status_code == 302, "the rest of the club shares the address"
    cast.owner.get("players/")
    Usage.objects.update(resets_at=F("resets_at") - timedelta(minutes=16))
    assert sign_in("owner").status_code == 302


def test_a_failed_attempt_stores_no_name_address_password_or_link(cast):
    sign_in("owner", "nearly-right", "?next=/link/nearly-right/")

    assert Usage.objects.count() == 2
    assert not any(each in str(list(Usage.objects.values())) for each in ("nearly-right", "owner", "127.0.0.1"))


@pytest.mark.parametrize("username", ["a\0b", "x" * 5000, ""], ids=["nul", "long", "blank"])
def test_an_impossible_user_name_is_no_crash(db, username):
    assert sign_in(username).status_code == 200


def test_changing_a_password_ends_the_other_sign_ins(cast):
    with_password(cast.scorer)
    here, there = visitor(), visitor()
    for browser in (here, there):
        sign_in("scorer", browser=browser)
    form, new = (
        Form(here, "/password/", "old_password"),
        dict.fromkeys(["new_password1", "new_password2"], "新 pass 99"),
    )

    assert "old_password" in form.refused(old_password="wrong", **new).errors
    assert "is changed" in text_of(form.send(old_password=PASSWORD, **new))
    assert (get_user(here).is_authenticated, get_user(there).is_authenticated) == (True, False)


def test_the_first_owner_gets_a_club_and_any_that_has_no_owner(db):
    found_club("demo", "Demo", None)
    browser, link = visitor(), setup_link_if_unowned().path
    form = Form(browser, link, "slug")
    typed = {"username": "老板", "name": "河池", "time_zone": "Asia/Taipei", **NEW}

    assert "already a club" in text_of(form.send(**typed, slug="demo"))
    assert "up to 50 letters" in text_of(form.send(**typed, slug="河池"))
    assert not User.objects.exists()
    form.save(**typed, slug="hechi")

    current = browser.get("/admin/settings/").context_data["club"]
    assert current == Club.objects.get(slug="hechi", name="河池", time_zone="Asia/Taipei")
    assert dict(get_user(browser).memberships.values_list("club__slug", "role")) == {"hechi": "owner", "demo": "owner"}
    assert visitor().get(link).status_code == 404


def test_an_invitation_makes_one_account_and_looking_does_not_spend_it(cast):
    link = invite(cast.owner.caller, "scorer").path
    first, second = Form(visitor(), link, "username"), Form(visitor(), link, "username")

    assert first.send(username="阿强", **NEW)["Location"] == "/"
    late = second.send(username="late", **NEW)

    assert (late.status_code, "used or has expired" in text_of(late)) == (404, True)
    assert Membership.objects.get(user=get_user(first.browser)).role == "scorer"
    assert sign_in("阿强", NEW["password"]).status_code == 302
    assert not User.objects.filter(username="late").exists()


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"username": "OWNER"}, "already has this user name"),
        ({"username": "a b"}, "no spaces"),
        ({"password": "short", "password_again": "short"}, "too short"),
        ({"password_again": "something else"}, "differ"),
    ],
)
def test_a_refused_form_leaves_the_link_good(cast, typed, words):
    form = Form(visitor(), invite(cast.owner.caller, "viewer").path, "username")

    assert words in text_of(form.send(**{"username": "new", **NEW, **typed}))
    assert form.send(username="new", **NEW).status_code == 302


@pytest.mark.parametrize(
    ("who", "invited", "role"),
    [("outsider", "admin", "admin"), ("viewer", "scorer", "scorer"), ("owner", "viewer", "owner")],
)
def test_a_signed_in_user_joins_and_never_loses_a_role(cast, who, invited, role):
    member, link = getattr(cast, who), invite(cast.owner.caller, invited).path

    assert f"Join as {who}" in text_of(member.browser.get(link))
    assert Client().post(link, {"join": ""})["Location"] == link
    assert member.browser.post(link, {"join": ""}).status_code == 302
    assert Membership.objects.get(club=cast.club, user=member.user).role == role
    assert member.browser.get(link).status_code == 404


def test_a_password_link_ends_a_lockout_and_other_sign_ins(cast):
    elsewhere = cast.scorer.browser
    lock_out("scorer")
    form = Form(visitor(), operator_password_link(cast.scorer.user).path, "password")

    assert form.send(**NEW).status_code == 302

    assert (get_user(form.browser), get_user(elsewhere).is_authenticated) == (cast.scorer.user, False)
    assert sign_in("scorer", NEW["password"]).status_code == 302


def test_an_expired_or_mistyped_link_says_so(cast):
    link = invite(cast.owner.caller, "viewer").path
    OneTimeLink.objects.update(expires_at=F("created_at"))

    for address in (link, "/link/nonsense/", "/link/%00/"):
        assert visitor().get(address).status_code == 404


def test_the_language_switch_reaches_the_admin(cast):
    browser = cast.owner.browser
    browser.post("/language/", {"language": "zh-hant", "next": "/signin/"})

    assert "登入" in text_of(browser.get("/signin/"))
    assert "俱樂部設定" in text_of(browser.get("/admin/settings/"))
