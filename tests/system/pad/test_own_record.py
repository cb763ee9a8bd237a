"""The three tabs, as a member who only plays would use them."""

import signal

import pytest
from playwright.sync_api import expect

from tests.servers import Installation, scratch_database_url, wait_until
from tests.system.pad.phones import ON_A_LAN, Club, Phone, Table
from tests.system.pad.test_first_visit import BYTES_SENT

pytestmark = pytest.mark.slow

NAMES = ["<i>Ann</i>", "Bo", "Cy", "Di"]
SWEEP = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}
LINKS = "[...document.querySelectorAll('a[href]')].map((link) => link.pathname + link.search)"


def evening(club, day, *rounds):
    players = [{"name": name} for name in NAMES]
    opened = club.ask("POST", "sessions/", {"game": "niugui", "players": players, "opened_at": f"{day}T20:00"})
    table = Table(club, opened["id"])
    table.post("rounds/batch/", {"rounds": [{**each, "played_at": f"{day}T21:00"} for each in rounds]})
    table.post("close/")


@pytest.fixture(scope="module")
def pad_server(chromium, tmp_path_factory):
    """A server of its own, since these tests count the club's tables. Cy has +34 in the season, and +28 in all."""
    with scratch_database_url() as url:
        server = Installation(tmp_path_factory.mktemp("record"), url, NIUTALLY_THROTTLE="off", **ON_A_LAN)
        server.token = server.create_club()
        try:
            with server.start().client(server.token) as client:
                club = Club(client)
                for day in range(1, 18):
                    evening(club, f"2021-03-{day:02}", SWEEP)
                evening(club, "2020-05-01", *[{"scores": [-3, 9, -3, -3]}] * 2)
                club.ask("POST", "seasons/", {"name": "Spring", "first_day": "2021-03-01", "last_day": "2021-03-31"})
                wait_until(lambda: not club.ask("GET", "ratings/")["catching_up"], "the statistics")
            yield server
        finally:
            server.stop(signal.SIGKILL)


def follow(phone: Phone, name):
    phone.page.get_by_role("link", name=name).first.tap()


def assert_no_link_refuses(phone):
    for path in set(phone.page.evaluate(LINKS)):
        assert phone.page.evaluate("(path) => fetch(path).then((answer) => answer.status)", path) == 200, path


def test_a_viewer_finds_their_record_and_is_offered_nothing_that_refuses_them(club, phones):
    phone = phones().go("/join/#" + club.ask("POST", "join-link/", {"role": "viewer"})["secret"])
    page, total = phone.page, phone.page.locator(".record .total b")
    phone.tap("Cy", "I am Cy. Join")
    expect(total).to_have_text("+28")
    page.get_by_label("Period").select_option(label="Spring")
    expect(total).to_have_text("+34")
    expect(page.get_by_role("link", name="Best partner")).to_contain_text("<i>Ann</i>")
    expect(page.locator(".role").first).to_contain_text("As black+3417 won, 0 drawn, 0 lost")
    page.locator(".curve svg").tap(position={"x": 2, "y": 40})
    phone.sees("Mar 1, 2021: +2, making +2")
    phone.tap("Season card")
    assert page.locator("dialog img").evaluate("(card) => card.decode().then(() => card.naturalWidth)") == 900
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    assert_no_link_refuses(phone)

    follow(phone, "Ranking")
    expect(page.locator(".standings b")).to_have_text(["<i>Ann</i>", "Cy", "Bo", "Di"])
    assert_no_link_refuses(phone)
    page.get_by_label("Period").select_option(label="Spring")
    expect(page.locator(".standings .mine .score")).to_have_text("+34")
    follow(phone, "Bo")
    expect(total).to_have_text("−34")
    page.go_back()
    expect(page.locator(".standings .mine .score")).to_have_text("+34")

    follow(phone, "Tables")
    tables = page.locator("#past .session")
    expect(tables).to_have_count(15)
    expect(page.get_by_role("button", name="Same table again")).to_have_count(0)
    assert_no_link_refuses(phone)
    phone.tap("Earlier tables")
    expect(tables).to_have_count(18)
    page.get_by_label("On or before").fill("2021-03-01")
    expect(tables).to_contain_text(["Mar 1, 2021", "May 1, 2020"])
    expect(tables).to_have_count(2)

    for locale, tab, drawn in (
        ("zh-CN", "/", ".session"),
        ("zh-TW", "/ranking/", ".medal"),
        ("zh-CN", "/me/", ".record"),
    ):
        fresh = phones(locale=locale, storage_state=phone.context.storage_state()).go(tab)
        expect(fresh.page.locator(drawn).first).to_be_visible()
        assert 30_000 < fresh.page.evaluate(BYTES_SENT) < 150_000, tab


def test_the_public_link_leads_to_players_but_not_to_tables(club, phones):
    club.ask("POST", "standings/link/", {})
    url = club.ask("PATCH", "standings/link/", {"shows_players": True})["url"]
    phone = phones().go("/standings/" + url.rpartition("/")[2])
    follow(phone, "Cy")
    follow(phone, "Favourite opponent")
    expect(phone.page.locator(".record h2")).to_have_text("Di")
    assert all(path.startswith(("/standings/", "/privacy/")) for path in phone.page.evaluate(LINKS))
    assert_no_link_refuses(phone)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
def test_the_results_message_is_the_same_in_the_api_as_on_the_pad(club, phones, locale):
    table = Table(club, club.ask("GET", "sessions/past/?to=2020-12-31")["results"][0]["id"])
    page = phones(locale=locale).go(table.link("viewer")).page
    page.locator(".winner + .row .primary").tap()
    in_the_api = club.client.get(table.path + "results/", headers={"Accept-Language": locale}).json()["text"]
    expect(page.locator("dialog textarea")).to_have_value(in_the_api)
