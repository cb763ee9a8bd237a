"""Seats, rules and stacks that change during a session."""

import pytest

from ledger.play.setups import carry_seat
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN

WHY = {"reason": "a mistake"}
BANKER_WINS_THREE = {"banker": 0, "seats": [{"type": "niu_niu"}, {"type": "niu_1"}]}


def named(*names):
    return {"players": [{"name": name} for name in names]}


def test_earlier_rounds_keep_who_really_played_and_under_which_rules(api):
    session = api.open()
    first = api.create(session + "rounds/", SOLO_WIN)
    changed = api.patch(session, {**named("李", *FOUR[1:]), "rules": {"base": 2}})
    api.create(session + "rounds/", SOLO_WIN)
    api.put(session + "rounds/1/", {**BLACK_SWEEP, **WHY})

    assert changed["setup"] == 1
    assert api.get(session + "rounds/1/")["players"] == first["players"]
    assert [(line["name"], line["seat"], line["total"]) for line in api.get(session)["totals"]] == [
        ("李", 0, 18),
        ("张三", 1, -8),
        ("阿强", 2, -4),
        ("Mei", 3, -8),
        ("王", None, 2),
    ]


def test_only_a_real_change_of_seats_or_rules_counts_in_setup(api):
    session = api.open()

    assert api.patch(session, {**named(*FOUR), "rules": {"base": 1}, "title": "周五"})["setup"] == 0
    assert api.patch(session, {"rules": {"base": 2}, "setup": 0})["setup"] == 1
    assert api.patch(session, {"rules": {"base": 3}, "setup": 0}, 409)["code"] == "stale_setup"


def test_someone_sits_out_until_they_are_back_even_if_seats_move(api):
    session = api.open(names=[*FOUR, "李"])
    api.patch(session, {"sitting_out": [4]})

    assert api.create(session + "rounds/", SOLO_WIN)["scores"] == [9, -3, -3, -3, None]
    assert api.patch(session, named("李", *FOUR))["sitting_out"] == [0]
    assert api.create(session + "rounds/", {**SOLO_WIN, "sitting_out": [1]})["scores"] == [9, None, -3, -3, -3]
    assert api.patch(session, {"sitting_out": [5]}, 422)["code"] == "unknown_seat"


@pytest.mark.parametrize(
    ("after", "seat"),
    [([30, 10, 20], 2), ([10, 99, 30], 1), ([10, 30], 1), ([30, 10], 0), ([10], 0), ([98], 0)],
    ids=["moves", "is substituted", "leaves", "leaves as others move", "leaves with the last", "all leave"],
)
def test_the_bank_follows_its_player(after, seat):
    assert carry_seat(1, [10, 20, 30], after) == seat


def holdings(api, session):
    return [line["holding"] for line in api.get(session)["totals"]]


def test_a_player_with_nothing_sits_out_until_topped_up_and_a_top_up_is_no_score(api):
    session = api.open("niuniu", FOUR[:2], rules={"stack": 4})
    paid = [api.create(session + "rounds/", BANKER_WINS_THREE)["scores"] for _ in range(2)]

    assert (paid, holdings(api, session)) == ([[3, -3], [1, -1]], [8, 0])
    api.post(session + "rounds/", BANKER_WINS_THREE, 422)
    added = api.create(session + "top-ups/", {"player": api.ids()["张三"], "amount": 10})
    assert (holdings(api, session), api.standings("niuniu")) == ([8, 10], {"王": 4, "张三": -4})
    api.post(f"{session}top-ups/{added['id']}/reverse/", WHY)
    assert holdings(api, session) == [8, 0]


def test_correcting_an_early_round_leaves_later_payments_and_a_holding_below_zero_is_nothing(api):
    session = api.open("niuniu", FOUR[:2], rules={"stack": 4})
    api.create(session + "rounds/", {"scores": [0, 0]})
    api.create(session + "rounds/", BANKER_WINS_THREE)
    api.put(session + "rounds/1/", {**BANKER_WINS_THREE, **WHY})

    assert [each["scores"] for each in api.all(session + "rounds/")] == [[3, -3], [3, -3]]
    assert holdings(api, session) == [10, 0]
    api.create(session + "top-ups/", {"player": api.ids()["张三"], "amount": 5})
    assert holdings(api, session) == [10, 5]


def test_there_is_nothing_to_top_up_without_stacks(api):
    session = api.open()

    assert api.post(session + "top-ups/", {"player": api.ids()["王"], "amount": 5}, 422)["code"] == "no_stacks"


def test_a_penalty_goes_to_the_clubs_account_counts_as_no_round_and_is_reversed_once(cast):
    api = cast.scorer
    session = api.open()
    api.create(session + "rounds/", BLACK_SWEEP)
    wang = api.ids()["王"]
    penalty = api.create(session + "adjustments/", {"player": wang, "amount": -5, "reason": "showed a card"})

    posted = api.all("journal/")[-1]
    assert [(entry["player"], entry["amount"]) for entry in posted["entries"]] == [(wang, -5), (None, 5)]
    last = api.all("standings/?game=niugui")[-1]
    assert (last["name"], last["total"], last["rounds"], api.totals(session)["王"]) == ("王", -3, 1, -3)
    api.post(f"adjustments/{penalty['id']}/reverse/", WHY)
    assert api.post(f"adjustments/{penalty['id']}/reverse/", WHY, 409)["code"] == "already_reversed"
    assert (api.standings()["王"], api.totals(session)["王"]) == (2, 2)


def test_a_bonus_outside_any_session_is_for_admins(cast):
    bonus = {"game": "niuniu", "player": cast.admin.create("players/", {"name": "王"})["id"], "reason": "champion"}
    given = cast.admin.create("adjustments/", {**bonus, "amount": 20, "day": "2026-01-31"})

    assert cast.admin.standings("niuniu", "to=2026-01-31") == {"王": 20}
    cast.scorer.post(f"adjustments/{given['id']}/reverse/", WHY, 403)
    for amount in (0, 10**12 + 1):
        assert cast.admin.post("adjustments/", {**bonus, "amount": amount}, 422)["code"] == "out_of_range"


@pytest.mark.parametrize(
    ("club", "played_at", "day"),
    [
        ({}, "2026-03-20T23:50", "2026-03-20"),
        ({}, "2026-03-21T00:10", "2026-03-20"),
        ({}, "2026-03-21T05:59:59+08:00", "2026-03-20"),
        ({}, "2026-03-20T22:00:00Z", "2026-03-21"),
        ({}, "2026-03-21", "2026-03-21"),
        ({"day_turns_at": 0}, "2026-03-21T00:10", "2026-03-21"),
        # The clocks went forward that night, so 06:30 came five and a half hours after midnight.
        ({"time_zone": "America/New_York"}, "2026-03-08T10:30:00Z", "2026-03-08"),
        ({"time_zone": "America/New_York"}, "2026-03-08T09:30:00Z", "2026-03-07"),
    ],
)
def test_a_round_counts_on_the_clubs_day(api, settings, club, played_at, day):
    settings.TIME_ZONE = "Pacific/Honolulu"
    api.patch("", club)

    assert api.create(api.open() + "rounds/", {**BLACK_SWEEP, "played_at": played_at})["day"] == day
    assert api.standings(query=f"from={day}&to={day}")["王"] == 2


@pytest.mark.parametrize("change", [{"time_zone": "Mars/Olympus"}, {"day_turns_at": 24}, {"default_rules": {"x": {}}}])
def test_impossible_club_settings_are_refused(api, change):
    assert api.patch("", change, 422)["errors"][0]["pointer"].startswith(f"/{next(iter(change))}")
