"""The file that Windows users double-click, under Wine."""

import re
import socket
import sqlite3
import struct
from contextlib import ExitStack, chdir, closing
from io import BytesIO
from selectors import EVENT_READ, DefaultSelector

import httpx
import pytest
import xlsxwriter

from tests.cast import BLACK_SWEEP, FOUR
from tests.operations.wine import WindowsLaptop, windows_path
from tests.servers import wait_until
from tests.streams import listening

pytestmark = pytest.mark.operations


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    made = WindowsLaptop(tmp_path_factory.mktemp("windows"))
    try:
        with chdir(made.project):
            made.start(seconds=600)
            made.token = made.create_club()
            yield made
    finally:
        made.shut_down()


@pytest.fixture
def club(laptop):
    with laptop.client(laptop.token) as client:
        yield client


def test_it_opens_the_set_up_link_in_chinese_and_draws_a_qr_code_that_gbk_can_hold(laptop):
    link = wait_until(lambda: re.search(r"The browser opens (\S+)", laptop.output), "the browser")[1]

    assert link == laptop.one_time_link()
    assert "登录" in httpx.get(f"{laptop.url}/signin/", trust_env=False, timeout=60).text
    assert laptop.output.count("\x1b[7m") > 100 or "on no network" in laptop.output
    assert "Traceback" not in laptop.output


def test_it_records_a_round_imports_a_workbook_makes_a_report_and_backs_up(laptop, club):
    session = club.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]}).json()
    with listening(club, "stream/") as events:
        club.post(f"sessions/{session['id']}/rounds/", json=BLACK_SWEEP).raise_for_status()
        assert next(events)["event"] == "round.recorded"
    with xlsxwriter.Workbook(saved := BytesIO()) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([FOUR, [9, -3, -3, -3], [1, 1, -1, -1]]):
            sheet.write_row(number, 0, row)

    imported = club.post("imports/", data={"game": "niugui"}, files={"file": ("周五.xlsx", saved.getvalue())})
    assert imported.status_code == 201, imported.text
    standings = club.get("standings/?game=niugui").json()["results"]
    assert {line["name"]: line["total"] for line in standings} == dict(zip(FOUR, [12, -4, -2, -6], strict=True))

    report = f"reports/{club.post('reports/', json={'kind': 'standings'}).json()['id']}/"
    wait_until(lambda: club.get(report).json()["status"] == "done", "the report", seconds=180)
    assert club.get(f"{report}download/").content.startswith(b"PK")

    laptop.run("backup", windows_path(backup := laptop.folder / "club.backup"))
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT count(*) FROM play_round").fetchone() == (3,)
    laptop.run("verify_ledger")


def test_it_takes_connections_after_phones_reset_theirs(laptop):
    for _ in range(200):
        with socket.create_connection(("127.0.0.1", laptop.port)) as phone:
            phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    assert httpx.get(f"{laptop.url}/healthz", trust_env=False, timeout=60).is_success


def test_more_sockets_than_select_can_watch_stop_neither_it_nor_an_open_stream(laptop, club):
    with listening(club, "stream/") as events, ExitStack() as phones, DefaultSelector() as hung_up:
        for _ in range(600):
            hung_up.register(phones.enter_context(socket.create_connection(("127.0.0.1", laptop.port))), EVENT_READ)
        # conda-forge's build can watch more than python.org's 512, so surviving them proves too little.
        wait_until(lambda: len(hung_up.select(0)) > 600 - 512, "the server to drop the surplus")

        with laptop.client(laptop.token) as newcomer:
            newcomer.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]})
        assert next(events)["event"] == "session.opened"
