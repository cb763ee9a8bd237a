"""Limits by cost, and the threads that costly requests have to themselves."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest

from ledger.access.request_counts import request_counts
from ledger.api import costly_requests
from ledger.api.costly_requests import CostlyRequests
from ledger.api.whole_bodies import WholeBodies
from tests.cast import Api

EVALUATE = "/api/v1/games/niuniu/evaluate/"


@pytest.fixture
def clock(settings, monkeypatch):
    """Turns the limits on, 20 seconds into a minute."""
    settings.THROTTLE, settings.HANDS_A_MINUTE = True, 100
    request_counts.cache_clear()
    clock = SimpleNamespace(now=6020.0, time=lambda: clock.now)
    monkeypatch.setattr("ledger.access.rate_limits.time", clock)
    yield clock
    request_counts.cache_clear()


def evaluate(count, **more):
    return Api().request("POST", EVALUATE, {"hands": ["3S 7H TC 4D 5S"] * count, **more})


def test_hands_are_counted_and_a_refused_call_costs_nothing(clock, settings):
    assert [evaluate(50).status_code, evaluate(10, explain=True).status_code] == [200, 200]
    refused = evaluate(11)
    assert (refused.status_code, refused.json()["code"], refused["Retry-After"]) == (429, "rate_limited", "40")
    assert [evaluate(10).status_code, evaluate(1).status_code] == [200, 429]
    assert Api().request("GET", "/api/v1/games/").status_code == 200
    clock.now += 40
    assert evaluate(100).status_code == 200
    settings.THROTTLE = False
    assert evaluate(101).status_code == 200


def test_a_flood_of_one_kind_waits_apart_and_is_bounded(monkeypatch):
    monkeypatch.setattr(costly_requests, "MOST_WAITING", 5)
    released, swap = threading.Event(), "/api/v1/clubs/hechi/sessions/1/swap/"

    def django(environ, start_response):
        if "signin" in environ["PATH_INFO"]:
            assert released.wait(60)
        start_response("200 OK", [])
        return [b"apart"]

    async def tables(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body", "body": b"with the tables"})

    async def story():
        transport = httpx.ASGITransport(WholeBodies(CostlyRequests(tables, django)))
        async with httpx.AsyncClient(transport=transport, base_url="http://testserver") as client:
            flood = [asyncio.create_task(client.post("/signin/", headers={"Accept-Language": "en"})) for _ in range(6)]
            [turned_away], _waiting = await asyncio.wait(flood, return_when=asyncio.FIRST_COMPLETED)
            others = [
                await client.post("/api/v1/clubs/hechi/sessions/1/rounds/"),
                await client.get("/signin/"),
                await client.post(EVALUATE, content=b"a few hands"),
                await client.post(EVALUATE.rstrip("/"), content=b"many hands" * 200),
                await client.post("/admin/imports/sheetimport/3/undo/"),
                await client.post(swap, json={"first": 3, "last": 9}),
                await client.get("/api/v1/clubs/hechi/review/?period=year-2025"),
                await client.get("/api/v1/clubs/hechi/players/7/review/"),
            ]
            released.set()
            return turned_away.result(), [each.text for each in others], await asyncio.gather(*flood)

    # In a thread of its own, since Playwright may have left an event loop running in this one.
    with ThreadPoolExecutor(1) as thread:
        turned_away, others, flood = thread.submit(asyncio.run, story()).result()
    assert (turned_away.json()["code"], turned_away.headers["Retry-After"]) == ("busy", "10")
    assert others == ["with the tables"] * 3 + ["apart"] * 5
    assert sorted(each.status_code for each in flood) == [200] * 5 + [503]
