"""The feed, a stream's first answer, ETags and batches."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from ledger.api import authentication
from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.events.models import Event
from ledger.events.outbox import announce
from tests.cast import BLACK_SWEEP, SOLO_WIN, Api
from tests.streams import events_in


def streamed(api, path, **options):
    return list(events_in(api.request("GET", path, expect=200, **options).content.decode().split("\n")))


def test_the_feed_tells_an_evening_in_order_with_no_names(cast, api):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    api.put(session + "rounds/1/", {**SOLO_WIN, "reason": "王 had both"})
    cast.outsider.open()
    api.post(session + "rounds/1/void/", {"reason": "misdeal"})
    api.post(session + "close/")
    events = api.all("events/?limit=2")
    kinds = ["session.opened", "round.recorded", "round.corrected", "round.voided", "session.closed"]
    assert [event["kind"] for event in events] == kinds
    assert events[2]["data"]["scores"] == [9, -3, -3, -3]
    assert events[0]["created_at"].endswith("+08:00")
    assert "王" not in str(events)
    assert api.all(f"events/?cursor={events[2]['id']}") == events[3:]
    assert api.all("events/?kind=round.voided,session.opened") == [events[0], events[3]]
    assert api.get("events/?kind=round.voided,round.recored", 422)["errors"][0]["pointer"] == "/kind"
    assert api.all(f"events/?session={events[0]['session'] + 1}") == []
    assert [event["data"] for event in streamed(api, "stream/?after=0")[1:]] == events


@pytest.mark.django_db(transaction=True)
def test_a_reader_that_follows_the_cursor_skips_nothing_while_others_write(cast, api):
    def play(session):
        for _ in range(12):
            Api(api.token).create(session + "rounds/", BLACK_SWEEP)
        connections.close_all()

    sessions, seen = [api.open() for _ in range(4)], [0]
    with ThreadPoolExecutor(len(sessions)) as tables:
        playing, finished = [tables.submit(play, session) for session in sessions], False
        while not finished:
            finished = all(each.done() for each in playing)
            seen += [event["id"] for event in api.all(f"events/?cursor={seen[-1]}")]
    assert seen[1:] == list(Event.objects.order_by("pk").values_list("pk", flat=True))
    assert len(seen[1:]) == 4 + 4 * 12


def test_a_stream_starts_from_now_or_from_where_it_is_told(api):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    opened, recorded = (event["id"] for event in api.all("events/"))
    ready = {"id": recorded, "event": "ready", "data": {"after": recorded, "latest": recorded}}
    assert streamed(api, "stream") == streamed(api, f"stream/?after={recorded + 1000}") == [ready]
    resumed = streamed(api, session + "stream/?after=0", headers={"Last-Event-ID": str(opened)})
    assert [(event["id"], event["event"]) for event in resumed] == [(opened, "ready"), (recorded, "round.recorded")]


def test_a_sessions_stream_hears_when_one_of_its_names_changes(api):
    closed, theirs, others = api.open(), api.open(), api.open("niuniu", ["王", "老王"])
    api.post(closed + "close/")
    ids, since = api.ids(), api.all("events/")[-1]["id"]
    api.patch(f"players/{ids['Mei']}/", {"name": "May"})
    api.post(f"players/{ids['Mei']}/merge/", {"into": api.create("players/", {"name": "小梅"})["id"]})
    api.post(f"players/{ids['Mei']}/unmerge/")
    api.post(f"players/{ids['Mei']}/erase/")

    heard = [
        [each["event"] for each in streamed(api, f"{path}stream/?after={since}")[1:]]
        for path in (closed, theirs, others)
    ]
    assert heard == [[], ["session.changed"] * 4, []]
    assert api.get(theirs)["setup"] == 0


@pytest.mark.parametrize("last", ["soon", "-1", "²", "9" * 5000])
def test_a_bad_last_event_id_is_refused(api, last):
    assert api.get("stream/", 400, headers={"Last-Event-ID": last})["code"] == "bad_format"


def test_a_credential_for_one_table_hears_only_what_happens_there(cast, api, monkeypatch):
    ours, theirs = api.open(), api.open()
    session_id = api.get(ours)["id"]
    at_table = Caller(cast.club, Role.VIEWER, "link:1", session_id=session_id)
    monkeypatch.setitem(authentication.BEARER_KINDS, "xx_", lambda secret: at_table)
    announce(cast.club.pk, "report.ready", session_id, report=1)
    api.create(theirs + "rounds/", BLACK_SWEEP)
    watcher = Api("xx_watcher")
    assert [event["event"] for event in streamed(watcher, ours + "stream/?after=0")] == ["ready", "session.opened"]
    assert streamed(api, ours + "stream/?after=0")[-1]["event"] == "report.ready"
    assert watcher.get(theirs + "stream/", 404)["code"] == "session_not_found"
    assert watcher.get("stream/", 403)["code"] == watcher.get("events/", 403)["code"] == "table_only"


@pytest.mark.parametrize("route", ["{session}", "{session}sheet/", "standings/?game=niugui"])
def test_an_etag_holds_until_anything_in_the_answer_changes(api, route):
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    path = route.format(session=session)
    changes = [
        lambda: api.create(session + "rounds/", SOLO_WIN),
        lambda: api.post(session + "rounds/1/void/", {"reason": "misdeal"}),
        lambda: api.patch(f"players/{api.ids()['Mei']}/", {"name": "May"}),
    ]
    for change in changes:
        etag = api.request("GET", path)["ETag"]
        unchanged = api.request("GET", path, expect=304, headers={"If-None-Match": f'"other", W/{etag}'})
        assert (unchanged.content, unchanged["ETag"], unchanged["Cache-Control"]) == (b"", etag, "private, no-cache")
        change()
        api.get(path, headers={"If-None-Match": etag})
    Api().get(path, 401, headers={"If-None-Match": "*"})


def test_a_batch_of_500_is_recorded_once(api):
    session, key = api.open(), {"Idempotency-Key": "evening"}
    batch = {"rounds": [{**BLACK_SWEEP, "number": 1}, *[{"scores": [3, -1, -1, None]}] * 499]}
    answer = api.create(session + "rounds/batch/", batch, headers=key)
    assert [each["number"] for each in answer["results"]] == list(range(1, 501))
    assert api.create(session + "rounds/batch/", batch, headers=key) == answer
    assert api.totals(session)["王"] == 2 + 3 * 499
    assert Event.objects.filter(kind="round.recorded").count() == 500


@pytest.mark.parametrize(
    ("rounds", "status", "pointer"),
    [
        ([BLACK_SWEEP, {**BLACK_SWEEP, "spade_2": 7}], 422, "/rounds/1/spade_2"),
        ([BLACK_SWEEP, {**BLACK_SWEEP, "number": 1}], 409, "/rounds/1/number"),
        ([BLACK_SWEEP, {**BLACK_SWEEP, "played_at": "dusk"}], 400, "/rounds/1/played_at"),
        ([BLACK_SWEEP, {**BLACK_SWEEP, "dry_run": True}], 400, "/rounds/1/dry_run"),
        ([BLACK_SWEEP, None], 400, "/rounds/1"),
        ([BLACK_SWEEP, [1]], 400, "/rounds/1"),
        ([BLACK_SWEEP] * 501, 413, "/rounds"),
        ([], 422, "/rounds"),
        (BLACK_SWEEP, 400, "/rounds"),
    ],
)
def test_a_refused_batch_records_nothing_and_points_at_the_fault(api, rounds, status, pointer):
    session = api.open()
    assert api.post(session + "rounds/batch/", {"rounds": rounds}, status)["errors"][0]["pointer"] == pointer
    assert api.get(session)["next_round"] == 1
    assert api.all("journal/") == api.all("events/?kind=round.recorded") == []
