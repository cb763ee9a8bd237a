"""A browser the size of a small phone, driven as someone at a table would drive it."""

from playwright.sync_api import expect

PATIENCE_MS = 30_000
SMALL_PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
# A browser trusts localhost as it does HTTPS. Under this name, with the test's server as its proxy, it doesn't.
LAN = "http://laptop.test"
COUNT_TAPS = "window.taps = 0; addEventListener('pointerup', () => (window.taps += 1), true)"

expect.set_options(timeout=PATIENCE_MS)


class Phone:
    def __init__(self, browser, server, *, secure=False, locale="en-GB", **options):
        self.origin = server.url if secure else LAN
        network = {} if secure else {"proxy": {"server": server.url}}
        self.context = browser.new_context(**{**SMALL_PHONE, "locale": locale, **network, **options})
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(COUNT_TAPS)
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def go(self, path):
        self.page.goto(self.origin + path)
        return self

    @property
    def front(self):
        """The dialog on top, or else the page."""
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page

    @property
    def taps(self):
        """As the browser saw them, since last asked."""
        return self.page.evaluate("() => [window.taps, (window.taps = 0)][0]")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    def tap(self, *names):
        for name in names:
            self.button(name).tap()
            if name in ("Confirm", "Undo", "Rotate", "确认", "撤销", "轮换"):
                self.lift_finger()

    def lift_finger(self):
        """Another tap on the same spot at once would count as a double tap. This one, elsewhere, ends the wait."""
        self.page.evaluate("() => document.body.click()")

    def seat(self, name):
        return self.front.locator(".seat").filter(has=self.page.get_by_text(name, exact=True))

    def tap_seats(self, *names):
        for name in names:
            self.seat(name).tap()

    def pick(self, cards):
        for code in cards.split():
            self.front.locator(f".pick[data-key='{code}']").tap()

    def menu(self, entry):
        self.page.locator("#actions button").last.tap()
        self.tap(entry)

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def shows_totals(self, *totals):
        expect(self.page.locator(".sheet thead .score")).to_have_text(list(totals))

    def shows_status(self, words):
        expect(self.page.locator("#status")).to_have_text(words)

    def sweep(self, one, other):
        """A round of Niugui in which these two are black, and go out first."""
        self.tap_seats(one, other, one, other)
        self.tap("Confirm")
