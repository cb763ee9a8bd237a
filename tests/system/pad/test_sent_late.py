"""What was done offline meets a server on which things have changed meanwhile."""

import json

import pytest

from tests.servers import ROOT, wait_until
from tests.system.pad.phones import PASSWORD, Club, Phone, Table

pytestmark = pytest.mark.slow

KEPT = "Boolean(navigator.serviceWorker.controller && localStorage['niutally.copy.refreshed']?.includes('true'))"
STORE = "(items) => Object.entries(items).forEach(([key, value]) => localStorage.setItem(key, JSON.stringify(value)))"


def test_a_new_name_that_has_come_to_fit_two_players_is_asked_about(club, phones):
    club.table()
    phone = phones(secure=True).sign_in()
    wait_until(lambda: phone.page.evaluate(KEPT), "the phone to have kept the pad")
    phone.context.route("**/api/**", lambda route: route.abort())
    phone.go("/pad/hechi/new/")
    phone.tap("Niugui 4 players")
    phone.page.get_by_label("Player's name").fill("Ann, Bo, Cy, Twin")
    phone.tap("Start")
    phone.sweep("Ann", "Twin")
    phone.shows_status("Offline · 2 to send")
    _elder, younger = (club.ask("POST", "players/", {"name": "Twin", "label": each}) for each in ("elder", "younger"))

    phone.context.unroute("**/api/**")
    phone.sees("Who is Twin?")
    phone.tap("Twin (younger)")

    phone.shows_status("Live")
    table = Table(club, phone.page.url.split("/")[-2])
    assert (table.get()["players"][3], table.scores()) == (younger["id"], [[2, -2, -2, 2]])
    phone.sweep("Twin (younger)", "Bo")
    phone.shows_totals("0", "0", "−4", "+4")


def test_of_two_corrections_the_scorer_chooses_and_the_question_names_the_sheets_row(club, phones):
    table = club.table()
    for _round in range(2):
        table.post("rounds/", {"scores": [3, -1, -1, -1]})
    table.post("rounds/1/void/", {"reason": "A slip"})
    phone = phones().join(table)
    phone.network(False)
    phone.tap("Sheet", "Round 1", "Correct", "6", "Save")
    phone.shows_totals("+6", "−1", "−1", "−4")
    club.ask("PUT", f"{table.path}rounds/2/", {"scores": [9, -3, -3, -3], "reason": "A slip"})

    phone.network(True)
    phone.sees("Correct · Round 1")
    assert table.scores() == [[9, -3, -3, -3]]
    phone.tap("Use mine")

    phone.shows_status("Live")
    assert table.scores() == [[6, -1, -1, -4]]


def test_what_the_release_left_unsent_on_a_phone_is_shown_offline_and_goes_in(chromium, installation):
    """The fixture is the release's own storage after two made-up tables went offline. Never make it again."""
    stored = json.loads((ROOT / "tests/fixtures/unsent-on-a-phone.json").read_text(encoding="utf-8"))
    token = installation.create_club()
    installation.run("shell", "-c", f"u = User.objects.get(); u.set_password({PASSWORD!r}); u.save()")
    phone = Phone(chromium, installation.start(), secure=True, service_workers="block")
    with phone.context, installation.client(token) as client:
        niugui = Club(client).table(names=["Ann", "Bo", "Cy", "Di", "Ed"])
        niuniu = Club(client).table("niuniu", ["Ann", "Bo", "Cy"], banker="niu_niu", bank_from="niu_9")
        phone.sign_in().context.route("**/api/**", lambda route: route.abort())
        phone.page.evaluate(STORE, stored)

        phone.go("/pad/hechi/2/").shows_totals("+1", "0", "−1")
        phone.go("/pad/hechi/1/").sees("Sitting out: Ann")
        phone.context.unroute("**/api/**")

        phone.shows_status("Live")
        wait_until(lambda: niuniu.scores() == [[4, -2, -2], [-3, 2, 1]], "the other table's rounds")
        assert niugui.scores() == [[2, -2, 2, -2, None], [None, 2, -2, -2, 2]]
        assert (niugui.get()["sitting_out"], niuniu.get()["due_seat"], phone.faults) == ([0], 1, [])
