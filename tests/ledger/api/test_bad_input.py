"""Bad input gets a problem document that names the cause, and stores nothing."""

import json

import pytest
from django.apps import apps
from django.db import OperationalError
from django.test import Client

from tests.cast import BLACK_SWEEP, FOUR, Api

GOOD_SEAT = {"bid": 1, "cards": "3S 7H TC 4D 5S"}


def row_counts():
    return {model._meta.label: model.objects.count() for model in apps.get_models()}


def refusal(api, method, path, body, status, **options):
    before = row_counts()
    response = api.request(method, path, body, expect=status, **options)
    problem = response.json()
    assert response["Content-Type"] == "application/problem+json"
    assert (problem["status"], bool(problem["code"]), bool(problem["detail"])) == (status, True, True)
    assert row_counts() == before
    return problem


def against(seat, **more):
    return {"seats": [GOOD_SEAT, seat], **more}


@pytest.mark.parametrize(
    ("game", "body", "status", "pointer", "words"),
    [
        ("niuniu", against({"cards": "3S 8H 9C JD QS"}), 422, "/seats/1/cards", "♠3"),
        ("niuniu", against({"cards": "1X 8H 9C JD QS"}), 422, "/seats/1/cards", "1X"),
        ("niuniu", against({"type": "niu_1"}, banker=1), 422, "/banker", "bid"),
        ("niuniu", against({"type": "niu_1", "bet": 0}), 422, "/seats/1/bet", "bet"),
        ("niuniu", against({"type": "niu_1", "bet": 1.5}), 400, "/seats/1/bet", "bet"),
        ("niuniu", against({"type": "niu_1", "bet": True}), 400, "/seats/1/bet", "bet"),
        ("niuniu", against({"type": "niu_1", "stack": 9}), 400, "/seats/1/stack", "stack"),
        ("niugui", {**BLACK_SWEEP, "finish": [0]}, 422, "/finish", ""),
        ("niugui", {**BLACK_SWEEP, "colour": "red"}, 400, "/colour", "colour"),
        ("niugui", {**BLACK_SWEEP, "rules": {"base": 2}}, 400, "/rules", "rules"),
        ("niugui", {**BLACK_SWEEP, "reason": "why"}, 400, "/reason", "before"),
        ("niugui", {**BLACK_SWEEP, "number": "1"}, 400, "/number", "whole number"),
        ("niugui", {**BLACK_SWEEP, "number": 10**30}, 422, "/number", "too large"),
        ("niugui", {**BLACK_SWEEP, "dry_run": 1}, 400, "/dry_run", "true or false"),
        ("niugui", {**BLACK_SWEEP, "played_at": "last night"}, 400, "/played_at", "2026"),
        ("niugui", {**BLACK_SWEEP, "played_at": "0001-01-01T00:00+14:00"}, 422, "/played_at", "1970"),
        ("niugui", {**BLACK_SWEEP, "before": 9}, 422, "/before", "9"),
        ("niugui", {"scores": [9, -3, -3, -2]}, 422, "/scores", "1"),
        ("niugui", {"scores": [10**12 + 1, 0, 0, None]}, 422, "/scores/0", ""),
    ],
)
def test_a_bad_round(api, game, body, status, pointer, words):
    session = api.open(game, FOUR if game == "niugui" else FOUR[:2])
    problem = refusal(api, "POST", session + "rounds/", body, status)

    assert problem["errors"][0]["pointer"] == pointer
    assert words in problem["detail"]


def seated(*players):
    return {"game": "niuniu", "players": [{"name": "new"}, *players]}


@pytest.mark.parametrize(
    ("body", "status", "code", "pointer"),
    [
        ({**seated({"name": "b"}), "rules": {"bombs": True}}, 400, "unknown_house_rule", "/rules/bombs"),
        ({**seated({"name": "b"}), "rules": []}, 400, "wrong_type", "/rules"),
        ({**seated({"name": "b"}), "game": "poker"}, 422, "unknown_choice", "/game"),
        ({**seated({"name": "b"}), "a/b~": 1}, 400, "unknown_field", "/a~1b~0"),
        ({"players": []}, 400, "missing_field", "/game"),
        (seated(), 422, "seat_count", "/players"),
        (seated({"name": "NEW "}), 422, "player_twice", "/players/1"),
        (seated({"name": " \u200b"}), 422, "blank", "/players/1/name"),
        (seated({"name": "a\x00"}), 422, "bad_character", "/players/1/name"),
        (seated({"name": "\ud800"}), 422, "bad_character", "/players/1/name"),
        (seated({"name": "王" * 65}), 422, "too_long", "/players/1/name"),
        (seated({"name": 7}), 400, "wrong_type", "/players/1/name"),
        (seated({"id": 2**62}), 422, "unknown_player", "/players/1/id"),
        (seated({"id": 1, "name": "b"}), 400, "id_or_name", "/players/1"),
        (seated("b"), 400, "wrong_type", "/players/1"),
        (seated(None), 400, "wrong_type", "/players/1"),
    ],
)
def test_a_bad_session_leaves_no_player_behind(api, body, status, code, pointer):
    problem = refusal(api, "POST", "sessions/", body, status)

    assert (problem["code"], problem["errors"][0]["pointer"]) == (code, pointer)


@pytest.mark.parametrize(
    ("raw", "status", "code"),
    [
        pytest.param(b'{"name": ', 400, "bad_json", id="cut off"),
        pytest.param(b'{"name": NaN}', 400, "bad_json", id="NaN"),
        pytest.param(b'{"name": ' + b"9" * 5000 + b"}", 400, "bad_json", id="5000 digits"),
        pytest.param('{"name": "王"}'.encode("gbk"), 400, "not_utf8", id="GBK"),
        pytest.param(b'{"name": "a", "name": "b"}', 400, "field_twice", id="a field twice"),
        pytest.param(b'["name"]', 400, "wrong_type", id="a list"),
        pytest.param(b'{"\\ud800": 1}', 400, "unknown_field", id="half a character"),
        pytest.param(b'{"name": ' + b"[" * 20 + b"]" * 20 + b"}", 400, "too_deep", id="deep"),
        pytest.param(b"[" * 200_000, 400, "too_deep", id="very deep"),
        pytest.param(json.dumps({"name": "x" * 2**21}).encode(), 413, "too_large", id="large"),
    ],
)
@pytest.mark.parametrize("path", ["players/", "/api/v1/games/niuniu/evaluate/"])
def test_a_bad_body(api, path, raw, status, code):
    assert refusal(api, "POST", path, raw, status)["code"] == code


@pytest.mark.parametrize(
    ("query", "status"),
    [
        ("standings/?game=niugui&from=2026-13-01", 400),
        ("standings/?game=niugui&form=2026-01-01", 400),
        ("standings/?game=niugui&from=2026-02-01&to=2026-01-01", 422),
        ("standings/?game=poker", 422),
        ("players/?cursor=abc", 400),
        ("players/?limit=0", 422),
        ("players/?name=%00", 400),
        ("journal/?player=" + "9" * 30, 422),
        ("sessions/" + "9" * 30 + "/", 404),
        ("no-such-route/", 404),
    ],
)
def test_a_bad_address(api, query, status):
    refusal(api, "GET", query, None, status)


def test_an_id_from_another_club_is_refused_in_every_body(cast):
    api, theirs = cast.owner, cast.outsider.create("players/", {"name": "stranger"})["id"]
    session = api.open("niuniu", FOUR[:2], rules={"stack": 50})
    api.create(session + "rounds/", {"scores": [1, -1]})
    ours = api.ids()["王"]
    seats = [{"id": ours}, {"id": theirs}]

    for method, path, body in [
        ("POST", "sessions/", {"game": "niuniu", "players": seats}),
        ("PATCH", session, {"players": seats}),
        ("PUT", session + "rounds/1/", {"scores": [1, -1], "players": seats, "reason": "x"}),
        ("POST", session + "swap/", {"players": [ours, theirs], "first": 1, "last": 1, "reason": "x"}),
        ("POST", session + "adjustments/", {"player": theirs, "amount": 1, "reason": "x"}),
        ("POST", session + "top-ups/", {"player": theirs, "amount": 1}),
        ("POST", "adjustments/", {"game": "niuniu", "player": theirs, "amount": 1, "reason": "x"}),
        ("POST", f"players/{ours}/merge/", {"into": theirs}),
    ]:
        assert "stranger" not in json.dumps(refusal(api, method, path, body, 422))


def test_a_wrong_method_or_content_type(api):
    assert refusal(api, "DELETE", "players/", None, 405)["code"] == "method_not_allowed"
    response = Client().post("/api/v1/games/niuniu/settle/", "a=1", "application/x-www-form-urlencoded")
    assert (response.status_code, "application/json" in response.json()["detail"]) == (415, True)


def test_details_are_in_the_callers_language(api):
    details = [
        api.get("sessions/77/", expect=404, headers={"Accept-Language": language})["detail"]
        for language in ("zh-CN", "zh-TW", "zh-HK", "en-GB", "")
    ]

    simplified, traditional = "这里没有牌桌 77。", "這裡沒有牌桌 77。"
    assert details == [simplified, traditional, traditional, "This club has no session 77.", simplified]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("sessions/?closed=perhaps", None),
        ("players/?name=%00", None),
        ("sessions/", {"game": "niugui", "players": "王"}),
        ("sessions/", {"game": "niugui", "players": [{}] * 1001}),
        ("sessions/1/rounds/batch/", {"rounds": []}),
    ],
    ids=range(5),
)
def test_the_frameworks_own_details_come_in_each_language(api, path, body):
    def detail(language):
        return api.request("POST" if body else "GET", path, body, headers={"Accept-Language": language}).json()[
            "detail"
        ]

    assert len({detail(language) for language in ("zh-Hans", "zh-Hant", "en")}) == 3


def test_a_broken_multipart_body_is_refused_in_the_callers_language(api):
    headers = {"Authorization": f"Bearer {api.token}", "Accept-Language": "zh-Hant"}
    problem = Client(headers=headers).generic("POST", "/api/v1/clubs/hechi/imports/", "x", "multipart/form-data").json()
    assert (problem["code"], "無法讀取" in problem["detail"]) == ("parse_error", True)


def test_allow_lists_only_methods_that_are_answered(api):
    assert api.request("OPTIONS", "players/", expect=405)["Allow"] == "GET, HEAD, POST"


def test_a_refusal_at_a_table_names_the_player_as_well_as_the_seat(api):
    session = api.open("niuniu", FOUR[:2], rules={"stack": 10})
    body = against({"type": "niu_1", "bet": 3})
    problem = refusal(api, "POST", session + "rounds/", body, 422)
    assert problem["detail"] == "张三 (seat 1) holds 10, and so may bet at most 2, not 3."
    assert api.post(session + "rounds/", body, 422, headers={"Accept-Language": "zh"})["detail"].startswith(
        "张三（1号位）持有"
    )


def test_too_many_for_a_round_are_told_how_to_sit_out(api):
    problem = refusal(api, "POST", api.open(names=[*FOUR, "五"]) + "rounds/", BLACK_SWEEP, 422)
    assert problem["detail"] == "A round takes 4 players, not 5. Name those who don't play in sitting_out."


@pytest.mark.parametrize(("fault", "status"), [(RuntimeError("a bug"), 500), (OperationalError("disk full"), 503)])
def test_a_fault_half_way_through_a_write_is_a_problem_too(api, monkeypatch, fault, status):
    def fail(*args):
        raise fault

    session = api.open()
    monkeypatch.setattr("ledger.play.storing.announce_all", fail)
    api.client = Client(raise_request_exception=False)

    assert str(fault) not in json.dumps(refusal(api, "POST", session + "rounds/", BLACK_SWEEP, status))


def test_the_rules_need_no_login_and_no_database():
    api = Api()
    hands = {"hands": [["3S", "7H", "TC", "4D", "5S"], "大王 红桃2 红桃5 红桃7 红桃K"]}

    assert [game["key"] for game in api.all("/api/v1/games/")] == ["niugui", "niuniu"]
    assert [each["type"] for each in api.post("/api/v1/games/niuniu/evaluate/", hands)["results"]] == ["niu_9", "flush"]
    assert api.post("/api/v1/games/niugui/settle/", {**BLACK_SWEEP, "rules": {"base": 3}})["scores"] == [6, -6, 6, -6]
    assert len(api.post("/api/v1/games/niugui/evaluate/", {"hands": ["4D"] * 1000})["results"]) == 1000
    assert api.post("/api/v1/games/niugui/evaluate/", {"hands": ["4D"] * 1001}, expect=413)["code"] == "too_many_hands"
    assert (
        api.post("/api/v1/games/niugui/evaluate/", {"hands": ["4D", "4X"]}, 422)["errors"][0]["pointer"] == "/hands/1"
    )
    assert api.post("/api/v1/games/niugui/settle/", {**BLACK_SWEEP, "rules": {"base": 10**12}}, expect=422)
    assert api.post("/api/v1/games/poker/settle/", BLACK_SWEEP, expect=404)["code"] == "unknown_game"
