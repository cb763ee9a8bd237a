"""Behind PgBouncer in transaction mode, where each transaction may get another of PostgreSQL's connections."""

import re
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
import pytest

from tests.cast import BLACK_SWEEP, FOUR
from tests.postgres import own_postgres
from tests.servers import Installation, free_port, unavailable, wait_until
from tests.streams import listening

pytestmark = pytest.mark.operations

# Taking the connections in turn, and wiping each after use, makes anything that outlives a transaction fail at once.
SETTINGS = """
[databases]
postgres = host=127.0.0.1 port={postgres} user=niutally
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
server_reset_query_always = 1
"""


@pytest.fixture(scope="module")
def postgres():
    with own_postgres() as server:
        yield server


@pytest.fixture(scope="module")
def server(tmp_path_factory, postgres):
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer") or unavailable("no pgbouncer on PATH")
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as file:
        Path(file.name).write_text(SETTINGS.format(postgres=postgres.port, port=(port := free_port())))
        Path(file.name).chmod(0o644)
        made = Installation(tmp_path_factory.mktemp("pooled"), f"postgres://niutally@127.0.0.1:{port}/postgres")
        with subprocess.Popen([program, "-q", file.name], user=postgres.user) as pooler:
            try:
                made.token = made.create_club()
                yield made.start()
            finally:
                made.stop(signal.SIGKILL)
                pooler.kill()


@contextmanager
def after_a_live_round(server):
    with server.client(server.token) as club:
        session = club.post("sessions/", json={"game": "niugui", "players": [{"name": name} for name in FOUR]}).json()
        with listening(club, "stream/") as events:
            club.post(f"sessions/{session['id']}/rounds/", json=BLACK_SWEEP).raise_for_status()
            assert next(events)["event"] == "round.recorded"
            yield


def listeners(postgres):
    with psycopg.connect(postgres.url()) as direct:
        return direct.execute("SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'").fetchone()[0]


def test_streams_reports_backups_and_the_admins_pages_work(server, postgres):
    with after_a_live_round(server):
        assert listeners(postgres) == 0
    with server.client(server.token) as club:
        report = f"reports/{club.post('reports/', json={'kind': 'standings'}).json()['id']}/"
        wait_until(lambda: club.get(report).json()["status"] == "done", "the report")
    server.run("backup", server.folder / "club.backup")
    server.run("rebuild_statistics")
    server.run("verify_ledger")

    with httpx.Client(base_url=server.url, trust_env=False, follow_redirects=True, timeout=60) as browser:
        link = server.one_time_link(server.run("password_link", "owner").stdout)
        names = re.findall(r'name="(\w*password\w*)"', browser.get(link).text)
        form = dict.fromkeys(names, "correct horse battery")
        browser.post(link, data={**form, "csrfmiddlewaretoken": browser.cookies["csrftoken"]})

        def links_on(page):
            return set(re.findall(r'href="(/admin/[^"?#]*)"', browser.get(page).raise_for_status().text))

        pages = {page for entry in links_on("/admin/") for page in links_on(entry)}
        assert len(pages) > 30
        assert [page for page in pages if browser.get(page).status_code >= 500] == []
    assert "Traceback" not in server.output


def test_it_listens_by_the_direct_address_where_it_has_one(server, postgres):
    server.stop()
    server.environment["NIUTALLY_LISTEN_URL"] = postgres.url()

    with after_a_live_round(server.start()):
        wait_until(lambda: listeners(postgres) == 1, "the server to listen")
