from urllib.parse import urlsplit

import pytest
from django.test import Client

from ledger.nights.models import Night
from ledger.stats.catching_up import catch_up
from ledger.stats.models import Season
from tests.cast import FOUR
from tests.html_forms import Form, text_of

MARCH = {"name": "March", "first_day": "2026-03-01", "last_day": "2026-03-31"}
DAYS = {
    "02-28": [[50, -50, 0, 0]],
    "03-01": [[2, -2, 2, -2], [3, -1, -1, -1]],  # +5 -3 +1 -3
    "03-02": [[9, -3, -3, -3], [-20, 10, 6, 4]],  # -11 +7 +3 +1
    "03-03": [[-1, -1, 3, -1]],
    "04-01": [[-3, -3, -3, 9]],
}


@pytest.fixture
def played(cast, api):
    session = api.open()
    for day, rounds in DAYS.items():
        for scores in rounds:
            api.create(session + "rounds/", {"scores": scores, "played_at": f"2026-{day}T21:00"})
    catch_up(cast.club.pk)
    return session


def league(api, season):
    return [
        (row["name"], row["league"]["points"], row["place"])
        for row in api.all(f"standings/?game=niugui&season={season}")
    ]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"placing_points": [5, 3, 1]}, [("阿强", 11, 1), ("张三", 9, 2), ("王", 8, 3), ("Mei", 5, 4)]),
        ({"placing_points": [5, 3, 1], "best_of": 2}, [("阿强", 8, 1), ("张三", 8, 1), ("王", 8, 1), ("Mei", 4, 4)]),
        ({"best_of": 1}, [("张三", 7, 1), ("王", 5, 2), ("阿强", 3, 3), ("Mei", 1, 4)]),
        ({"official_only": True}, []),
    ],
)
def test_a_league_of_days(api, played, rules, expected):
    assert league(api, api.create("seasons/", {**MARCH, **rules})["id"]) == expected


def test_a_league_follows_a_merge_and_a_void_at_once(api, played):
    season = api.create("seasons/", {**MARCH, "placing_points": [5, 3, 1], "best_of": 2})["id"]
    other = api.open(names=["老王", "a", "b", "c"])
    api.create(other + "rounds/", {"scores": [30, -10, -10, -10], "played_at": "2026-03-02T22:00"})
    ids = api.ids()
    api.post(f"players/{ids['老王']}/merge/", {"into": ids["王"]})
    [wang, *_others] = api.all(f"standings/?game=niugui&season={season}")
    results = [(each["place"], each["total"], each["points"], each["counted"]) for each in wang["league"]["results"]]
    assert (wang["name"], wang["total"], results) == ("王", 23, [(1, 5, 5, True), (1, 19, 5, True), (2, -1, 3, False)])
    api.post(other + "rounds/1/void/", {"reason": "misdeal"})
    assert [row[1] for row in league(api, season)] == [8, 8, 8, 4]


def test_a_league_of_official_events_counts_those_that_have_ended(cast, api):
    season = {"name": "League", "first_day": "2020-01-01", "official_only": True, "placing_points": [10, 6]}
    season = api.create("seasons/", season)["id"]
    api.create(api.open() + "rounds/", {"scores": [-99, 33, 33, 33]})
    for official, end in ((True, True), (False, True), (True, False)):
        night = api.create(
            "nights/", {"game": "niugui", "title": "Cup", "seatings": 1, "players": [{"name": name} for name in FOUR]}
        )
        Night.objects.filter(pk=night["id"]).update(official=official)
        api.post(f"nights/{night['id']}/seatings/1/start/")
        [table] = api.all("sessions/?order=newest")[:1]
        worth = {"王": 5, "张三": 1, "阿强": -2, "Mei": -4}
        api.create(f"sessions/{table['id']}/rounds/", {"scores": [worth[each["name"]] for each in table["totals"]]})
        if end:
            api.post(f"nights/{night['id']}/end/")
    assert league(api, season) == [("王", 10, 1), ("张三", 6, 2), ("阿强", 0, 3), ("Mei", 0, 3)]
    page = text_of(cast.owner.browser.get("/admin/standings/"))
    assert "Official events only · Points by placing: 10 / 6" in page


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"placing_points": [1, 3]}, "points_rise"),
        ({"placing_points": [3, -1]}, "out_of_range"),
        ({"placing_points": [2**40]}, "out_of_range"),
        ({"best_of": 0}, "out_of_range"),
        ({"best_of": 2**20}, "out_of_range"),
    ],
)
def test_a_bad_league_is_refused(api, change, code):
    assert api.post("seasons/", {**MARCH, **change}, 422)["code"] == code


def test_the_admin_takes_points_as_people_type_them(cast):
    form = Form(cast.owner.browser, "/admin/stats/season/add/")
    assert "“7.5” isn't a whole number" in text_of(form.send(name="League", placing_points="10, 7.5"))
    assert "Place 2 would get more" in text_of(form.send(name="League", placing_points="1 2"))
    form.send(name="League", placing_points=" １０，7、5 / 3  1", best_of="3")
    season = Season.objects.get()
    assert (season.placing_points, season.best_of, season.official_only) == ([10, 7, 5, 3, 1], 3, False)
    Form(cast.owner.browser, f"/admin/stats/season/{season.pk}/change/").send(best_of="")
    assert Season.objects.values_list("placing_points", "best_of").get() == ([10, 7, 5, 3, 1], None)


def test_a_players_figures_in_a_season_are_those_of_its_days_alone(api, played):
    season, wang = api.create("seasons/", MARCH)["id"], f"players/{api.ids()['王']}/stats/?game=niugui"
    figures = api.get(f"{wang}&season={season}")
    assert figures == api.get(f"{wang}&from=2026-03-01&to=2026-03-31")
    assert (figures["standing"]["total"], figures["standing"]["place"], figures["nights"]) == (-7, 4, 3)
    assert figures["record"] == {"rounds": 5, "won": 3, "drawn": 0, "lost": 2, "points": -7}
    assert [each["balance"] for each in figures["history"]] == [5, -6, -7]
    assert figures["round_streaks"] == {"current": -2, "longest_winning": 3, "longest_losing": 2}
    assert [each["total"] for each in figures["best_nights"]] == [5]
    assert figures["niugui"]["rating"]["rounds"] == 4
    assert api.get(f"{wang}&from=2000-01-01") == api.get(wang)
    assert api.get(f"{wang}&to=2000-01-01")["history"] == []
    api.get(f"{wang}&season={season + 1}", 404)


def test_rare_hands_keep_to_the_period_and_the_rarest_come_first(cast, api):
    session = api.open("niuniu", FOUR[:2])
    for day, kind in ((1, "straight_flush"), (2, "bomb"), (3, "straight"), (4, "bomb")):
        hands = {"banker": 0, "seats": [{"type": kind}, {"type": "niu_1"}]}
        api.create(session + "rounds/", {**hands, "played_at": f"2026-03-0{day}T21:00"})
    catch_up(cast.club.pk)

    def rarest(days):
        figures = api.get(f"players/{api.ids()['王']}/stats/?game=niuniu&{days}")
        return [(each["type"], each["round"]) for each in figures["niuniu"]["rarest_hands"]]

    assert rarest("") == [("straight_flush", 1), ("bomb", 4), ("straight", 3)]
    assert rarest("from=2026-03-02&to=2026-03-03") == [("bomb", 2), ("straight", 3)]


def test_the_ranking_has_form_and_can_leave_the_retired_out(api, played):
    def rows(query):
        return [
            (each["standing"]["name"], each["standing"]["place"], each["form"])
            for each in api.get(f"ranking/?{query}")["rows"]
        ]

    march = f"period=season-{api.create('seasons/', MARCH)['id']}"
    assert rows("period=gone")[0] == ("王", 1, [50, 5, -11, -1, -3])
    assert rows(march)[:2] == [("阿强", 1, [1, 3, 3]), ("张三", 2, [-3, 7, -1])]
    api.patch(f"players/{api.ids()['阿强']}/", {"retired": True})
    assert rows(march)[0][0] == "阿强"
    assert rows(f"{march}&retired=false")[0] == ("张三", 1, [-3, 7, -1])
    assert "阿强" not in api.standings(query="retired=false")


def test_the_ranking_opens_on_a_game_that_the_player_has_played(api, played):
    api.create(api.open("niuniu", ["a", "b"]) + "rounds/", {"scores": [1, -1]})
    assert [api.get(f"ranking/?player={api.ids()[name]}")["game"] for name in ("a", "王")] == ["niuniu", "niugui"]


def test_players_pages_are_public_only_where_the_club_says_so(cast, api, played):
    url, wang = urlsplit(api.create("standings/link/")["url"]).path, api.ids()["王"]
    paths = [f"{url}/players/{wang}/", f"/api/v1{url}/ranking/", f"/api/v1{url}/players/{wang}/stats/?game=niugui"]

    def offered():
        return paths[0] in Client().get(url).content.decode(), {Client().get(each).status_code for each in paths}

    assert offered() == (False, {404})
    assert api.patch("standings/link/", {"shows_players": True})["url"].endswith(url)
    assert offered() == (True, {200})
    assert cast.nobody.get(paths[2]) == api.get(f"players/{wang}/stats/?game=niugui")
    for owner in (api, cast.outsider):
        unseen = owner.create("players/", {"name": "never played"})["id"]
        cast.nobody.get(f"/api/v1{url}/players/{unseen}/stats/?game=niugui", 404)


def test_past_sessions_go_by_their_day_and_page_without_gaps(api):
    def evening(day, names=FOUR):
        session = api.open(names=names, opened_at=f"2026-03-{day:02}T20:00", title=str(day))
        api.create(session + "rounds/", {"scores": [1, -1, 1, -1]})
        api.post(session + "close/")
        return session

    for day in (5, 1, 9, 5):
        evening(day)
    evening(3, ["guest", *FOUR[1:]])
    api.post(evening(7) + "void/", {"reason": "a trial"})
    api.open()

    def days(query):
        return [each["title"] for each in api.all(f"sessions/past/?{query}")]

    assert days("") == days("limit=1") == days("limit=2") == ["9", "5", "5", "3", "1"]
    assert days(f"to=2026-03-05&player={api.ids()['王']}&limit=1") == ["5", "5", "1"]


def test_the_results_message_is_in_the_readers_language(api):
    session = api.open(opened_at="2026-03-20T20:00", title="周五 <局>")
    assert api.get(session + "results/")["text"].endswith("Rounds: 0\n\n1. 王 0\n1. 张三 0\n1. 阿强 0\n1. Mei 0")
    for scores in ([2, -2, 2, -2], [2, -2, 2, -2], [-1, 3, -1, -1]):
        api.create(session + "rounds/", {"scores": scores})
    assert api.get(session + "results/", headers={"Accept-Language": "zh-CN"})["text"].splitlines() == [
        "【战报】周五 <局>",
        "河池牌友会 · 河池牛鬼 · 3月20日周五 · 共 3 局",
        "",
        "🥇 王 +3",
        "🥇 阿强 +3",
        "🥉 张三 −1",
        "4. Mei −5",
        "",
        "单局最高：张三 +3",
        "最长连胜：王、阿强（2 局）",
    ]
