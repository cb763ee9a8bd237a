import signal

import pytest

from tests.servers import Installation, scratch_database_url
from tests.system.pad.phones import ON_A_LAN, PASSWORD, Club, Phone

SET_PASSWORD = f"u = User.objects.get(); u.set_password({PASSWORD!r}); u.save()"


@pytest.fixture(scope="session")
def pad_server(chromium, tmp_path_factory):
    with scratch_database_url() as url:
        server = Installation(tmp_path_factory.mktemp("pad"), url, NIUTALLY_THROTTLE="off", **ON_A_LAN)
        server.token = server.create_club()
        server.run("shell", "-c", SET_PASSWORD)
        try:
            yield server.start()
        finally:
            server.stop(signal.SIGKILL)


@pytest.fixture
def club(pad_server):
    with pad_server.client(pad_server.token) as client:
        yield Club(client)


@pytest.fixture
def phones(chromium, pad_server):
    """Makes phones. A script error or a breach of the content security policy on any of them fails the test."""
    made = []

    def new_phone(**options):
        made.append(Phone(chromium, pad_server, **options))
        return made[-1]

    yield new_phone
    for phone in made:
        phone.context.close()
    assert [fault for phone in made for fault in phone.faults] == []
