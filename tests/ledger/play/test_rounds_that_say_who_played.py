from datetime import timedelta

import pytest
from django.utils import timezone

from ledger.play import hooks
from ledger.play.hooks import RoundWrite, Rule
from ledger.play.models import Session
from ledger.refusals import Conflict
from tests.cast import BLACK_SWEEP, FOUR, SOLO_WIN, Api

FIVE = [*FOUR, "老五"]
WHY = {"reason": "a mistake"}


def seat(api, session, names, **more):
    return api.patch(session, {"players": [{"name": name} for name in names], **more})


def test_a_round_goes_to_those_it_names_whatever_the_seats_are_by_now(api):
    session = api.open()
    were = api.get(session)["players"]
    now = seat(api, session, ["老五", *reversed(FOUR[1:])])

    played = api.create(session + "rounds/", {**SOLO_WIN, "players": were})

    assert played["players"] == were
    assert api.totals(session) == {"王": 9, "张三": -3, "阿强": -3, "Mei": -3, "老五": 0}
    assert [api.get(session)[name] for name in ("players", "setup")] == [now["players"], now["setup"]]


def test_a_player_is_named_in_any_of_four_ways_wherever_one_is_named(api):
    api.create("players/", {"name": "阿强", "external_id": "wx-3"})
    session, ids = api.open(), api.ids()
    named = [ids["王"], {"name": "张三"}, {"external_id": "wx-3"}, {"id": ids["Mei"]}]
    in_order = [ids[name] for name in FOUR]

    assert api.create("sessions/", {"game": "niugui", "players": named})["players"] == in_order
    assert api.create(session + "rounds/", {**SOLO_WIN, "players": named})["players"] == in_order
    assert api.put(session + "rounds/1/", {**SOLO_WIN, **WHY, "players": named[::-1]})["players"] == in_order[::-1]
    assert api.post(session + "swap/", {"players": named[1:3], "first": 1, "last": 1, **WHY})["results"]
    assert api.create(session + "adjustments/", {"player": named[2], "amount": 1, **WHY})["player"] == ids["阿强"]
    twin = api.create("players/", {"name": "强哥"})["id"]
    assert api.post(f"players/{twin}/merge/", {"into": named[2]})["id"] == ids["阿强"]


@pytest.mark.parametrize(
    ("last", "status", "code", "pointer"),
    [
        ({"name": "李"}, 422, "not_seated", "/players/3"),
        ({"name": "nobody"}, 422, "unknown_player", "/players/3/name"),
        ({"external_id": "none"}, 422, "unknown_player", "/players/3/external_id"),
        ({"name": "王"}, 422, "player_twice", "/players/3"),
        ({"name": "a\0b"}, 422, "bad_character", "/players/3/name"),
        ({"name": "Mei", "id": 1}, 400, "id_or_name", "/players/3"),
        (2**62, 422, "unknown_player", "/players/3/id"),
        ("4", 400, "wrong_type", "/players/3"),
        (True, 400, "wrong_type", "/players/3"),
    ],
)
def test_each_player_must_have_had_a_seat(api, last, status, code, pointer):
    session = api.open()
    api.create("players/", {"name": "李"})

    problem = api.post(session + "rounds/", {**SOLO_WIN, "players": [*api.get(session)["players"][:3], last]}, status)

    assert (problem["code"], problem["errors"][0]["pointer"]) == (code, pointer)
    assert len(api.ids()) == 5


def test_who_sits_out_follows_the_person_unless_the_round_names_other_company(api):
    session = api.open(names=FIVE)
    five = api.patch(session, {"sitting_out": [0]})["players"]
    rounds = [
        {"scores": [1, -1, 0, 0, None], "players": five[::-1]},
        {**SOLO_WIN, "players": five[:4]},
        {"scores": [1, None, -1, 0, 0], "players": five, "sitting_out": [1]},
    ]

    results = api.create(session + "rounds/batch/", {"rounds": rounds})["results"]

    assert [each["players"] for each in results] == [[*five[:0:-1], None], five[:4], [five[0], None, *five[2:]]]


def test_stacks_rules_and_the_bank_follow_the_people(api):
    session = api.open("niuniu", FOUR[:3], rules={"stack": 10, "banker": "rotate"})
    a, b, c = api.get(session)["players"]
    hands = {"seats": [{"type": "niu_1"}, {"type": "niu_niu"}]}
    rounds = [{"scores": [8, 0, -8]}, {**hands, "players": [c, a], "rules": {"base": 5}, "banker": 1}]

    api.create(session + "rounds/batch/", {"rounds": rounds})

    after = api.get(session)
    assert [line["holding"] for line in after["totals"]] == [20, 10, 0]
    assert (after["players"], after["due_seat"], after["rules"]["base"]) == ([a, b, c], 2, 1)


def test_a_forgotten_round_takes_who_sat_out_of_the_round_it_precedes(api):
    session = api.open(names=FIVE)
    api.create(session + "rounds/", {**SOLO_WIN, "sitting_out": [4]})
    five = api.patch(session, {"sitting_out": [1]})["players"]

    same = api.create(session + "rounds/", {**BLACK_SWEEP, "before": 1})
    other = api.create(session + "rounds/", {**SOLO_WIN, "before": 1, "sitting_out": [2]})
    named = api.create(session + "rounds/", {**SOLO_WIN, "before": 1, "players": five[1:]})

    assert [same["scores"], other["scores"]] == [[2, -2, 2, -2, None], [9, -3, None, -3, -3]]
    assert named["players"] == five[1:]
    assert [row["round"]["added_later"] for row in api.get(session + "sheet/")["rows"]] == [True, True, True, False]


def test_a_forgotten_round_with_something_for_every_seat_has_nobody_sitting_out(api):
    session = api.open("niuniu", FOUR[:3])
    api.create(session + "rounds/", {"scores": [1, -1, None], "sitting_out": [2]})

    assert api.create(session + "rounds/", {"scores": [2, -1, -1], "before": 1})["scores"] == [2, -1, -1]


def test_an_admin_puts_a_forgotten_round_into_a_closed_session(cast):
    session = cast.scorer.open()
    first = cast.scorer.create(session + "rounds/", {**SOLO_WIN, "played_at": "2026-03-14T21:00"})
    cast.scorer.post(session + "close/")

    assert cast.scorer.post(session + "rounds/", {**SOLO_WIN, "before": 1}, 409)["code"] == "session_closed"
    assert cast.admin.post(session + "rounds/", SOLO_WIN, 409)["code"] == "session_closed"
    assert cast.admin.create(session + "rounds/", {**SOLO_WIN, "before": 1})["position"] == 1
    last = cast.admin.create(session + "rounds/", {**SOLO_WIN, "before": 3})
    assert (last["position"], last["played_at"], cast.admin.get(session)["closed"]) == (3, first["played_at"], True)


def test_a_day_that_nobody_is_likely_to_mean_is_taken_with_a_warning(api):
    today, old = api.open(), api.open(opened_at="2020-03-14")
    bonus = {"game": "niugui", "player": api.ids()["王"], "amount": 1, **WHY}

    def codes(answer):
        assert len(answer["warnings"]) == len(answer["warning_codes"])
        return answer["warning_codes"]

    assert codes(api.create(today + "rounds/", {**SOLO_WIN, "played_at": timezone.now().isoformat()})) == []
    assert "2020-03-14" in api.post(old + "rounds/", {**SOLO_WIN, "dry_run": True})["warnings"][0]
    assert codes(api.create(old + "rounds/", SOLO_WIN)) == ["other_day"]
    assert codes(api.create(old + "rounds/", {**SOLO_WIN, "played_at": "2020-04-01"})) == []
    batch = api.create(old + "rounds/batch/", {"rounds": [SOLO_WIN, {**SOLO_WIN, "played_at": "2162-01-01"}]})
    assert [codes(each) for each in batch["results"]] == [["other_day"], ["in_the_future"]]
    assert codes(api.put(today + "rounds/1/", {**SOLO_WIN, **WHY, "played_at": "2162-01-01"})) == ["in_the_future"]
    assert codes(api.create("adjustments/", {**bonus, "day": "2162-01-01"})) == ["in_the_future"]
    assert codes(api.create("adjustments/", bonus)) == []


def test_a_rule_is_asked_about_its_own_kinds_of_write_alone(api, monkeypatch):
    session = api.open()
    api.create(session + "rounds/", SOLO_WIN)

    def refuse(session, settings):
        raise Conflict("session_closed", f"not {len(settings)} more")

    monkeypatch.setattr(hooks, "rules", [Rule({RoundWrite.NEW, RoundWrite.RESTORED}, refuse)])
    assert api.post(session + "rounds/batch/", {"rounds": [SOLO_WIN] * 2}, 409)["detail"] == "not 2 more"
    api.post(session + "rounds/", {**SOLO_WIN, "dry_run": True}, 409)
    api.create(session + "rounds/", {**SOLO_WIN, "before": 1})
    api.put(session + "rounds/1/", {**BLACK_SWEEP, **WHY})
    api.post(session + "rounds/1/void/", WHY)
    api.post(session + "rounds/1/restore/", WHY, 409)


@pytest.mark.parametrize(("setting", "hours", "may"), [(True, 23, True), (True, 25, False), (False, 0, False)])
def test_a_club_can_give_scorers_a_day_to_amend(cast, setting, hours, may):
    cast.owner.patch("", {"scorers_amend": setting})
    scorer, session = cast.scorer, cast.scorer.open()
    link = Api(scorer.create(session + "links/", {"role": "scorer"})["token"])
    scorer.create(session + "rounds/", SOLO_WIN)
    assert scorer.get(session)["may"] == {"record": True, "amend": True, "reopen": False, "void": True}
    assert (link.get(session)["may"]["void"], any(cast.viewer.get(session)["may"].values())) == (False, False)
    Session.objects.update(closed_at=timezone.now() - timedelta(hours=hours))

    shown = scorer.get(session + "sheet/")["session"]["may"]
    assert shown == {"record": False, "amend": may, "reopen": may, "void": False}
    assert link.request("PATCH", session, {"title": "x"}).status_code in (401, 403)
    scorer.put(session + "rounds/1/", {**BLACK_SWEEP, **WHY}, 200 if may else 403)
    scorer.post(session + "rounds/", {**SOLO_WIN, "before": 1}, 201 if may else 409)
    scorer.patch(session, {"title": "生日局"}, 200 if may else 403)
    scorer.post(session + "void/", WHY, 403)
    scorer.post(session + "reopen/", expect=200 if may else 403)
