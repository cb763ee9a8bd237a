from datetime import date
from urllib.parse import urlsplit

import pytest
from django.test import Client

from ledger.api.models import StoredAnswer
from ledger.stats.catching_up import catch_up
from ledger.stats.periods import periods_in
from ledger.stats.progress import Freshness
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

SPRING = {"name": "春季赛", "first_day": "2026-03-01", "last_day": "2026-03-31", "min_rounds": 2}


@pytest.fixture
def season(api):
    regulars, visit = api.open(), api.open(names=["<b>客</b>", *FOUR[1:]])
    for moment in ("2026-02-28T21:00", "2026-03-01T21:00", "2026-04-01T01:00", "2026-04-01T21:00"):
        api.create(regulars + "rounds/", {**BLACK_SWEEP, "played_at": moment})
    api.create(visit + "rounds/", {**SOLO_WIN, "played_at": "2026-03-10T21:00"})
    return api.create("seasons/", SPRING)["id"]


def table(api, query):
    return [(each["name"], each["total"], each["place"]) for each in api.all(f"standings/?game=niugui&{query}")]


@pytest.mark.parametrize("worker", [False, True])
def test_a_season_ranks_only_those_with_enough_rounds(cast, api, season, worker):
    if worker:
        catch_up(cast.club.pk)
    assert table(api, f"season={season}") == [
        ("王", 4, 1),
        ("阿强", 1, 2),
        ("张三", -7, 3),
        ("Mei", -7, 3),
        ("<b>客</b>", 9, None),
    ]
    assert table(api, f"season={season}&min_rounds=0")[0] == ("<b>客</b>", 9, 1)
    assert table(api, "from=0001-01-01&to=9999-12-31") == table(api, "")
    assert table(api, "from=9999-12-31") == table(api, "to=0001-01-01") == []
    assert api.patch(f"seasons/{season}/", {"last_day": None})["last_day"] is None
    assert table(api, f"season={season}")[0] == ("王", 6, 1)


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"name": " 春季赛 "}, 409, "season_name_taken"),
        ({"name": " "}, 422, "blank"),
        ({"last_day": "2026-02-01"}, 422, "backwards_range"),
        ({"first_day": "0026-03-01"}, 422, "out_of_range"),
        ({"min_rounds": -1}, 422, "out_of_range"),
        ({"min_rounds": 2**40}, 422, "out_of_range"),
    ],
)
def test_a_bad_season_is_refused(api, change, status, code):
    api.create("seasons/", SPRING)
    assert api.post("seasons/", {**SPRING, "name": "other", **change}, status)["code"] == code
    assert len(api.all("seasons/")) == 1


def test_a_season_is_its_clubs_alone_and_can_be_removed(cast, api, season):
    cast.outsider.get(f"standings/?game=niugui&season={season}", 404)
    assert api.get(f"standings/?game=niugui&season={season}&to=2026-03-05", 422)["code"] == "season_or_days"
    api.request("DELETE", f"seasons/{season}/", expect=200)
    api.get(f"seasons/{season}/", 404)


def test_periods_follow_the_calendar(cast):
    cast.club.today = lambda: date(2028, 1, 31)
    periods = periods_in(cast.club, Freshness.of(cast.club))
    assert next(iter(periods)) == "all"
    spans = {key: f"{each.first_day} {each.last_day}" for key, each in periods.items()}
    assert spans["week"] == "2028-01-31 2028-02-06"
    assert (spans["month"], spans["last-month"]) == ("2028-01-01 2028-01-31", "2027-12-01 2027-12-31")


def test_the_public_link_shows_standings_until_it_is_replaced_or_revoked(cast, api, season):
    api.get("standings/link/", 404)
    first = api.create("standings/link/", headers={"Idempotency-Key": "k"})["url"]
    assert api.create("standings/link/", headers={"Idempotency-Key": "k"})["url"] == first
    assert api.get("standings/link/")["url"] == first
    assert first[-32:] not in StoredAnswer.objects.get().body

    page = Client().get(first, {"period": f"season-{season}"}, headers={"Accept-Language": "en"})
    html = page.content.decode()
    assert html.index("+4") < html.index("−7") < html.index("Not ranked") < html.index("&lt;b&gt;客")
    assert Client().get(first, {"period": "season-0", "game": "chess"}).context["period"].key == "all"
    in_the_api = f"/api/v1{urlsplit(first).path}/?game=niugui"
    assert cast.nobody.get(in_the_api) == api.get("standings/?game=niugui")

    second = api.create("standings/link/")["url"]
    assert (Client().get(first).status_code, Client().get(second).status_code) == (404, 200)
    cast.nobody.get(in_the_api, 404)
    api.request("DELETE", "standings/link/", expect=200)
    assert cast.club.name not in Client().get(second).content.decode()


def test_a_link_outlives_the_secret_key_but_is_not_shown_wrongly(api, settings):
    url = api.create("standings/link/")["url"]
    settings.SECRET_KEY = "another"
    assert api.get("standings/link/")["url"] is None
    assert Client().get(url).status_code == 200
