"""Celery's beat, timed by the monotonic clock so that setting the system's clock doesn't stop it."""

from time import monotonic
from typing import Any

from celery.beat import Scheduler
from celery.schedules import schedule

from ledger.clock import ClockWatch


class SteadyScheduler(Scheduler):
    """Sends each task at its interval. Celery's own scheduler stops for as long as the clock was set back.

    Every periodic task asks the database what is due, so nothing is remembered from one run to the next.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.last_sent: dict[str, float] = {}
        self.clock = ClockWatch()

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Sends the tasks that are due, and returns the seconds until the next one."""
        self.clock.look()
        now, waits = monotonic(), [float(self.max_interval or 1)]
        for name, entry in self.schedule.items():
            assert isinstance(entry.schedule, schedule), "only plain intervals are supported"
            if now - self.last_sent.setdefault(name, now) >= entry.schedule.seconds:
                self.last_sent[name] = now
                self.apply_entry(entry, producer=self.producer)
            waits.append(self.last_sent[name] + entry.schedule.seconds - now)
        return min(waits)
