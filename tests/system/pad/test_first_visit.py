import re

from playwright.sync_api import expect

RED, GREEN = "rgb(194, 42, 34)", "rgb(17, 117, 63)"
BYTES_SENT = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def test_the_first_load_is_labelled_and_in_the_browsers_language(club, phones):
    table = club.table()
    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    phone = phones(locale="zh-TW").go(table.link())
    page = phone.page
    phone.sees("誰拿 ♠2？")
    phone.shows_status("已同步")

    read_out = page.locator("body").aria_snapshot()
    assert '- button "選單"' in read_out
    assert re.findall(r"- (?:button|link|img)(?! \").*", read_out) == []
    expect(phone.seat("Ann").locator(".score")).to_have_css("color", RED)

    club.ask("PATCH", "", {"red_wins": False})
    phone.menu("語言與外觀")
    phone.tap("简体中文")
    phone.sees("谁拿 ♠2？")
    expect(phone.seat("Ann").locator(".score")).to_have_css("color", GREEN)
    club.ask("PATCH", "", {"red_wins": True})

    phone.menu("语言与外观")
    phone.tap("深色")
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 24, 25)")


def test_a_tablet_shows_everything_and_keeps_the_latest_round_in_view(club, phones):
    table = club.table()
    for _round in range(12):
        table.post("rounds/", {"scores": [9, -3, -3, -3]})
    tablet = phones(viewport={"width": 1024, "height": 768}).join(table, "viewer")

    table.post("rounds/", {"scores": [9, -3, -3, -3]})

    for part in (".ring", ".chart", ".sheet thead .first", "[data-key=row-13]"):
        expect(tablet.page.locator(part)).to_be_in_viewport()
    expect(tablet.page.locator("[data-key=row-1]")).not_to_be_in_viewport()


def test_the_hand_checker_needs_no_login(phones):
    phone = phones().go("/")
    phone.page.get_by_role("link", name="Hand checker").tap()
    hands = phone.page.locator(".checked")

    phone.pick("3S 7H TC 4D 5S  RJ 2H 5H 8H KH")
    expect(hands.locator(".called > b")).to_have_text(["Niu 9 ×2", "Flush ×4"])
    expect(hands.filter(has_text="Wins")).to_contain_text("Flush")

    phone.tap("Niugui")
    phone.pick("3S 3D")
    hands.last.tap()
    phone.pick("AS AH")
    expect(hands.locator(".called > b")).to_have_text(["Pair", "Pair"])
    expect(hands.first).to_contain_text("Wins")
    phone.pick("AD")
    phone.sees("Only plays with the same number of cards can be compared.")
    phone.pick("4D")
    phone.sees("Not a play")
