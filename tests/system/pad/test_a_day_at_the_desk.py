"""The untidy part of a tournament, in Chinese, with the organiser on a phone."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# In the order of their pinyin, as surnames are read.
SURNAMED = ["欧文", "区哥", "朴叔", "覃姐", "仇叔", "单姐", "韦伯", "解哥", "曾姨", "查叔", "翟姐"]
CHAIN = "#接龙\n12.30 周三比赛\n1. 覃姐\n2. 甲，晚点到\n3. 乙 19:30到\n4. 丙（带水果）\n5. 丁+1\n6. Mei 晚点到\n7. 戊戊"


def follow(phone, *links):
    for name in links:
        phone.page.locator("#main, .tools").get_by_role("link", name=name).locator("visible=true").first.tap()


class Tournament:
    def __init__(self, desk, club):
        self.desk, self.club = desk, club
        desk.go("/admin/nights/night/add_tournament/")
        for field, value in {
            "title": "龙江杯",
            "seatings": "4",
            "signup_limit": "12",
            "cuts": "2：8",
            "final": "4",
        }.items():
            desk.page.fill(f"[name={field}]", value)
        desk.tap("下一步：报名")
        self.signup_url, self.id = desk.page.locator("#address-signup").input_value(), desk.page.url.split("/")[-3]

    def ask(self, method, path="", body=None):
        return self.club.ask(method, f"nights/{self.id}/{path}", body)

    def go(self, page="change/"):
        return self.desk.go(f"/admin/nights/night/{self.id}/{page}")

    def sign_up(self, number, name):
        body = {"key": f"{number:032x}", "name": name, "team": "红蓝绿黄"[number % 4] + "队"}
        headers = {"Authorization": f"Bearer {self.signup_url.partition('#')[2]}"}
        assert self.club.client.post(
            self.club.client.base_url.join("/api/v1/night-signup/"), json=body, headers=headers
        ).is_success

    def tables(self):
        return {each["number"]: each["seats"] for each in self.ask("GET", "board/")["seating"]["tables"]}

    def standings(self):
        return {line["name"]: line for line in self.ask("GET", "standings/")["results"]}

    def hand_in(self, seating, *, but=()):
        for number, seats in self.tables().items():
            totals = [{"player": seat["player"], "total": n} for seat, n in zip(seats, [9, 1, -4, -6], strict=False)]
            if number not in but:
                self.ask("PUT", f"seatings/{seating}/tables/{number}/slip/", {"totals": totals})

    def check_out(self, name):
        follow(self.go(), name)
        self.desk.tap(f"{name} 离场")

    def type_slip(self, typed):
        for label, value in typed.items():
            self.desk.page.get_by_label(label, exact=True).fill(str(value))
        self.desk.tap("保存")
        self.desk.sees("的成绩已录入")


def the_door(event, phones):
    desk = event.desk
    for number, name in enumerate([*reversed(SURNAMED), "Mei", "乙"]):
        event.sign_up(number, name)
    event.go("check_in/")
    expect(desk.page.locator("#expected label > span")).to_contain_text(SURNAMED)
    for name in SURNAMED[:3] + SURNAMED[4:]:
        desk.page.get_by_label(name).check()
    desk.page.fill("[name=names]", CHAIN)
    desk.tap("保存并排座")
    names = desk.page.locator("#pasted [name=name]")
    expect(desk.page.locator(".night-found")).to_have_text(
        ["已跳过", "已跳过", "已报名", "新玩家", "候补 1", "新玩家", "新玩家", re.compile("已报名"), "新玩家"]
    )
    assert [each.input_value() for each in names.all()] == ["", "", "覃姐", "甲", "乙", "丙", "丁", "Mei", "戊戊"]
    assert len(event.ask("GET")["players"]) == 10
    names.last.fill("戊")
    desk.tap("确认签到")
    desk.sees("从候补名单签到：乙")
    desk.sees("已超过 12 人的上限")
    assert {*event.standings()} == {*SURNAMED, *"甲乙丙丁戊", "Mei"} and event.standings()["Mei"]["team"] == "黄队"
    assert all(each["checked_in"] for each in event.ask("GET", "signups/")["results"])
    event.go("check_in/")
    expect(desk.page.get_by_label("覃姐")).to_have_count(1)
    player = phones(locale="zh-CN").go("/night/me/#" + event.ask("GET", "links/")["board"].partition("#")[2])
    expect(player.page.locator(".chip")).to_contain_text(SURNAMED)
    return player


def leavers_from_paper_tables(event):
    desk = event.desk
    event.go().tap("开始本轮")
    desk.sees("第 1 轮（共 4 轮）")
    (a, *stayers), second = ([seat["name"] for seat in event.tables()[number]] for number in (1, 2))
    event.hand_in(1, but=(1, 2))
    event.check_out(a)
    desk.sees("请趁人还在，先录入记分单")
    stand_in = event.tables()[1][0]["name"]
    totals = dict(zip([a, *stayers, stand_in], [5, 2, -6, -8, 7], strict=True))
    event.type_slip(totals | {f"{a}打的局数": 3, f"{stand_in}打的局数": 5, "本桌打的局数": 8})
    event.check_out(second[0])
    event.type_slip(dict(zip(second, [9, 1, -4, -6], strict=True)) | {"本桌打的局数": 6})
    lines = event.standings()
    figures = [
        tuple(lines[name][each] for each in ("total", "rounds", "match_points")) for name in (a, stand_in, *second)
    ]
    assert figures == [(5, 3, 6), (7, 5, 6), (9, 6, 6), (1, 6, 4), (-4, 6, 2), (-6, 6, 0)]
    assert not any(line["byes"] for line in lines.values())
    event.go().tap("结束本轮")


def a_mistake_and_a_substitute(event):
    desk = event.desk
    desk.sees("即将开始")
    paired, leader = event.tables(), next(line for line in event.standings().values() if line["present"])
    event.check_out(leader["name"])
    follow(desk, "签到")
    desk.page.get_by_label(leader["name"], exact=True).check()
    desk.tap("保存并排座")
    desk.sees("即将开始")
    assert event.tables() == paired
    follow(desk, leader["name"], "换上替补")
    desk.page.get_by_label("替补的名字").fill("蓝替补")
    desk.tap("换上替补")
    desk.sees("即将开始")
    assert event.standings()["蓝替补"]["match_points"] == leader["match_points"]


def test_a_day_at_the_desk(phones, club):
    event = Tournament(phones(locale="zh-CN").sign_in(), club)
    desk, player = event.desk, the_door(event, phones)
    leavers_from_paper_tables(event)
    a_mistake_and_a_substitute(event)
    for number in (2, 3, 4):
        if number == 3:
            desk.sees("前 8 名晋级")
            assert desk.page.locator("#room").inner_text().count("同桌过") == len(event.ask("GET")["rematches"])
            player.tap([name for name, line in event.standings().items() if line["present"]][-1])
            expect(player.page.locator(".here .big")).to_have_text("未晋级")
        desk.tap("开始本轮")
        desk.sees(f"第 {number} 轮（共 4 轮）")
        event.hand_in(number)
        event.go().tap("结束本轮")
    narrow = phones(viewport={"width": 320, "height": 640}).sign_in().go(f"/admin/nights/night/{event.id}/change/")
    assert narrow.page.evaluate("document.documentElement.scrollWidth") == 320
    expect(narrow.page.locator(".night-standings th").last).to_have_text("Total")
    assert narrow.page.locator(".night-standings").evaluate("card => card.scrollWidth <= card.clientWidth")
    follow(desk, "结束活动")
    desk.tap("结束活动")
    follow(desk, "成绩单与奖状")
    expect(desk.page.locator(".result .cut")).to_have_text(["止步第 3 轮", "止步第 2 轮"])
    expect(desk.page.locator("td.seating").first).to_have_text(re.compile(r"\d \([+−]\d+\)"))
    desk.sees("团体名次只计人人都能参加的前 2 轮")

    champion = next(iter(event.standings()))
    follow(desk.go("/"), f"冠军 {champion}")
    desk.sees("最终排名")
    follow(desk, champion)
    expect(desk.page.locator("#honours")).to_contain_text("龙江杯 · 冠军")
    rounds = next(x["rounds"] for x in club.ask("GET", "standings/?game=niugui")["results"] if x["name"] == champion)
    expect(desk.page.locator(".record dd").first).to_have_text(str(rounds))
    expect(desk.page.locator(".record dd").nth(1)).to_have_text("–")
    desk.page.locator("#all-figures summary").tap()
    desk.sees("记分单上的局")
    assert rounds >= 16
