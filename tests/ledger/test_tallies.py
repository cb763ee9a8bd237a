from datetime import date, timedelta

import pytest

from ledger.db.rows import ROWS_PER_STATEMENT
from ledger.db.tallies import Tally
from ledger.stats.models import ClubDay


@pytest.mark.parametrize("count", [2, 2 * ROWS_PER_STATEMENT + 1])
def test_a_tally_of_any_size_adds_to_what_is_stored(cast, count):
    days = [date(2020, 1, 1) + timedelta(index) for index in range(count)]

    for some, rounds in ((days[1:], 5), (days, 2)):
        tally = Tally(ClubDay, ("club_id", "game", "day"), ("rounds",))
        for day in some:
            tally.add((cast.club.pk, "niugui", day), rounds)
        tally.save()

    assert dict(ClubDay.objects.values_list("day", "rounds")) == {**dict.fromkeys(days, 7), days[0]: 2}
