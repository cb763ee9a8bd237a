"""What one thumb does by mistake: a double tap, Back, a reload. And what an older phone lacks."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

AS_IOS_15_0 = """
    delete Array.prototype.at;
    for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
"""


def test_a_double_tap_presses_nothing_that_came_under_the_finger(club, phones):
    table = club.table("niuniu", ["Ann", "Bo", "Cy", "Di"])
    phone = phones().join(table)

    phone.double_tap(phone.button("Menu"))
    phone.double_tap(phone.button("End session"))
    phone.sees("End this session?")
    phone.tap("Cancel")
    phone.menu("Seats")
    phone.double_tap(phone.button("Remove Bo"))
    expect(phone.page.locator(".seating .clip")).to_have_text(["Ann", "Cy", "Di"])
    phone.tap("Close", "By hand")

    phone.double_tap(phone.button("1"))
    expect(phone.page.locator(".display")).to_have_text("+11")
    assert not table.get()["closed"]


def test_back_closes_the_dialog_on_top_and_then_leaves(club, phones):
    phone = phones().go("/check/").join(club.table())
    page = phone.page

    phone.menu("Seats")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    phone.sees("Who held ♠2?")

    phone.tap("Menu", "Close")
    page.go_back()
    page.wait_for_url("**/check/**")


def test_a_round_half_entered_outlasts_a_reload_but_not_its_turn(club, phones):
    table = club.table("niuniu", ["Ann", "Bo", "Cy"])
    phone = phones().join(table)
    phone.tap("Cards")
    phone.tap_seats("Ann")
    phone.tap("×2", "Types", "Niu 7", "×3", "Niu 1")

    phone.page.reload()
    phone.tap("Back one step", "Niu 7")
    phone.sees("Tied on Niu 7. Who won?")
    phone.tap_seats("Bo")
    phone.tap("No niu", "Confirm")
    phone.shows_status("Live")
    assert table.scores() == [[-8, 12, -4]]
    phone.page.reload()
    phone.sees("Who is the banker?")

    phone.tap_seats("Ann")
    table.post("rounds/", {"scores": [1, -1, 0]})
    phone.shows_totals("−7", "+11", "−4")
    phone.page.reload()
    phone.sees("Who is the banker?")


def test_a_substitute_takes_the_seat_given_up_even_on_an_older_phone(club, phones):
    table = club.table()
    phone = phones()
    phone.context.add_init_script(AS_IOS_15_0)
    phone.join(table).menu("Seats")

    phone.tap("Remove Bo")
    phone.page.get_by_label("Player's name").fill("Ed")
    phone.tap("Save")
    phone.sweep("Ed", "Ann")

    phone.shows_status("Live")
    totals = [(line["name"], line["total"]) for line in table.get()["totals"]]
    assert totals == [("Ann", 2), ("Ed", 2), ("Cy", -2), ("Di", -2)]


def test_names_typed_with_spaces_are_parted_as_they_were_meant(club, phones):
    phone = phones().join(club.table("niuniu", ["Ann", "Bo"]))
    phone.menu("Seats")

    for typed in ("老韦 阿强 Mary Jane 小覃", "小李 Jr"):
        phone.page.get_by_label("Player's name").fill(typed)
        phone.tap("Add")

    seated = ["Ann", "Bo", "老韦", "阿强", "Mary Jane", "小覃", "小李 Jr"]
    expect(phone.page.locator(".seating .clip")).to_have_text(seated)


def test_a_short_phone_keeps_its_tabs_between_rounds_entered_by_hand(club, phones):
    phone = phones(viewport={"width": 360, "height": 600}).join(club.table("niuniu", ["Ann", "Bo"]))

    phone.tap("By hand", "7", "Confirm", "Sheet")

    expect(phone.button("Round 1")).to_be_visible()


def test_the_pad_says_when_a_refereed_round_is_being_played(club, phones):
    table = club.table()
    phone = phones().join(table)
    banner = phone.page.get_by_role("link", name="A refereed round is being played")

    deal = table.post("deals/")["id"]
    banner.tap()
    phone.sees("Show each player their own code")
    phone.page.go_back()
    expect(banner).to_be_visible()

    club.ask("POST", f"deals/{deal}/abandon/", {})
    expect(banner).to_have_count(0)
