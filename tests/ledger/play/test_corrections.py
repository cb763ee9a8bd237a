import pytest

from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

WHY = {"reason": "misheard"}


@pytest.fixture
def session(api):
    session = api.open()
    for count in (1, 2, 3):
        api.create(session + "rounds/", {"scores": [count, -count, 0, 0], "played_at": "2026-03-20T21:00"})
    return session


def sheet(api, session):
    return [(row["ordinal"], row["round"]["number"]) for row in api.get(session + "sheet/")["rows"]]


def test_a_correction_is_a_reversal_and_a_replacement_on_the_original_day(cast, session):
    corrected = cast.scorer.put(session + "rounds/1/", {**SOLO_WIN, **WHY})

    assert (corrected["number"], corrected["scores"], corrected["day"]) == (1, [9, -3, -3, -3], "2026-03-20")
    assert cast.scorer.standings(query="from=2026-03-20&to=2026-03-20") == {"王": 14, "阿强": -3, "Mei": -3, "张三": -8}
    original, _, _, reversal, replacement = cast.scorer.all("journal/")
    assert (reversal["kind"], reversal["reverses"]) == ("reversal", original["id"])
    assert [entry["amount"] for entry in reversal["entries"]] == [-1, 1, 0, 0]
    assert {(each["day"], each["by"], each["reason"]) for each in (reversal, replacement)} == {
        ("2026-03-20", "scorer's token", "misheard")
    }


def test_history_keeps_the_earlier_values_with_who_and_why(cast, session):
    cast.scorer.put(session + "rounds/2/", {**SOLO_WIN, **WHY})
    cast.admin.post(session + "rounds/2/void/", {"reason": "misdeal"})
    cast.owner.post(session + "rounds/2/restore/", {"reason": "it wasn't"})

    history = cast.viewer.get(session + "rounds/2/")["history"]
    assert [(each["action"], each["scores"][0], each["by"], each["reason"]) for each in history] == [
        ("recorded", 2, "owner's token", ""),
        ("corrected", 9, "scorer's token", "misheard"),
        ("voided", 9, "admin's token", "misdeal"),
        ("restored", 9, "owner's token", "it wasn't"),
    ]
    assert cast.viewer.totals(session)["王"] == 13


def test_a_void_round_keeps_its_number_and_leaves_no_gap_on_the_sheet(api, session):
    assert api.post(session + "rounds/2/void/", WHY)["voided"] is True

    assert [each["voided"] for each in api.all(session + "rounds/")] == [False, True, False]
    assert sheet(api, session) == [(1, 1), (2, 3)]
    assert (api.get(session)["next_round"], api.all("standings/?game=niugui")[0]["rounds"]) == (4, 2)
    assert api.post(session + "rounds/2/void/", WHY, 409)["code"] == "already_void"
    assert api.put(session + "rounds/2/", {**SOLO_WIN, **WHY}, 409)["code"] == "round_void"
    assert api.post(session + "rounds/1/restore/", WHY, 409)["code"] == "not_void"


def test_saving_a_round_unchanged_changes_nothing(api):
    session = api.open("niuniu", FOUR[:2])
    first = api.create(session + "rounds/", {"seats": [{"cards": "3S 7H TC 4D 5S"}, {"type": "niu_1"}]})
    retyped = {"seats": [{"cards": "♠3 红桃7 10c 4d 5s", "bid": 0}, {"type": "niu_1", "bet": 1}]}

    for _ in range(8):
        assert api.put(session + "rounds/1/", {**retyped, **WHY, "played_at": first["played_at"]}) == first
    assert len(api.all("journal/")) == 1


def test_a_correction_keeps_the_draw_for_the_bank(api):
    session = api.open("niuniu")
    seats = [{"type": f"niu_{rank}"} for rank in (1, 2, 3, 4)]
    banker = api.create(session + "rounds/", {"seats": seats})["facts"]["banker"]

    for rank in (5, 6, 7, 8, 9):
        changed = {"seats": [{"type": f"niu_{rank}"}, *seats[1:]], **WHY}
        assert api.put(session + "rounds/1/", changed)["facts"]["banker"] == banker


def test_if_match_stops_a_correction_over_someone_elses(api, session):
    read = {"If-Match": api.request("GET", session + "rounds/1/")["ETag"]}
    api.put(session + "rounds/1/", {**SOLO_WIN, **WHY}, headers=read)

    problem = api.put(session + "rounds/1/", {**BLACK_SWEEP, **WHY}, 412, headers=read)
    assert problem["round"]["outcome"] == "solo_win"
    assert api.put(session + "rounds/1/", {**BLACK_SWEEP, **WHY}, headers={"If-Match": '"9", W/"2"'})["version"] == 3


def test_once_a_session_is_closed_only_an_admin_corrects_it_and_it_stays_closed(cast, session):
    cast.scorer.post(session + "close/")

    assert cast.scorer.put(session + "rounds/1/", {**SOLO_WIN, **WHY}, 403)["code"] == "closed_needs_admin"
    assert cast.scorer.post(session + "rounds/1/void/", WHY, 403)["code"] == "closed_needs_admin"
    cast.admin.put(session + "rounds/1/", {**SOLO_WIN, **WHY})
    cast.admin.post(session + "rounds/2/void/", WHY)
    assert (cast.admin.get(session)["closed"], cast.admin.totals(session)["王"]) == (True, 12)


def test_a_correction_needs_a_reason(api, session):
    assert api.put(session + "rounds/1/", SOLO_WIN, 400)["errors"][0]["pointer"] == "/reason"
    assert api.post(session + "rounds/1/void/", {"reason": " "}, 422)["code"] == "blank"


def test_a_round_filed_under_the_wrong_day_can_be_moved(api, session):
    api.put(session + "rounds/3/", {"scores": [3, -3, 0, 0], "played_at": "2026-03-21", **WHY})

    assert api.standings(query="to=2026-03-20")["王"] == 3
    assert api.standings(query="from=2026-03-21")["王"] == 3


def test_a_forgotten_round_goes_between_two_others_with_the_people_and_rules_of_that_time(api, session):
    api.patch(session, {"players": [{"name": name} for name in ["李", *FOUR[1:]]], "rules": {"base": 10}})
    forgotten = api.create(session + "rounds/", {**SOLO_WIN, "before": 2})
    api.create(session + "rounds/", SOLO_WIN)

    assert (forgotten["number"], forgotten["day"]) == (4, "2026-03-20")
    assert sheet(api, session) == [(1, 1), (2, 4), (3, 2), (4, 3), (5, 5)]
    assert (api.totals(session)["王"], api.totals(session)["李"]) == (6 + 9, 90)


def test_two_who_had_swapped_seats_are_put_right_in_one_action(api, session):
    ids = api.ids()
    api.post(session + "rounds/2/void/", WHY)
    swapped = api.post(session + "swap/", {"players": [ids["王"], ids["Mei"]], "first": 1, "last": 2, **WHY})

    assert [(each["players"][0], each["voided"]) for each in swapped["results"]] == [
        (ids["Mei"], False),
        (ids["Mei"], True),
    ]
    assert api.totals(session) == {"王": 3, "张三": -4, "阿强": 0, "Mei": 1}
    api.post(session + "rounds/2/restore/", WHY)
    assert api.totals(session)["Mei"] == 3


def test_a_swap_is_all_or_nothing(api, session):
    api.patch(session, {"players": [{"name": name} for name in ["李", *FOUR[1:]]]})
    api.create(session + "rounds/", SOLO_WIN)
    ids, before = api.ids(), api.totals(session)

    problem = api.post(session + "swap/", {"players": [ids["王"], ids["Mei"]], "first": 1, "last": 4, **WHY}, 422)
    assert ("round 4" in problem["detail"], api.totals(session)) == (True, before)


def test_a_round_credited_to_the_wrong_person_or_rules_can_be_corrected(api, session):
    players = [{"name": name} for name in ["李", *FOUR[1:]]]
    api.put(session + "rounds/3/", {**SOLO_WIN, "players": players, "rules": {"base": 2}, **WHY})

    assert api.totals(session) == {"王": 3, "张三": -9, "阿强": -6, "Mei": -6, "李": 18}
