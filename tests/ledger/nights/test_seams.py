"""Where a night meets the rest: late rounds, leavers, reopened sessions, the lock, the board and `verify_ledger`."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from ledger.api import shared_reads
from ledger.api.v1.nights import link_holders as night_holders
from ledger.clubs.locking import holds_lock
from ledger.nights import planning, tasks
from ledger.nights.ledger_checks import nights_agree_with_their_sessions, nobody_is_at_two_tables
from ledger.nights.models import Attendance, Night, Seating, TableSession
from ledger.play.models import Session
from tests.cast import BLACK_SWEEP, SOLO_WIN, Api
from tests.html_forms import Form
from tests.ledger.nights.room import Evening, at, named


def scorer_at(evening, table=1):
    url = evening.api.get(f"{evening.path}links/")["tables"][table - 1]["url"]
    return Api(Api(url.partition("#")[2]).post("/api/v1/night-table/")["token"])


def totals(evening):
    return {line["player"]: line["total"] for line in evening.standings()}


@pytest.mark.parametrize("meanwhile", ["a move", "a break-up", "the next seating", "the end"])
def test_a_queued_round_lands_for_those_who_played_it(api, meanwhile):
    evening = Evening(api, 8, seatings=2, rounds=1)
    first, second = evening.start(1)["plan"][0]
    phone, session = scorer_at(evening), evening.sessions(1)[0]
    queued = {**SOLO_WIN, "players": first, "played_at": timezone.now().isoformat()}
    {
        "a move": lambda: evening.do("seatings/1/move", player=first[0], swap_with=second[0]),
        "a break-up": lambda: evening.do("check-out", players=first[:1]),
        "the next seating": lambda: evening.start(2, force=True),
        "the end": lambda: evening.do("end", force=True),
    }[meanwhile]()
    phone.create(f"{session}rounds/", queued)
    assert [totals(evening)[each] for each in first] == [9, -3, -3, -3]
    assert phone.post(f"{session}rounds/", queued, 409)["code"] == "seating_rounds_played"


def test_a_phone_cannot_add_to_an_official_result(api):
    evening = Evening(api, 4, seatings=1, official=True)
    evening.start(1)
    phone, queued = scorer_at(evening), {**SOLO_WIN, "played_at": timezone.now().isoformat()}
    evening.do("end")
    assert phone.post(f"{evening.sessions(1)[0]}rounds/", queued, 409)["code"] == "session_closed"


def test_the_limit_refuses_a_restore_but_not_a_forgotten_round(api):
    evening = Evening(api, 4, seatings=1, rounds=1)
    evening.start(1)
    (session,) = evening.sessions(1)
    evening.play(1)
    api.post(f"{session}rounds/1/void/", {"reason": "slip"})
    evening.play(1)
    assert api.post(f"{session}rounds/1/restore/", {"reason": "no"}, 409)["code"] == "seating_rounds_played"
    api.create(f"{session}rounds/", {**BLACK_SWEEP, "before": 2})


def test_a_leaver_gives_up_a_finished_table_and_keeps_their_result(cast, api):
    evening = Evening(api, 9, seatings=1, rounds=1, ranking="match_points")
    night = evening.start(1)
    ((leaver, *others), second), (resting,) = night["plan"][0], night["sitting_out"][0]
    evening.play(1, SOLO_WIN)
    assert evening.do("check-out", players=[leaver])["plan"][0][0] == others
    assert evening.do("check-in", players=[leaver])["plan"][0][0] == [leaver, *others]
    evening.do("check-out", players=[leaver])
    assert {line["player"]: line["match_points"] for line in evening.standings()}[leaver] == 6
    evening.do("seatings/1/move", player=second[0], swap_with=second[1])
    Evening(api, [leaver, {"name": "别处"}], "niuniu", seatings=1).start(1)
    assert not [*nights_agree_with_their_sessions(cast.club), *nobody_is_at_two_tables(cast.club)]
    assert api.patch(evening.path, {"rounds": 2})["plan"][0][0] == evening.seated(1)[0] == [resting, *others]


def test_someone_sitting_out_can_be_given_a_penalty_and_stays_below_those_who_played(api):
    evening = Evening(api, 5, seatings=1)
    night = evening.start(1)
    (resting,), winner = night["sitting_out"][0], night["plan"][0][0][0]
    evening.play(1, SOLO_WIN)
    away, seated = (evening.do("adjustments", 201, player=each, amount=-2, reason="x") for each in (resting, winner))
    assert away["session"] is None and f"sessions/{seated['session']}/" == evening.sessions(1)[0]
    assert [(line["total"], line["place"]) for line in evening.standings()] == [(7, 1), *[(-3, 2)] * 3, (-2, 5)]
    api.post(f"adjustments/{away['id']}/reverse/", {"reason": "mistake"})
    assert totals(evening)[resting] == 0


def test_a_reopened_session_closes_with_its_night_or_after_a_quiet_hour(api):
    evening = Evening(api, 4, seatings=2)
    evening.start(1)
    evening.start(2)
    (old,) = evening.sessions(1)
    api.post(f"{old}reopen/")
    evening.do("end")
    assert api.get(old)["closed"]
    api.post(f"{old}reopen/")
    tasks.tend()
    assert not api.get(old)["closed"]
    Session.objects.update(changed_at=timezone.now() - timedelta(minutes=61))
    tasks.tend()
    assert api.get(old)["closed"]


def test_resuming_puts_a_night_back_as_it_was(transactional_db, cast, api):
    evening = Evening(api, 8, seatings=3, rounds=2)
    evening.start(1)
    api.post(f"{evening.sessions(1)[1]}close/")
    before, phone = evening.get(), scorer_at(evening)
    evening.do("end", force=True)
    other = Evening(api, before["players"][:4], seatings=1)
    other.start(1)
    assert evening.do("resume", 409)["code"] == "already_seated" and len(evening.get()["plan"]) == 1
    other.do("end")
    Form(cast.admin.browser, f"/admin/nights/night/{evening.id}/resume/").save()
    assert evening.get() == before == evening.do("resume")
    phone.create(f"{evening.sessions(1)[0]}rounds/", BLACK_SWEEP)


def test_no_search_runs_under_the_lock_whichever_way_it_is_asked_for(cast, api, monkeypatch):
    held, answer = [], planning._Question.answer
    monkeypatch.setattr(planning._Question, "answer", lambda it: held.append(holds_lock(cast.club.pk)) or answer(it))
    body = {"game": "niugui", "players": named(16), "seatings": 3, "pairing": "swiss"}
    night = api.create("nights/", body, headers={"Idempotency-Key": "open"})
    assert len(at(night["plan"][0])) == 16 and api.create("nights/", body, headers={"Idempotency-Key": "open"}) == night
    for number in (1, 2):
        night = api.post(f"nights/{night['id']}/seatings/{number}/start/", headers={"Idempotency-Key": str(number)})
    session = f"sessions/{night['schedule'][1]['sessions'][0]['session']}/"
    api.patch(session, {"players": [*night["plan"][1][0][:3], {"name": "新来的"}]}, headers={"Idempotency-Key": "pad"})
    for page in ("replan/", "start/?seating=3"):
        Form(cast.admin.browser, f"/admin/nights/night/{night['id']}/{page}").save()
    assert held == [False] * 5


def test_a_board_is_made_once_for_each_change_whoever_asks(api, monkeypatch):
    evening, made, overview_of = Evening(api, 8, seatings=1), [], night_holders.overview_of
    monkeypatch.setattr(night_holders, "overview_of", lambda state: made.append(1) or overview_of(state))
    links = api.get(f"{evening.path}links/")
    screen, code = (Api(url.partition("#")[2]) for url in (links["board"], links["tables"][0]["url"]))
    evening.start(1)
    shown = screen.request("GET", "/api/v1/night-board/")
    assert code.get("/api/v1/night-table/")["board"] == api.get(f"{evening.path}board/") == shown.json()
    assert len(made) == 1
    api.create(api.open() + "rounds/", BLACK_SWEEP)
    screen.request("GET", "/api/v1/night-board/", expect=304, headers={"If-None-Match": shown["ETag"]})
    api.patch(f"players/{api.ids()['P00']}/", {"name": "改名"})
    assert "改名" in str(screen.get("/api/v1/night-board/", headers={"If-None-Match": shown["ETag"]}))


def test_watchers_share_a_trip_but_never_an_older_answer_or_another_links():
    trips = []

    async def django(scope, receive, send):
        trips.append(dict(scope["headers"])[b"authorization"])
        tag = b"%s%d" % (trips[-1], len(trips))
        await send({"type": "http.response.start", "status": 200, "headers": [(b"etag", tag)]})
        await send({"type": "http.response.body", "body": tag})

    async def story():
        layer = shared_reads.SharedReads(django)

        async def ask(token, *more):
            sent = asyncio.Queue()
            headers = [(b"authorization", token), *more]
            scope = {"type": "http", "method": "GET", "path": shared_reads.PATHS[0], "query_string": b""}
            await layer({**scope, "headers": headers}, None, sent.put)
            return sent.get_nowait()["status"], sent.get_nowait()["body"]

        assert set(await asyncio.gather(*(ask(b"a") for _ in range(1000)))) == {(200, b"a1")}
        unchanged, zipped = await asyncio.gather(
            ask(b"a", (b"if-none-match", b"a2")), ask(b"a", (b"accept-encoding", b"gzip, br"))
        )
        assert unchanged == (304, b"") and gzip.decompress(zipped[1]) == b"a2"
        assert [body[:1] for _status, body in await asyncio.gather(ask(b"a"), ask(b"b"))] == [b"a", b"b"]

    # In a thread, since a browser test may have left this one with a running loop.
    with ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, story()).result()
    assert len(trips) == 4


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda ids: Seating.objects.filter(number=2).update(tables=[ids[:4], ids[3:7]]), "has two seats"),
        (lambda ids: Seating.objects.filter(number=2).update(tables=[[10**9]]), "isn't of this club"),
        (lambda ids: Session.objects.update(seats=ids[:4]), "and its session"),
        (lambda ids: TableSession.objects.filter(table__number=2).delete(), "table 2 has players and no session"),
        (lambda ids: Night.objects.update(ended_at=timezone.now()), "it has ended, and seating 1 hasn't"),
        (lambda ids: Attendance.objects.update(draw=7), "drawn the same number"),
    ],
)
def test_verify_ledger_finds_a_damaged_night(cast, api, damage, said):
    ids = at(Evening(api, 8, seatings=2).start(1)["plan"][0])
    assert list(nights_agree_with_their_sessions(cast.club)) == []
    damage(ids)
    assert said in " ".join(str(each) for each in nights_agree_with_their_sessions(cast.club) if not each.warning)
