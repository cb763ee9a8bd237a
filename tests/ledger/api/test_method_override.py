from django.test import Client

AS_PATCH = {"X-HTTP-Method-Override": "PATCH"}


def test_a_post_with_the_header_is_that_patch_for_its_key_too(api):
    session, key = api.open(), {"Idempotency-Key": "once"}

    assert api.post(session, {"title": "周五"}, headers=AS_PATCH | key)["title"] == "周五"
    assert api.request("PATCH", session, {"title": "周五"}, headers=key).headers["Idempotent-Replayed"] == "true"


def test_it_needs_the_patchs_role_and_a_cookies_csrf_token(cast, api):
    session, browser = api.open(), Client(enforce_csrf_checks=True)
    browser.force_login(cast.owner.user, "django.contrib.auth.backends.ModelBackend")

    cast.viewer.post(session, {"title": "x"}, 403, headers=AS_PATCH)
    forged = browser.post(f"/api/v1/clubs/hechi/{session}", {"title": "x"}, "application/json", headers=AS_PATCH)
    assert forged.status_code == 403
    assert api.get(session)["title"] == ""


def test_no_other_method_is_changed_and_none_is_made(api):
    session = api.open()

    assert api.request("GET", session, {"title": "x"}, headers=AS_PATCH).json()["title"] == ""
    api.post(session, {}, 405, headers={"X-HTTP-Method-Override": "GET"})
    api.post("sessions/", {}, 405, headers=AS_PATCH)
