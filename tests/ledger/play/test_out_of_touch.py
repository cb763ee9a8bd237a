"""What the server does for a phone that sends its evening late."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from ledger.play.abandoned import close_abandoned
from tests.cast import BLACK_SWEEP, FOUR, Api

FIVE = [*FOUR, "Eve"]


def ago(**span):
    return (timezone.now() - timedelta(**span)).isoformat()


def change(api, session, minutes_ago, setup=0, expect=200, **parts):
    return api.post(f"{session}setups/", {"made_at": ago(minutes=minutes_ago), "setup": setup, **parts}, expect)


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)
        close_abandoned()

    return move_the_clock


@pytest.mark.parametrize("arriving", [[(9, "王"), (3, "Mei")], [(3, "Mei"), (9, "王")]])
def test_the_rotation_made_last_stands_whichever_arrives_last(api, arriving):
    session = api.open(names=FIVE)
    for minutes_ago, name in arriving:
        change(api, session, minutes_ago, resting=[api.ids()[name]])

    assert api.get(session)["sitting_out"] == [3]


def test_a_rotation_that_has_come_full_circle_outranks_an_older_one(api):
    session = api.open(names=FIVE)
    api.patch(session, {"sitting_out": [3]})
    change(api, session, 3, setup=1, resting=[api.ids()["Mei"]])

    change(api, session, 9, setup=1, resting=[api.ids()["Eve"]])

    assert api.get(session)["sitting_out"] == [3]


def test_a_slow_clock_does_not_lose_to_a_change_that_its_phone_had_seen(api):
    session = api.open(names=FIVE)
    api.patch(session, {"sitting_out": [0]})

    change(api, session, 1, setup=1, resting=[api.ids()["Mei"]])

    assert api.get(session)["sitting_out"] == [3]


def test_only_the_rules_that_were_changed_later_are_left_alone(api):
    session = api.open()
    api.patch(session, {"rules": {"base": 5}})

    change(api, session, 9, rules={"base": 2, "pass_locks": True})

    assert api.get(session)["rules"].items() >= {"base": 5, "pass_locks": True}.items()
    assert change(api, session, 9, rules={"base": 0}, expect=422)["errors"][0]["pointer"] == "/rules/base"


def test_someone_seated_by_an_older_change_can_be_given_rounds_though_the_later_seating_stands(api):
    session = api.open()
    later = api.patch(session, {"players": [{"name": name} for name in FIVE], "sitting_out": [1]})

    ids = change(api, session, 9, players=[{"name": name} for name in [*FOUR[:3], "Gus"]], resting=[])["players"]
    api.create(f"{session}rounds/", {**BLACK_SWEEP, "players": ids})

    assert [api.get(session)[field] for field in ("players", "sitting_out")] == [later["players"], [1]]
    assert api.totals(session)["Gus"] == -2


def test_a_rotation_of_someone_who_has_left_changes_nothing(api):
    session = api.open(names=FIVE)
    api.patch(session, {"players": [{"name": name} for name in [*FOUR, "Gus"]], "sitting_out": [1]})

    change(api, session, 0, resting=[api.ids()["Eve"]])

    assert api.get(session)["sitting_out"] == [1]


def test_a_setup_dates_from_when_it_was_made(api):
    session = api.open()
    change(api, session, 90, rules={"base": 2})

    since = datetime.fromisoformat(api.get(f"{session}setups/1/")["since"])

    assert round((timezone.now() - since) / timedelta(minutes=1)) == 90


def test_a_session_is_closed_as_of_when_it_ended(api):
    session = api.open(opened_at="2026-01-01T19:00+08:00")

    assert api.post(f"{session}close/", {"closed_at": "2026-01-01T23:00+08:00"})["closed_at"].startswith("2026-01-01")


def test_a_scorer_resumes_a_session_that_was_closed_as_abandoned(cast, wait):
    session = cast.scorer.open()
    link = Api(cast.scorer.create(f"{session}links/", {"role": "scorer"})["token"])
    wait(days=3)

    assert link.request("POST", f"{session}resume/").status_code == 403
    assert cast.scorer.get(session)["closed"]
    assert not cast.scorer.post(f"{session}resume/")["closed"]

    cast.scorer.post(f"{session}close/")
    assert cast.scorer.post(f"{session}resume/", expect=409)["code"] == "session_closed"


def test_after_thirty_days_an_abandoned_session_is_history(cast, wait):
    session = cast.scorer.open()
    wait(days=2)
    wait(days=31)

    assert cast.scorer.post(f"{session}resume/", expect=409)["code"] == "session_closed"
