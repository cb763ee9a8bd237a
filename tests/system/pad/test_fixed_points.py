"""A thumb that knows where the keys are: it touches fixed points of a small screen without looking, at times twice."""

import time

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SCREENS = [
    pytest.param({"width": 360, "height": 550}, False, id="short"),
    pytest.param({"width": 320, "height": 568}, True, id="narrow, in large text"),
]
# Every seat, key and button of the form in front, with the point at its middle, if a touch there would reach it.
PLACES = """() => {
    const controls = [...[...document.querySelectorAll(".entry")].pop().querySelectorAll("button[data-key]")];
    return Object.fromEntries(controls.flatMap((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        const at = [x + width / 2, y + height / 2].map(Math.round);
        return document.elementFromPoint(...at)?.closest("button") === control ? [[control.dataset.key, at]] : [];
    }));
}"""
BETWEEN_TAPS, WITHIN_A_DOUBLE_TAP = 0.6, 0.15


class Thumb:
    """Touches each control where it first saw it, and fails if one has moved or another has come under it.

    Touches carry their own times, so that a slow machine can't stretch a double tap into two.
    """

    def __init__(self, phone):
        self.page, self.browser = phone.page, phone.context.new_cdp_session(phone.page)
        self.places, self.clock = {}, time.time()

    def look(self):
        now = self.page.evaluate(PLACES)
        assert {key: at for key, at in now.items() if self.places.setdefault(key, at) != at} == {}, self.places
        return now

    def touch(self, at, pause):
        self.clock = max(self.clock, time.time() if pause == BETWEEN_TAPS else 0) + pause
        for kind, points in [("touchStart", [{"x": at[0], "y": at[1]}]), ("touchEnd", [])]:
            self.browser.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.clock}
            )
        self.page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")

    def tap(self, *keys, twice=False):
        for key in keys:
            at = self.look()[key]
            self.touch(at, BETWEEN_TAPS)
            if twice:
                self.touch(at, WITHIN_A_DOUBLE_TAP)
            if key != "confirm":
                assert [other for other, where in self.look().items() if where == at and other != key] == []

    def types(self, digits):
        self.tap(*(f"key-{digit}" for digit in digits))


@pytest.fixture
def at_table(phones):
    def join(table, viewport, large):
        phone = phones(viewport=viewport, deliberate=False)
        phone.context.add_init_script(f"localStorage.setItem('niutally.largeText', '{str(large).lower()}')")
        return phone.join(table)

    return join


def press(phone, *names):
    """By keyboard, which is no tap."""
    for name in names:
        phone.button(name).press("Enter")


def correct(phone, number):
    press(phone, "Sheet", f"Round {number}", "Correct")
    return Thumb(phone)


@pytest.mark.parametrize(("viewport", "large"), SCREENS)
def test_niugui_and_by_hand(club, at_table, viewport, large):
    table = club.table()
    phone = at_table(table, viewport, large)
    thumb = Thumb(phone)

    thumb.tap("seat-0", twice=True)
    phone.sees("Who held ♠3?")
    thumb.tap("seat-2", twice=True)
    press(phone, "By hand", "Result")
    thumb.tap("seat-0", "seat-1", "seat-2", "confirm", twice=True)
    phone.shows_status("Live")
    assert table.scores() == [[1, -1, 1, -1]]

    press(phone, "By hand")
    thumb = Thumb(phone)
    thumb.types("30")
    thumb.tap("key-next", "key--", twice=True)
    thumb.types("10")
    thumb.tap("key-next", twice=True)
    thumb.types("-10")
    thumb.tap("confirm", twice=True)
    phone.shows_status("Live")
    assert table.scores()[1:] == [[30, -10, -10, -10]]

    thumb = correct(phone, 2)
    thumb.tap("confirm")
    thumb.types("-3")
    thumb.tap("confirm", twice=True)
    phone.shows_totals("−2", "−11", "−9", "+22")
    expect(phone.page.locator("dialog")).to_have_count(0)

    thumb = correct(phone, 1)
    expect(phone.front.locator(".before")).to_contain_text("♠2 Ann, ♠3 Cy. Went out: Ann, Bo, Cy")
    expect(phone.seat("Di").locator(".score")).to_have_text("−1")
    press(phone, "Change who held ♠3")
    thumb.tap("seat-1", "confirm", twice=True)
    phone.shows_totals("−1", "−8", "−12", "+21")
    phone.shows_status("Live")
    assert [row["round"]["version"] for row in table.get("sheet/")["rows"]] == [2, 2]


@pytest.mark.parametrize(("viewport", "large"), SCREENS)
def test_niuniu(club, at_table, viewport, large):
    table = club.table("niuniu", ["Ann", "Bo", "Cy", "Di", "Ed"])
    phone = at_table(table, viewport, large)
    thumb = Thumb(phone)

    thumb.tap("seat-0", "Bid-2", "niu_7", "Bet-3", "niu_7", twice=True)
    thumb.tap("niu_1")
    phone.sees("Tied on Niu 7. Who won?")
    thumb.tap("seat-1", "niu_1", "bomb", "no_niu", twice=True)
    phone.shows_scores("−12", "+12", "−4", "+8", "−4")
    thumb.tap("confirm", twice=True)
    phone.shows_status("Live")

    thumb = correct(phone, 1)
    thumb.tap("seat-2", "niu_niu", twice=True)
    press(phone, "Who played?", "Ed sits out", "Done")
    Thumb(phone).tap("confirm", twice=True)
    phone.shows_totals("−26", "+12", "+6", "+8", "0")
    phone.shows_status("Live")
    assert table.scores() == [[-26, 12, 6, 8, None]]


def test_a_deck_that_is_scrolled_stays_put_and_so_do_the_keys_when_a_banner_comes(club, at_table):
    table = club.table("niuniu", ["Ann", "Bo"], banker="fixed")
    phone = at_table(table, {"width": 360, "height": 550}, False)
    press(phone, "Cards")
    phone.button("Black joker").scroll_into_view_if_needed()
    thumb = Thumb(phone)

    thumb.tap("KS", "QS", twice=True)
    deal = table.post("deals/")["id"]
    expect(phone.front.locator(".entry .notice")).to_contain_text("A refereed round is being played")
    thumb.tap("JS", "KH", "9D", "3D", "7D", "TD", twice=True)
    thumb.tap("2C")
    thumb.touch(thumb.look()["3C"], WITHIN_A_DOUBLE_TAP)
    club.ask("POST", f"deals/{deal}/abandon/", {})
    thumb.tap("confirm", twice=True)

    phone.shows_status("Live")
    hands = [" ".join(seat["cards"]) for seat in table.get("rounds/1/")["entered"]["seats"]]
    assert hands == ["KS QS JS KH 9D", "3D 7D TD 2C 3C"]


def test_a_press_outlasts_a_redraw(club, phones):
    table = club.table()
    phone = phones().join(table)
    phone.seat("Cy").hover()
    phone.page.mouse.down()

    table.post("rounds/", {"scores": [9, -3, -3, -3]})
    expect(phone.seat("Cy").locator(".score")).to_have_text("−3")
    phone.page.mouse.up()

    phone.sees("Who held ♠3?")
