import pytest


@pytest.fixture
def open_server(db, settings):
    settings.SIGNUP_OPEN = True


@pytest.fixture
def throttled(settings):
    settings.THROTTLE = True
