"""No number is cut or broken, and no key is covered."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

NARROW = {"viewport": {"width": 320, "height": 640}}
TEN = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "欧阳小花", "Alexander"]
# A number must be on one line, inside its own cell or seat, and wholly in view or wholly scrolled out of it.
SPOILT_NUMBERS = """() => [...document.querySelectorAll(".score, .sheet small")].filter((number) => {
    const range = document.createRange();
    range.selectNodeContents(number);
    const [text, ...more] = range.getClientRects(), cell = number.closest("td, th, .seat, li, button");
    if (!text) return false;
    const room = cell.getBoundingClientRect();
    const edge = number.closest(".sheet")?.getBoundingClientRect().right ?? innerWidth;
    const spills = text.left < room.left + 1 || text.right > room.right - 1;
    return more.length || spills || (text.left < edge && text.right > edge);
}).map((number) => number.textContent)"""


@pytest.mark.parametrize(("players", "gain"), [(6, 264), (10, 264), (10, 8000), (4, 12_345_678)])
def test_every_number_is_whole(club, phones, players, gain):
    table = club.table("niuniu", TEN[:players])
    table.post("rounds/", {"scores": [gain, -gain] * (players // 2)})
    phone = phones(**NARROW).join(table)

    for tab in ("Score", "Chart", "Sheet"):
        phone.tap(tab)
        assert phone.page.evaluate(SPOILT_NUMBERS) == [], tab
    assert phone.page.locator(".sheet").evaluate("sheet => sheet.scrollLeft") == 0
    if players != 6:
        phone.sees("Swipe sideways for")
    else:
        expect(phone.page.locator(".sheet thead .score").last).to_be_in_viewport(ratio=1)


def test_a_double_tap_calls_one_type_and_the_undo_toast_covers_no_key(club, phones):
    table = club.table("niuniu", TEN[:3], banker="rotate")
    table.post("rounds/", {"scores": [1, -1, 0]})
    phone = phones(**NARROW).join(table)
    phone.tap("Undo")
    toast = phone.page.locator(".toast").bounding_box()
    assert toast["y"] + toast["height"] <= phone.page.locator(".ring").bounding_box()["y"]
    phone.sees("What has Ann got?")

    phone.double_tap(phone.button("Niu 7"))

    phone.sees("What has Bo got?")


def test_a_browser_that_is_too_old_is_told_so(phones):
    phone = phones().go("/rules/niugui/")
    expect(phone.page.locator("#too-old")).to_be_hidden()

    phone.context.add_init_script("delete Promise.any")

    phone.go("/rules/niugui/").sees("This browser is too old")
