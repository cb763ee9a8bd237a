import os
import shutil
import signal

import pytest
from django.db import connection
from django.test import RequestFactory, override_settings

from ledger.access.devices import add_device
from ledger.journal import guards
from tests.cast import Api, Cast
from tests.clocks import Clock
from tests.redis_server import RedisServer
from tests.servers import Installation, scratch_database_url, unavailable


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that starts a browser or a server is a slow one."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker("browser")
        if not item.get_closest_marker("operations") and {"chromium", "installation"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def _flush_past_the_guards():
    """The flush that ends a committing test must lift the journal's triggers. Its post_migrate puts them back."""
    operations = type(connection.ops)
    flush = operations.execute_sql_flush

    def unguarded_flush(self, statements):
        guards.remove(self.connection.alias)
        flush(self, statements)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(operations, "execute_sql_flush", unguarded_flush)
        yield


@pytest.fixture(scope="session", autouse=True)
def _quick_clients():
    """Otherwise WhiteNoise would index every static file anew for each test client."""
    with override_settings(WHITENOISE_AUTOREFRESH=True):
        yield


@pytest.fixture(autouse=True)
def _quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def api(cast):
    """The API as the club's owner."""
    return cast.owner


@pytest.fixture
def phone_of():
    """The API with a member's user token."""
    return lambda member: Api(add_device(member.user, RequestFactory().get("/"))[1], member.slug)


@pytest.fixture
def clock(monkeypatch, settings, tmp_path):
    """The wall clock, to be set. It brings a data folder of its own, where the last believed time is kept."""
    settings.DATA_DIR = tmp_path
    return Clock(monkeypatch)


@pytest.fixture
def installation(tmp_path):
    """An empty installation on the kind of database under test, not yet started."""
    with scratch_database_url() as url:
        made = Installation(tmp_path / "installation", url)
        yield made
        made.stop(signal.SIGKILL)


@pytest.fixture
def redis_server(tmp_path):
    """Running. Give its `url` to an installation as REDIS_URL."""
    server = RedisServer(tmp_path)
    try:
        yield server.start()
    finally:
        server.stop()


@pytest.fixture(scope="session")
def launch_chromium():
    """Starts a browser, with any further flags."""
    from playwright.sync_api import sync_playwright

    # The shell draws no window of its own, which makes it far quicker.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    program = os.environ.get("NIUTALLY_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if program is None:
        unavailable("no Chromium on PATH, and NIUTALLY_TEST_CHROMIUM isn't set")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        yield lambda *flags: playwright.chromium.launch(executable_path=program, args=[*quiet, *flags])


@pytest.fixture(scope="session")
def chromium(launch_chromium):
    with launch_chromium() as browser:
        yield browser
