"""Twenty-two players from check-in to final standings: an admin's phone, a projector, and a phone at one table."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NAMES = [f"Guest {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUV"]
PROJECTOR = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}


def path_of(url):
    return url[url.index("/night/") :]


def follow(phone, *links):
    for name in links:
        phone.page.locator("#main").get_by_role("link", name=name).first.tap()


def check_in(admin, names):
    admin.page.fill("[name=names]", "\n".join(names))
    admin.tap("Save and seat", "Check these in")


def test_a_night_of_twenty_two(phones, club):
    admin = phones().sign_in().go("/admin/nights/night/add/")
    for field, value in {"seatings": "3", "rounds": "1", "by_standing_from": "3", "tables": "Plum"}.items():
        admin.page.fill(f"[name={field}]", value)
    admin.tap("Go on to check-in")
    check_in(admin, NAMES[:21])
    admin.sees("21 present")
    night = f"nights/{admin.page.url.split('/')[-3]}/"
    links = club.ask("GET", f"{night}links/")
    board, scorer = phones(**PROJECTOR).go(path_of(links["board"])), phones()
    board.sees("Next: seating 1 of 3")
    chance, totals, late_name = Random(22), Counter(), NAMES[21]

    for number in (1, 2, 3):
        admin.tap("Start the seating")
        board.sees(f"Seating {number} of 3")
        expect(board.page.locator(".table .score")).to_have_count(20)
        first, *others = club.ask("GET", f"{night}board/")["seating"]["tables"]
        names = [seat["name"] for seat in first["seats"]]
        scorer.go(path_of(links["tables"][0]["url"])).tap("Keep score")
        scorer.sees("0 of 1")
        scorer.sweep(names[0], names[2])
        scorer.sees("This table has finished")
        totals.update(dict(zip(names, (2, -2, 2, -2), strict=True)))
        for table in others:
            scores = chance.sample([9, 1, -4, -6], 4)
            club.ask("POST", f"sessions/{table['session']}/rounds/", {"scores": scores})
            totals.update({seat["name"]: score for seat, score in zip(table["seats"], scores, strict=True)})
        admin.sees("Tables finished: 5 of 5")
        if number == 1:
            follow(admin, "Check-in")
            check_in(admin, [late_name])
            expect(board.page.locator(".resting")).to_contain_text(late_name)
        admin.tap("End the seating")
        if number == 2:
            scorer.sees("Next tables")
            follow(admin, late_name)
            admin.tap(f"{late_name} is leaving")
            admin.sees("21 present")

    follow(admin, "End the night")
    admin.tap("End the night")
    admin.sees("This night has ended.")
    board.sees("Final standings")
    shown = [row.split("\n") for row in board.page.locator(".standings li").all_inner_texts()]
    assert len(shown) == 22
    assert {name: (int(place), int(total.replace("−", "-"))) for place, name, total in shown} == {
        name: (1 + sum(other > total for other in totals.values()), total) for name, total in totals.items()
    }
    mixed = club.ask("GET", night)["plan"][:2]
    pairs = [pair for tables in mixed for table in tables for pair in combinations(sorted(table), 2)]
    assert len(set(pairs)) == len(pairs) == 60
    scorer.go(path_of(links["tables"][0]["url"])).sees("This code no longer works")
    follow(admin, "Link to the board", "Revoke the link")
    admin.tap("Revoke the link")
    board.sees("This link to the board no longer works")
