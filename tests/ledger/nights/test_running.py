"""Seatings as they are played."""

from datetime import timedelta

import pytest
from django.utils import timezone

from ledger.nights import tasks
from ledger.nights.models import Night
from ledger.nights.planner.history import History
from ledger.nights.planning import groups_so_far
from ledger.nights.state import NightState
from ledger.play.models import Session
from tests.cast import BLACK_SWEEP, SOLO_WIN, Api
from tests.ledger.nights.room import Evening, at, named, ring_the_bell


def finished(evening, number=1):
    return [each["finished"] for each in evening.get()["schedule"][number - 1]["sessions"]]


def test_a_seating_opens_a_session_at_each_table_under_the_nights_rules(api):
    evening = Evening(api, 5, "niuniu", seatings=1, table_size=3, tables=["梅"], rules={"base": 7})
    assert evening.start(1)["plan"][0] == evening.seated(1)
    sessions = [api.get(each) for each in evening.sessions(1)]
    assert [each["title"] for each in sessions] == ["Seating 1 · 梅", "Seating 1 · Table 2"]
    assert [each["rules"]["base"] for each in sessions] == [7, 7]


def test_a_table_plays_its_rounds_and_no_more_but_can_still_undo(api):
    evening = Evening(api, 8, seatings=2, rounds=1)
    evening.start(1)
    first = evening.sessions(1)[0]
    assert api.post(f"{first}rounds/batch/", {"rounds": [BLACK_SWEEP] * 2}, 409)["code"] == "seating_rounds_played"
    api.create(f"{first}rounds/", BLACK_SWEEP)
    assert finished(evening) == [True, False]
    for extra in ({}, {"dry_run": True}):
        assert api.post(f"{first}rounds/", BLACK_SWEEP | extra, 409)["code"] == "seating_rounds_played"
    assert api.post(f"{first}deals/", {}, 409)["code"] == "seating_rounds_played"
    refusal = evening.start(2, 409)
    assert (refusal["code"], refusal["tables"]) == ("tables_unfinished", [2])
    api.post(f"{first}rounds/1/void/", {"reason": "slip"})
    assert finished(evening) == [False, False]
    evening.play(1)
    api.patch(evening.path, {"rounds": 2})
    evening.play(1)
    evening.start(2)
    assert [api.get(each)["closed"] for each in evening.sessions(1)] == [True, True]


def test_when_time_is_up_the_round_in_hand_is_still_recorded(api):
    evening = Evening(api, 8, seatings=1, minutes=30)
    evening.start(1)
    first, second = evening.sessions(1)
    evening.play(1)
    in_time = timezone.now().isoformat()
    ring_the_bell()
    assert evening.do("seatings/1/end", 409)["tables"] == [1, 2]
    api.create(f"{first}rounds/", BLACK_SWEEP)
    assert api.post(f"{first}rounds/", BLACK_SWEEP, 409)["code"] == "seating_time_up"
    # From a phone that was offline.
    api.create(f"{first}rounds/", {**BLACK_SWEEP, "played_at": in_time})
    api.post(f"{second}close/")
    assert finished(evening) == [True, True]
    api.patch(evening.path, {"minutes": 40})
    assert finished(evening) == [False, True]


def test_a_round_missed_by_a_forced_end_can_be_entered_afterwards(api):
    evening = Evening(api, 4, seatings=2, rounds=3)
    evening.start(1)
    evening.start(2, force=True)
    (old,) = evening.sessions(1)
    api.post(f"{old}reopen/")
    api.create(f"{old}rounds/", SOLO_WIN)
    assert [line["total"] for line in evening.standings()] == [9, -3, -3, -3]


def test_a_refereed_round_is_never_cut_short(api):
    evening = Evening(api, 5, seatings=2)
    night = evening.start(1)
    deal = api.create(f"{evening.sessions(1)[0]}deals/")
    assert evening.do("end", 409, force=True)["code"] == "deal_running"
    assert evening.do("check-out", 409, players=night["plan"][0][0][:1])["code"] == "deal_running"
    api.post(f"deals/{deal['id']}/abandon/")
    assert evening.do("end")["ended_at"]


def test_someone_sitting_out_takes_a_leavers_seat_and_the_leaver_keeps_their_score(api):
    evening = Evening(api, 9, seatings=2)
    night = evening.start(1)
    evening.play(1, SOLO_WIN)
    tables, (resting,) = night["plan"][0], night["sitting_out"][0]
    leaver, tables[1][0] = tables[1][0], resting
    night = evening.do("check-out", players=[leaver])
    assert night["plan"][0] == evening.seated(1) == tables and leaver not in at(night["plan"][1])
    lines = {line["player"]: (line["total"], line["place"], line["present"]) for line in evening.standings()}
    assert (lines[leaver], lines[tables[0][0]], lines[resting]) == ((9, 1, False), (9, 1, True), (0, 9, True))
    assert leaver in evening.do("check-in", players=[leaver])["players"]


def test_a_short_table_breaks_up_and_forms_again_with_a_late_arrival(api):
    evening = Evening(api, 8, seatings=1)
    (leaver, *others), second = evening.start(1)["plan"][0]
    evening.play(1)
    broken = evening.sessions(1)[0]
    night = evening.do("check-out", players=[leaver])
    assert night["plan"][0] == [[], second] and set(night["sitting_out"][0]) == set(others)
    assert api.get(broken)["closed"] and evening.do("seatings/1/seat-waiting", 409)["code"] == "no_table_to_open"
    evening.do("check-in", players=[{"name": "迟到"}])
    evening.do("seatings/1/seat-waiting")
    assert set(evening.seated(1)[0]) == {*others, api.ids()["迟到"]}
    evening.play(1)
    assert sorted(line["rounds"] for line in evening.standings()) == [1, 1, *[2] * 7]


def test_a_move_during_play_reseats_the_sessions_and_both_tables_count_as_met(api):
    evening = Evening(api, 24, "niuniu", seatings=2, table_size=3, seed=5)
    tables = evening.start(1)["plan"][0]
    evening.play(1, {"scores": [2, -1, -1]})
    mover = tables[0][0]
    night = evening.do("seatings/1/move", player=mover, table=2)
    assert evening.seated(1)[:2] == night["plan"][0][:2] == [tables[0][1:], [*tables[1], mover]]
    assert planning_history(evening).met[tuple(sorted(tables[0][:2]))] == 1
    next_table = next(table for table in night["plan"][1] if mover in table)
    assert set(next_table) & {*tables[0], *tables[1]} == {mover}


def planning_history(evening):
    return History.of(groups_so_far(NightState(Night.objects.get(pk=evening.id))))


def seats(ids):
    return {"players": [{"id": each} for each in ids]}


def test_the_pad_cannot_seat_someone_from_another_table_but_can_take_a_newcomer(transactional_db, api):
    evening = Evening(api, 8, seatings=2)
    first, second = evening.start(1)["plan"][0]
    session = evening.sessions(1)[0]
    refusal = api.patch(session, seats([*first[:3], second[0]]), 409)
    assert (refusal["code"], refusal["player"], refusal["table"]) == ("already_seated", second[0], 2)
    assert evening.seated(1) == [first, second]
    newcomer = api.create("players/", {"name": "新来的"})["id"]
    api.patch(session, seats([*first[:3], newcomer]))
    night = evening.get()
    assert (night["plan"][0][0], night["sitting_out"][0]) == ([*first[:3], newcomer], [first[3]])
    assert newcomer in night["players"] and newcomer in at(night["plan"][1]) + night["sitting_out"][1]


def test_nobody_plays_at_two_nights_at_once(api):
    one, other = Evening(api, 4, seatings=1), Evening(api, named(1) + named(2, "N"), "niuniu", seatings=1)
    both = api.ids()["P00"]
    one.start(1)
    refusal = other.start(1, 409)
    assert (refusal["code"], refusal["player"], refusal["night"]) == ("already_seated", both, one.id)
    other.do("seatings/1/move", player=both)
    (table,) = other.start(1)["plan"][0]
    assert other.do("seatings/1/move", 409, player=both, table=1)["code"] == "already_seated"
    assert api.patch(other.sessions(1)[0], seats([*table, both]), 409)["code"] == "already_seated"
    one.do("seatings/1/end")
    assert both in other.do("seatings/1/move", player=both, table=1)["plan"][0][0]


def test_a_merge_never_puts_one_person_at_two_tables(api):
    evening = Evening(api, 9, seatings=3)
    night = evening.start(1)
    (first, second), (resting,) = night["plan"][0], night["sitting_out"][0]
    assert api.post(f"players/{first[0]}/merge/", {"into": second[0]}, 409)["code"] == "both_seated"
    evening.play(1, SOLO_WIN)
    api.post(f"players/{first[0]}/merge/", {"into": resting})
    night = evening.get()
    assert [sorted(at(tables)) for tables in night["plan"]] == [sorted(night["players"])] * 3
    assert {line["player"]: line["total"] for line in evening.standings()}[resting] == 9
    api.post(f"players/{first[0]}/unmerge/")
    night = evening.start(2)
    assert len(night["players"]) == 9 and len(set(at(night["plan"][1]))) == 8


def test_standings_follow_corrections_after_the_night_and_leave_other_sessions_out(api):
    evening = Evening(api, 4, seatings=1)
    evening.start(1)
    evening.play(1)
    evening.do("end")
    api.create(api.open(names=["P00", "P01", "P02", "P03"]) + "rounds/", SOLO_WIN)
    assert [(line["total"], line["place"]) for line in evening.standings()] == [(2, 1), (2, 1), (-2, 3), (-2, 3)]
    api.put(f"{evening.sessions(1)[0]}rounds/1/", {**SOLO_WIN, "reason": "misheard"})
    assert [(line["total"], line["place"]) for line in evening.standings()] == [(9, 1), (-3, 2), (-3, 2), (-3, 2)]
    assert evening.do("check-in", 409, players=named(5))["code"] == "night_ended"


def test_a_night_left_running_ends_after_a_quiet_day_but_one_planned_ahead_does_not(api):
    left, ahead = Evening(api, 4, seatings=2), Evening(api, 4, seatings=1)
    left.start(1)
    long_ago = timezone.now() - timedelta(hours=25)
    Night.objects.update(changed_at=long_ago)
    tasks.tend()
    assert not left.get()["ended_at"]
    Session.objects.update(changed_at=long_ago)
    tasks.tend()
    assert left.get()["ended_at"] and api.get(left.sessions(1)[0])["closed"]
    ahead.start(1)


def holder(url):
    return Api(url.partition("#")[2])


def test_one_printed_code_serves_every_seating_and_ends_with_the_night(api):
    evening = Evening(api, 8, seatings=2)
    phone = holder(api.get(f"{evening.path}links/")["tables"][1]["url"])
    assert phone.get("/api/v1/night-table/")["table"] == {"number": 2, "name": "Table 2"}
    assert phone.post("/api/v1/night-table/", expect=409)["code"] == "table_idle"
    for number in (1, 2):
        evening.start(number)
        elsewhere, here = evening.sessions(number)
        scorer = holder(phone.post("/api/v1/night-table/")["url"])
        scorer.create(f"{here}rounds/", BLACK_SWEEP)
        scorer.post(f"{elsewhere}rounds/", BLACK_SWEEP, 404)
        phone.get(here, 401)
    phone.get("/api/v1/night-board/", 401)
    evening.do("end")
    phone.get("/api/v1/night-table/", 401)
    scorer.post(f"{here}rounds/", BLACK_SWEEP, 409)


def test_new_codes_shut_out_the_old_ones_and_the_phones_that_used_them(api):
    evening = Evening(api, 4, seatings=1)
    evening.start(1)
    old = holder(api.get(f"{evening.path}links/")["tables"][0]["url"])
    scorer = Api(old.post("/api/v1/night-table/")["token"])
    new = holder(evening.do("links/tables/renew")["tables"][0]["url"])
    old.post("/api/v1/night-table/", expect=401)
    scorer.get(evening.sessions(1)[0], 401)
    Api(new.post("/api/v1/night-table/")["token"]).get(evening.sessions(1)[0])


@pytest.mark.parametrize("verb", ["revoke", "renew"])
def test_the_boards_link_reads_the_board_alone_until_it_is_revoked(api, verb):
    evening = Evening(api, 5, seatings=1)
    screen, board = holder(api.get(f"{evening.path}links/")["board"]), "/api/v1/night-board/"
    seen = {"If-None-Match": screen.request("GET", board)["ETag"]}
    screen.request("GET", board, expect=304, headers=seen)
    evening.start(1)
    assert screen.get(board, headers=seen) == api.get(f"{evening.path}board/")
    for path in (evening.path, "players/", "stream/", "/api/v1/me/", "/api/v1/night-table/"):
        screen.get(path, 401)
    links = evening.do(f"links/board/{verb}")
    screen.get(board, 401)
    assert holder(links["board"]).get(board)["id"] == evening.id if verb == "renew" else links["board"] is None


def test_a_session_knows_its_limit_and_then_where_its_players_go(api):
    evening = Evening(api, 5, seatings=2, rounds=2)
    evening.start(1)
    evening.play(1)
    asked = f"{evening.sessions(1)[0]}night/"
    here = api.get(asked)["at_night"]
    assert (here["rounds"], here["seating"]["rounds"], here["finished"], here["next_seats"]) == (1, 2, False, [])
    (resting,) = evening.do("seatings/1/end", force=True)["sitting_out"][1]
    next_seats = {each["player"]: each["table"] for each in api.get(asked)["at_night"]["next_seats"]}
    assert next_seats.pop(resting) is None and [table["number"] for table in next_seats.values()] == [1, 1, 1]
    assert api.get(f"{api.open()}night/") == {"at_night": None}


def test_an_erased_name_leaves_the_nights_title_its_tables_and_stored_answers(api):
    body = {"game": "niuniu", "players": [{"name": "老韦"}, {"name": "Mei"}], "title": "老韦生日", "tables": ["老韦家"]}
    night = api.create("nights/", body, headers={"Idempotency-Key": "k"})
    api.post(f"players/{night['players'][0]}/erase/")
    again = api.create("nights/", body, headers={"Idempotency-Key": "k"})
    assert (again["title"], again["tables"][0]["name"]) == ("■生日", "■家")
    assert "老韦" not in str(api.get(f"nights/{night['id']}/board/"))


def test_a_merge_undone_after_planning_seats_the_player_who_came(api):
    evening = Evening(api, 4, seatings=2)
    came, absent = evening.get()["players"][0], api.create("players/", {"name": "没来"})["id"]
    api.post(f"players/{came}/merge/", {"into": absent})
    evening.do("replan")
    evening.start(1)
    api.post(f"players/{came}/unmerge/")
    night = evening.start(2)
    assert came in night["players"] and sorted(night["plan"][1][0]) == sorted(night["players"])


def test_a_deck_without_faces_seats_eight_at_a_table(api):
    night = Evening(api, 9, "niuniu", seatings=1, table_size=9)

    assert api.patch(night.path, {"rules": {"faces": False}}, 422)["errors"][0]["pointer"] == "/table_size"
    api.patch(night.path, {"rules": {"faces": False}, "table_size": 8})


def test_a_table_that_never_played_comes_last_once_its_seating_is_over(api):
    night = Evening(api, 8, seatings=1, ranking="match_points")
    night.start(1)
    api.create(f"{night.sessions(1)[0]}rounds/", {"scores": [3, 1, -1, -3]})
    assert [row["match_points"] for row in night.standings()] == [6, 4, 3, 3, 3, 3, 2, 0]

    night.do("end", force=True)

    assert [row["rounds"] for row in night.standings()] == [1] * 4 + [0] * 4


def test_a_leaver_keeps_the_place_that_a_bye_gave_them(api):
    night = Evening(api, 5, seatings=2, ranking="match_points")
    night.start(1)
    night.play(1)
    night.do("seatings/1/end")
    [rested] = [row for row in night.standings() if not row["rounds"]]

    night.do("check-out", players=[{"id": rested["player"]}])

    assert [(row["match_points"], row["place"]) for row in night.standings() if not row["rounds"]] == [(3, 3)]


def test_no_seating_follows_a_final_that_has_begun(api):
    night = Evening(api, 8, seatings=2, final=4)
    night.start(1)
    night.play(1)
    night.do("seatings/1/end")
    night.start(2)

    assert api.patch(night.path, {"seatings": 3}, 422)["code"] == "bad_final"
    api.patch(night.path, {"seatings": 2})
