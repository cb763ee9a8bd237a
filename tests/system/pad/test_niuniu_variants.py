"""The named variants of Niuniu, chosen on the pad and played there."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_checker_switches_variants_on_and_off(phones):
    phone = phones().go("/check/?game=niuniu")
    phone.pick("4S 4H 4C 2D 7S")
    phone.sees("Niu 1")
    phone.tap("House rules", "Triples and runs", "No face cards", "Save")
    phone.sees("Three of a rank")
    expect(phone.button("K of spades")).to_be_disabled()
    phone.tap("House rules", "No face cards", "Save")
    expect(phone.button("K of spades")).to_be_enabled()
    phone.sees("Niu 9")


def test_offline_a_tie_goes_to_the_banker_and_niu_9_takes_the_bank(club, phones):
    table = club.table("niuniu", ("Ann", "Bo", "Cy"), banker="niu_niu", bank_from="niu_9", type_ties="banker")
    phone = phones().join(table)
    phone.network(False)
    phone.tap("Niu 7", "Niu 7", "Niu 9")
    phone.shows_scores("0", "−2", "+2")
    phone.tap("Confirm")
    phone.sees("Cy banks")
    phone.tap("Niu 9", "Niu 9", "Niu 1", "Confirm")
    phone.sees("Cy banks")
    phone.network(True)
    phone.shows_status("Live")
    phone.shows_totals("−2", "−4", "+6")
    assert table.scores() == [[0, -2, 2], [-2, -2, 4]]


def test_without_faces_a_ninth_player_sits_out(club, phones):
    table = club.table("niuniu", list("ABCDEFGHI"), banker="fixed", faces=False, type_ties="banker")
    phone = phones().join(table)
    expect(phone.button("Five faces")).to_have_count(0)
    phone.tap(*["Niu 1"] * 8, "Confirm")
    phone.shows_status("Live")
    assert table.scores() == [[7, *[-1] * 7, None]]
