"""Each form that signs someone in is safe to send twice: after a lost answer, and after one that came too late."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client

from ledger.access.models import Device
from ledger.clubs.links import setup_link_if_unowned
from ledger.clubs.models import User
from tests.cast import Api
from tests.html_forms import Form, text_of
from tests.ledger.access.people import V1, join_link, newcomer

PASSWORD = "one deck of 54"
NEW = {"password": PASSWORD, "password_again": PASSWORD}
KEY = {"Idempotency-Key": "5c0de5c0de5c0de5c0de5c0de5c0de54"}


def device_code(cast):
    code = newcomer(join=join_link(cast.owner)).create(V1 + "account/device-code/")["code"]
    return "/signin/code/", "code", {"code": code}


def link_to(made):
    return f"/link/{made['secret']}/"


def invitation(cast):
    return link_to(cast.owner.create("invitations/", {"role": "scorer"})), "password", {"username": "mei", **NEW}


def password_link(cast):
    return link_to(cast.owner.create(f"members/{cast.viewer.membership.pk}/password-link/")), "password", NEW


def way_back(cast):
    return link_to(cast.owner.create(f"members/{cast.viewer.membership.pk}/way-back/")), "csrfmiddlewaretoken", {}


def set_up(cast):
    cast.owner.membership.delete()
    return setup_link_if_unowned().path, "password", {"username": "mei", "name": "群", **NEW}


def browser():
    return Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})


def filled_in(phone, path, having, typed):
    page = phone.get(path)
    # Without the form that changes the language.
    page.content = page.content.partition(b"</main>")[0]
    form = Form(phone, path, having, page)
    return lambda: form.send(**typed)


def is_in(phone):
    return phone.get(V1 + "account/").status_code == 200


@pytest.mark.parametrize("lost", [True, False], ids=["answer lost", "answer late"])
@pytest.mark.parametrize("make", [device_code, invitation, password_link, way_back, set_up])
def test_a_second_tap_signs_that_browser_in_and_no_other(cast, make, lost):
    phone, other, form = browser(), browser(), make(cast)
    send, send_from_other = filled_in(phone, *form), filled_in(other, *form)
    before = deepcopy(phone.cookies)
    first, made = send(), (User.objects.count(), Device.objects.count())
    if lost:
        phone.cookies = before

    second = send()

    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert is_in(phone) and (User.objects.count(), Device.objects.count()) == made
    assert send_from_other().status_code != 302 and not is_in(other)


@pytest.mark.parametrize("since", ["ten minutes", "a sign-out"])
def test_a_repeat_counts_only_for_a_while(cast, since):
    phone = browser()
    send = filled_in(phone, *device_code(cast))
    before = deepcopy(phone.cookies)
    send()
    if since == "a sign-out":
        Api(phone.cookies["device"].value).post(V1 + "signout/")
    else:
        Device.objects.update(created_at=F("created_at") - timedelta(minutes=10))
    phone.cookies = before

    assert "wrong, used or out of date" in text_of(send()) and not is_in(phone)


def test_a_join_that_is_sent_again_makes_one_member(cast):
    body, phone = {"name": "三妹", "join": join_link(cast.owner)}, browser()
    phone.get("/join/")
    before = deepcopy(phone.cookies)

    assert Api().create(V1 + "users/", body, headers=KEY) == Api().create(V1 + "users/", body, headers=KEY)
    for _tap in range(2):
        phone.cookies, csrf = deepcopy(before), {"X-CSRFToken": before["csrftoken"].value}
        phone.post(V1 + "users/", {**body, "name": "阿强", "cookie": True}, "application/json", headers=csrf)

    assert is_in(phone)
    Api().create(V1 + "users/", {**body, "name": "老李"}, headers=KEY)
    assert [each["user"] for each in cast.owner.all("members/")] == ["owner", "三妹", "阿强", "老李"]


def test_an_app_that_sends_a_code_again_with_its_key_gets_the_same_token(cast):
    body = device_code(cast)[2]

    assert Api().create(V1 + "signin/code/", body, headers=KEY) == Api().create(V1 + "signin/code/", body, headers=KEY)
    Api().post(V1 + "signin/code/", body, 401)
    Api().post(V1 + "signin/code/", body, 401, headers={"Idempotency-Key": "another"})


def test_a_password_that_is_saved_twice_is_said_to_be_saved(cast):
    phone = browser()
    filled_in(phone, *device_code(cast))()
    changed = {"old_password": PASSWORD, "new_password1": "another 54 cards", "new_password2": "another 54 cards"}

    for having, typed, words in (
        ("password", {"username": "mei", **NEW}, "is set"),
        ("old_password", changed, "is changed"),
    ):
        send = filled_in(phone, "/password/", having, typed)
        assert words in text_of(send()) and words in text_of(send())
    wrong = filled_in(phone, "/password/", "old_password", {**changed, "new_password1": "a third deck of 54"})
    assert "is changed" not in text_of(wrong())
