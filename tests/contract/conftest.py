import pytest

from tests.access.test_every_route import world  # noqa: F401
from tests.contract.documents import generated


@pytest.fixture(scope="session")
def document():
    return generated()
