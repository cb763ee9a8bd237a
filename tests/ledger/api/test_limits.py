"""Rate limits and CORS."""

import asyncio
import runpy
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network
from types import SimpleNamespace

import httpx
import pytest
import redis
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from config.networks import networks_in
from ledger.access import rate_limits
from ledger.access.request_counts import RequestCounts, request_counts
from ledger.api import authentication
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from tests.cast import Api


@pytest.fixture
def clock(settings, monkeypatch):
    """Turns the limits on, 20 seconds into a minute."""
    settings.THROTTLE, settings.REQUESTS_A_MINUTE = True, {"token": 4, "link": 3, "address": 2}
    request_counts.cache_clear()
    clock = SimpleNamespace(now=6020.0, time=lambda: clock.now)
    monkeypatch.setattr(rate_limits, "time", clock)
    yield clock
    request_counts.cache_clear()


def allowed(ask):
    """How many requests go through before the first 429."""
    return next(count for count in range(10) if ask().status_code == 429)


def test_each_credential_has_its_own_allowance_on_a_shared_address(cast, clock, monkeypatch):
    at_table = Caller(cast.club, Role.VIEWER, "link:1", session_id=1)
    monkeypatch.setitem(authentication.BEARER_KINDS, "xx_", lambda secret: at_table)
    assert allowed(lambda: Api("nt_wrong").request("GET", "")) == 2
    assert allowed(lambda: cast.nobody.request("GET", "/api/v1/games/")) == 0
    assert allowed(lambda: cast.owner.request("GET", "")) == 4
    assert allowed(lambda: cast.viewer.request("GET", "/api/v1/me/")) == 4
    assert allowed(lambda: cast.viewer.browser.get("/api/v1/me/")) == 4
    assert allowed(lambda: Api("xx_link").request("GET", "")) == 3
    assert Client().get("/healthz").status_code == 200


def test_a_refusal_says_when_to_return_and_keeps_the_key(api, clock):
    allowed(lambda: api.request("GET", ""))
    refused = api.request("POST", "players/", {"name": "王"}, expect=429, headers={"Idempotency-Key": "k"})
    assert (refused["Retry-After"], refused["Content-Type"]) == ("40", "application/problem+json")
    assert refused.json()["code"] == "rate_limited"
    clock.now += 40
    assert "Idempotent-Replayed" not in api.request(
        "POST", "players/", {"name": "王"}, expect=201, headers={"Idempotency-Key": "k"}
    )


def test_an_ipv6_household_is_one_address(clock):
    def allowed_from(address):
        return allowed(lambda: Client().get("/api/v1/games/", REMOTE_ADDR=address))

    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"]
    assert [allowed_from(address) for address in addresses] == [2, 0, 2, 2, 0, 2]


def test_processes_share_their_counts_through_redis_and_count_alone_without_it(redis_server):
    one, other, store = RequestCounts(), RequestCounts(), redis.Redis.from_url(redis_server.url)
    assert [one.add("a", 0), one.add("a", 1), one.add("b", 1), other.add("a", 2)] == [1, 2, 1, 1]
    one.share(store)
    other.share(store)
    assert other.add("a", 3) == 4
    assert [0 < store.ttl(key) <= 120 for key in store.scan_iter()] == [True, True]
    redis_server.stop()
    with pytest.raises(redis.RedisError):
        other.share(store)
    assert [other.add("a", 59), other.add("a", 60)] == [5, 1]


def test_behind_a_trusted_proxy_the_client_is_the_last_address_that_is_no_proxy(clock, settings):
    """The application is called directly: these addresses are only labels."""
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    application = runpy.run_module("config.asgi")["application"]

    async def get(peer, forwarded):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(application, client=(peer, 1))) as client:
            return await client.get("http://niutally.test/api/v1/games/", headers={"X-Forwarded-For": forwarded})

    def allowed_by(peer, forwarded):
        return allowed(lambda: own_loop.submit(asyncio.run, get(peer, forwarded)).result())

    with ThreadPoolExecutor(1) as own_loop:
        assert allowed_by("10.0.0.1", "192.0.2.1") == allowed_by("10.0.0.1", "192.0.2.2") == 2
        assert allowed_by("10.0.0.1", "192.0.2.9, 192.0.2.1, 10.0.0.2") == 0
        assert allowed_by("192.0.2.1", "192.0.2.10") == 0


def test_a_mistyped_network_stops_the_start(monkeypatch):
    monkeypatch.setenv("PROXIES", "10.0.0.0/8, ::1")
    assert [str(each) for each in networks_in("PROXIES")] == ["10.0.0.0/8", "::1/128"]
    monkeypatch.setenv("PROXIES", "*")
    with pytest.raises(ImproperlyConfigured, match="PROXIES takes addresses"):
        networks_in("PROXIES")


def test_only_listed_sites_may_call_the_api_from_a_page_and_never_with_cookies(api, settings):
    app = {"Origin": "https://app.example"}
    assert "Access-Control-Allow-Origin" not in api.request("GET", "", headers=app)
    settings.CORS_ALLOWED_ORIGINS = ["https://app.example"]
    preflight = Api().request(
        "OPTIONS", "sessions", expect=200, headers={**app, "Access-Control-Request-Method": "POST"}
    )
    assert "idempotency-key" in preflight["Access-Control-Allow-Headers"]
    for response in (preflight, api.request("GET", "stream/", headers=app), Api().request("GET", "", headers=app)):
        assert response["Access-Control-Allow-Origin"] == "https://app.example"
        assert "Retry-After" in response["Access-Control-Expose-Headers"]
        assert "Access-Control-Allow-Credentials" not in response
    assert "Access-Control-Allow-Origin" not in api.request("GET", "", headers={"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in api.request("GET", "/admin/login/", headers=app)
