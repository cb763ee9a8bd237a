"""What an admin can say about a sheet through the API, and what is remembered of it."""

import json

import pytest

from ledger.imports.remembered import RememberedName
from tests.ledger.imports.made_up_sheets import NAMES, ROUNDS, numbered, preview, upload, with_column

HALVES = "姓名,战果,筹码,\n甲,1.5,3,好\n乙,-0.5,-1,\n丙,-1,-2,\n"


def test_questions_about_columns_and_fractions_are_answered(api):
    assert preview(api, HALVES, 422, game="niuniu")["option"] == "columns"
    answer = {"game": "niuniu", "columns": '{"战果": "score"}'}
    asked = preview(api, HALVES, 422, **answer)
    assert [asked[name] for name in ("code", "option", "row", "column")] == ["not_whole", "scale", 2, "B"]
    shown = preview(api, HALVES, scale=10, **answer)
    assert shown["rounds"] == [[15, -5, -10]]
    assert shown["column_roles"] == {"姓名": "name", "战果": "score", "筹码": "ignore", "[D]": "ignore"}
    assert shown["columns"] == {"甲": "player", "乙": "player", "丙": "player", "筹码": "ignore"}


def test_an_evening_can_be_given_its_date(api):
    sheet = with_column(numbered(ROUNDS[:2]), "时间", ["2025-05-02T13:00Z", "2025-05-10 00:30"])
    done = upload(api, sheet, dates='{"2": "2025-06-06"}')
    days = [api.all(f"sessions/{each}/rounds/")[0]["day"] for each in done["import"]["sessions"]]
    assert days == ["2025-05-02", "2025-06-06"]


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"scale": "3"}, 422),
        ({"dates": '{"2": "2025-06-06"}'}, 422),
        ({"dates": '{"1": "0001-01-01"}'}, 422),
        ({"dates": '{"1": "soon"}'}, 400),
        ({"dates": '{"1": null}'}, 400),
        ({"dates": '["2025-06-06"]'}, 400),
    ],
)
def test_bad_options(api, fields, status):
    assert preview(api, numbered(), status, **fields)["detail"]


def test_a_name_matched_once_is_remembered_through_a_merge_until_it_is_erased(cast, api):
    chen, heir = (api.create("players/", {"name": name})["id"] for name in ("陈建国", "陈总"))
    picks, later = json.dumps({"老陈": chen, "Lin": "小林"}), numbered(ROUNDS[1:3], ["老陈", "小芳", "阿杰", "LIN"])
    preview(api, numbered(), players=picks)
    assert preview(api, later)["players"][0] == "老陈"
    upload(api, numbered(), players=picks)
    assert preview(api, later)["players"] == ["陈建国", "小芳", "阿杰", "小林"]
    assert preview(cast.outsider, later)["players"][0] == "老陈"
    api.post(f"players/{chen}/merge/", {"into": heir})
    assert preview(api, later)["matches"][0] == {"name": "老陈", "player": heir, "how": "alias"}
    api.post(f"players/{heir}/erase/")
    assert list(RememberedName.objects.values_list("name_key", flat=True)) == ["lin"]


def test_a_memory_gives_way_to_a_new_answer_and_to_a_new_player(api):
    upload(api, numbered(), players='{"老陈": "陈建国", "Lin": "小林"}')
    api.create("players/", {"name": "Lin"})
    assert upload(api, numbered(ROUNDS[1:3]), players='{"老陈": "老陈"}')["players"] == NAMES
    assert preview(api, numbered(ROUNDS[3:]))["players"] == NAMES


def test_a_remembered_namesake_is_pointed_out_and_a_seat_is_not_remembered(api):
    twins = [api.create("players/", {"name": "老陈", "label": label})["id"] for label in "大小"]
    names = ["老陈", "东", "阿杰", "Lin"]
    upload(api, numbered(names=names), players=json.dumps({"老陈": twins[1], "东": "小芳"}))
    shown = preview(api, numbered(ROUNDS[3:], names))
    assert ([each["player"] for each in shown["matches"][:2]], shown["warning_codes"]) == (
        [twins[1], None],
        ["name_remembered"],
    )


@pytest.mark.parametrize(
    ("sheet", "file_name", "game"),
    [
        ([["周五 癲子牛牛"], *numbered()], "a.csv", "niuniu"),
        ([["牛鬼俱乐部"], ["斗牛记分"], *numbered()], "a.csv", "niuniu"),
        (numbered(), "Niugui scores.csv", "niugui"),
        (with_column(numbered(), "玩法", ["牛鬼"] * 6), "牛牛.csv", "niugui"),
        (numbered(names=["牛牛", *NAMES[1:]]), "a.csv", None),
    ],
)
def test_a_sheet_of_another_game_is_pointed_out(api, sheet, file_name, game):
    for chosen in ("niugui", "niuniu"):
        warned = preview(api, sheet, name=file_name, game=chosen)["warning_codes"]
        assert warned == ["other_game"] * (game not in (chosen, None))


def test_a_sheet_of_both_games_is_pointed_out(api):
    assert preview(api, with_column(numbered(), "玩法", ["牛鬼", "癫子牛牛"] * 3))["warning_codes"] == ["two_games"]
