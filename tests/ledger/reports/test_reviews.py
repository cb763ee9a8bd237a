"""A review as a booklet and a workbook. The awards themselves are held to a literal count where they are worked out."""

import re

import pytest

from ledger.reports.making import make_waiting_reports
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN
from tests.ledger.reports.reading import csv_rows, members, page_rows, tabs

YEAR = {"from": "2025-01-01", "to": "2025-12-31"}
TRICKY = "=1+1<script>"


@pytest.fixture
def played(api):
    """王 has +18 and then −2 in 2025, and 张三 a great night in 2024. No statistic has been counted yet."""
    other_way = {"spade_2": 1, "spade_3": 3, "finish": [1, 3]}
    evenings = {"2024-06-01": [{"scores": [-50, 50, 0, 0]}], "2025-03-01": [SOLO_WIN] * 2, "2025-05-02": [other_way]}
    for day, rounds in evenings.items():
        session = api.open(names=[*FOUR[:3], TRICKY], opened_at=f"{day}T20:00")
        api.create(session + "rounds/batch/", {"rounds": [{**each, "played_at": f"{day}T21:00"} for each in rounds]})


def words(page):
    return " ".join(re.sub(r"(?s)<(style|svg).*?</\1>|<[^>]+>", " ", page.decode()).split())


def test_the_workbook_has_the_year_alone_as_the_api_gives_it(api, played, exported):
    content = exported("review", "xlsx", **YEAR)
    book, review = tabs(content), api.get("review/?game=niugui&period=year-2025")

    assert [(row[0], row[3]) for row in book["Niugui Awards"][3:]] == [
        (award["title"], award["figure"]) for award in review["awards"] for _ in award["winners"]
    ]
    assert book["Niugui Standings"][3][:4] == [1, "王", 16, 3]
    assert [row[1] for row in book["Niugui The race"][2:]] == ["王", 18, 16]
    assert [row[4] for row in book["Niugui By month"][3:]] == [0, 0, 4, 0, 4, *[0] * 7]
    assert TRICKY in book["Niugui The race"][2]
    assert "xl/charts/chart1.xml" in members(content)
    assert not any(name.startswith("Niuniu") for name in book)


def test_the_booklet_draws_the_race_and_keeps_names_as_text(played, exported, made):
    page = exported("review", "html", **YEAR)

    assert page_rows(page)[1] == ["1", "王", "+16", "3"]
    # From 0 to +18 and back to +16, on a scale from +18 down to −8.
    assert b'class="c1" points="0,138 300,0 600,15"' in page
    assert page.count(b"<script>") == 1
    assert made("review", "html", **YEAR)["title"].endswith("Review · 2025")


def test_everyones_reviews_take_an_admin_and_have_a_page_each(api, cast, played, exported):
    cast.scorer.post("reports/", {"kind": "player_reviews"}, 403)
    pages = exported("player_reviews", "html", **YEAR).split(b"<article>")[1:]
    [table] = members(exported("player_reviews", "csv", **YEAR)).values()

    own = api.get(f"players/{api.ids()['王']}/review/?period=year-2025")["review"]
    assert len(pages) == 4
    assert own["praise"]["text"] in words(pages[0])
    assert "Total +16 · Place 1 of 4" in words(pages[0])
    assert csv_rows(table)[1][:6] == ["1", "王", "16", "3", "2", "18"]
    assert f"'{TRICKY}" in [row[1] for row in csv_rows(table)]


@pytest.mark.parametrize("kind", ["review", "player_reviews"])
def test_a_review_follows_a_correction_and_loses_an_erased_name(api, played, made, exported, kind):
    earlier = made(kind, "html", **YEAR)
    session = api.all("sessions/?from=2025-05-01")[0]["id"]
    api.put(f"sessions/{session}/rounds/1/", {**BLACK_SWEEP, "reason": "a slip"})
    api.post(f"players/{api.ids()['阿强']}/erase/")

    page = words(exported(kind, "html", **YEAR))
    assert ("+20" in page, "+16" in page, "阿强" in page) == (True, False, False)
    assert api.get(earlier["url"])["status"] == "expired"


def test_a_league_is_reviewed_by_its_own_points(api, played, exported):
    season = {"name": "League", "first_day": "2025-01-01", "last_day": "2025-12-31", "placing_points": [10, 5]}
    page = exported("review", "html", season=api.create("seasons/", season)["id"])

    assert "League in review" in words(page)
    assert page_rows(page)[0] == ["Place", "Player", "League points", "Total", "Rounds"]


@pytest.mark.parametrize("kind", ["review", "player_reviews"])
@pytest.mark.parametrize("format", ["html", "xlsx", "csv"])
def test_a_period_with_no_play_still_gives_a_file(made, kind, format):
    assert made(kind, format)["status"] == "done"


def test_the_admin_offers_a_booklet_of_the_last_year_with_play(api, cast, played):
    form = cast.owner.browser.get("/admin/reports/report/review/").context["form"]
    sent = {name: form[name].value() or "" for name in form.fields}
    cast.owner.browser.post("/admin/reports/report/review/", sent)
    make_waiting_reports()

    [report] = api.all("reports/")
    assert [report[each] for each in ("format", "from", "to", "status")] == ["html", *YEAR.values(), "done"]
