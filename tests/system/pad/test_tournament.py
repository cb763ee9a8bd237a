"""Thirty-two players from sign-up to certificates: the desk's laptop, a projector, and a player's phone."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NAMES = [surname + given for given in ("建国", "小梅") for surname in "韦覃黄蓝莫罗王李张陈刘杨赵周吴"]
PLAYER, LATE, LONG = "Ann", "迟到的人", "欧阳娜娜（金城江第三小区代表）"
LAPTOP = {"viewport": {"width": 1280, "height": 800}, "is_mobile": False}
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}
CUT_NAMES = """() => [...document.querySelectorAll(".name")].filter((name) => {
    const [own, list] = [name, name.closest(".tables, .rows, .bench, main")].map((it) => it.getBoundingClientRect());
    return name.scrollWidth > name.clientWidth + 1 || own.right > list.right + 1 || own.bottom > list.bottom + 1;
}).map((name) => name.textContent)"""


def path_of(url):
    return url[url.index("/night/") :]


def follow(phone, *links):
    for name in links:
        phone.page.locator("#main, .tools").get_by_role("link", name=name).first.tap()


def type_slip(desk, table, totals):
    """By the keyboard alone."""
    expect(desk.page.locator("#table")).to_be_focused()
    desk.page.keyboard.type(f"{table}\n")
    expect(desk.page.locator("#slip [name^=total_]").first).to_be_focused()
    desk.page.keyboard.type("".join(f"{total}\n" for total in totals))


def test_a_tournament_of_thirty_two(phones, club):
    desk = phones(**LAPTOP).sign_in().go("/admin/nights/night/add_tournament/")
    for field, value in {"title": "Spring Cup", "rounds": "1", "place": "Tea House", "signup_limit": "32"}.items():
        desk.page.fill(f"[name={field}]", value)
    desk.tap("Go on to sign-up")
    signup_url = desk.page.locator("#address-signup").input_value()
    night_id = desk.page.url.split("/")[-3]
    night, room = f"nights/{night_id}/", f"/admin/nights/night/{night_id}/change/"

    for number, name in enumerate(["没来", *NAMES, LONG]):
        body, token = {"key": f"{number:032x}", "name": name}, signup_url.partition("#")[2]
        url = club.client.base_url.join("/api/v1/night-signup/")
        assert club.client.post(url, json=body, headers={"Authorization": f"Bearer {token}"}).is_success
    phone = phones().go(path_of(signup_url))
    phone.sees("Tea House")
    phone.page.get_by_label("Name").fill(PLAYER)
    phone.tap("Join the waiting list")
    phone.sees("Number 1 on the waiting list")
    desk.page.reload()
    desk.page.get_by_role("row", name="没来").get_by_role("button", name="Remove").tap()
    desk.sees("Signed up: 32 / 32")
    phone.page.reload()
    phone.sees("You have a place")

    follow(desk, "Check-in")
    desk.tap("Tick all who have a place", "Save and seat")
    desk.sees("32 present")
    links = club.ask("GET", f"{night}links/")
    board = phones(**PROJECTOR).go(path_of(links["board"]))
    follow(phone, "My table and place")
    chance, points = Random(32), Counter()

    for number in range(1, 6):
        board.sees(f"Next: seating {number} of 5")
        tables = club.ask("GET", f"{night}board/")["seating"]["tables"]
        if number == 2:
            follow(desk, "Check-in")
            desk.page.fill("[name=names]", f"#接龙\n1. {LATE}")
            desk.tap("Save and seat", "Check these in")
            expect(board.page.locator(".resting")).to_contain_text(LATE)
            assert club.ask("GET", f"{night}board/")["seating"]["tables"] == tables
            points[LATE] += 3
        own = next(table for table in tables if PLAYER in [seat["name"] for seat in table["seats"]])
        phone.sees(f"Next: seating {number} of 5")
        expect(phone.page.locator(".here .big")).to_have_text(own["name"])
        assert board.page.evaluate(CUT_NAMES) == []
        desk.tap("Start the seating")
        expect(board.page.locator("h1")).to_have_text(f"Seating {number} of 5")
        paper, *others = club.ask("GET", f"{night}board/")["seating"]["tables"]
        scores = {table["number"]: chance.sample([9, 1, -4, -6], 4) for table in [paper, *others]}
        for table in [paper, *others]:
            won = [{9: 6, 1: 4, -4: 2, -6: 0}[score] for score in scores[table["number"]]]
            points.update(dict(zip([seat["name"] for seat in table["seats"]], won, strict=True)))
        for table in others if number == 1 else [paper, *others]:
            club.ask("POST", f"sessions/{table['session']}/rounds/", {"scores": scores[table["number"]]})
        if number == 1:
            first_paper, first_scores = paper, scores[1]
            follow(desk, "Print score slips")
            expect(desk.page.locator("main section")).to_have_count(8)
            follow(desk, "Back to the night", "Enter slips")
            desk.sees("Not handed in: 1")
            type_slip(desk, 1, [first_scores[0] + 2, *first_scores[1:]])
            expect(desk.page.locator("#sum.nt-bad")).to_have_text("+2")
            desk.page.keyboard.type(f"{first_scores[0]}\n\n\n\n")
            desk.sees("Every table is in.")
            follow(desk, "Back to the night")
        desk.sees("Tables finished: 8 of 8")
        assert board.page.evaluate(CUT_NAMES) == []
        if number == 2:
            follow(desk, NAMES[0])
            desk.tap(f"{NAMES[0]} is leaving")
            desk.sees("32 present")
        desk.tap("End the seating")

    follow(desk, "End the night")
    desk.tap("End the night")
    follow(desk, "Results and certificates", "Public results page", "Publish the results")
    desk.tap("Make a new link")
    public = phones().go(path_of(desk.page.locator("#address-results").input_value()))
    public.sees("Final standings")
    standings = club.ask("GET", f"{night}standings/")["results"]
    assert {line["name"]: line["match_points"] for line in standings} == points
    assert [line["place"] for line in standings] == list(range(1, 34))
    plan = club.ask("GET", night)["plan"]
    pairs = [pair for tables in plan for table in tables for pair in combinations(sorted(table), 2)]
    assert len(set(pairs)) == len(pairs)
    phone.sees(f"Place {next(line['place'] for line in standings if line['name'] == PLAYER)}")

    desk.go(room.replace("change/", "desk/?seating=1"))
    type_slip(desk, 1, [-score for score in first_scores])
    desk.sees("Table 1 is in.")
    for screen in (board, phone, public.go(path_of(public.page.url))):
        screen.sees("Corrected result")
    assert (
        f"{first_paper['seats'][0]['name']}: announced as place" in public.page.locator(".corrections").text_content()
    )
    public.tap("Results picture")
    expect(public.page.locator("img.picture")).to_have_attribute("src", re.compile("^data:image/png"))

    follow(desk.go(room), "Results and certificates", "Certificates")
    winners = [line["name"] for line in club.ask("GET", f"{night}standings/")["results"][:3]]
    expect(desk.page.locator(".winner")).to_have_text(winners)
    expect(desk.page.locator(".award")).to_have_text(["Champion", "Runner-up", "Third place"])


def test_back_to_the_check_in_page_ticks_those_who_are_here(phones, club):
    ids = [
        club.ask("POST", "players/", {"name": f"Door {name}"})["id"] for name in ("赵", "钱", "孙", "李", "周", "阿")
    ]
    night = club.ask("POST", "nights/", {"game": "niuniu", "players": ids[:2]})["id"]
    admin = phones().sign_in().go(f"/admin/nights/night/{night}/check_in/")
    admin.page.get_by_label("Door 孙").check()
    admin.sees("Arriving: Door 孙")
    admin.page.fill("[name=names]", "Door An")
    admin.tap("Save and seat", "Check these in")
    admin.sees("4 present")
    admin.page.go_back()
    ticked = admin.page.locator(".night-people label:has(:checked)")
    admin.page.get_by_label("Door 李").check()
    assert (
        {"Door 赵", "Door 钱", "Door 李"} <= set(ticked.all_inner_texts()) <= {f"Door {x}" for x in [*"赵钱孙李", "An"]}
    )
    # Someone at the other door.
    club.ask("POST", f"nights/{night}/check-in/", {"players": [ids[4]]})
    admin.page.get_by_label("Door 赵").uncheck()
    admin.tap("Save and seat")
    admin.sees("5 present")
    assert set(club.ask("GET", f"nights/{night}/")["players"]) & set(ids) == set(ids[1:5])
