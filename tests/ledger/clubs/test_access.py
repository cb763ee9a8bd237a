"""Tokens, members and one-time links."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from ledger.clubs import links
from ledger.clubs.models import ApiToken, Membership, OneTimeLink
from ledger.clubs.tokens import issue_token
from ledger.refusals import Missing
from tests.cast import Api

ME = "/api/v1/me/"


def test_a_token_is_shown_once_stored_hashed_and_knows_its_last_use(api):
    issued = api.create("tokens/", {"name": "my app", "role": "scorer"})
    assert issued["last_used_at"] is None

    me = Api(issued["token"]).get(ME)
    listed = api.all("tokens/")[-1]
    assert (me["club"], me["role"]) == ("hechi", "scorer")
    assert listed["last_used_at"] is not None and "token" not in listed
    assert issued["token"][3:] not in str(list(ApiToken.objects.values_list()))


def test_a_revoked_or_expired_token_stops_working(api):
    tomorrow = (timezone.now() + timedelta(days=1)).isoformat()
    revoked, expired = (api.create("tokens/", {"name": "x", "role": "viewer", "expires_at": tomorrow}) for _ in "12")
    Api(expired["token"]).get(ME)
    api.post(f"tokens/{revoked['id']}/revoke/")
    ApiToken.objects.filter(pk=expired["id"]).update(expires_at=timezone.now())

    for token in (revoked["token"], expired["token"], "nt_unknown", "two words", "é"):
        response = Api(token).request("GET", ME, expect=401)
        assert (response.json()["code"], response["WWW-Authenticate"]) == ("bad_token", "Bearer")
    assert api.post("tokens/", {"name": "x", "role": "viewer", "expires_at": "2020-01-01"}, 422)


def test_a_signed_in_browser_needs_the_csrf_token_to_write(cast):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies = cast.scorer.browser.cookies

    assert browser.get(ME).json()["clubs"] == [{"slug": "hechi", "name": "河池牌友会", "role": "scorer"}]
    assert browser.post("/api/v1/clubs/hechi/players/", {"name": "王"}, "application/json").status_code == 403


def test_an_admin_cant_reach_above_their_role(cast):
    admin, owner = cast.admin, f"members/{cast.owner.membership.pk}/"

    admin.post("tokens/", {"name": "x", "role": "owner"}, 403)
    admin.post("invitations/", {"role": "owner"}, 403)
    admin.post(f"tokens/{cast.owner.user.tokens.get().pk}/revoke/", expect=403)
    admin.patch(f"members/{admin.membership.pk}/", {"role": "owner"}, 403)
    admin.patch(owner, {"role": "viewer"}, 403)
    admin.post(owner + "password-link/", expect=403)
    admin.request("DELETE", owner, expect=403)


def test_a_club_keeps_an_owner(cast):
    owner = f"members/{cast.owner.membership.pk}/"
    assert cast.owner.patch(owner, {"role": "admin"}, 409)["code"] == "last_owner"

    cast.owner.patch(f"members/{cast.admin.membership.pk}/", {"role": "owner"})
    assert cast.owner.patch(owner, {"role": "admin"})["role"] == "admin"


def test_a_member_who_steps_down_cant_keep_their_role_through_a_token_or_a_link(cast):
    invitation = cast.admin.create("invitations/", {"role": "admin"})
    low = Api(issue_token(cast.admin.caller, "board", "viewer")[1])
    member = f"members/{cast.admin.membership.pk}/"

    cast.owner.patch(member, {"role": "scorer"})
    cast.admin.get(ME, expect=401)
    low.get(ME)
    with pytest.raises(Missing):
        links.live_link(invitation["secret"])
    cast.owner.request("DELETE", member, expect=200)
    low.get(ME, expect=401)


def test_a_password_link_never_leads_into_another_club(cast):
    path = f"members/{cast.viewer.membership.pk}/password-link/"
    secret = cast.admin.create(path)["secret"]
    assert links.live_link(secret).user == cast.viewer.user

    Membership.objects.create(club=cast.outsider.caller.club, user=cast.viewer.user, role="viewer")
    assert cast.admin.post(path, expect=403)["code"] == "member_of_other_club"
    with pytest.raises(Missing):
        links.live_link(secret)


def test_a_link_works_once_and_not_after_it_is_cancelled_or_old(api):
    used, cancelled, old = (api.create("invitations/", {"role": "scorer"}) for _ in "123")
    with pytest.raises(ZeroDivisionError), links.redeeming(used["secret"]):
        raise ZeroDivisionError
    with links.redeeming(used["secret"]) as link:
        assert link.role == "scorer"
    api.post(f"invitations/{cancelled['id']}/cancel/")
    OneTimeLink.objects.filter(pk=old["id"]).update(expires_at=timezone.now())

    for each in (used, cancelled, old):
        with pytest.raises(Missing):
            links.live_link(each["secret"])
