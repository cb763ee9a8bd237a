"""A tournament through the API: its ranking, pairing, desk, sign-up and result."""

from collections import Counter
from io import BytesIO
from random import Random

import pytest
from django.test import Client
from python_calamine import CalamineWorkbook

from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.nights.demo import add_to_demo
from ledger.nights.kept_results import ended_nights
from ledger.upkeep.verifying import club_findings
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api
from tests.html_forms import Form, text_of
from tests.ledger.nights.room import Evening, at, named, ring_the_bell
from tests.ledger.nights.test_ranking import literal_figures, literal_places

SWISS = {"ranking": "match_points", "pairing": "swiss", "seed": 1}
ONE_TO_FOUR = {"scores": [9, 1, -4, -6]}


def test_standings_follow_the_definitions_through_a_tournament_with_byes(api):
    evening, chance, seatings = Evening(api, 13, seatings=3, **SWISS), Random(3), []
    night = evening.get()
    assert (night["official"], night["bye_points"], night["plan"][1:]) == (True, 3, [[], []])
    for number in (1, 2, 3):
        tables = evening.start(number)["plan"][number - 1]
        scores = [chance.sample(chance.choice([[2, 2, -2, -2], [9, -3, -3, -3]]), 4) for _ in tables]
        for session, each in zip(evening.sessions(number), scores, strict=True):
            api.create(f"{session}rounds/", {"scores": each})
        seatings.append([dict(zip(*pair, strict=True)) for pair in zip(tables, scores, strict=True)])
    figures = literal_figures(night["players"], seatings, 3)
    assert evening.by_player("match_points", "opponents_points", "total") == {
        player: tuple(own.values()) for player, own in figures.items()
    }
    for player, (draw,) in evening.by_player("draw").items():
        figures[player]["draw"] = draw
    for tie_breaks in (["opponents_points", "total", "draw"], ["total"]):
        api.patch(evening.path, {"tie_breaks": tie_breaks})
        assert evening.by_player("place", "decided_by") == literal_places(figures, ["match_points", *tie_breaks])
    assert len(set(at(evening.get()["sitting_out"]))) == 3


def test_nobody_has_a_second_bye_before_a_late_arrival_has_had_one(api):
    evening = Evening(api, 5, seatings=4, **SWISS)
    evening.start(1)
    evening.do("check-in", players=[{"name": "迟到"}])
    late = api.ids()["迟到"]
    assert evening.by_player("byes", "match_points")[late] == (0, 0)
    for number in (2, 3):
        evening.start(number)
    assert Counter(evening.by_player("byes").values()) == {(1,): 5, (0,): 1}
    evening.start(4)
    assert min(evening.by_player("byes").values()) == (1,)


@pytest.mark.parametrize("decides", [False, True])
def test_the_leaders_play_the_final_and_keep_the_first_places(api, decides):
    evening = Evening(api, 9, seatings=2, final=4, final_decides=decides)
    evening.start(1)
    for session, scores in zip(evening.sessions(1), ([40, 10, -20, -30], [30, 20, -10, -40]), strict=True):
        api.create(f"{session}rounds/", {"scores": scores})
    leaders = [line["player"] for line in evening.standings()[:4]]
    assert evening.start(2)["plan"][1] == [leaders]
    assert evening.do("seatings/2/seat-waiting", 409)["code"] == "no_table_to_open"
    evening.play(2, {"scores": [30, 33, 36, -99]})
    lines = evening.do("end") and evening.standings()
    assert [line["player"] for line in lines[:4]] == ([*leaders[2::-1], leaders[3]] if decides else leaders)
    assert [line["finalist"] for line in lines] == [True] * 4 + [False] * 5


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"final": 6}, "bad_final"),
        ({"final": 4, "seatings": 1}, "bad_final"),
        ({"final": 0}, "out_of_range"),
        ({"tie_breaks": ["draw", "total"]}, "bad_tie_breaks"),
        ({"tie_breaks": ["total", "total"]}, "bad_tie_breaks"),
        ({"ranking": "elo"}, "unknown_choice"),
        ({"bye_points": -1}, "out_of_range"),
        ({"day": "9999-01-01"}, "out_of_range"),
    ],
)
def test_a_format_that_cannot_be_played_is_refused(api, asked, code):
    assert api.post("nights/", {"game": "niugui", **asked}, 422)["code"] == code


@pytest.mark.parametrize("pairing", ["mixed", "swiss"])
def test_team_mates_are_kept_apart_and_a_pinned_player_stays_put(api, pairing):
    evening = Evening(api, None, seatings=2, **SWISS | {"pairing": pairing})
    for team in ("Red", "Blue", "Green", "Gold"):
        players = [{**each, "team": team if at else f" {team} "} for at, each in enumerate(named(3, team))]
        evening.do("check-in", players=[*players, {"name": f"{team}-last", "team": team.upper()}])
    pinned, other = evening.get()["players"][:2]
    api.patch(f"{evening.path}players/{pinned}/", {"table": 3})
    assert api.patch(f"{evening.path}players/{other}/", {"table": 3}, 409)["code"] == "table_pinned"
    team_of = evening.by_player("team")
    for number in (1, 2):
        tables = evening.start(number)["plan"][number - 1]
        assert [len({team_of[each] for each in table}) for table in tables] == [4] * 4 and pinned in tables[2]
        evening.play(number, ONE_TO_FOUR)
    result = api.get(f"{evening.path}result/")
    assert {team["name"]: team["match_points"] for team in result["teams"]} == {
        name: sum(row["match_points"] for row in result["rows"] if row["team"] == name)
        for name in ("Red", "Blue", "Green", "Gold")
    }
    assert [team["place"] for team in result["teams"]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("game", "count", "asked", "moved"),
    [("niuniu", 14, {}, 0), ("niugui", 14, {}, 1), ("niugui", 15, {}, 0), ("niugui", 14, SWISS, 0)],
)
def test_a_late_arrival_leaves_the_announced_seats_alone(api, game, count, asked, moved):
    evening = Evening(api, count, game, seatings=2, **{"seed": 1} | asked)

    def seats(night):
        tables = night["plan"][1]
        return {(each, number, seat) for number, table in enumerate(tables) for seat, each in enumerate(table)}

    evening.start(1)
    announced = seats(evening.do("seatings/1/end"))
    after = seats(evening.do("check-in", players=[{"name": "迟到"}]))
    assert len(announced - after) == moved and seats(evening.start(2)) == after


def test_a_swiss_pairing_stands_through_a_correction_until_it_is_planned_again(cast, api):
    evening = Evening(api, 16, seatings=2, **SWISS)
    evening.start(1)
    evening.play(1, ONE_TO_FOUR)
    paired = evening.do("seatings/1/end")["plan"][1]
    api.put(f"{evening.sessions(1)[0]}rounds/1/", {"scores": [-6, -4, 1, 9], "reason": "upside down"})
    assert "The pairing stands" in text_of(cast.admin.browser.get(f"/admin/nights/night/{evening.id}/change/"))
    assert evening.start(2)["plan"][1] == paired


def slip(evening, totals, api=None, expect=200, players=None):
    players = players or evening.get()["plan"][0][0]
    body = {"totals": [{"player": each, "total": total} for each, total in zip(players, totals, strict=False)]}
    return (api or evening.api).put(f"{evening.path}seatings/1/tables/1/slip/", body, expect)


def test_a_slip_must_add_up_and_never_counts_a_phones_rounds_twice(cast, api):
    evening = Evening(api, 4, seatings=1, rounds=8)
    evening.start(1)
    evening.play(1)
    (session,) = evening.sessions(1)
    assert "+1" in slip(evening, [10, 1, -4, -6], expect=422)["detail"]
    assert slip(evening, [1, -1, 0], expect=409)["code"] == "wrong_players"
    (table,) = slip(evening, [9, 1, -4, -6], cast.scorer)["schedule"][0]["sessions"]
    assert (table["finished"], table["on_paper"], list(api.totals(session).values())) == (True, True, [9, 1, -4, -6])
    slip(evening, [0, 0, 1, -1], cast.scorer, 403)
    late = {**BLACK_SWEEP, "played_at": api.get(session)["opened_at"]}
    assert api.post(f"{session}rounds/", late, 409)["code"] == "session_closed"
    evening.do("end")
    slip(evening, [-9, 1, 4, 4])
    assert list(api.totals(session).values()) == [-9, 1, 4, 4] and len(api.all(f"{session}rounds/")) == 2


@pytest.mark.parametrize("limit", [{"rounds": 1}, {"minutes": 30}])
def test_a_slip_is_taken_from_a_table_whose_phone_has_reached_the_seatings_limit(cast, api, limit):
    evening = Evening(api, 4, seatings=1, **limit)
    evening.start(1)
    if "minutes" in limit:
        ring_the_bell()
    evening.play(1)
    (session,) = evening.sessions(1)
    api.post(f"{session}rounds/", BLACK_SWEEP, 409)
    slip(evening, [9, 1, -4, -6], cast.scorer)
    assert list(api.totals(session).values()) == [9, 1, -4, -6] and api.get(session)["closed"]


def test_the_desk_takes_numbers_as_they_are_typed_and_says_who_is_missing(cast, api):
    evening = Evening(api, 8, seatings=2, rounds=8)
    first, _second = evening.start(1)["plan"][0]
    evening.start(2, force=True)
    form = Form(cast.admin.browser, f"/admin/nights/night/{evening.id}/desk/?seating=1&table=1")
    typed = dict(zip([f"total_{each}" for each in first], ["＋９", "−3", "－3", " -3"], strict=True))
    assert "add up to +1" in form.refused(**typed | {f"total_{first[0]}": "10"}).errors["__all__"]
    assert "Not handed in: 1" in text_of(form.save(**typed))
    assert list(api.totals(evening.sessions(1)[0]).values()) == [9, -3, -3, -3]
    assert api.get(evening.sessions(1)[0])["closed"]


def sign_up(link, number, name, expect=200):
    return link.post("/api/v1/night-signup/", {"key": f"{number:032x}", "name": name, "team": "红"}, expect)


def test_sign_up_has_a_limit_and_a_waiting_list_and_adds_no_player_until_check_in(api):
    evening = Evening(api, None, signup_limit=4, day="2030-05-01", start_time="19:30", place="茶馆")
    link = Api(evening.do("links/signup/renew")["signup"].partition("#")[2])
    ids = [sign_up(link, number, name)["id"] for number, name in enumerate([*FOUR, "五", "六"])]
    assert sign_up(link, 3, "Mei")["id"] == ids[3] and sign_up(link, 9, "ＭＥＩ", 409)["code"] == "already_signed_up"
    sheet = link.get("/api/v1/night-signup/")
    assert (sheet["day"], sheet["start_time"], sheet["place"]) == ("2030-05-01", "19:30", "茶馆")
    assert [each["waiting"] for each in sheet["signups"]] == [None, None, None, None, 1, 2]
    sheet = link.post("/api/v1/night-signup/withdraw/", {"key": f"{0:032x}"})
    assert [each["waiting"] for each in sheet["signups"]] == [None, None, None, None, 1]
    assert not Player.objects.exists()
    link.get(evening.path, 401)
    assert evening.do("signups/check-in", 404, signups=ids[:2])["code"] == "signup_not_found"
    night = evening.do("signups/check-in", signups=ids[1:5])
    assert set(api.ids()) == {*FOUR[1:], "五"} and {each["team"] for each in night["entrants"]} == {"红"}
    api.post(f"players/{api.ids()['张三']}/erase/")
    assert "张三" not in str(link.get("/api/v1/night-signup/"))
    evening.start(1)
    assert sign_up(link, 10, "七", 409)["code"] == "signup_over"
    evening.do("links/signup/revoke")
    link.get("/api/v1/night-signup/", 401)


def test_a_published_result_lasts_until_revoked_and_shows_a_correction_as_one(cast, api):
    evening = Evening(api, [{"name": name} for name in ("=1+1", "<b>乙", "丙", "丁")], seatings=1, **SWISS)
    code = Api(api.get(f"{evening.path}links/")["tables"][0]["url"].partition("#")[2])
    evening.start(1)
    evening.play(1, ONE_TO_FOUR)
    evening.do("end")
    url, browser = evening.do("links/results/renew")["results"], Client(headers={"Accept-Language": "en"})
    first = evening.standings()[0]["name"]
    page = browser.get(url)
    assert "Final standings" in text_of(page) and b"<b>\xe4\xb9\x99" not in page.content
    assert code.get("/api/v1/night-table/")["board"]["standings"][0]["name"] == first
    evening.do("resume")
    api.put(f"{evening.sessions(1)[0]}rounds/1/", {"scores": [1, 9, -4, -6], "reason": "private"})
    evening.do("end")
    said = f"{first}: announced as place 1 (match points 6, total +9), now place 2 (match points 4, total +1)."
    assert said in text_of(browser.get(url)) and "private" not in text_of(browser.get(url))
    assert len(api.get(f"{evening.path}result/")["corrections"]) == 2
    admin = f"/admin/nights/night/{evening.id}/"
    rows = CalamineWorkbook.from_filelike(BytesIO(cast.admin.browser.get(f"{admin}workbook/").content))
    rows = rows.get_sheet_by_index(0).to_python()
    assert [row[:3] for row in rows[3:7]] == [[x["place"], x["name"], x["match_points"]] for x in evening.standings()]
    assert said in [row[1] for row in rows]
    assert f"{first} finished" in text_of(cast.admin.browser.get(f"{admin}certificates/?places=2"))
    evening.do("links/results/revoke")
    evening.do("links/board/revoke")
    assert browser.get(url).status_code == 404
    code.get("/api/v1/night-table/", 401)


def test_a_settings_page_that_has_lain_open_undoes_nobodys_change(cast, api):
    evening = Evening(api, 4, rounds=8, start_time="19:30", tables=["梅", "竹"], **SWISS)
    form = Form(cast.admin.browser, f"/admin/nights/night/{evening.id}/settings/")
    changed = {"rounds": 10, "place": "茶馆", "tie_breaks": ["draw"], "start_time": "20:00", "official": False}
    api.patch(evening.path, changed | {"tables": ["兰"]})
    form.save(title="周五")
    night = evening.get()
    assert {name: night[name] for name in changed} == changed
    assert (night["title"], night["tables"][0]["name"]) == ("周五", "兰")


def test_the_demo_has_official_events_that_verify(cast, api):
    names = [each["name"] for each in named(8)]
    add_to_demo(caller=api.caller, names=names, chance=Random(1), play=lambda game, names: SOLO_WIN)
    Evening(api, 4).do("end")
    events = ended_nights(cast.club.nights.filter(official=True), Merges({}))
    assert [[row.place for row in each.placings] for each in events] == [list(range(1, 9))] * 5
    assert club_findings(cast.club) == []
