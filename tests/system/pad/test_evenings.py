"""An evening of each game, over plain HTTP, with the taps counted."""

import re

from playwright.sync_api import expect

from tests.servers import wait_until
from tests.system.pad.phones import Table

HOSTILE = "<img src=x onerror=alert(1)>"
TEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "欧阳小花", "Alexander"]


def test_an_evening_of_niugui(club, phones):
    club.table(names=["Ann", "Bo", "Cy", "Di"])
    phone = phones().sign_in()
    page = phone.page
    assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    page.get_by_role("link", name="New table").tap()
    phone.tap("Niugui 4 players")
    for name in ("Ann", "Bo", "Cy"):
        page.get_by_label("Player's name").fill(name)
        phone.tap(name)
    page.get_by_label("Player's name").fill(f"{HOSTILE}，新人")
    phone.tap("Start")
    phone.sees("Sitting out: 新人")
    table = Table(club, page.url.split("/")[-2])

    phone.tap("Share")
    watcher = phones()
    watcher.page.goto(page.get_by_role("textbox", name="Link").input_value())
    watcher.shows_status("Watching live")
    phone.tap("Close")

    phone.count_taps()
    phone.tap_seats("Ann", "Cy", "Ann", "Bo", "Cy")
    phone.sees("Narrow black win")
    phone.shows_scores("+1", "−1", "+1", "−1")
    phone.tap("Confirm")
    assert phone.count_taps() == 6
    watcher.shows_totals("+1", "−1", "+1", "−1", "0")

    phone.tap_seats("Bo", "Bo", "Bo")
    phone.sees("Solo win")
    expect(phone.seat("Ann")).to_be_disabled()
    phone.tap("Confirm")
    assert phone.count_taps() == 4

    phone.tap("Rotate")
    assert phone.count_taps() == 1
    expect(page.locator(".side.bottom .name")).to_have_text("新人")
    phone.sweep("新人", "Bo")
    watcher.shows_totals("−2", "+10", "−4", "−6", "+2")
    assert table.get()["sitting_out"] == [0]

    phone.tap("By hand", "1", "2", "Next", "Minus", "4", "Next", "3", "Confirm")
    phone.shows_status("Live")
    assert table.scores()[-1] == [None, -4, 3, -11, 12]
    phone.tap("Undo")
    watcher.shows_totals("−2", "+10", "−4", "−6", "+2")
    phone.tap("Restore")
    watcher.shows_totals("−2", "+6", "−1", "−17", "+14")
    expect(watcher.page.locator(".sheet tbody tr").last.locator("small")).to_have_text(["+6", "−1", "−17", "+14"])
    expect(watcher.page.locator(".sheet thead .place")).to_have_text(["4", "2", "3", "5", "1"])
    watcher.tap("Chart")
    expect(watcher.page.locator(".chart polyline")).to_have_count(5)
    expect(watcher.page.locator(".seat:enabled")).to_have_count(0)

    phone.menu("End session")
    phone.tap("End session")
    watcher.shows_status("Ended")
    watcher.tap("Results message")
    message = watcher.page.get_by_label("Results as text").input_value()
    assert f"🥇 新人 +14\n🥈 Bo +6\n🥉 Cy −1\n4. Ann −2\n5. {HOSTILE} −17" in message
    expect(watcher.page.get_by_alt_text("Results as a picture")).to_have_js_property("naturalWidth", 900)
    watcher.tap("Copy text")
    watcher.sees("Copied")
    assert page.locator("img[onerror]").count() == watcher.page.locator("img[onerror]").count() == 0

    with page.expect_navigation():
        phone.tap("Same table again")
    again = Table(club, page.url.split("/")[-2]).get()
    assert (again["players"], again["next_round"], again["closed"]) == (table.get()["players"], 1, False)


def test_an_evening_of_niuniu_for_ten(club, phones):
    table = club.table("niuniu", TEN)
    phone = phones().join(table)
    page = phone.page

    phone.tap_seats("Ann")
    phone.tap("×3", "Niu 7")
    for called in ["Niu niu", "No niu", "Niu 1", "Niu 2", "Niu 3", "Niu 4", "Niu 9", "Bomb", "Niu 6"]:
        phone.tap("×2", called)
    phone.shows_scores("+18", "+18", "−12", "−12", "−12", "−12", "−12", "+12", "+24", "−12")
    phone.tap("Confirm")
    assert phone.count_taps() <= 2 * len(TEN) + 3
    phone.shows_status("Live")

    phone.tap_seats("Ann")
    phone.tap("×1", "Niu 8", "Niu 8")
    phone.sees("Tied on Niu 8. Who won?")
    phone.tap_seats("Bo")
    phone.tap(*["No niu"] * 7)
    for key in page.locator(".entry button").all():
        assert min(key.bounding_box()["width"], key.bounding_box()["height"]) >= 44
    phone.tap("No niu", "Confirm")
    assert phone.count_taps() == len(TEN) + 3 + 1
    phone.shows_status("Live")
    assert table.scores() == [[18, 18, -12, -12, -12, -12, -12, 12, 24, -12], [28, 4, *[-4] * 8]]

    phone.tap("Tied bids? Draw lots")
    phone.tap_seats("Cy", "Hal")
    phone.tap("Draw the banker")
    phone.sees(re.compile("^(Cy|Hal) is drawn"))

    phone.tap("Sheet")
    assert (
        page.evaluate("[document.documentElement, document.querySelector('.sheet')].map(e => e.scrollWidth <= 360)")
        == [True] * 2
    )
    expect(page.locator(".sheet thead .score").last).to_be_in_viewport(ratio=1)


def test_niuniu_by_cards(club, phones):
    table = club.table("niuniu", ["Ann", "Bo", "Cy"])
    phone = phones().join(table)

    phone.tap("Cards")
    phone.tap_seats("Ann")
    phone.tap("×2")
    expect(phone.page.locator(".pick:enabled")).to_have_count(54)
    phone.pick("3S 7H TC 4D 6S")
    phone.tap("Back one step")
    phone.pick("5S")
    expect(phone.button("3 of spades")).to_be_disabled()
    phone.tap("×3")
    phone.pick("RJ 2H 5H 8H KH  2S 3H 4C 6D 8S")

    hands = phone.page.locator(".hand")
    expect(hands.first.locator(".arranged .cards")).to_have_text([re.compile("^3.*7.*10"), re.compile("^4.*5")])
    expect(hands.nth(1)).to_contain_text("Flush ×4")
    expect(hands.nth(1).locator(".became .card")).to_have_accessible_name("Q of hearts")
    expect(phone.page.locator(".payments li")).to_contain_text(["Cy pays Ann", "Ann pays Bo"])
    phone.tap("Confirm")
    phone.shows_status("Live")
    assert table.scores() == [[-20, 24, -4]]


def test_provisional_scores_and_the_bank_agree_with_the_server_under_each_banker_rule(club, phones):
    phone = phones()
    plays = {
        "rotate": (["Niu 9", "Niu 1", "Niu niu"], ["−2", "−4", "+6"], "Bo"),
        "niu_niu": (["Niu 9", "Niu niu", "Niu niu"], ["−12", "+6", "+6"], "Cy"),
        "none": (["Niu 9", "Niu 1", "Niu 9"], ["−4", "−4", "+8"], "Ann"),
    }
    for rule, (taps, scores, asked_first) in plays.items():
        table = club.table("niuniu", ["Ann", "Bo", "Cy"], banker=rule, base=2)
        phone.join(table).network(False)
        phone.tap(*taps)
        if rule != "rotate":
            phone.tap_seats("Cy")
        phone.shows_scores(*scores)
        phone.tap("Confirm")
        phone.sees(f"What has {asked_first} got?")
        phone.network(True)
        phone.shows_status("Live")
        phone.sees(f"What has {asked_first} got?")
        assert table.scores() == [[int(score.replace("−", "-")) for score in scores]]


def test_stacks_limit_what_is_paid_and_a_top_up_brings_a_player_back(club, phones):
    table = club.table("niuniu", ["Ann", "Bo", "Cy"], stack=5)
    phone = phones().join(table)

    phone.tap_seats("Ann")
    phone.tap("×2", "Niu niu", "No niu", "Bomb")
    phone.shows_scores("−3", "−5", "+8")
    phone.tap("Confirm")
    phone.shows_status("Live")
    phone.sees("Sitting out: Bo")

    phone.menu("Top up")
    phone.tap("Save")
    expect(phone.seat("Bo")).to_be_enabled()
    assert [line["holding"] for line in table.get()["totals"]] == [2, 5, 13]


def test_putting_things_right(club, phones):
    table = club.table()
    table.post("rounds/", {"scores": [5, -5, 0, 0]})
    phone = phones().join(table)
    page = phone.page
    phone.tap("Sheet", "Round 1", "Correct", "7", "Save")
    phone.shows_totals("+7", "−5", "0", "−2")

    phone.tap("Round 1")
    expect(page.locator(".history li")).to_contain_text(["Ann\u00a0+5", "Entered wrongly"])
    phone.tap("Add one before")
    phone.tap_seats("Di", "Di", "Di")
    phone.tap("Save")
    phone.shows_totals("+4", "−8", "−3", "+7")
    assert table.scores() == [[-3, -3, -3, 9], [7, -5, 0, -2]]

    phone.menu("Swap two players' scores")
    phone.tap("Swap")
    phone.shows_totals("−8", "+4", "−3", "+7")

    phone.menu("Penalties and bonuses")
    page.get_by_label("Points").fill("3")
    page.get_by_label("Reason").fill("Misdeal")
    phone.tap("Save")
    phone.shows_totals("−11", "+4", "−3", "+7")
    phone.menu("Penalties and bonuses")
    phone.tap("Take back", "Take back")
    phone.shows_totals("−8", "+4", "−3", "+7")

    phone.tap("Round 1", "Void", "Void")
    phone.shows_totals("−5", "+7", "0", "−2")
    phone.menu("Voided rounds")
    phone.front.get_by_text("Solo win").tap()
    phone.sees("How it was scored")
    phone.tap("Restore", "Restore")
    phone.shows_totals("−8", "+4", "−3", "+7")

    phone.menu("House rules")
    page.get_by_role("spinbutton", name="Base").fill("10")
    phone.tap("Save")
    expect(page.locator("dialog")).to_have_count(0)
    phone.menu("Seats")
    phone.tap("Remove Di", "Save")
    phone.sees("needs at least 4 players")
    page.get_by_label("Player's name").fill("Ed")
    phone.tap("Add", "Move Ed up", "Save")
    expect(page.locator(".sheet thead .name")).to_have_text(["Ann", "Bo", "Ed", "Cy", "Di"])
    phone.tap("Score")
    phone.sweep("Ed", "Ann")
    wait_until(lambda: table.scores()[-1] == [20, -20, 20, -20], "the round under the new seats and rules")
