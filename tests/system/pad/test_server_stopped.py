"""An evening of each game from first tap to results, with the server stopped throughout. Days later it goes in."""

from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from tests.servers import wait_until
from tests.system.pad.phones import Club, Phone, Table
from tests.system.pad.webkit import FIND, webkit_phone

pytestmark = pytest.mark.slow

# The last thing kept says for whom: "true" is someone signed in.
READY = "return navigator.serviceWorker.controller && localStorage['niutally.copy.refreshed']?.includes('true')"
FILL = """const [selector, text] = arguments, input = [...document.querySelectorAll(selector)].pop();
if (input) (input.value = text), input.dispatchEvent(new Event("input", { bubbles: true }));
return Boolean(input)"""
CLICK = "const found = document.querySelector(arguments[0]); found?.click(); return Boolean(found)"
PRESET = "[...document.querySelectorAll('details .chip')].find((chip) => chip.textContent === arguments[0]).click()"
NAME_BOX = "input[enterkeyhint=next]"
MEANWHILE = """
from datetime import timedelta
from django.db.models import F
from ledger.clubs.players import add_player
from ledger.play.abandoned import close_abandoned
Session.objects.update(changed_at=F("changed_at") - timedelta(days=3), opened_at=F("opened_at") - timedelta(days=3))
close_abandoned()
assert Session.objects.get().closed_at
add_player(Club.objects.get(), "gus")"""


class Chromium:
    """With the methods of `WebKitPhone`, so that one story drives both."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page

    def run(self, script, *arguments):
        self.page.wait_for_load_state()
        return self.page.evaluate(f"(given) => (function () {{ {script} }})(...given)", list(arguments))

    def go(self, path):
        self.phone.go(path)

    def tap(self, *names):
        for name in names:
            find = f"(given) => (function () {{ {FIND} }})(...given)"
            self.page.wait_for_function(find, arg=["button:enabled, a", name]).as_element().tap()

    def sees(self, text):
        self.phone.sees(text)

    def check_faults(self):
        assert self.phone.faults == []


@contextmanager
def chromium_phone(browser, server):
    phone = Phone(browser, server, secure=True)
    try:
        yield Chromium(phone)
    finally:
        phone.context.close()


def fill(phone, selector, text):
    wait_until(lambda: phone.run(FILL, selector, text), selector)


def click(phone, selector):
    wait_until(lambda: phone.run(CLICK, selector), selector)


def pick(phone, cards):
    for card in cards.split():
        click(phone, f".pick[data-key='{card}']")


def shows_results(phone, *places):
    phone.tap("Menu", "End session", "End session", "Results message")
    wait_until(lambda: phone.run("return document.querySelector('img.picture')?.naturalWidth") == 900, "the picture")
    assert "\n".join(places) in phone.run("return document.querySelector('textarea').value")


def an_evening_of_niugui(phone):
    phone.go("/")
    phone.sees("You can still start a table")
    phone.tap("New table")
    phone.sees("In order of play")
    click(phone, ".game[data-key=niugui]")
    phone.tap("Ann", "Bo", "Cy")
    fill(phone, NAME_BOX, "Gus")
    phone.tap("Start")
    phone.sees("Round 1")
    phone.tap("Ann", "Bo", "Ann", "Bo", "Confirm", "Gus", "Gus", "Gus", "Confirm")

    phone.tap("Menu", "Seats")
    fill(phone, NAME_BOX, "Hal")
    phone.tap("Save", "Rotate", "Menu", "House rules")
    fill(phone, "dialog .rules > label input[type=number]", "2")
    phone.tap("Save", "Hal", "Bo", "Hal", "Bo", "Confirm")
    phone.go(phone.run("return location.pathname"))
    phone.sees("Round 4")

    phone.tap("Sheet", "Round 1, not sent yet", "Correct", "By hand", "Ann", "5", "Bo", "Minus", "1", "Save")
    phone.tap("Round 2, not sent yet", "Add one before", "Cy", "Cy", "Cy", "Save")
    phone.tap("Menu", "Penalties and bonuses")
    fill(phone, "dialog input[type=number]", "7")
    fill(phone, "dialog input[maxlength]", "A misdeal")
    phone.tap("Save")
    shows_results(phone, "🥇 Hal +4", "🥈 Cy 0", "🥈 Gus 0", "4. Bo −3", "5. Ann −8")


def an_evening_of_niuniu(phone):
    phone.go("/")
    phone.tap("New table")
    phone.sees("In order of play")
    click(phone, ".game[data-key=niuniu]")
    phone.tap("Ann", "Bo", "Gus")
    phone.run(PRESET, "Niu 9 takes the bank")
    phone.tap("Start")
    phone.sees("What has Ann got?")
    phone.tap("Cards")
    pick(phone, "2S 3H 4C 6D 8S  3S 7H TC 4D 5S  KD QD JH AC 2D")
    phone.sees("Niu 9")
    phone.tap("Confirm", "Types")
    phone.sees("What has Bo got?")
    phone.tap("Niu 7", "Niu 1", "Niu niu", "Confirm")
    phone.sees("What has Ann got?")
    phone.tap("By hand", "4", "Next", "Minus", "1", "Confirm")
    shows_results(phone, "🥇 Ann +4", "🥈 Bo 0", "🥉 Gus −4")


@pytest.mark.parametrize("browser", ["chromium", "webkit"])
def test_an_evening_of_each_game_with_the_server_stopped(browser, installation, request):
    token = installation.create_club()
    installation.run("shell", "-c", "u = User.objects.get(); u.set_password('a made-up password'); u.save()")
    if browser == "webkit":
        opened = webkit_phone(installation, secure=True)
    else:
        opened = chromium_phone(request.getfixturevalue("chromium"), installation)
    with opened as phone, installation.client(token) as client:
        installation.start()
        club = Club(client)
        earlier = club.table()
        earlier.post("rounds/", {"scores": [9, -3, -3, -3]})
        installation.run("shell", "-c", "Membership.objects.update(player=Player.objects.get(name='Ann'))")
        phone.go("/rules/niugui/")
        phone.run("document.cookie = 'django_language=en; path=/'")
        phone.go(f"/signin/?next=/pad/hechi/{earlier.get()['id']}/")
        fill(phone, "[name=username]", "owner")
        fill(phone, "[name=password]", "a made-up password")
        phone.run("document.querySelector('[name=password]').form.submit()")
        phone.sees("Round 2")
        wait_until(lambda: phone.run(READY), "the phone to have kept the pad")
        installation.stop()

        phone.go(f"/pad/hechi/{earlier.path.split('/')[1]}/")
        phone.tap("Bo", "Bo", "Bo", "Confirm")
        an_evening_of_niugui(phone)
        an_evening_of_niuniu(phone)
        phone.go("/ranking/")
        phone.sees("This is how it stood at")
        phone.sees("+9")
        phone.go("/pad/hechi/players/2/")
        phone.sees("The server can't be reached")
        phone.go("/me/")
        phone.sees("This is how it stood at")
        phone.sees("Rounds won")
        phone.go("/check/?game=niuniu")
        pick(phone, "RJ 2H 5H 7H KH")
        phone.sees("Flush")
        phone.go("/rules/niuniu/")
        phone.check_faults()

        ended = datetime.now(UTC)
        installation.run("shell", "-c", MEANWHILE)
        installation.start()
        phone.go("/")
        wait_until(
            lambda: not phone.run("return Object.keys(localStorage).some((key) => key.includes('.pending.'))"),
            "it all to go in",
        )
        phone.check_faults()

        sessions = {each["game"]: each for each in club.ask("GET", "sessions/?closed=true")["results"]}
        niugui, niuniu = (Table(club, sessions[game]["id"]) for game in ("niugui", "niuniu"))
        assert earlier.scores() == [[9, -3, -3, -3], [-3, 9, -3, -3]]
        assert niugui.scores() == [[5, -1, -2, -2], [-3, -3, 9, -3], [-3, -3, -3, 9], [None, 4, -4, -4, 4]]
        assert niugui.get("sheet/")["adjusted"] == [-7, 0, 0, 0, 0]
        assert niuniu.scores() == [[-3, 2, 1], [3, -1, -2], [4, -1, -3]]
        assert [row["round"]["facts"].get("banker") for row in niuniu.get("sheet/")["rows"]] == [0, 1, None]
        assert all("gus" in [line["name"] for line in each["totals"]] for each in sessions.values())
        assert all(datetime.fromisoformat(each["closed_at"]) < ended for each in sessions.values())
        assert [len(club.ask("GET", path)["results"]) for path in ("sessions/", "players/")] == [3, 6]
