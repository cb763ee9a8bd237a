"""Closed-loop HTTP clients on loopback, light enough to leave the cores to the server."""

import http.client
import json
import secrets
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

A_ROUND = {"spade_2": 0, "spade_3": 2, "finish": [0, 2]}


class Phone:
    """One kept-alive connection."""

    def __init__(self, port, token=""):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)
        self.headers = {"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})}

    def post(self, path, body, key=None):
        headers = {**self.headers, "Idempotency-Key": key or secrets.token_hex(16)}
        return self._ask("POST", path, json.dumps(body).encode(), headers)

    def get(self, path, headers):
        return self._ask("GET", path, None, {**self.headers, **headers})

    def _ask(self, *request):
        self.connection.request(*request)
        response = self.connection.getresponse()
        return response.status, response.read()

    def open_table(self, slug, table):
        """Gives the session's id."""
        seating = {"game": "niugui", "players": [{"name": f"{name} {table}"} for name in "东南西北"]}
        status, answer = self.post(f"/api/v1/clubs/{slug}/sessions/", seating)
        assert status == 201, answer
        return json.loads(answer)["id"]


@dataclass
class Load:
    statuses: Counter
    rate: float
    slowest: float


def keep_posting(targets, body, seconds):
    """`targets` are pairs of a phone and a path; each posts again as soon as it is answered."""

    def post_until_time(target):
        phone, path = target
        answers = []
        while (sent := time.perf_counter()) < started + seconds:
            answers.append((phone.post(path, body)[0], time.perf_counter() - sent))
        return answers

    with ThreadPoolExecutor(len(targets)) as phones:
        started = time.perf_counter()
        answers = [answer for each in phones.map(post_until_time, targets) for answer in each]
    statuses = Counter(status for status, _seconds in answers)
    return Load(statuses, statuses[201] / (time.perf_counter() - started), max(took for _status, took in answers))
