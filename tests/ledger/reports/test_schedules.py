from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from ledger.clubs.founding import change_club
from ledger.clubs.models import Club
from ledger.events.models import Event
from ledger.play.abandoned import close_abandoned
from ledger.play.models import Session
from ledger.reports.schedules import start_due_reports
from tests.cast import SOLO_WIN


@pytest.fixture
def at(api, monkeypatch):
    """Sets the clock, runs beat's sweep twice, and gives the days of the reports that are new."""
    seen = set()

    def sweep(moment):
        monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat(moment))
        start_due_reports()
        start_due_reports()
        new = [each for each in api.all("reports/") if each["id"] not in seen]
        seen.update(each["id"] for each in new)
        return [(each["from"], each["to"]) for each in new]

    Club.objects.update(created_at=datetime.fromisoformat("2026-01-10T12:00+08:00"))
    return sweep


def test_a_club_gets_its_monthly_report_without_asking_when_its_own_day_turns(api, at):
    assert at("2026-02-01T05:59+08:00") == []
    assert at("2026-02-01T06:00+08:00") == [("2026-01-01", "2026-01-31")]
    assert at("2026-03-01T09:00+08:00") == [("2026-02-01", "2026-02-28")]

    [schedule] = api.all("report-schedules/")
    assert (schedule["standard"], schedule["next_run"]) == (True, "2026-04-01T06:00:00+08:00")
    api.request("DELETE", f"report-schedules/{schedule['id']}/", expect=409)


def test_a_laptop_that_was_off_catches_up_once(at):
    assert at("2027-01-15T20:00+08:00") == [("2026-01-01", "2026-12-31")]
    assert at("2027-02-01T06:00+08:00") == [("2027-01-01", "2027-01-31")]


def test_weeks_follow_the_clubs_clock_through_a_change_to_summer_time(api, cast, at):
    change_club(cast.club, time_zone="America/New_York", day_turns_at=4)
    at("2026-03-04T12:00-05:00")
    weekly = api.create("report-schedules/", {"period": "weekly"})

    assert weekly["next_run"] == "2026-03-09T04:00:00-04:00"
    assert at("2026-03-09T03:59-04:00") == []
    assert at("2026-03-09T04:00-04:00") == [("2026-03-02", "2026-03-08")]
    change_club(cast.club, time_zone="Pacific/Honolulu")
    assert at("2026-03-09T04:01-04:00") == at("2026-03-09T12:00-10:00") == []


def test_a_pause_is_not_made_up_for(api, at):
    path = f"report-schedules/{api.all('report-schedules/')[0]['id']}/"
    assert api.patch(path, {"active": False})["next_run"] is None
    assert at("2026-05-10T12:00+08:00") == []

    api.patch(path, {"active": True})

    assert at("2026-06-01T12:00+08:00") == [("2026-05-01", "2026-05-31")]


def test_a_schedule_is_changed_and_removed_and_its_reports_stay(api, at):
    at("2026-01-12T12:00+08:00")
    player = api.create("players/", {"name": "王"})["id"]
    body = {"period": "weekly", "kind": "statement", "player": player, "game": "niuniu", "format": "html"}
    schedule = api.create("report-schedules/", {**body, "recipients": [" a@example.org", "a@example.org"]})
    path = f"report-schedules/{schedule['id']}/"
    assert schedule["recipients"] == ["a@example.org"]
    at("2026-01-19T12:00+08:00")

    assert api.patch(path, {"game": None})["game"] is None
    assert api.patch(path, {"kind": "club"})["player"] is None
    api.request("DELETE", path, expect=200)

    api.get(path, 404)
    [report] = api.all("reports/")
    assert [report[field] for field in ("player", "game", "format", "schedule")] == [player, "niuniu", "html", None]


@pytest.mark.parametrize(
    ("body", "status", "pointer"),
    [
        ({"period": "daily"}, 422, "/period"),
        ({"kind": "session"}, 422, "/kind"),
        ({"kind": "statement"}, 400, "/player"),
        ({"kind": "club", "game": "niugui"}, 422, "/game"),
        ({"recipients": ["a@example.org", "b@example.org\nBcc: c@example.org"]}, 422, "/recipients/1"),
        ({"recipients": ["\0@example.org"]}, 422, "/recipients/0"),
        ({"recipients": [f"{n}@example.org" for n in range(21)]}, 422, "/recipients"),
    ],
)
def test_a_bad_schedule_names_its_field(api, body, status, pointer):
    answer = api.request("POST", "report-schedules/", {"period": "weekly", **body})

    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (status, pointer)
    assert len(api.all("report-schedules/")) == 1


def test_only_sessions_left_alone_for_a_day_are_closed(api, settings):
    left, played_on, for_later = api.open(), api.open(), api.open(opened_at="2150-01-01")
    long_ago = timezone.now() - timedelta(hours=25)
    Session.objects.update(changed_at=long_ago)
    Session.objects.filter(opened_at__lt=timezone.now()).update(opened_at=long_ago)
    api.create(f"{played_on}rounds/", SOLO_WIN)

    settings.ABANDONED_HOURS = 0
    close_abandoned()
    assert not api.get(left)["closed"]
    settings.ABANDONED_HOURS = 24
    close_abandoned()

    assert [api.get(each)["closed"] for each in (left, played_on, for_later)] == [True, False, False]
    assert Event.objects.filter(kind="session.closed").count() == 1
    api.post(f"{left}reopen/")
    close_abandoned()
    assert not api.get(left)["closed"]


@pytest.fixture
def only(api, at):
    """Adds a schedule on 10 March 2026, and pauses the standard one."""

    def add(**choices):
        api.patch(f"report-schedules/{api.all('report-schedules/')[0]['id']}/", {"active": False})
        at("2026-03-10T12:00+08:00")
        return api.create("report-schedules/", choices)

    return add


def test_a_yearly_schedule_covers_each_calendar_year_as_the_clubs_day_turns(at, only):
    assert only(period="yearly", kind="review")["next_run"] == "2027-01-01T06:00:00+08:00"
    assert at("2027-01-01T05:59+08:00") == []
    assert at("2027-01-01T06:00+08:00") == [("2026-01-01", "2026-12-31")]
    assert at("2028-02-01T12:00+08:00") == [("2027-01-01", "2027-12-31")]
    assert at("2028-12-31T12:00+08:00") == []
    assert at("2029-01-01T12:00+08:00") == [("2028-01-01", "2028-12-31")]


def test_each_season_is_reported_once_as_it_ends_with_its_own_minimum(api, at, only):
    def season(name, first, last, **more):
        return api.create("seasons/", {"name": name, "first_day": first, "last_day": last, **more})["id"]

    season("over", "2025-01-01", "2025-12-31")
    endless = season("open", "2026-02-01", None)
    schedule = only(period="season", kind="review")
    assert schedule["next_run"] is None

    spring = season("spring", "2026-01-01", "2026-03-31", min_rounds=9)
    march = season("March", "2026-03-01", "2026-03-31")
    assert api.get(f"report-schedules/{schedule['id']}/")["next_run"] == "2026-04-01T06:00:00+08:00"
    assert at("2026-04-01T05:59+08:00") == []
    assert at("2026-04-20T12:00+08:00") == [("2026-01-01", "2026-03-31"), ("2026-03-01", "2026-03-31")]

    # An open season is often given its end some days afterwards.
    api.patch(f"seasons/{endless}/", {"last_day": "2026-04-15"})
    assert at("2026-04-21T12:00+08:00") == [("2026-02-01", "2026-04-15")]
    reports = [(each["season"], each["min_rounds"]) for each in api.all("reports/")]
    assert reports == [(spring, 9), (march, 0), (endless, 0)]
