"""The layer that holds streams open, under a web server in this process, so that its clocks can be hurried."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import httpx
import pytest
import uvicorn
from a2wsgi import WSGIMiddleware
from django.db import connections

from config.wsgi import application
from ledger.api.live import hub
from ledger.api.live.frames import PAGE
from ledger.api.live.open_requests import HeldStreams
from ledger.api.whole_bodies import WholeBodies
from ledger.clubs.tokens import revoke_token
from ledger.events.listening import open_listener
from ledger.events.outbox import announce_all
from tests.cast import BLACK_SWEEP, SOLO_WIN
from tests.servers import wait_until
from tests.streams import events_in, listening

pytestmark = pytest.mark.django_db(transaction=True)


def announce(club_id, made_up_kind, session_id=None):
    announce_all(club_id, [(made_up_kind, session_id, "{}")])


@pytest.fixture
def held(cast, monkeypatch):
    """With a `client` of the club, which has the owner's token."""
    monkeypatch.setattr(hub, "HEARTBEAT_SECONDS", 0.2)
    monkeypatch.setattr(hub, "RECHECK_SECONDS", 0.1)
    held = HeldStreams(WholeBodies(WSGIMiddleware(application, workers=1)))
    server = uvicorn.Server(uvicorn.Config(held, lifespan="off", log_config=None, ws="none"))
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/api/v1/clubs/hechi/"
    serving = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    serving.start()
    headers = {"Authorization": f"Bearer {cast.owner.token}"}
    with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as held.client:
        yield held
    wait_until(lambda: not held.hub.channels, "the streams to be let go")
    server.should_exit = True
    serving.join()
    for reader in (held.hub._live_reader, held.hub._back_reader, held.app.app.executor):
        reader.submit(connections.close_all).result()


def test_a_quiet_stream_beats_and_ends_when_its_token_or_its_sign_in_does(cast, held):
    cookies = {name: each.value for name, each in cast.viewer.browser.cookies.items()}
    with (
        httpx.Client(base_url=held.client.base_url, cookies=cookies, timeout=60, trust_env=False) as browser,
        listening(browser, "stream/") as signed_in,
        listening(held.client, "stream/", headers={"Authorization": f"Bearer {cast.scorer.token}"}) as by_token,
        held.client.stream("GET", "stream/") as owners,
    ):
        lines = owners.iter_lines()
        assert list(islice((line for line in lines if line.startswith(":")), 2)) == [": heartbeat"] * 2
        announce(cast.club.pk, "still.here")
        assert next(signed_in)["event"] == next(by_token)["event"] == "still.here"
        revoke_token(cast.owner.caller, cast.scorer.user.tokens.get().pk)
        cast.viewer.browser.logout()
        assert list(signed_in) == list(by_token) == []
        announce(cast.club.pk, "carrying.on")
        assert [event["event"] for event in islice(events_in(lines), 2)] == ["still.here", "carrying.on"]


def test_streams_are_capped_and_cost_no_thread_and_a_place_comes_free_on_hanging_up(cast, held, settings):
    settings.THROTTLE, settings.MAX_STREAMS_PER_CLUB, settings.MAX_STREAMS = True, 30, 31
    theirs = {"url": "../other/stream/", "headers": {"Authorization": f"Bearer {cast.outsider.token}"}}
    with ExitStack() as open_streams:
        threads = threading.active_count()
        streams = [open_streams.enter_context(listening(held.client, "stream/")) for _ in range(30)]
        assert threading.active_count() - threads < 10
        refused = held.client.get("stream/")
        assert (refused.status_code, refused.json()["code"]) == (429, "too_many_streams")
        assert refused.headers["Retry-After"] == "15"
        outsiders = open_streams.enter_context(listening(held.client, theirs["url"], headers=theirs["headers"]))
        assert held.client.get(**theirs).status_code == 429
        announce(cast.club.pk, "ours.alone")
        announce(cast.outsider.caller.club.pk, "theirs.alone")
        assert [next(each)["event"] for each in (*streams, outsiders)] == ["ours.alone"] * 30 + ["theirs.alone"]
    wait_until(lambda: not held.hub.channels, "the places to come free")
    with listening(held.client, "stream/"):
        assert held.client.head("stream/").status_code == 200


def test_a_reader_that_stalls_holds_up_nobody_and_later_gets_everything(cast, api, held):
    session, count = api.open(), 8 * PAGE
    with listening(held.client, session + "stream/") as stalled, listening(held.client, "stream/") as quick:
        # Far more than the sockets between them can hold.
        pk = api.get(session)["id"]
        announce_all(cast.club.pk, [("much.news", pk, json.dumps({"n": n, "pad": "x" * 10_000})) for n in range(count)])
        assert [event["data"]["data"]["n"] for event in islice(quick, count)] == list(range(count))
        channel = held.hub.channels[cast.club.pk]
        assert len(channel.recent) == PAGE
        assert min(stream.position for stream in held.hub.streams) < channel.floor
        announce(cast.club.pk, "the.end", api.get(session)["id"])
        assert [event["data"]["data"].get("n") for event in islice(stalled, count + 1)] == [*range(count), None]


def test_the_listener_hears_a_commit(cast):
    """Otherwise streams would quietly fall back on reading the table once a second."""
    with closing(open_listener()) as listener:
        waiting = threading.Thread(target=listener.wait, args=[600], daemon=True)
        waiting.start()
        waiting.join(0.1)
        assert waiting.is_alive()
        announce(cast.club.pk, "ding.dong")
        waiting.join(60)
        assert not waiting.is_alive()


def waiting(held, count=1):
    return wait_until(lambda: len(held.hub.streams) == count, "the requests to be waiting")


def test_long_polls_hold_no_thread_and_wake_for_their_own_events_alone(cast, api, held):
    ours, theirs = api.open(), api.open()
    cursor = api.get("events/?order=newest&limit=1")["results"][0]["id"]
    narrowed = f"events?cursor={cursor}&wait=60&kind=round.recorded&session={api.get(ours)['id']}"
    with ThreadPoolExecutor(9) as phones:
        polls = [phones.submit(held.client.get, f"events/?cursor={cursor}&wait=60") for _ in range(8)]
        picky = phones.submit(held.client.get, narrowed)
        # The server has one thread for views, so this many can wait only if none of them keeps it.
        waiting(held, 9)
        api.create(f"{theirs}rounds/", BLACK_SWEEP)
        assert [[event["kind"] for event in poll.result().json()["results"]] for poll in polls] == [
            ["round.recorded"]
        ] * 8
        api.patch(ours, {"title": "another kind of event"})
        api.create(f"{ours}rounds/", SOLO_WIN)
        assert [event["data"]["scores"] for event in picky.result().json()["results"]] == [[9, -3, -3, -3]]


def test_a_long_poll_with_news_answers_at_once_and_one_with_none_comes_back_empty(cast, api, held):
    api.open()
    [*_, last] = held.client.get("events/?cursor=0&wait=60").json()["results"]
    assert held.client.get(f"events/?cursor={last['id']}&wait=1").json() == {"results": [], "next": None}
    assert held.client.get("events/?cursor=1&order=newest&wait=60").json()["results"] == []
    assert held.client.get("events/?wait=61").json()["code"] == "out_of_range"


def test_a_long_poll_is_refused_once_its_token_is_revoked_and_frees_its_place_on_hanging_up(cast, held):
    with ThreadPoolExecutor(1) as phone:
        path, headers = "events/?kind=round.voided&wait=60", {"Authorization": f"Bearer {cast.scorer.token}"}
        poll = phone.submit(held.client.get, path, headers=headers)
        waiting(held)
        revoke_token(cast.owner.caller, cast.scorer.user.tokens.get().pk)
        assert poll.result().status_code == 401
    with pytest.raises(httpx.ReadTimeout):
        held.client.get(path, timeout=0.5)
    wait_until(lambda: not held.places._taken.total(), "its place to come free", seconds=30)
