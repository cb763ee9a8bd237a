"""Devices, codes and passwords."""

from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.utils import timezone

from ledger.access import passwords
from ledger.access.models import Device
from ledger.access.tasks import end_lapsed
from ledger.api.authentication import session_still_admits, token_still_admits
from ledger.clubs.models import User
from tests.cast import Api
from tests.html_forms import Form, text_of
from tests.ledger.access.people import V1, from_address, join_link, member_path, newcomer, roles_of

PASSWORD = "one deck of 54"
TWICE = {"password": PASSWORD, "password_again": PASSWORD}


def browser_of(user):
    """Another device of theirs, which comes in by a code."""
    browser = Client(headers={"Accept-Language": "en", "User-Agent": "iPhone Safari MicroMessenger/8"})
    Form(browser, "/signin/code/", "code").save(code=user.create(V1 + "account/device-code/")["code"])
    return browser


def is_in(browser):
    return browser.get(V1 + "me/").status_code == 200


def by_code(code):
    return Api().request("POST", V1 + "signin/code/", {"code": code})


def sign_in(username, password=PASSWORD, address="127.0.0.1", api=None):
    body = {"username": username, "password": password}
    return from_address(api or Api(), address).request("POST", V1 + "signin/", body)


def with_password(username):
    return User.objects.create_user(username, password=PASSWORD)


@pytest.fixture
def user(cast):
    return newcomer(join=join_link(cast.owner))


def test_a_sign_in_lasts_while_it_is_used(user):
    browser = browser_of(user)
    Device.objects.update(last_used_at=F("last_used_at") - timedelta(days=399))
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))

    renewed = browser.get(V1 + "me/").cookies
    assert int(renewed["device"]["max-age"]) == int(renewed["sessionid"]["max-age"]) == 400 * 24 * 3600
    assert renewed["device"]["httponly"]
    assert not browser.get(V1 + "me/").cookies, "most requests write nothing"
    Device.objects.update(last_used_at=F("last_used_at") - timedelta(days=2))
    assert is_in(browser)
    user.get(V1 + "me/", expect=401)


def test_a_browser_outlives_its_session_as_after_a_restore_and_its_next_write_goes_through(user):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = browser_of(user).cookies
    Session.objects.all().delete()

    csrf = {"X-CSRFToken": browser.cookies["csrftoken"].value}
    assert (
        browser.post(V1 + "clubs/hechi/players/", {"name": "王"}, "application/json", headers=csrf).status_code == 201
    )
    assert len(user.all(V1 + "account/devices/")) == 2


def test_a_session_from_before_devices_were_kept_becomes_one(cast):
    browser, session = cast.scorer.browser, cast.scorer.browser.session
    del session["device"]
    session.save()
    Device.objects.all().delete()

    assert [each["current"] for each in browser.get(V1 + "account/devices/").json()["results"]] == [True]
    assert "device" in browser.cookies


def test_signing_a_device_out_ends_its_cookie_its_streams_and_its_code(user):
    browser = browser_of(user)
    code = browser.post(V1 + "account/device-code/", {}, "application/json").json()["code"]
    key = browser.session.session_key
    [listed] = [each for each in user.all(V1 + "account/devices/") if not each["current"]]
    assert (listed["name"], session_still_admits(key, "hechi")) == ("iPhone · 微信", True)

    user.request("DELETE", f"{V1}account/devices/{listed['id']}/", expect=200)

    assert (session_still_admits(key, "hechi"), is_in(browser), by_code(code).status_code) == (False, False, 401)
    assert (token_still_admits(user.token, "hechi"), token_still_admits(user.token, "other")) == (True, False)
    user.post(V1 + "signout/")
    user.get(V1 + "me/", expect=401)
    assert not token_still_admits(user.token, "hechi")


@pytest.mark.parametrize("path", ["/signout/", V1 + "signout/"])
def test_a_browser_that_signs_out_is_not_brought_back_by_its_old_cookie(user, path):
    browser = browser_of(user)
    secret = browser.cookies["device"].value

    browser.post(path, {}, "application/json")
    browser.cookies["device"] = secret

    assert not is_in(browser)


def test_a_device_code_works_once_briefly_and_however_it_is_typed(user):
    replaced, code = (user.create(V1 + "account/device-code/")["code"] for _ in "12")
    full_width = code.translate({ord(str(digit)): ord("０") + digit for digit in range(10)}).replace(" ", "－")

    assert roles_of(Api(by_code(full_width).json()["token"])) == {"hechi": "scorer"}
    late = user.create(V1 + "account/device-code/")["code"]
    Device.objects.update(code_expires_at=timezone.now())
    assert [by_code(each).status_code for each in (replaced, code, late, "")] == [401] * 4
    assert "This has 4" in by_code("1234").json()["detail"]


def test_guessing_codes_is_limited_by_address(user, throttled):
    code = user.create(V1 + "account/device-code/")["code"]

    assert [by_code("0" * 12).status_code for _ in range(21)] == [401] * 20 + [429]
    from_address(Api(), "203.0.113.9").create(V1 + "signin/code/", {"code": code})


def test_a_first_password_ends_nothing_and_a_change_ends_all_else(user):
    here, there = browser_of(user), browser_of(user)
    recovery = user.create(V1 + "account/recovery-code/")["code"]
    assert recovery.replace(" ", "") not in str(list(User.objects.values()))
    form = Form(here, "/password/", "username")
    assert "username" in form.refused(username="OWNER", **TWICE).errors
    assert "sign in as 三妹88" in text_of(form.send(username="三妹88", **TWICE))

    assert (is_in(here), is_in(there), by_code(recovery).status_code) == (True, True, 201)
    token = sign_in("三妹88").json()["token"]
    new = dict.fromkeys(["new_password1", "new_password2"], PASSWORD + "!")
    Form(here, "/password/", "old_password").send(old_password=PASSWORD, **new)
    assert (is_in(here), is_in(there), by_code(recovery).status_code) == (True, False, 401)
    Api(token).get(V1 + "me/", expect=401)


def test_a_recovery_code_lets_a_forgotten_password_be_replaced_and_a_device_code_does_not(db):
    with_password("mei")
    user, browser = Api(sign_in("mei").json()["token"]), Client()
    assert b"old_password" in browser_of(user).get("/password/").content

    code = user.create(V1 + "account/recovery-code/", {"password": PASSWORD})["code"]
    Form(browser, "/signin/code/", "code").save(code=code)
    Form(browser, "/password/", "password").send(**dict.fromkeys(TWICE, "another 54 cards"))

    assert (sign_in("mei").status_code, sign_in("mei", "another 54 cards").status_code) == (401, 201)
    assert b"old_password" in browser.get("/password/").content


def test_a_password_link_asks_for_a_user_name_and_ends_every_other_way_in(cast, user):
    recovery = user.create(V1 + "account/recovery-code/")["code"]
    secret = cast.admin.create(member_path(cast.admin, "三妹") + "password-link/")["secret"]

    Form(Client(), f"/link/{secret}/", "username").save(username="sanmei", **TWICE)

    user.get(V1 + "me/", expect=401)
    assert (by_code(recovery).status_code, sign_in("sanmei").status_code) == (401, 201)


def test_user_names_ignore_case_where_that_is_unambiguous(db):
    for name in ("Émile", "Bob", "bob"):
        with_password(name)

    def who(typed):
        answer = sign_in(typed).json()
        return Api(answer["token"]).get(V1 + "me/")["user"] if "token" in answer else answer["status"]

    assert [who(each) for each in ("éMILE", "Ｂob", "bob", " bob ", "BOB")] == ["Émile", "Bob", "bob", "bob", 401]
    assert [who(each) for each in ("", "a\0", "x" * 5000)] == [401] * 3
    assert sign_in("bob", "wrong")["WWW-Authenticate"] == "Bearer"


def test_guesses_lock_out_the_guesser_and_not_the_owner(db):
    with_password("mei")
    known = Api()
    Form(known.client, "/signin/", "password").save(username="mei", password=PASSWORD)
    known.client.post("/signout/")

    guesses = [sign_in(name, "wrong").status_code for name in ("mei", "MEI", "Mei", "mEi", "meI")]

    assert (guesses, sign_in("mei").status_code) == ([401] * 4 + [429], 429)
    assert sign_in("mei", address="203.0.113.9").status_code == 201
    assert sign_in("mei", api=known).status_code == 201, "a browser that she has used gets in from the guesser's Wi-Fi"
    assert sign_in("mei").status_code == 429, "and that gives the guesser no more tries"


def test_guessing_from_many_addresses_gets_one_try_each_and_still_locks_nobody_out(db, monkeypatch):
    monkeypatch.setattr(passwords, "GUESSES_ANYWHERE", replace(passwords.GUESSES_ANYWHERE, most=3))
    with_password("mei")

    guesses = [sign_in("mei", "wrong", f"2001:db8:{each}::1").status_code for each in range(4)]

    assert guesses == [401] * 4
    assert sign_in("mei", address="2001:db8:3::2").status_code == 429, "one subscriber"
    assert sign_in("mei", address="203.0.113.9").status_code == 201


def test_an_address_gets_so_many_wrong_passwords_and_any_number_of_right_ones(db, throttled, settings):
    with_password("mei")

    assert {sign_in("mei").status_code for _ in range(22)} == {201}
    assert [sign_in(f"nobody{each}").status_code for each in range(21)] == [401] * 20 + [429]
    assert sign_in("mei", address="203.0.113.9").status_code == 201
    settings.THROTTLE = False
    assert sign_in("mei").status_code == 201


def test_hashing_never_takes_every_thread(db, settings):
    with_password("mei")
    with ExitStack() as others:
        taken = 0
        while passwords._hashing_or_waiting.acquire(blocking=False):
            others.callback(passwords._hashing_or_waiting.release)
            taken += 1
        answers = sign_in("mei"), Client().post("/signin/", {"username": "mei", "password": PASSWORD})

    assert taken < settings.WEB_THREADS / 2
    assert [(each.status_code, each["Retry-After"]) for each in answers] == [(503, "1")] * 2
    assert sign_in("mei").status_code == 201


def test_half_a_character_is_a_wrong_password(cast):
    cast.nobody.post("/api/v1/signin/", {"username": "owner", "password": "\ud800"}, 401)


def test_a_finder_cant_shake_the_recovery_code_off_the_lost_phone(cast):
    owner = newcomer(join=join_link(cast.owner))

    for sign_out_first in (False, True):
        lost = browser_of(owner)
        code = lost.post(V1 + "account/recovery-code/", {}, "application/json").json()["code"]
        if sign_out_first:
            lost.post("/signout/")
        Form(lost, "/signin/code/", "code").save(code=code)
        [found] = [each for each in owner.all(V1 + "account/devices/") if not each["current"]]
        gone = owner.request("DELETE", f"{V1}account/devices/{found['id']}/", expect=200).json()

        assert gone["made_recovery_code"] and by_code(code).status_code == 401


def test_where_there_is_a_password_a_recovery_code_asks_for_it(db):
    with_password("mei")
    user = Api(sign_in("mei").json()["token"])

    assert user.post(V1 + "account/recovery-code/", expect=403)["code"] == "password_needed"
    assert user.post(V1 + "account/recovery-code/", {"password": "a guess"}, 403)["code"] == "wrong_password"
    assert not user.get(V1 + "account/")["has_recovery_code"]


def test_a_token_for_one_club_is_listed_among_the_devices_and_opens_no_other(cast):
    user = newcomer(join=join_link(cast.owner))
    user.post(V1 + "join/", {"secret": join_link(cast.outsider)})
    app = Api(user.create(V1 + "account/tokens/", {"club": "hechi", "role": "viewer", "name": "board"})["token"])

    listed = [(each["name"], each["club"], each["role"]) for each in user.all(V1 + "account/devices/")]
    assert ("board", "hechi", "viewer") in listed and len(listed) == 2
    assert token_still_admits(app.token, "hechi")
    assert [club["slug"] for club in app.get(V1 + "me/")["clubs"]] == ["hechi"]
    app.get(V1 + "clubs/other/players/", expect=404)
    app.get(V1 + "clubs/", expect=403)
    for club in ("nowhere", "x" * 99, "\0"):
        assert user.request("POST", V1 + "account/tokens/", {"club": club, "role": "viewer"}).status_code in (404, 422)


def test_what_a_token_for_one_club_made_lapses_with_it(cast):
    wanted = {"club": "hechi", "role": "admin"}
    app = Api(cast.owner.browser.post(V1 + "account/tokens/", wanted, "application/json").json()["token"])
    made = Api(app.create("tokens/", {"name": "bot", "role": "viewer"})["token"])
    Device.objects.update(last_used_at=F("last_used_at") - timedelta(days=400))

    end_lapsed()

    made.get(V1 + "me/", expect=401)


def test_a_page_that_is_signed_out_is_told_so_in_a_players_words(db):
    assert "Bearer" in Api().get(V1 + "clubs/", expect=401)["detail"]
    assert "your group's chat" in Api().get(V1 + "clubs/", expect=401, headers={"X-CSRFToken": "x"})["detail"]
