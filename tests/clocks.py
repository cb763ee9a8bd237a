"""A wall clock that a test can set, with beat watching it."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from ledger.clock import ClockWatch


class _LikeDatetime(type):
    def __instancecheck__(cls, value):
        return isinstance(value, datetime)


class Clock:
    def __init__(self, monkeypatch):
        self.ahead, self.running = timedelta(), 0
        # `timezone.now` itself is held by the models' defaults, so what it calls is replaced.
        monkeypatch.setattr("django.utils.timezone.datetime", _LikeDatetime("datetime", (), {"now": self.now}))
        monkeypatch.setattr("ledger.clock.time", SimpleNamespace(monotonic=lambda: self.running))
        self.watch = ClockWatch()
        self.watch.look()

    def now(self, tz=UTC):
        return datetime.now(tz) + self.ahead

    def leap(self, **by):
        self.ahead += timedelta(**by)

    def run(self, minutes):
        """Time really passes."""
        self.watch.look()
        for _minute in range(minutes):
            self.ahead, self.running = self.ahead + timedelta(minutes=1), self.running + 60
            self.watch.look()
