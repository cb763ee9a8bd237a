"""Putting a table right, during the evening and after it."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def sit_out(phone, name):
    phone.tap("Who played?", f"{name} sits out", "Done")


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


def seated(table):
    names = {line["player"]: line["name"] for line in table.get()["totals"]}
    return [[names[player] for player in row["round"]["seats"]] for row in table.get("sheet/")["rows"]]


def test_a_past_round_goes_to_someone_who_was_not_seated_and_its_form_is_its_own(club, phones):
    table = club.table()
    table.post("rounds/", {"spade_2": 3, "spade_3": 3, "finish": [3]})
    table.reseat("Ann", "Bo", "Cy", "Ed")
    phone = phones().join(table)

    phone.tap("Sheet", "Round 1", "Correct", "By hand")
    expect(phone.button("No change")).to_be_disabled()
    phone.tap("Result", "Who played?")
    phone.front.get_by_label("Seat 4").select_option(label="Ed")
    phone.tap("Done", "Save")

    phone.sees("Saved")
    assert (seated(table), table.scores()) == ([["Ann", "Bo", "Cy", "Ed"]], [[-3, -3, -3, 9]])
    phone.tap("Round 1", "Add one before", "By hand", "Close", "Score")
    phone.sees("Who held ♠2?")


def test_a_forgotten_round_asks_on_which_side_of_a_change_it_fell(club, phones):
    table = club.table()
    table.post("rounds/", {"scores": [1, -1, 0, 0]})
    table.reseat("Ann", "Bo", "Cy", "Ed")
    club.ask("PATCH", table.path, {"rules": {"base": 10}})
    table.post("rounds/", {"scores": [1, -1, 0, 0]})
    phone = phones().join(table)

    phone.tap("Sheet", "Round 2", "Add one before")
    phone.sees("Base 10")
    phone.front.get_by_role("group", name="Players").get_by_text("as in round 1").tap()
    phone.tap("Done")
    phone.sees("Players: as in round 1 · Rules: as in round 2")
    phone.tap_seats("Di", "Di", "Di")
    phone.tap("Save")

    phone.sees("Saved")
    assert (seated(table)[1], table.scores()[1]) == (["Ann", "Bo", "Cy", "Di"], [-30, -30, -30, 90])


def test_a_conflict_names_the_row_as_the_sheet_does(club, phones):
    table = club.table()
    for _round in range(2):
        table.post("rounds/", {"scores": [1, -1, 0, 0]})
    table.post("rounds/1/void/", {"reason": "Twice"})
    phone = phones().join(table)
    phone.tap("Sheet", "Round 1", "Correct", "7")

    club.ask("PUT", f"{table.path}rounds/2/", {"scores": [2, -2, 0, 0], "reason": "Misheard"})
    phone.tap("Save")

    phone.sees("Round 1 has just been changed on another phone.")
    assert table.scores() == [[2, -2, 0, 0]]
