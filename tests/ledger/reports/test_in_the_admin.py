from datetime import date

from ledger.clubs.models import Player
from ledger.dashboard.admin.reports import requests as report_requests
from ledger.dashboard.navigation import url_of
from ledger.play.models import Session
from ledger.reports.making import make_waiting_reports
from ledger.reports.models import Report, Schedule
from ledger.reports.states import file_of
from ledger.stats.seasons import add_season
from tests.cast import SOLO_WIN
from tests.html_forms import Form, text_of
from tests.ledger.reports.reading import csv_rows


def test_a_sessions_page_leads_to_its_sheet_however_old_it_is(api, monkeypatch):
    monkeypatch.setattr(report_requests, "RECENT_SESSIONS", 1)
    api.create(f"{api.open()}rounds/", SOLO_WIN)
    session = Session.objects.get()
    api.open()
    asking = f"{url_of(Report, 'session')}?session={session.pk}"
    assert asking in api.browser.get(url_of(session)).text

    Form(api.browser, asking).send(format="csv")

    report = Report.objects.get()
    assert api.browser.get(url_of(report, "progress")).json() == {"status": "queued", "progress": 0}
    assert "isn't ready yet" in text_of(api.browser.get(url_of(report, "download"), follow=True))
    make_waiting_reports()
    assert url_of(report, "download") in api.browser.get(url_of(Report)).text
    assert csv_rows(api.browser.get(url_of(report, "download")).getvalue())[-1][2:6] == ["9", "-3", "-3", "-3"]


def test_a_printable_statement_opens_in_the_browser_and_may_load_nothing(api):
    player = Player.objects.get(pk=api.create("players/", {"name": "<i>王"})["id"])
    Form(api.browser, f"{url_of(Report, 'statement')}?player={player.pk}").send(format="html", language="zh-hant")
    make_waiting_reports()
    report = Report.objects.get()

    page = api.browser.get(url_of(report, "download"))

    assert "玩家得分明細 · &lt;i&gt;王" in page.getvalue().decode()
    assert page["Content-Disposition"].startswith("inline")
    assert page["Content-Security-Policy"].startswith("default-src 'none'")
    assert "<i>" not in api.browser.get(url_of(report)).text + api.browser.get(url_of(Report)).text


def test_a_refusal_comes_back_on_the_form(api, cast):
    season = add_season(cast.owner.caller, "Spring", date(2026, 3, 1))

    page = Form(api.browser, url_of(Report, "standings")).send(season=season.pk, to="2026-03-31")

    assert "either a season or days" in text_of(page)
    assert not Report.objects.exists()


def test_a_lost_file_is_explained_and_made_again(api):
    Form(api.browser, url_of(Report, "club")).send()
    make_waiting_reports()
    report = Report.objects.get()
    file_of(report).unlink()
    assert "no longer in the data folder" in text_of(api.browser.get(url_of(report, "download"), follow=True))

    Form(api.browser, url_of(report)).send()
    make_waiting_reports()

    assert api.browser.get(url_of(report, "download")).getvalue().startswith(b"PK")


def test_schedules_are_added_changed_and_removed(api):
    assert "Monthly · Standings" in text_of(api.browser.get(url_of(Schedule)))
    assert "isn't an email address" in text_of(Form(api.browser, url_of(Schedule, "add")).send(recipients="王"))

    Form(api.browser, url_of(Schedule, "add")).send(game="niugui", recipients="a@example.org，b@example.org\r\n")
    schedule = Schedule.objects.get(standard=False)
    Form(api.browser, url_of(schedule)).send(kind="club")

    schedule.refresh_from_db()
    assert (schedule.period, schedule.kind, schedule.game, schedule.active) == ("weekly", "club", "", True)
    assert schedule.recipients == ["a@example.org", "b@example.org"]
    assert "Email isn't set up" in text_of(api.browser.get(url_of(Schedule)))
    Form(api.browser, url_of(schedule, "remove")).send()
    assert Schedule.objects.get().standard


def test_a_minimum_of_rounds_from_a_link_lapses_with_its_period(api):
    link = f"{url_of(Report, 'standings')}?from=2026-01-01&to=2026-12-31&min_rounds=50"
    Form(api.browser, link).send()
    Form(api.browser, link).send(to="2026-01-07")
    Form(api.browser, link).send(to="2026-01-07", min_rounds="5")
    assert list(Report.objects.order_by("id").values_list("min_rounds", flat=True)) == [50, 0, 5]
