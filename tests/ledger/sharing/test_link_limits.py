"""Whom a scoring link may name and fine, and how it may date a round."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.cast import BLACK_SWEEP, FOUR, Api
from tests.ledger.nights.room import Evening

THREE = [{"name": name} for name in FOUR[:3]]


@pytest.fixture
def table(api):
    session = api.open()
    return session, Api(api.create(f"{session}links/", {"role": "scorer"})["token"])


def writes_that_name(link, session, fourth):
    players = [*THREE, fourth]
    yield link.request("PATCH", session, {"players": players})
    yield link.request("POST", f"{session}rounds/", {**BLACK_SWEEP, "players": players})
    yield link.request("POST", f"{session}rounds/", {**BLACK_SWEEP, "players": players, "dry_run": True})
    yield link.request("POST", f"{session}rounds/", {**BLACK_SWEEP, "players": players, "before": 1})
    yield link.request("POST", f"{session}rounds/batch/", {"rounds": [{**BLACK_SWEEP, "players": players}]})
    yield link.request("PUT", f"{session}rounds/1/", {**BLACK_SWEEP, "players": players, "reason": "slip"})


def writes_that_date(link, session, played_at):
    dated = {**BLACK_SWEEP, "played_at": played_at}
    yield link.request("POST", f"{session}rounds/", dated)
    yield link.request("POST", f"{session}rounds/", {**dated, "before": 1})
    yield link.request("POST", f"{session}rounds/batch/", {"rounds": [dated]})
    yield link.request("PUT", f"{session}rounds/1/", {**dated, "reason": "slip"})


def test_a_link_learns_no_name_by_trying_ids(api, table):
    session, link = table
    absent = api.create("players/", {"name": "老李", "label": "隔壁", "external_id": "wx-1"})["id"]
    link.create(f"{session}rounds/", BLACK_SWEEP)

    for fourth in ({"id": absent}, {"id": absent + 99}, {"external_id": "wx-1"}, {"external_id": "wx-2"}):
        for answer in writes_that_name(link, session, fourth):
            assert (answer.status_code, answer.json()["code"]) == (422, "not_at_this_table")
            assert "老李" not in answer.json()["detail"]
    assert list(api.totals(session)) == FOUR


def test_a_latecomer_is_seated_by_name_and_fined_only_after_playing(api, table):
    session, link = table
    late, mei = api.create("players/", {"name": "老李"})["id"], api.ids()["Mei"]
    fine = {"player": {"id": late}, "amount": -5, "reason": "late"}

    assert link.patch(session, {"players": [*THREE, {"name": "老李"}]})["players"][3] == late
    assert link.post(f"{session}adjustments/", fine, 422)["code"] == "has_not_played"
    link.create(f"{session}rounds/", BLACK_SWEEP)
    link.create(f"{session}adjustments/", fine)
    assert link.patch(session, {"players": [*THREE, {"id": mei}]})["players"][3] == mei
    api.create(f"{session}adjustments/", {**fine, "player": {"id": mei}})


def test_at_a_night_a_link_names_by_id_whoever_has_checked_in(api):
    night = Evening(api, 5)
    absent = api.create("players/", {"name": "老李"})["id"]
    night.start(1)
    [session], [seated] = night.sessions(1), night.seated(1)
    [waiting] = set(api.ids().values()) - {absent, *seated[:4]}
    link, three = Api(api.create(f"{session}links/", {"role": "scorer"})["token"]), [{"id": x} for x in seated[:3]]

    link.patch(session, {"players": [*three, {"id": absent}]}, 422)
    assert link.patch(session, {"players": [*three, {"id": waiting}]})["players"][3] == waiting


@pytest.mark.parametrize("away", [timedelta(days=-365), timedelta(days=-2), timedelta(days=2)], ids=str)
def test_a_link_dates_no_round_outside_its_sessions_time_and_a_member_may(api, table, away):
    session, link = table
    link.create(f"{session}rounds/", BLACK_SWEEP)
    moment = timezone.now() + away

    for played_at in (moment.isoformat(), moment.date().isoformat()):
        assert {each.json()["code"] for each in writes_that_date(link, session, played_at)} == {"outside_session_time"}
    assert {each.status_code for each in writes_that_date(api, session, moment.isoformat())} == {200, 201}
    # What a member dated, a link may still correct, or put a forgotten round before.
    just_before = (moment - timedelta(seconds=0.5)).isoformat()
    link.create(f"{session}rounds/", {**BLACK_SWEEP, "before": 1, "played_at": just_before})
    link.put(f"{session}rounds/1/", {"scores": [1, -1, 0, 0], "played_at": moment.isoformat(), "reason": "slip"})


def test_a_link_sends_late_what_was_played_in_its_sessions_time(api):
    opened = timezone.now() - timedelta(days=2)
    session = api.open(opened_at=opened.isoformat())
    link = Api(api.create(f"{session}links/", {"role": "scorer"})["token"])
    link.create(f"{session}rounds/", BLACK_SWEEP)

    for played_at in ((opened + timedelta(minutes=5)).isoformat(), api.get(session)["day"]):
        assert {each.status_code for each in writes_that_date(link, session, played_at)} == {200, 201}
