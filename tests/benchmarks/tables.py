"""Eight tables that each send a round a second, while a phone reads its sheet and a monitor asks for /healthz."""

import http.client
import json
import secrets
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from tests.benchmarks.load import Phone

RETRY_SECONDS, MOST_TRIES = 2, 150
NIUNIU_ROUND = {"banker": 0, "seats": [{"type": kind} for kind in ("niu_7", "niu_9", "no_niu", "niu_3")]}


@dataclass
class Timings:
    """In seconds."""

    rounds: list = field(default_factory=list)
    reads: list = field(default_factory=list)
    failures: list = field(default_factory=list)
    resent: list = field(default_factory=list)
    """The 503s after which a round was sent again."""


@contextmanager
def repeating(works, period=1.0):
    """Runs each in a thread of its own once a period, evenly staggered. One that is late runs again at once."""
    over, errors = threading.Event(), []

    def repeat(work, due):
        try:
            while not over.wait(due - time.monotonic()):
                work()
                due = max(due + period, time.monotonic())
        except Exception as error:
            errors.append(error)

    now = time.monotonic()
    threads = [
        threading.Thread(target=repeat, args=[work, now + period * index / len(works)])
        for index, work in enumerate(works)
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()
    if errors:
        raise errors[0]


class Tables:
    def __init__(self, port, clubs):
        """`clubs` has a slug and a token for each table."""
        self.port, self.seated, self.recorded = port, [], []
        for index, (slug, token) in enumerate(clubs):
            seating = {"game": "niuniu", "players": [{"name": f"{name} {index}"} for name in "东南西北"]}
            status, answer = Phone(port, token).post(f"/api/v1/clubs/{slug}/sessions/", seating)
            assert status == 201, answer
            self.seated.append((token, f"/api/v1/clubs/{slug}/sessions/{json.loads(answer)['id']}/"))

    def _record(self, path, timings, phone):
        """Sends a round as the pad does: again with its key, for as long as it is told to wait."""
        key = secrets.token_hex(16)
        for _ in range(MOST_TRIES):
            status, answer = phone.post(path + "rounds/", NIUNIU_ROUND, key)
            if status != 503:
                break
            timings.resent.append(status)
            time.sleep(RETRY_SECONDS)
        self.recorded.append(path)
        return status, answer

    def lost_or_doubled(self):
        """How many rounds the server's sessions are away from those that the tables have played."""
        stored = {path: json.loads(Phone(self.port, token).get(path, {})[1]) for token, path in self.seated}
        return sum(abs(session["next_round"] - 1 - self.recorded.count(path)) for path, session in stored.items())

    @contextmanager
    def playing(self):
        timings = Timings()

        def timed(kept, token, ask):
            phone = Phone(self.port, token)

            def work():
                started = time.perf_counter()
                try:
                    status, _answer = ask(phone)
                except (OSError, http.client.HTTPException) as error:
                    status = type(error).__name__
                    phone.connection.close()
                kept.append(time.perf_counter() - started)
                if status not in (200, 201):
                    timings.failures.append(status)

            return work

        works = [timed(timings.rounds, token, partial(self._record, path, timings)) for token, path in self.seated]
        token, path = self.seated[0]
        works.append(timed(timings.reads, token, lambda phone: phone.get(path + "sheet/?last=20", {})))
        works.append(timed(timings.reads, "", lambda phone: phone.get("/healthz", {})))
        with repeating(works):
            yield timings
