"""What is chosen on a page goes with its Export button."""

import re
from html import unescape

from ledger.reports.contents.standings import standings_tables
from ledger.reports.models import Report
from tests.html_forms import Form, text_of
from tests.ledger.imports.made_up_sheets import upload

SHEET = "日期,甲,乙,丙\n2024-03-15,7,-3,-4\n2024-09-15,100,-50,-50\n"


def season_of_play(api):
    upload(api, SHEET, game="niuniu")
    return api.create("seasons/", {"name": "春季", "first_day": "2024-03-01", "last_day": "2024-05-31"})["id"]


def export_from(browser, page):
    [link] = re.findall(r'href="(/admin/reports/report/\w+/\?[^"]+)"', page.content.decode())
    Form(browser, unescape(link)).save()
    return Report.objects.get()


def test_standings_keep_their_season_and_leave_out_the_retired(cast, api):
    season, browser = season_of_play(api), cast.admin.browser
    api.patch(f"players/{api.ids()['丙']}/", {"retired": True})
    report = export_from(browser, browser.get(f"/admin/standings/?game=niuniu&period=season-{season}&hide_retired=on"))
    assert report.season_id == season
    assert [row[1:3] for row in standings_tables(report)[0].rows] == [["甲", 7], ["乙", -3]]


def test_reports_link_to_their_schedules(cast):
    page = cast.admin.browser.get("/admin/reports/report/").content.decode().partition('id="main"')[2]
    assert 'href="/admin/reports/schedule/"' in page


def test_an_imported_round_shows_a_time_of_day_only_if_it_has_one(cast, api):
    for sheet, clock in (("日期,甲,乙\n2024-03-15,1,-1", None), ("时间,甲,乙\n2024-03-16 21:30,2,-2", "21:30")):
        session = upload(api, sheet, game="niuniu")["id"]
        shown = text_of(cast.admin.browser.get(f"/admin/play/session/{session}/change/"))
        assert clock in shown if clock else not re.search(r"06:00|6 a\.m\.", shown)


def test_a_statement_keeps_to_its_season(cast, api):
    season, browser = season_of_play(api), cast.admin.browser
    page = browser.get(f"/admin/standings/players/{api.ids()['甲']}/statement/?period=season-{season}")
    assert ("+7" in text_of(page), "+100" in text_of(page)) == (True, False)
    assert export_from(browser, page).season_id == season
