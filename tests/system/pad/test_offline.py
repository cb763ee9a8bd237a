"""The network goes and comes back. Each round is recorded once, or stays on the phone until the scorer chooses."""

import pytest
from playwright.sync_api import expect

from tests.servers import wait_until

pytestmark = pytest.mark.slow

ANN_AND_CY = [2, -2, 2, -2]
ANN_AND_BO = [2, 2, -2, -2]
THEIRS = [9, -3, -3, -3]
ANYTHING_QUEUED = "() => Object.keys(localStorage).some((key) => key.includes('pending.'))"


@pytest.fixture
def table(club):
    return club.table()


def sweep_and_lose_the_answer(phone, one, other):
    """The round reaches the server, and nothing comes back."""

    def lose(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    # An earlier round whose answer was lost may still be being confirmed, and would be the one to fail.
    wait_until(lambda: not phone.page.evaluate(ANYTHING_QUEUED), "the queue to empty")
    phone.page.route("**/api/**", lose)
    with phone.page.expect_event("requestfailed", lambda request: request.method == "POST"):
        phone.sweep(one, other)


def test_rounds_wait_survive_a_reload_and_go_through_once(club, phones):
    table = club.table(names=["Ann", "Bo", "Cy", "Di", "Ed"])
    phone, watcher = phones().join(table), phones()
    # The pad asks for deals once its stream is ready, and only then has it a place to resume from.
    with watcher.page.expect_request(lambda request: "/deals/" in request.url):
        watcher.join(table, "viewer")
    phone.network(False)
    watcher.network(False)
    phone.sweep("Ann", "Cy")
    phone.sweep("Ann", "Di")
    phone.tap("Undo", "Rotate")
    phone.sweep("Ed", "Bo")
    phone.shows_status("Offline · 3 to send")

    phone.page.route("**/api/**", lambda route: route.abort())
    phone.page.on("dialog", lambda warning: warning.accept())
    phone.network(True)
    phone.page.reload()
    phone.shows_totals("+2", "0", "0", "−4", "+2")
    expect(phone.page.locator(".sheet .pending")).to_have_count(2)
    assert table.scores() == []

    phone.page.unroute("**/api/**")
    phone.shows_status("Live")
    assert table.scores() == [[*ANN_AND_CY, None], [None, 2, -2, -2, 2]]
    with watcher.page.expect_request("**/stream/") as resumed:
        watcher.network(True)
    assert resumed.value.headers["last-event-id"].isdigit()
    watcher.shows_totals("+2", "0", "0", "−4", "+2")
    watcher.sees("Watching live")


def test_a_double_tap_and_a_lost_answer_each_record_once_and_undo_reaches_the_server(table, phones):
    phone = phones(secure=True, service_workers="block").join(table)
    table.post("rounds/", {"scores": THEIRS})
    phone.sees("Round 2")
    phone.tap_seats("Ann", "Cy", "Ann", "Cy")
    phone.double_tap(phone.button("Confirm"), then="[data-key^=undo]")
    phone.shows_status("Live")
    assert table.scores() == [THEIRS, ANN_AND_CY]

    sweep_and_lose_the_answer(phone, "Ann", "Bo")
    assert table.scores() == [THEIRS, ANN_AND_CY, ANN_AND_BO]
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.page.reload()
    phone.shows_status("Live")

    sweep_and_lose_the_answer(phone, "Ann", "Cy")
    phone.tap("Undo")
    phone.page.unroute_all(behavior="ignoreErrors")
    phone.page.reload()
    phone.sees("Round 4")
    wait_until(lambda: table.get("rounds/4/")["voided"], "the undo to arrive")
    assert table.scores() == [THEIRS, ANN_AND_CY, ANN_AND_BO]
    assert table.get()["next_round"] == 5


def test_when_another_phone_took_the_number_the_scorer_sees_both_and_chooses(club, phones):
    phone = phones()
    choices = {
        "Another round: keep both": [THEIRS, ANN_AND_CY, ANN_AND_BO],
        "The same round: keep theirs": [THEIRS, ANN_AND_BO],
        "The same round: use mine": [ANN_AND_CY, ANN_AND_BO],
    }
    for choice, recorded in choices.items():
        table = club.table()
        phone.join(table).network(False)
        phone.sweep("Ann", "Cy")
        phone.sweep("Ann", "Bo")
        table.post("rounds/", {"scores": THEIRS})
        phone.network(True)

        expect(phone.page.locator("dialog .score")).to_have_text(["+9", "−3", "−3", "−3", "+2", "−2", "+2", "−2"])
        assert table.scores() == [THEIRS]
        phone.tap(choice)
        phone.shows_status("Live")
        assert table.scores() == recorded


def test_a_round_begun_before_another_phone_recorded_it_is_not_added_unasked(table, phones):
    phone = phones().join(table)
    phone.tap_seats("Ann", "Cy")
    table.post("rounds/", {"scores": ANN_AND_CY})
    phone.shows_totals("+2", "−2", "+2", "−2")

    phone.tap_seats("Ann", "Cy")
    phone.tap("Confirm", "The same round: keep theirs")

    phone.shows_status("Live")
    assert table.scores() == [ANN_AND_CY]


def test_when_the_seats_changed_the_scorer_says_whose_round_it_is(club, phones):
    phone = phones()
    choices = {
        "Record for the players as entered": {"Ann": 4, "Bo": -4, "Cy": 4, "Di": -4},
        "Record for those in the seats now": {"Ann": -4, "Bo": 4, "Cy": 4, "Di": -4},
    }
    for choice, totals in choices.items():
        table = club.table()
        phone.join(table).network(False)
        phone.sweep("Ann", "Cy")
        phone.sweep("Ann", "Cy")
        table.reseat("Bo", "Ann", "Cy", "Di")
        phone.network(True)

        expect(phone.page.locator(".seats-then .clip")).to_have_text(["Ann", "Bo", "Cy", "Di", "Bo", "Ann", "Cy", "Di"])
        phone.tap(choice)
        phone.shows_status("Live")
        assert {line["name"]: line["total"] for line in table.get()["totals"]} == totals


def test_rounds_outlast_a_closed_session_and_a_revoked_link(table, phones):
    phone = phones().join(table)
    phone.network(False)
    phone.sweep("Ann", "Cy")
    table.post("close/")
    phone.network(True)
    phone.sees("choose Reopen in its menu")
    table.post("reopen/")
    phone.shows_status("Live")
    assert table.scores() == [ANN_AND_CY]

    phone.network(False)
    phone.sweep("Ann", "Bo")
    table.post(f"links/{table.get('links/')['results'][0]['id']}/revoke/")
    phone.network(True)
    phone.sees("This link no longer works.")
    phone.sees("Unsent rounds are kept on this phone.")
    phone.join(table)
    assert table.scores() == [ANN_AND_CY, ANN_AND_BO]


def test_where_the_address_is_trusted_it_installs_and_opens_with_no_network(table, phones):
    phone = phones(secure=True).join(table)
    page = phone.page
    wait_until(lambda: page.evaluate("navigator.serviceWorker.controller !== null"), "the service worker")
    faults = phone.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    phone.network(False)
    phone.context.route("**/*", lambda route: route.abort())
    phone.go("/")
    page.get_by_role("link", name="Ann").tap()
    phone.sweep("Ann", "Cy")
    page.reload()
    phone.shows_status("Offline · 1 to send")

    phone.context.unroute("**/*")
    phone.network(True)
    phone.shows_status("Live")
    assert table.scores() == [ANN_AND_CY]
