"""Which catching up is heavy enough for a side process."""

from ledger.stats import catching_up, tasks
from ledger.stats.catching_up import clubs_behind
from ledger.stats.models import Progress
from tests.cast import BLACK_SWEEP


def test_only_work_that_goes_through_many_rounds_runs_aside(cast, api, monkeypatch):
    monkeypatch.setattr(catching_up, "MANY_ROUNDS", 4)
    table = api.open()

    def goes_aside(*days):
        for day in days:
            api.create(f"{table}rounds/", {**BLACK_SWEEP, "played_at": f"2024-03-{day:02}"})
        Progress.objects.update(busy_until=cast.club.created_at)
        calls = []
        monkeypatch.setattr(tasks, "run_aside", lambda work, *args: calls.append(work(*args)))
        tasks.catch_up_statistics()
        Progress.objects.update(busy_until=cast.club.created_at)
        assert clubs_behind() == []
        return bool(calls)

    assert [goes_aside(1, 2, 3, 4), goes_aside(5), goes_aside(5), goes_aside(1)] == [True, False, False, True]
