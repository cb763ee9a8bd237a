"""A session's export imports again, into its own club or another, to the same rounds."""

import random

import pytest
from django.utils import translation

from ledger.play.models import Session
from ledger.reports.contents.session import session_sheet
from ledger.reports.formats import write_document
from tests.cast import BLACK_SWEEP, SOLO_WIN
from tests.ledger.imports.made_up_sheets import numbered, preview, upload, with_column

AWKWARD = ["=1+1", "007", "合计", "备注", "'阿,强\""]


def exported(session_id, language, extension, folder):
    with translation.override(language):
        write_document(session_sheet(Session.objects.get(pk=session_id)), extension, file := folder / "sheet")
    return file.read_bytes()


def standing_rounds(api, session_id):
    return [(each["day"], each["scores"]) for each in api.all(f"sessions/{session_id}/rounds/") if not each["voided"]]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize("language", ["zh-hans", "zh-hant", "en"])
def test_awkward_names_sitting_out_a_void_round_and_a_penalty(cast, api, tmp_path, language, extension):
    path = api.open(names=AWKWARD, title="累计 2024-13-45")
    for resting, played in ((4, BLACK_SWEEP), (1, SOLO_WIN), (3, BLACK_SWEEP), (1, BLACK_SWEEP)):
        api.create(f"{path}rounds/", {**played, "sitting_out": [resting], "played_at": "2024-03-15T21:00"})
    api.post(f"{path}rounds/3/void/", {"reason": "重复"})
    api.create(f"{path}adjustments/", {"player": api.ids()["007"], "amount": -5, "reason": "-迟到"})
    original = api.get(path)["id"]
    sheet = exported(original, language, extension, tmp_path)

    copy = upload(cast.outsider, sheet)
    assert copy["players"] == AWKWARD
    assert standing_rounds(cast.outsider, copy["id"]) == standing_rounds(api, original)
    assert cast.outsider.standings() == api.standings()
    assert [each["reason"] for each in cast.outsider.all("adjustments/")] == ["-迟到"]
    assert preview(api, sheet)["warning_codes"][0] == "already_imported"


@pytest.mark.parametrize("language", ["zh-hans", "zh-hant", "en"])
def test_the_clubs_share_namesakes_and_an_erased_name(api, tmp_path, language):
    for label in "大小":
        api.create("players/", {"name": "王", "label": label})
    rounds = [[8, -3, -6], [-2, 1, 1]]
    first = upload(api, with_column(numbered(rounds, ["王(大)", "王(小)", "丙"]), "台费", [1, ""]), game="niuniu")
    api.post(f"players/{api.ids()['丙']}/erase/")

    second = upload(api, exported(first["id"], language, "csv", tmp_path), game="niuniu", repeat="import")
    assert (second["rounds"], second["warning_codes"]) == (rounds, ["already_imported"])
    assert [line["player"] for line in second["totals"]] == [line["player"] for line in first["totals"]]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_an_export_says_which_game_it_is(cast, api, tmp_path, extension):
    sheet = exported(upload(api, numbered(), game="niuniu")["id"], "zh-hans", extension, tmp_path)
    assert preview(cast.outsider, sheet, game="niugui")["warning_codes"] == ["other_game"]
    assert preview(cast.outsider, sheet, game="niuniu")["warning_codes"] == []


LIKE_ANYTHING = """王（东） 王（西） 王(+11) 甲： 局 日期 Round Date Notes Total 姓名 第1局 2024-03-01 3.8 1日 20:00
-5 0 1 - x 平 ? #N/A 茶水费 俱乐部账户 罚分 奖罚 得分 甲得分 甲筹码 乙得分 乙筹码 甲累计 乙累计 玩家1 东 桌 作废 替身
a;b;c 起始 Max"""


@pytest.mark.slow
def test_every_export_comes_back_whatever_the_players_are_called(cast, api, tmp_path):
    chance, names = random.Random(1), [*LIKE_ANYTHING.split(), "王 五", "Club account"]
    groups = [names[at : at + 4] for at in range(0, len(names) - 1, 2)] + [["甲", "俱乐部账户"], ["甲", "茶水费"]]
    for number, group in enumerate(groups):
        path = api.open(game="niuniu", names=group, title=chance.choice(names))
        for _round in range(chance.choice([1, 2, 5])):
            scores = [chance.choice([0, 0, 1, 3]) for _name in group[1:]]
            api.create(f"{path}rounds/", {"scores": [-sum(scores), *scores], "played_at": "2024-03-15T21:00"})
        if number % 3 == 0:
            penalty = {"player": api.ids()[group[0]], "amount": chance.choice([-5, 5]), "reason": "合计"}
            api.create(f"{path}adjustments/", penalty)
        session = api.get(path)
        language, extension = chance.choice(["zh-hans", "zh-hant", "en"]), "csv" if number % 5 else "xlsx"
        sheet = exported(session["id"], language, extension, tmp_path)
        copy = upload(cast.outsider, sheet, game="niuniu", repeat="import")
        assert (copy["players"], copy["left_out"]) == (group, [])
        assert [line["total"] for line in copy["totals"]] == [line["total"] for line in session["totals"]], group
        assert standing_rounds(cast.outsider, copy["id"]) == standing_rounds(api, session["id"])
