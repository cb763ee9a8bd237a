"""The door: one list of who is expected and who has come, and names as they are pasted."""

import pytest

from ledger.clubs.models import Player
from ledger.nights.pasted import read_names
from tests.cast import Api
from tests.html_forms import Form, text_of
from tests.ledger.nights.room import Evening, look_over

CHAIN = "#接龙\n12.30 周三比赛\n1. 覃姐\n2. 甲，晚点到\n3. 乙 19:30到\n4. 丙（带水果）\n5. 丁+1\n6. Mei 晚点到"
PEOPLE = ["覃姐", "甲", "乙", "丙", "丁", "Mei"]


@pytest.mark.parametrize(
    ("text", "names", "skipped"),
    [
        (CHAIN, "|".join(PEOPLE), ["#接龙", "12.30 周三比赛"]),
        ("甲，乙、丙;丁\t戊, Mary Ann。", "甲|乙|丙|丁|戊|Mary Ann", []),
        ("\ufeff\r\n老韦 阿珍\u3000覃姐\r\n\r\n", "老韦|阿珍|覃姐", []),
        (
            "周六两点，茶馆\n例 张三\n\n1. 甲\n2、乙\n３．Mary Ann\n4 老韦 晚点到\n⑤丙\n"
            "(6) 张 三\n7.\n8. 丁、戊\n9. 己，王五",
            "甲|乙|Mary Ann|老韦|丙|张三|丁|戊|己|王五",
            ["周六两点，茶馆", "例 张三"],
        ),
        ("名单：\n红队：甲、乙\n丙", "甲 红队|乙 红队|丙", ["名单："]),
        ("007\nLee, Jr\n3哥\n王 五\n张 三", "007|Lee, Jr|3哥|王五", ["张 三"]),
        ("1.5 周一\n16 人满\n19:30 开始\n1.007\n2.3哥", "007|3哥", ["1.5 周一", "16 人满", "19:30 开始"]),
        ("1.甲 2.乙 3.Mary late 4.Mary Ann", "甲|乙|Mary|Mary Ann", []),
        ("1. 王五🍉\n2. 王五：晚点\n3. 乙19:30到\n4. 丙（带水果，瓜子）\n5. 蓝队：丁", "王五|王五|乙|丙|丁 蓝队", []),
        ("12月30日 比赛\n丙（带水果，瓜子）\n丁+1\nMary 晚点到\n乙 19:30到", "丙|丁|Mary|乙", ["12月30日 比赛"]),
    ],
)
def test_names_are_read_as_they_are_pasted(text, names, skipped):
    read = list(read_names(text, {"007", "lee, jr", "王五", "mary"}))
    assert "|".join(f"{each.name} {each.team}".strip() for each in read if each.name) == names
    assert [each.line for each in read if not each.name] == skipped


def signed_up(api, names, **settings):
    evening = Evening(api, None, **settings)
    link = Api(evening.do("links/signup/renew")["signup"].partition("#")[2])
    for number, name in enumerate(names):
        link.post("/api/v1/night-signup/", {"key": f"{number:032x}", "name": name, "team": "红"})
    return evening, link


def test_reading_matches_players_and_signups_and_stores_nothing(cast, api):
    evening, _link = signed_up(api, ["覃姐", "乙"], signup_limit=1)
    mei, *wangs = (
        api.create("players/", each)["id"]
        for each in ({"name": "mei"}, {"name": "王", "label": "大"}, {"name": "王", "label": "小"})
    )
    read = cast.scorer.post(f"{evening.path}check-in/read/", {"text": f"{CHAIN}\n7. 王\n8. 王（小）晚到\n9. 甲\x00"})
    assert [(each["name"], each["team"], each["player"], each["waiting"]) for each in read["people"]] == [
        ("覃姐", "红", None, None),
        ("甲", "", None, None),
        ("乙", "红", None, 1),
        *((name, "", None, None) for name in "丙丁"),
        ("mei", "", mei, None),
        ("王", "", None, None),
        ("王", "", wangs[1], None),
    ]
    assert (read["people"][-2]["candidates"], read["people"][4]["remark"]) == (wangs, "+1")
    assert read["skipped"] == ["#接龙", "12.30 周三比赛"] and Player.objects.count() == 3
    assert evening.do("check-in/read", 422, text="甲" * 60_000)["code"] == "too_long"
    assert evening.do("check-in/read", 422, text=",".join(f"P{n}" for n in range(1001)))["code"] == "too_many_players"


@pytest.mark.parametrize("way", ["by name", "by id", "by an alias", "ticked", "pasted"])
def test_a_signup_is_checked_in_whichever_way_the_name_arrives(cast, api, way):
    player, alias = (api.create("players/", {"name": name})["id"] for name in ("Mei", "小梅"))
    api.post(f"players/{alias}/merge/", {"into": player})
    evening, link = signed_up(api, ["ＭＥＩ"])
    door = Form(cast.admin.browser, evening.page("check_in/"))
    assert text_of(door.page).count("Mei") == 1 and "ＭＥＩ" not in text_of(door.page)
    {
        "by name": lambda: evening.do("check-in", players=[{"name": "mei"}]),
        "by id": lambda: evening.do("check-in", players=[player]),
        "by an alias": lambda: evening.do("check-in", players=[{"name": "小梅", "team": ""}]),
        "ticked": lambda: door.save(here=[player]),
        "pasted": lambda: look_over(cast.admin.browser, evening, "1. Mei 晚点到").save(),
    }[way]()
    assert evening.by_player("team") == {player: ("红",)}
    assert [each["checked_in"] for each in link.get("/api/v1/night-signup/")["signups"]] == [True]
    assert text_of(cast.admin.browser.get(evening.page("check_in/"))).count("Mei") == 1
    leaving = "/api/v1/night-signup/withdraw/", {"key": f"{0:032x}"}
    assert link.post(*leaving, 409)["code"] == "already_checked_in"
    evening.do("check-out", players=[player])
    assert link.post(*leaving)["signups"] == []


def test_letting_someone_in_from_the_waiting_list_is_said(cast, api):
    evening, _link = signed_up(api, "甲乙丙丁戊己", signup_limit=4)
    assert evening.do("check-in", players=[{"name": "甲"}])["warning_codes"] == []
    form = look_over(cast.admin.browser, evening, "戊")
    assert "Waiting 1" in text_of(form.page)
    room = text_of(form.save())
    assert "Let in from the waiting list: 戊" in room and "5 are checked in or have a place" in room
    assert evening.get()["warning_codes"] == ["over_limit"]
    assert [each["waiting"] for each in api.all(f"{evening.path}signups/")] == [None] * 5 + [1]


def test_no_player_is_made_until_the_names_have_been_looked_over(cast, api):
    evening = Evening(api, None)
    for label in "大小":
        api.create("players/", {"name": "王", "label": label})
    form = look_over(cast.admin.browser, evening, CHAIN)
    assert form.values["name"] == ["", "", *PEOPLE] and Player.objects.count() == 2
    refused = form.send(name=["", "王", "甲"])
    assert "Which one? 王 (大) · 王 (小)" in text_of(refused) and Player.objects.count() == 2
    form.save(name=["", "王（大）", "覃大姐", "", "乙\r\n丙"])
    assert sorted(each["name"] + each["label"] for each in evening.standings()) == sorted(
        ["王大", "覃大姐", "乙", "丙"]
    )
