"""Phones that keep recording rounds while something goes wrong, each retrying with its key as a client should."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.cast import FOUR
from tests.servers import wait_until

PHONES = 4
MOST_TRIES = 3000


class Tables:
    def __init__(self, club):
        seating = {"game": "niugui", "players": [{"name": name} for name in FOUR]}
        self.club, self.rounds = club, f"sessions/{club.post('sessions/', json=seating).json()['id']}/rounds/"
        self.acknowledged, self.phones = {}, []
        self.told_to_retry = self.cut_off = 0
        self.finishing = threading.Event()

    def send(self, points):
        """Gives the round, or None if it has to be sent again."""
        body, key = {"scores": [points, -points, 0, 0]}, {"Idempotency-Key": f"{self.rounds}{points}"}
        try:
            response = self.club.post(self.rounds, json=body, headers=key)
        except httpx.TransportError:
            self.cut_off += 1
            return None
        if response.status_code == 503 and "Retry-After" in response.headers:
            self.told_to_retry += 1
            return None
        assert response.status_code == 201, response.text
        return response.json()

    def keep_sending(self, points):
        for _ in range(MOST_TRIES):
            last_try = self.finishing.is_set()
            if played := self.send(points):
                self.acknowledged[points] = played
                points += PHONES
            if last_try:
                assert played, "the service hasn't recovered"
                return
            self.finishing.wait(0.02 if played else 0.2)
        raise AssertionError("the test never finished")

    def record(self, count):
        """Waits until that many more rounds have been acknowledged."""
        goal = len(self.acknowledged) + count
        wait_until(
            lambda: [each.result() for each in self.phones if each.done()] or len(self.acknowledged) >= goal, "rounds"
        )

    def stored(self):
        rounds, url = [], self.rounds
        while url:
            page = self.club.get(url).json()
            rounds, url = rounds + page["results"], page["next"] and self.rounds + "?" + page["next"].partition("?")[2]
        return rounds


@contextmanager
def busy_tables(club):
    """At the end, the session must hold each acknowledged round exactly once, as it was answered, and no other."""
    tables = Tables(club)
    with ThreadPoolExecutor(PHONES) as pool:
        tables.phones = [pool.submit(tables.keep_sending, first) for first in range(PHONES)]
        try:
            yield tables
        finally:
            tables.finishing.set()
    for phone in tables.phones:
        phone.result()
    assert tables.stored() == sorted(tables.acknowledged.values(), key=lambda played: played["number"])
    assert all(tables.send(points) == played for points, played in list(tables.acknowledged.items())[:20])
