"""A browser the size of a small phone, driven as someone at a table would drive it."""

import re
from contextlib import suppress

from playwright.sync_api import expect

PASSWORD = "correct horse battery"
PATIENCE_MS = 30_000
SMALL_PHONE = {"viewport": {"width": 360, "height": 720}, "is_mobile": True, "has_touch": True}
# A browser trusts localhost as it does HTTPS. Under this name, with the test's server as its proxy, it doesn't.
LAN = "http://laptop.test"
ON_A_LAN = {"NIUTALLY_ALLOWED_HOSTS": "laptop.test,localhost,127.0.0.1"}
COUNT_TAPS = "window.taps = 0; document.addEventListener('pointerup', () => (window.taps += 1), true)"
# A test taps faster than a person, and means each tap. A click at no place tells the pad that the last one is over.
MEAN_EACH_TAP = "addEventListener('pointerdown', () => dispatchEvent(new MouseEvent('click')), true)"
# In one turn of the page's loop, so that a slow machine can't stretch it into two taps.
DOUBLE_TAP = """(control, then) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = { bubbles: true, cancelable: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2 };
    const [first, second] = [1, 2].map(() => ["mousedown", "click"].map((kind) => new MouseEvent(kind, at)));
    dispatchEvent(new MouseEvent("click"));
    first.forEach((event) => control.dispatchEvent(event));
    const under = then ? document.querySelector(then) : document.elementFromPoint(at.clientX, at.clientY);
    second.forEach((event) => under.dispatchEvent(event));
}"""

SENDING = re.compile(r"^(Sending…|\d+ to send)$")

expect.set_options(timeout=PATIENCE_MS)


class Club:
    """The API as the owner, to set a table up and to see what was really recorded."""

    def __init__(self, client):
        self.client = client

    def ask(self, method, path, body=None):
        response = self.client.request(method, path, json=body)
        assert response.is_success, response.text
        return response.json()

    def table(self, game="niugui", names=("Ann", "Bo", "Cy", "Di"), **rules):
        players = [{"name": name} for name in names]
        return Table(self, self.ask("POST", "sessions/", {"game": game, "players": players, "rules": rules})["id"])


class Table:
    def __init__(self, club, session_id):
        self.club, self.path = club, f"sessions/{session_id}/"

    def get(self, path=""):
        return self.club.ask("GET", self.path + path)

    def post(self, path, body=None):
        return self.club.ask("POST", self.path + path, body or {})

    def reseat(self, *names):
        self.club.ask("PATCH", self.path, {"players": [{"name": name} for name in names]})

    def link(self, role="scorer"):
        return "/pad/" + self.post("links/", {"role": role})["url"].partition("/pad/")[2]

    def scores(self):
        """Of the rounds that stand, in order of play, by seat."""
        return [row["round"]["scores"] for row in self.get("sheet/")["rows"]]


class Phone:
    def __init__(self, browser, server, *, secure=False, locale="en-GB", deliberate=True, **options):
        self.origin = server.url if secure else LAN
        network = {} if secure else {"proxy": {"server": server.url}}
        self.context = browser.new_context(
            **{**SMALL_PHONE, "locale": locale, "reduced_motion": "reduce", **network, **options}
        )
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(f"{COUNT_TAPS}; {MEAN_EACH_TAP if deliberate else ''}")
        self.page = self.context.new_page()
        self.faults = []
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", lambda line: "Content Security" in line.text and self.faults.append(line.text))

    def go(self, path):
        self.page.goto(self.origin + path)
        return self

    def join(self, table, role="scorer"):
        self.go(table.link(role))
        self.shows_status("Live" if role == "scorer" else "Watching live")
        return self

    def sign_in(self):
        self.go("/signin/?next=/")
        self.page.fill("[name=username]", "owner")
        self.page.fill("[name=password]", PASSWORD)
        self.page.keyboard.press("Enter")
        self.page.wait_for_url(f"{self.origin}/")
        return self

    def network(self, on):
        self.context.set_offline(not on)

    @property
    def front(self):
        """The dialog on top, or else the page."""
        return self.page.locator("body:not(:has(dialog[open])), dialog[open]").last

    def count_taps(self):
        """As the browser saw them, since last asked."""
        return self.page.evaluate("() => [window.taps, (window.taps = 0)][0]")

    def button(self, name):
        return self.front.get_by_role("button", name=name, exact=True).last

    def tap(self, *names):
        for name in names:
            self.button(name).tap()

    def double_tap(self, control, then=None):
        """The second lands on whatever is now on that spot, or else on `then`, as if that had come under the finger."""
        control.evaluate(DOUBLE_TAP, then)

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
        """On the sheet, which is drawn only while it is in view."""
        tab = self.page.locator("#tabs [aria-pressed=true]").get_attribute("data-key")
        self.page.locator("#tabs [data-key=sheet]").dispatch_event("click")
        expect(self.page.locator(".sheet thead .score")).to_have_text(list(totals))
        self.page.locator(f"#tabs [data-key={tab}]").dispatch_event("click")
        # The phone shows a change before the server has it, and tests go on to ask the server.
        with suppress(AssertionError):
            expect(self.page.locator("#status")).not_to_have_text(SENDING, timeout=5000)

    def shows_scores(self, *scores):
        """Those that Confirm or Save would record."""
        expect(self.front.locator(".entry .score-grid .score")).to_have_text(list(scores))

    def shows_status(self, words):
        expect(self.page.locator("#status")).to_have_text(words)

    def sweep(self, one, other):
        """A round of Niugui in which these two are black, and go out first."""
        self.tap_seats(one, other, one, other)
        self.tap("Confirm")
