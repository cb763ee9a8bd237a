"""Opening a night, and its plan as people come, go and are moved."""

from collections import Counter
from types import SimpleNamespace

import pytest

from ledger.clubs.locking import holds_lock
from ledger.clubs.models import Player
from ledger.db import rows
from ledger.nights import planning, tasks
from ledger.nights.attendance import check_in, match_arrivals
from ledger.nights.models import Night
from tests.cast import SOLO_WIN
from tests.ledger.nights.room import Evening, at, named


def test_a_night_takes_names_ids_and_bare_ids(api):
    first, second = (api.create("players/", {"name": name})["id"] for name in ("王", "李"))
    body = {"game": "niugui", "players": [first, {"id": second}, *named(14)], "seatings": 5}
    night = api.create("nights/", body, headers={"Idempotency-Key": "k"})
    assert api.create("nights/", body, headers={"Idempotency-Key": "k"}) == night
    assert [sorted(at(tables)) for tables in night["plan"]] == [sorted(api.ids().values())] * 5
    assert (night["repeats"], night["sitting_out"]) == (0, [[]] * 5)
    assert api.all("sessions/") == []
    assert [each["id"] for each in api.all("nights/?ended=false")] == [night["id"]]


def test_a_retry_gets_the_night_though_the_server_died_before_storing_the_whole_answer(api, monkeypatch):
    body, key = {"game": "niugui", "players": named(8)}, {"Idempotency-Key": "k"}
    with monkeypatch.context() as dying:
        dying.setattr(
            "ledger.api.idempotency.rows", SimpleNamespace(**vars(rows) | {"update": lambda *_anything: None})
        )
        night = api.create("nights/", body, headers=key)
    assert api.create("nights/", body, headers=key) == night
    assert Night.objects.count() == 1


def test_niuniu_tables_are_even_and_named(api):
    night = Evening(api, 23, "niuniu", seatings=1, table_size=10, tables=["梅", "", "竹"]).get()
    assert [len(table) for table in night["plan"][0]] == [8, 8, 7]
    assert [table["name"] for table in night["tables"]] == ["梅", "Table 2", "竹"]


@pytest.mark.parametrize(
    ("change", "status", "code", "pointer"),
    [
        ({"players": named(3)}, 422, "too_few_players", "/players"),
        ({"players": named(1001)}, 422, "too_many_players", "/players"),
        ({"players": named(4) + named(1)}, 422, "player_twice", "/players/4"),
        ({"players": [*named(4), 987654]}, 422, "unknown_player", "/players/4/id"),
        ({"players": [*named(4), 10**30]}, 422, "out_of_range", "/players/4/id"),
        ({"players": [*named(4), True]}, 400, "wrong_type", "/players/4"),
        ({"seatings": 0}, 422, "out_of_range", "/seatings"),
        ({"seatings": 10**9}, 422, "out_of_range", "/seatings"),
        ({"seatings": "5"}, 400, "wrong_type", "/seatings"),
        ({"table_size": 5}, 422, "out_of_range", "/table_size"),
        ({"minutes": -1}, 422, "out_of_range", "/minutes"),
        ({"seed": -1}, 422, "out_of_range", "/seed"),
        ({"tables": ["A", "ａ"]}, 422, "table_twice", "/tables/1"),
        ({"tables": ["A", "\0"]}, 422, "bad_character", "/tables/1"),
        ({"plan": []}, 400, "unknown_field", "/plan"),
    ],
)
def test_a_bad_night_is_refused_and_leaves_nothing(transactional_db, api, change, status, code, pointer):
    problem = api.post("nights/", {"game": "niugui", "players": named(8), **change}, status)
    assert (problem["code"], problem["errors"][0]["pointer"]) == (code, pointer)
    assert not Night.objects.exists() and not Player.objects.exists()


def test_sixteen_who_arrive_in_dribs_and_drabs_still_meet_nobody_twice(api):
    evening = Evening(api, None)
    assert evening.do("check-in", players=named(3))["plan"] == [[]] * 5
    assert evening.start(1, 409)["code"] == "too_few_present"
    evening.do("check-in", players=named(6))
    night = evening.do("check-in", players=named(16))
    assert (len(night["players"]), night["repeats"]) == (16, 0)


def test_the_plan_stays_put_while_nobody_comes_or_goes(api):
    evening = Evening(api, 9, seatings=3)
    plan = evening.get()["plan"]
    evening.start(1)
    api.patch(evening.path, {"title": "周五", "minutes": 30})
    assert evening.start(2, force=True)["plan"] == plan


def test_a_late_arrival_waits_and_then_plays_every_seating(api):
    evening = Evening(api, 21, seed=1)
    before = evening.start(1)
    night = evening.do("check-in", players=[{"name": "迟到"}])
    late = api.ids()["迟到"]
    assert night["plan"][0] == before["plan"][0] and late in night["sitting_out"][0]
    assert all(late in at(tables) for tables in night["plan"][1:])
    assert night["repeats"] == 0 and set(Counter(at(night["sitting_out"])).values()) == {1}


def test_a_seating_arranged_by_hand_outlasts_arrivals_and_leavers(api):
    evening = Evening(api, 25, seatings=3, seed=2)
    tables = evening.get()["plan"][1]
    one, other = tables[0][0], tables[1][3]
    night = evening.do("seatings/2/move", player=one, swap_with=other)
    tables[0][0], tables[1][3] = other, one
    assert (night["plan"][1], night["repeats"]) == (tables, 0)
    assert evening.do("check-in", players=[{"name": "迟到"}])["plan"][1] == tables
    tables[0][0] = night["sitting_out"][1][0]
    assert evening.do("check-out", players=[other])["plan"][1] == tables
    assert not evening.do("replan")["schedule"][1]["by_hand"]


def test_a_hand_arrangement_that_a_leaver_spoils_is_planned_again(api):
    evening = Evening(api, 8, seatings=1)
    people = evening.get()["players"]
    api.put(f"{evening.path}seatings/1/", {"tables": [people[:4], people[4:]]})
    night = evening.do("check-out", players=[people[0]])
    assert [len(table) for table in night["plan"][0]] == [4] and people[0] not in at(night["plan"][0])


def test_moves_that_cannot_be_are_refused(api):
    evening = Evening(api, 9, seatings=1)
    night, stranger = evening.get(), api.create("players/", {"name": "路人"})["id"]
    (tables,), ((resting,),) = night["plan"], night["sitting_out"]
    for body, status, code in [
        ({"player": tables[0][0]}, 422, "table_size"),
        ({"player": resting, "table": 1}, 422, "table_size"),
        ({"player": resting, "table": 0}, 422, "unknown_table"),
        ({"player": resting, "swap_with": stranger}, 422, "not_checked_in"),
        ({"player": resting, "swap_with": resting, "table": 1}, 400, "table_or_swap"),
    ]:
        assert evening.do("seatings/1/move", status, **body)["code"] == code
    assert api.put(f"{evening.path}seatings/1/", {"tables": [tables[0]] * 2}, 422)["code"] == "player_twice"
    assert api.put(f"{evening.path}seatings/1/", {"tables": [[stranger]]}, 422)["code"] == "not_checked_in"
    assert evening.do("check-out", 422, players=[{"name": "无此人"}])["code"] == "not_checked_in"
    assert evening.start(2, 404)["code"] == "seating_not_found"
    assert evening.get() == night and "无此人" not in api.ids()


def test_a_final_by_standing_follows_a_correction_made_before_it_starts(api):
    evening = Evening(api, 8, seatings=2, by_standing_from=2)
    first, second = evening.start(1)["plan"][0]
    evening.play(1)
    night = evening.do("seatings/1/end")
    assert set(night["plan"][1][0]) == {first[0], first[2], second[0], second[2]}
    api.put(f"{evening.sessions(1)[0]}rounds/1/", {"scores": [-5, 9, -7, 3], "reason": "wrong way round"})
    top = evening.start(2)["plan"][1][0]
    assert top[:2] == [first[1], first[3]] and set(top[2:]) == {second[0], second[2]}


def test_seatings_can_be_added_and_dropped_but_not_those_played(api):
    evening = Evening(api, 4, seatings=2)
    evening.start(1)
    evening.play(1, SOLO_WIN)
    evening.start(2)
    assert api.patch(evening.path, {"seatings": 1}, 422)["code"] == "out_of_range"
    assert [len(at(tables)) for tables in api.patch(evening.path, {"seatings": 4})["plan"]] == [4] * 4
    assert evening.start(4, 409)["code"] == "seating_out_of_order"
    assert evening.start(2, 409)["code"] == "seating_started"
    assert len(evening.do("end")["plan"]) == 2


@pytest.mark.parametrize(("interruptions", "locked"), [(0, [False]), (2, [False, False, True])])
def test_planning_runs_outside_the_lock_and_never_stores_an_outdated_plan(api, monkeypatch, interruptions, locked):
    evening, held = Evening(api, 20, seatings=1), []
    answer, late = planning._Question.answer, named(interruptions, "Late")

    def interrupted(question):
        held.append(holds_lock(api.caller.club.pk))
        if late:
            with monkeypatch.context() as dying:
                dying.setattr(planning, "plan_if_due", lambda night_id: None)
                check_in(api.caller, evening.id, match_arrivals(api.caller, [late.pop()]))
        return answer(question)

    monkeypatch.setattr(planning._Question, "answer", interrupted)
    night = evening.do("check-in", players=named(4 - interruptions, "New"))
    assert held == locked and len(at(night["plan"][0])) == 24


def test_the_sweep_makes_a_plan_that_a_crash_left_undone(api, monkeypatch):
    evening = Evening(api, 4, seatings=1)
    with monkeypatch.context() as dying:
        dying.setattr(planning, "plan_if_due", lambda night_id: None)
        assert len(evening.do("check-in", players=named(8))["plan"][0]) == 1
    tasks.tend()
    assert len(evening.get()["plan"][0]) == 2
