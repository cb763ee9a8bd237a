"""A game that the service has never heard of works everywhere, on the defaults."""

import os
import signal

import pytest
from playwright.sync_api import expect

from tests.servers import ROOT, Installation, scratch_database_url, wait_until
from tests.system.pad.conftest import SET_PASSWORD
from tests.system.pad.phones import ON_A_LAN, Club, Phone

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    # Python runs this at the start of every process, those that the server starts too.
    (folder / "sitecustomize.py").write_text("from tests.toy_game import add_to_the_games\nadd_to_the_games()\n")
    with scratch_database_url() as url:
        made = Installation(folder, url, NIUTALLY_THROTTLE="off", PYTHONPATH=f"{folder}{os.pathsep}{ROOT}", **ON_A_LAN)
        made.token = made.create_club()
        made.run("shell", "-c", SET_PASSWORD)
        try:
            yield made.start()
        finally:
            made.stop(signal.SIGKILL)


@pytest.fixture
def club(server):
    with server.client(server.token) as client:
        yield Club(client)


def test_it_records_corrects_ranks_exports_and_verifies(server, club):
    table = club.table("highcard", ["Ann", "Bo", "Cy"], base=5)
    assert table.post("rounds/", {"winner": 0})["scores"] == [10, -5, -5]
    table.post("rounds/", {"scores": [1, 2, None]})
    club.ask("PUT", table.path + "rounds/1/", {"winner": 1, "reason": "misheard"})

    rows = club.ask("GET", "standings/?game=highcard")["results"]
    assert [(each["name"], each["total"], each["place"]) for each in rows] == [
        ("Bo", 12, 1),
        ("Ann", -4, 2),
        ("Cy", -8, 3),
    ]
    stats = f"players/{rows[0]['player']}/stats/?game=highcard"
    wait_until(lambda: not club.ask("GET", stats)["catching_up"], "the statistics")
    assert [each["record"]["won"] for each in club.ask("GET", stats)["head_to_head"]] == [2, 2]

    report = club.ask("POST", "reports/", {"kind": "standings", "format": "csv", "game": "highcard"})
    wait_until(lambda: club.ask("GET", f"reports/{report['id']}/")["status"] == "done", "the report")
    assert "1,Bo,12," in club.client.get(f"reports/{report['id']}/download/", follow_redirects=True).text
    assert "The ledger holds" in server.run("verify_ledger").stdout


def test_two_games_forms_of_one_name_are_both_in_the_document(server, club):
    schemas = club.ask("GET", f"{server.url}/api/v1/schema/")["components"]["schemas"]
    assert "spade_2" in schemas["NewRoundByResult"]["properties"]
    assert "winner" in schemas["NewRoundHighcardByResult"]["properties"]
    assert "NewRoundHighcardByHand" not in schemas


def test_the_pad_and_the_admin_take_it(chromium, server, club):
    table = club.table("highcard", ["Di", "Ed", "Flo"])
    table.post("rounds/", {"winner": 2})
    phone = Phone(chromium, server).sign_in()
    page = phone.page
    page.get_by_role("link", name="Flo").tap()
    phone.tap("3", "Next", "4", "Confirm")
    phone.shows_totals("+2", "+3", "−5")

    phone.go("/ranking/?game=highcard")
    page.get_by_role("link", name="Flo").tap()
    expect(page.locator(".record .total b")).to_have_text("−5")
    phone.sees("Worst opponent")

    phone.go(f"/admin/play/session/{table.get()['id']}/record/")
    phone.sees("By scores")
    phone.context.close()
    assert phone.faults == []
