"""Putting a table right, during the evening and after it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def sit_out(phone, name):
    phone.front.locator(".sat-out summary").tap()
    phone.tap(f"{name} sits out")


def test_with_five_rotating_a_past_round_can_have_someone_else_sit_out(club, phones):
    table = club.table(names=FIVE)
    table.post("rounds/", {"scores": [9, -3, -3, -3, None], "sitting_out": [4], "played_at": "2024-03-05T20:00"})
    phone = phones().join(table)

    phone.tap("Sheet", "Round 1", "Add one before")
    sit_out(phone, "Ann")
    phone.tap_seats("Ed", "Ed", "Ed")
    phone.tap("Save")
    phone.shows_totals("+9", "−6", "−6", "−6", "+9")
    expect(phone.button("Round 1").locator("use[href$='#pen']")).to_have_count(1)
    expect(phone.button("Round 2").locator(".day")).to_have_text("3/5")

    phone.tap("Round 2", "Correct")
    sit_out(phone, "Di")
    phone.tap("Save")

    phone.shows_totals("+9", "−6", "−6", "−3", "+6")
    assert table.scores() == [[None, -3, -3, -3, 9], [9, -3, -3, None, -3]]


def test_where_nobody_bid_the_bank_is_drawn_at_one_and_a_corrected_bet_keeps_a_tied_bid(club, phones):
    table = club.table("niuniu", FIVE[:3])
    seats = [{"bid": 3, "type": "niu_7"}, {"bid": 3, "type": "niu_1"}, {"type": "niu_2"}]
    table.post("rounds/", {"banker": 0, "seats": seats})
    phone = phones().join(table)

    phone.tap("Tied bids? Draw lots", "Draw among everyone", "Niu 1", "Niu 2", "Niu 3", "Confirm")
    phone.shows_status("Live")
    assert table.get("rounds/2/")["facts"]["bid"] == 1

    phone.tap("Sheet", "Round 1", "Correct")
    phone.tap_seats("Cy")
    phone.tap("×2", "Save")
    phone.sees("Saved")
    assert table.get("rounds/1/")["entered"]["seats"] == [*seats[:2], {"bet": 2, "type": "niu_2"}]


def test_a_member_voids_a_table_and_a_link_is_offered_nothing_that_would_refuse_it(club, phones):
    table = club.table()
    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    guest, member = phones().join(table), phones().sign_in()
    member.go(table.link().partition("#")[0]).shows_status("Live")
    guest.tap("Menu")
    expect(guest.button("Void this session")).to_have_count(0)
    guest.tap("Close")

    member.menu("Void this session")
    member.tap("Void every round")

    guest.sees("No rounds were played")
    expect(guest.page.locator(".trophy")).to_have_count(0)
    guest.tap("Menu")
    expect(guest.button("Reopen")).to_have_count(0)
    expect(guest.button("Rename")).to_have_count(0)
    assert table.scores() == []


def test_the_results_picture_carries_a_code_for_watching_only_if_asked(club, phones):
    table = club.table()
    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    phone = phones().join(table)
    phone.menu("Results message")
    picture = phone.page.get_by_alt_text("Results as a picture")
    expect(picture).to_have_js_property("naturalWidth", 900)
    plain = picture.evaluate("image => image.naturalHeight")
    assert [link["role"] for link in table.get("links/")["results"]] == ["scorer"]

    phone.page.get_by_label("Add a QR code").check()

    expect(picture).to_have_js_property("naturalHeight", plain + 224)
    assert [link["role"] for link in table.get("links/")["results"]] == ["scorer", "viewer"]
