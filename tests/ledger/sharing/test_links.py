import pytest

from ledger.api.models import StoredAnswer
from ledger.sharing.models import TableLink
from ledger.sharing.qr import qr_svg
from tests.cast import BLACK_SWEEP, Api


@pytest.fixture
def session(api):
    return api.open()


def share(api, session, role):
    link = api.create(f"{session}links/", {"role": role})
    return link, Api(link["token"])


def test_a_scoring_link_keeps_score_and_history_names_it(api, session):
    link, phone = share(api, session, "scorer")

    phone.create(f"{session}rounds/", BLACK_SWEEP)

    assert link["url"] == f"http://testserver/pad/hechi/{link['session']}/#{link['token']}"
    assert link["token"].startswith("nl_") and len(link["token"]) == 35
    assert api.get(f"{session}rounds/1/")["history"][0]["by"] == "Table link"
    assert phone.get("/api/v1/me/")["session"] == link["session"]


def test_a_watching_link_reads_but_neither_writes_nor_finds_the_scoring_link(api, session):
    scoring, _ = share(api, session, "scorer")
    _, phone = share(api, session, "viewer")

    assert phone.get(f"{session}sheet/")["round_count"] == 0
    assert phone.post(f"{session}rounds/", BLACK_SWEEP, 403)["code"] == "role_too_low"
    phone.post(f"{session}links/", {"role": "scorer"}, 403)
    phone.get(f"{session}links/{scoring['id']}/qr/", 403)


def test_a_link_is_good_for_its_own_session_alone(api, session):
    other = api.open()
    others_link, _ = share(api, other, "scorer")
    _, phone = share(api, session, "scorer")

    phone.get(other, 404)
    phone.post(f"{other}links/", {"role": "viewer"}, 404)
    phone.get(f"{session}links/{others_link['id']}/qr/", 404)
    assert phone.get("players/", 403)["code"] == "table_only"


def test_sharing_again_shows_the_same_link_until_it_is_revoked(api, session):
    link, phone = share(api, session, "scorer")
    assert phone.post(f"{session}links/", {"role": "scorer"}) == link
    phone.post(f"{session}links/{link['id']}/revoke/", expect=403)

    assert api.post(f"{session}links/{link['id']}/revoke/")["revoked_at"]

    phone.get(session, 401)
    assert api.get(f"{session}links/{link['id']}/qr/", 409)["code"] == "link_revoked"
    assert share(api, session, "scorer")[0]["token"] != link["token"]
    assert [bool(each["revoked_at"]) for each in api.all(f"{session}links/")] == [True, False]


def test_scoring_ends_when_the_session_closes_and_resumes_if_it_reopens(api, session):
    _, phone = share(api, session, "scorer")
    phone.create(f"{session}rounds/", BLACK_SWEEP)
    phone.post(f"{session}close/")

    assert phone.post(f"{session}rounds/", BLACK_SWEEP, 409)["code"] == "session_closed"
    phone.post(f"{session}rounds/1/void/", {"reason": "late"}, 403)
    phone.post(f"{session}reopen/", expect=403)
    assert phone.get(f"{session}sheet/")["round_count"] == 1

    api.post(f"{session}reopen/")
    phone.create(f"{session}rounds/", BLACK_SWEEP)


def test_a_link_ends_with_its_makers_right_to_keep_score(cast, session):
    _, phone = share(cast.scorer, session, "scorer")
    phone.get(session)

    cast.owner.patch(f"members/{cast.scorer.membership.pk}/", {"role": "viewer"})

    phone.get(session, 401)
    share(cast.owner, session, "scorer")[1].get(session)


def test_under_a_new_installation_key_a_link_works_until_the_session_is_shared_again(api, session, settings):
    _, phone = share(api, session, "viewer")
    settings.SECRET_KEY = "another installation"
    phone.get(session)

    share(api, session, "viewer")[1].get(session)

    phone.get(session, 401)


def test_the_secret_is_stored_nowhere_yet_a_retry_gets_it(api, session):
    key = {"Idempotency-Key": "share"}
    link = api.create(f"{session}links/", {"role": "scorer"}, headers=key)

    assert api.create(f"{session}links/", {"role": "scorer"}, headers=key) == link
    assert link["token"][3:] not in str([*TableLink.objects.values(), *StoredAnswer.objects.values()])


def test_the_qr_code_is_of_the_url(api, session):
    link, _ = share(api, session, "viewer")

    picture = api.request("GET", f"{session}links/{link['id']}/qr/", expect=200)

    assert picture["Content-Type"] == "image/svg+xml"
    assert picture.content.decode() == qr_svg(link["url"]) != qr_svg(link["url"].partition("#")[0])


def test_a_link_gives_no_higher_role(api, session):
    assert api.post(f"{session}links/", {"role": "admin"}, 422)["code"] == "unknown_choice"
