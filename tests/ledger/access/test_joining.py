"""The join link, "this is me", and letting a member back in."""

import pytest
from django.contrib.auth import get_user
from django.test import Client

from ledger.api.models import StoredAnswer
from ledger.clubs.models import Membership, User
from ledger.clubs.roles import Role
from ledger.dashboard.navigation import url_of
from tests.cast import Api
from tests.html_forms import Form, text_of
from tests.ledger.access.people import V1, join_link, member_path, newcomer, roles_of


def test_one_link_lets_many_in_until_it_is_made_anew_or_deleted(cast):
    link = cast.admin.create("join-link/", {"role": "scorer"}, headers={"Idempotency-Key": "k"})
    friends = [newcomer(name, link["secret"]) for name in "甲乙丙"]
    assert link["url"] == f"http://testserver/join/#{link['secret']}" == cast.owner.get("join-link/")["url"]
    assert link["secret"] not in str(list(StoredAnswer.objects.values()))

    renewed = join_link(cast.admin, "viewer")
    cast.admin.request("DELETE", "join-link/", expect=200)

    for secret in (link["secret"], renewed, "", "nj_\0"):
        Api().post(V1 + "users/", {"name": "late", "join": secret}, 404)
        friends[0].post(V1 + "join/", {"secret": secret}, 404)
    assert [roles_of(each) for each in friends] == [{"hechi": "scorer"}] * 3
    assert not User.objects.filter(name="late").exists()
    cast.owner.post("join-link/", {"role": "admin"}, 422)


def test_joining_never_changes_a_members_role(cast):
    user = newcomer(join=join_link(cast.owner, "viewer"))

    assert user.post(V1 + "join/", {"secret": join_link(cast.owner, "scorer")})["role"] == "viewer"
    cast.owner.patch(member_path(cast.owner, "三妹"), {"role": "scorer"})
    assert user.post(V1 + "join/", {"secret": join_link(cast.owner, "viewer")})["role"] == "scorer"
    user.post(V1 + "join/", {"secret": join_link(cast.outsider, "viewer")})
    assert roles_of(user) == {"hechi": "scorer", "other": "viewer"}
    user.post("leave/")
    assert roles_of(user) == {"other": "viewer"}


def test_an_owner_may_leave_once_there_is_another(cast):
    first, second = (newcomer(join=join_link(cast.owner, "viewer")) for _ in range(2))
    Membership.objects.filter(club=cast.club, role=Role.OWNER).update(role=Role.ADMIN)
    viewers = Membership.objects.filter(club=cast.club).order_by("-pk").values_list("pk", flat=True)[:2]
    Membership.objects.filter(pk__in=list(viewers)).update(role=Role.OWNER)

    assert first.all(V1 + "clubs/")[0]["may_leave"]
    first.post("leave/")
    assert not second.all(V1 + "clubs/")[0]["may_leave"]
    assert second.post("leave/", None, 409)["code"] == "last_owner"


@pytest.fixture
def pair(cast):
    """Two members, and three players' ids."""
    secret = join_link(cast.owner, "viewer")
    players = [cast.owner.create("players/", {"name": name})["id"] for name in "甲乙丙"]
    return newcomer("一", secret), newcomer("二", secret), players


def mine(user):
    return user.get("claims/")["mine"]


def test_a_player_is_one_members_and_only_they_or_an_admin_can_undo_it(cast, pair):
    one, other, (first, second, _third) = pair
    for _again in range(2):
        one.post(f"players/{first}/claim/")

    assert other.post(f"players/{first}/claim/", expect=409)["code"] == "already_claimed"
    other.request("DELETE", f"players/{first}/claim/", expect=403)
    preview = Api().post(V1 + "join/preview/", {"secret": cast.owner.get("join-link/")["secret"]})
    assert [player["claimed"] for player in preview["players"]] == [True, False, False]
    one.post(f"players/{second}/claim/")
    other.post(f"players/{first}/claim/")
    cast.admin.request("DELETE", f"players/{second}/claim/", expect=200)
    assert (mine(one), mine(other)) == (None, first)
    Form(cast.admin.browser, url_of(Membership.objects.get(player=first), "undo-claim")).save()
    assert mine(other) is None


def test_claims_follow_a_merge_its_undoing_and_erasing(cast, pair):
    one, other, (first, second, third) = pair
    one.post(f"players/{first}/claim/")

    cast.owner.post(f"players/{first}/merge/", {"into": second})
    assert mine(one) == second == one.all(V1 + "clubs/")[0]["player"]
    for player in (first, second):
        other.post(f"players/{player}/claim/", expect=409)
    other.post(f"players/{third}/claim/")
    cast.owner.post(f"players/{third}/merge/", {"into": second})
    assert (mine(one), mine(other)) == (second, second)
    cast.owner.post(f"players/{third}/unmerge/")
    cast.owner.post(f"players/{second}/erase/")
    assert (mine(one), mine(other)) == (None, third)
    assert one.post(f"players/{first}/claim/", expect=409)["code"] == "player_erased"


def way_back(admin, name):
    return f"/link/{admin.create(member_path(admin, name) + 'way-back/')['secret']}/"


def test_a_way_back_moves_one_membership_and_opens_no_other_club(cast, pair):
    lost, _other, (player, *_rest) = pair
    lost.post(f"players/{player}/claim/")
    lost.post(V1 + "join/", {"secret": join_link(cast.outsider)})
    link, phone = way_back(cast.admin, "一"), Client()
    assert phone.get(link).status_code == 200
    assert "hechi" in roles_of(lost), "looking changes nothing"

    phone.post(link)

    [club] = phone.get(V1 + "clubs/").json()["results"]
    assert (club["slug"], club["role"], club["player"], get_user(phone).name) == ("hechi", "viewer", player, "一")
    assert roles_of(lost) == {"other": "scorer"}
    assert Client().post(link).status_code == 404
    phone.post(way_back(cast.outsider, "一"))
    assert get_user(phone).memberships.count() == 2, "a second club's link adds to the same new account"


def test_a_way_back_never_gives_a_role_above_its_makers(cast, pair):
    cast.admin.post(f"members/{cast.owner.membership.pk}/way-back/", expect=403)
    promoted, removed = way_back(cast.admin, "一"), way_back(cast.admin, "二")
    orphaned = way_back(cast.admin, cast.scorer.user.username)
    assert "You made this link" in text_of(cast.admin.browser.post(orphaned))

    cast.owner.patch(member_path(cast.owner, "一"), {"role": "owner"})
    cast.owner.request("DELETE", member_path(cast.owner, "二"), expect=200)
    assert [Client().post(link).status_code for link in (promoted, removed)] == [404, 404]
    cast.owner.patch(member_path(cast.owner, "admin"), {"role": "scorer"})
    assert Client().post(orphaned).status_code == 404


def test_a_stored_answer_holds_no_way_back(cast):
    path, key = f"members/{cast.viewer.membership.pk}/way-back/", {"headers": {"Idempotency-Key": "k"}}
    first, again = (cast.admin.create(path, **key) for _ in "12")

    assert first == again and "qr" not in first
    assert first["secret"] not in str(list(StoredAnswer.objects.values()))
    assert Client().get(first["url"], follow=True).status_code == 200


@pytest.mark.parametrize("route", ["invitations/", "members/{}/password-link/", "members/{}/way-back/"])
def test_a_link_asked_for_again_with_its_key_is_made_once(cast, route):
    path, body = route.format(cast.viewer.membership.pk), {"role": "viewer"} if route == "invitations/" else None
    for _again in range(2):
        cast.admin.create(path, body, headers={"Idempotency-Key": "k"})

    assert [link["spent_at"] for link in cast.admin.all("invitations/")] == [None]


def test_removing_a_member_renews_the_join_link_unless_told_not_to(cast, pair):
    old = cast.owner.get("join-link/")
    cast.owner.request("DELETE", member_path(cast.owner, "一") + "?renew_join_link=false", expect=200)
    assert cast.owner.get("join-link/") == old

    Form(cast.owner.browser, url_of(Membership.objects.get(user__name="二"), "remove")).save()

    new = cast.owner.get("join-link/")
    assert new["role"] == "viewer"
    pair[1].post(V1 + "join/", {"secret": old["secret"]}, 404)
    cast.owner.request("DELETE", f"members/{cast.scorer.membership.pk}/", expect=200)
    assert cast.owner.get("join-link/")["secret"] != new["secret"]


def test_the_admin_makes_shows_and_ends_the_join_link(cast):
    page = url_of(Membership, "join-link")

    shown = Form(cast.admin.browser, page).save(role="viewer")
    assert cast.admin.get("join-link/")["url"] in shown.content.decode()
    Form(cast.admin.browser, page).save(role="off")
    cast.admin.get("join-link/", expect=404)
