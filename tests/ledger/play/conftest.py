import pytest

from ledger.upkeep.verifying import club_findings


@pytest.fixture(autouse=True)
def _the_ledger_holds_afterwards(cast):
    yield
    assert club_findings(cast.club) == []
