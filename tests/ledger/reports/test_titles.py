"""A report that has been made keeps its title, and says what it was made from."""

from ledger.dashboard.navigation import url_of
from ledger.reports.models import Report
from tests.cast import BLACK_SWEEP
from tests.html_forms import text_of


def test_a_merge_and_an_edited_season_relabel_nothing(api, made):
    api.create(f"{api.open()}rounds/", BLACK_SWEEP)
    season = api.create("seasons/", {"name": "春季赛", "first_day": "2020-01-01"})["id"]
    player = api.ids()["王"]
    report = made("statement", player=player, season=season, language="zh-hans")
    assert report["title"].endswith("王 · 春季赛")
    assert report["read_at"] and report["last_transaction"]

    api.post(f"players/{player}/merge/", {"into": api.create("players/", {"name": "建国"})["id"]})
    api.patch(f"seasons/{season}/", {"name": "秋季赛", "first_day": "2020-09-01"})

    assert api.get(report["url"]) == report
    page = text_of(api.browser.get(url_of(Report.objects.get())))
    assert all(each in page for each in ("王 · 春季赛", "王_春季赛.csv", "from 2020-01-01", "as they stood at"))


def test_an_erased_name_leaves_the_titles(api, made):
    session = api.open(title="王的生日")
    api.create(f"{session}rounds/", BLACK_SWEEP)
    made("statement", player=api.ids()["王"])
    made("session", session=api.get(session)["id"])
    api.post(f"players/{api.ids()['王']}/erase/")
    assert "王" not in str(list(Report.objects.values()))
