"""Imports through the API and the command."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from ledger.api.models import StoredAnswer
from ledger.api.v1.imports import sheet_uploads
from ledger.clubs import locking
from ledger.clubs.models import Player
from ledger.events.models import Event
from ledger.imports.models import SheetImport
from ledger.journal.models import Entry
from ledger.play.models import Session
from ledger.upkeep.verifying import club_findings
from tests.ledger.imports.made_up_sheets import (
    NAMES,
    ROUNDS,
    RUNNING,
    TOTALS,
    numbered,
    preview,
    turned,
    upload,
    with_column,
)
from tests.ledger.imports.saving import text, workbook

SHEET = numbered()
STANDINGS = dict(zip(NAMES, TOTALS, strict=True))


def nothing_is_stored():
    return not any(model.objects.exists() for model in (Player, Session, Entry, Event, SheetImport))


def test_a_dry_run_shows_the_sheet_and_stores_nothing(api):
    shown = preview(api, text(SHEET).encode("gbk"))
    assert (shown["players"], shown["rounds"], shown["warning_codes"]) == (NAMES, ROUNDS, ["encoding_guessed"])
    assert shown["matches"][0] == {"name": "老陈", "player": None, "how": "new"}
    assert nothing_is_stored()


def test_an_import_is_a_closed_session(cast, api):
    done = upload(api, [["周五夜场"], *SHEET], date="2024-03-15")
    session = api.get(f"sessions/{done['id']}/")
    assert (session["closed"], session["day"], session["title"]) == (True, "2024-03-15", "周五夜场")
    assert (done["players"], done["rounds"], done["totals"]) == (NAMES, ROUNDS, session["totals"])
    assert [played["scores"] for played in api.all(f"sessions/{done['id']}/rounds/")] == ROUNDS
    assert api.standings(query="from=2024-03-15&to=2024-03-15") == STANDINGS
    assert api.all("imports/") == [done["import"]] == [api.get(f"imports/{done['import']['id']}/")]
    assert [each.kind for each in Event.objects.order_by("id")] == [
        "session.opened",
        "session.closed",
        "import.recorded",
    ]
    assert club_findings(cast.club) == []


def test_a_refusal_names_the_row_and_the_amount_in_the_readers_language(api):
    sheet = numbered([*ROUNDS, [9, -3, -3, -2]])
    problem = upload(api, sheet, 422, language="zh-hans")
    assert problem["detail"] == "第 8 行（第 7 局）：各家得分相加是 +1，应为 0。"
    assert [problem[name] for name in ("code", "row", "round", "off_by")] == ["not_zero_sum", 8, 7, 1]
    assert nothing_is_stored()


def test_evenings_sitting_out_and_the_clubs_account(cast, api):
    rounds = [[8, -3, -3, -3, ""], ["", 1, 1, -1, -1], [2, -2, 2, -2, ""]]
    sheet = with_column(numbered(rounds, [*NAMES, "老王"]), "茶水费", [1, "", ""])
    done = upload(api, with_column(sheet, "日期", ["2024-03-15", "", "2024-03-22"], 0))
    assert done["rounds"] == [[None if score == "" else score for score in row] for row in rounds]
    sessions = [api.get(f"sessions/{each}/") for each in done["import"]["sessions"]]
    assert [(each["day"], len(each["players"])) for each in sessions] == [("2024-03-15", 5), ("2024-03-22", 4)]
    assert list(Entry.objects.filter(account__player=None).values_list("amount", flat=True)) == [1]
    assert {line["name"]: line["rounds"] for line in api.all("standings/?game=niugui")}["老王"] == 1
    assert club_findings(cast.club) == []


def test_odd_numbers_of_players(api):
    three = numbered([[2, -1, -1]], NAMES[:3])
    assert preview(api, three, 422)["code"] == "seat_count"
    assert upload(api, three, game="niuniu")["warnings"] == []
    assert upload(api, numbered([[2, -1, -1, ""], ROUNDS[0]]))["warning_codes"] == ["player_count"]


def test_names_are_matched_to_players_and_aliases(api):
    ids = {name: api.create("players/", {"name": name})["id"] for name in ("陈建国", "老陈", "LIN", "杰哥")}
    api.post(f"players/{ids['老陈']}/merge/", {"into": ids["陈建国"]})
    api.patch(f"players/{ids['LIN']}/", {"retired": True})
    shown = preview(api, SHEET)
    assert shown["players"] == ["陈建国", "小芳", "阿杰", "LIN"]
    assert [match["how"] for match in shown["matches"]] == ["alias", "new", "new", "name"]
    done = upload(api, SHEET, players=json.dumps({"阿杰": ids["杰哥"], "小芳": "芳姐"}))
    assert {line["name"]: line["total"] for line in done["totals"]} == {"陈建国": 5, "芳姐": 9, "杰哥": -1, "LIN": -13}


def test_a_name_that_fits_two_players_is_asked_about(api):
    twins = [api.create("players/", {"name": "老陈", "label": label})["id"] for label in "大小"]
    assert [each["id"] for each in preview(api, SHEET, 409)["candidates"]] == twins
    assert upload(api, SHEET, 409)["code"] == "ambiguous_name"
    assert preview(api, SHEET, players=json.dumps({"老陈": twins[1]}))["matches"][0]["player"] == twins[1]
    assert preview(api, numbered(names=["老陈（大）", *NAMES[1:]]))["matches"][0]["player"] == twins[0]


def test_two_names_may_be_one_person_unless_they_played_together(api):
    sheet = numbered([[1, 1, -1, -1, ""], ["", 2, -2, 2, -2]], [*NAMES, "陈哥"])
    assert upload(api, sheet, players='{"陈哥": "老陈"}')["rounds"] == [[1, 1, -1, -1], [-2, 2, -2, 2]]
    assert upload(api, sheet, 422, players='{"陈哥": "小芳"}')["row"] == 3


def test_the_same_sheet_again_is_noticed_however_it_is_saved(cast, api):
    first = upload(api, SHEET)["import"]["id"]
    grown = workbook({"甲": [row[::-1] for row in SHEET], "乙": numbered(ROUNDS[:2])})
    for again in (text(turned(numbered(label="第{}局")), "\t").encode("utf-16"), grown):
        assert preview(api, again, date="2024-03-01")["warning_codes"] == ["already_imported"]
    assert upload(api, SHEET, 409, refuse_repeat="true")["code"] == "already_imported"
    assert preview(api, numbered(ROUNDS[1:]))["warnings"] == preview(cast.outsider, SHEET)["warnings"] == []
    api.post(f"imports/{first}/undo/", {})
    assert upload(api, SHEET)["warnings"] == []
    assert upload(api, SHEET, 409)["code"] == "already_imported"
    assert api.standings() == STANDINGS
    assert upload(api, SHEET, repeat="import")["warning_codes"] == ["already_imported"]


def test_an_evening_that_is_twice_in_one_file_is_a_repeat(api):
    assert upload(api, workbook({"甲": SHEET, "甲 (2)": SHEET}), 409)["code"] == "already_imported"
    assert upload(api, workbook({"2024-03-01": SHEET, "2024-03-08": SHEET}))["warnings"] == []


def test_an_evening_that_has_changed_a_little_is_still_noticed(api):
    upload(api, [["2024-03-01"], *SHEET])
    grown, corrected = [*ROUNDS, ROUNDS[0]], [*ROUNDS[:-1], ROUNDS[0]]
    for rounds in (grown, corrected, ROUNDS[:-1]):
        assert preview(api, numbered(rounds))["warning_codes"] == ["already_imported"]
    assert preview(api, [["2024-03-01"], *numbered(ROUNDS[:2])])["warning_codes"] == ["already_imported"]
    another_evening = [[-score for score in scores] for scores in ROUNDS]
    assert preview(api, [["2024-03-01"], *numbered(another_evening)])["warnings"] == []


def test_padding_is_no_part_of_a_name_and_the_other_script_is_pointed_out(api):
    for name in ("老陈", "小芳", "阿 杰"):
        api.create("players/", {"name": name})
    shown = preview(api, numbered(names=["老陳", "小 芳", "阿 杰", "Lin (-13)"]))
    assert (shown["players"], shown["warning_codes"]) == (["老陳", "小芳", "阿 杰", "Lin"], ["name_alike"])
    assert [match["how"] for match in shown["matches"]] == ["new", "alias", "name", "new"]


@pytest.mark.parametrize("answer", ["老陈", "老陳"])
def test_a_name_in_the_other_script_is_asked_about(api, answer):
    api.create("players/", {"name": "老陈"})
    sheet = numbered(names=["老陳", "小芳", "阿杰", "Lin"])
    assert upload(api, sheet, 409)["code"] == "ambiguous_name"
    assert upload(api, sheet, players=f'{{"老陳": "{answer}"}}')["players"][0] == answer


def test_undoing_takes_out_what_the_import_wrote_and_no_more(cast, api):
    done = upload(api, [*SHEET, ["罚分", "", -5, "", ""], [], *numbered(ROUNDS[:2])])
    session, undo = f"sessions/{done['id']}/", f"imports/{done['import']['id']}/undo/"
    api.post(f"{session}reopen/")
    api.put(f"{session}rounds/1/", {"scores": [2, 2, -2, -2], "reason": "记错"})
    api.create(f"{session}rounds/", {"scores": [1, -1, 1, -1]})
    cast.outsider.post(undo, {}, 404)
    assert api.post(undo, {"reason": "导错了"})["undone_at"]
    assert api.standings() == dict(zip(NAMES, [1, -1, 1, -1], strict=True))
    assert [each.data["rounds"] for each in Event.objects.filter(kind="import.undone").order_by("id")] == [6, 2]
    assert api.post(undo, {}, 409)["code"] == "already_undone"
    assert club_findings(cast.club) == []


def test_a_key_imports_once_reads_outside_the_lock_and_stores_no_name(api, monkeypatch):
    read, locks = sheet_uploads.read_for_club, []
    monkeypatch.setattr(
        sheet_uploads, "read_for_club", lambda *args: locks.append(locking.holds_lock(args[0].pk)) or read(*args)
    )
    sheet = with_column(SHEET, "Ghost", [""] * 6)
    first = upload(api, sheet, key="k", name="Lin.csv")
    assert (upload(api, sheet, key="k"), api.standings(), any(locks)) == (first, STANDINGS, False)
    assert upload(api, SHEET, 422, key="k")["code"] == "key_reused"
    stored = str(json.loads(StoredAnswer.objects.get().body))
    assert first["warnings"] and not any(name in stored for name in [*NAMES, "Ghost"])


def test_an_option_answers_a_question(api):
    asked = preview(api, numbered(RUNNING), 422)
    assert (asked["option"], asked["choices"]) == ("scores", ["rounds", "running"])
    assert preview(api, numbered(RUNNING), scores="running")["rounds"] == ROUNDS


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"game": "poker"}, 422),
        ({"game": ""}, 400),
        ({"file": "text"}, 400),
        ({"date": "15/3"}, 400),
        ({"date": "1900-01-01"}, 422),
        ({"dry_run": "maybe"}, 400),
        ({"dryrun": "true"}, 400),
        ({"dry_run": ["true", "false"]}, 400),
        ({"scores": "both"}, 422),
        ({"players": "[1]"}, 400),
        ({"players": '{"nobody": 1}'}, 422),
        ({"players": '{"Lin": 99999}'}, 422),
        ({"players": '{"Lin": "\\u0000"}'}, 422),
        ({"columns": '{"Lin": []}'}, 400),
        ({"columns": '{"Lim": "club"}'}, 422),
        ({"tabs": "[2]"}, 422),
    ],
)
def test_bad_fields(api, fields, status):
    assert upload(api, SHEET, status, **fields)["detail"]
    assert nothing_is_stored()


def test_a_body_past_the_limit_is_refused_unread(api, settings):
    settings.MAX_UPLOAD_BYTES = 1024**2
    assert upload(api, text(SHEET) + "\n" * 1024**2, 413, key="k")["limit"] == 1024**2
    api.post("imports/", {"game": "niugui"}, 415)
    api.post("imports/", None, 400)


def test_the_commands(api, tmp_path):
    def run(*words):
        call_command(*map(str, words), stdout=(out := StringIO()))
        return out.getvalue()

    (file := tmp_path / "旧账.csv").write_bytes(text(numbered(RUNNING)).encode("gbk"))
    command = ["import_sheet", "hechi", file, "--game", "niugui"]
    with pytest.raises(CommandError, match="running totals"):
        run(*command)
    assert json.loads(run(*command, "--scores", "running", "--dry-run", "--json"))["rounds"] == ROUNDS
    assert nothing_is_stored()
    printed = run(*command, "--scores", "running", "--date", "2024-03-15", "--player", "Lin=小林")
    assert "2024-03-15, rounds: 6. 老陈 +5, 小芳 +9, 阿杰 -1, 小林 -13" in printed
    with pytest.raises(CommandError, match="already imported"):
        run(*command, "--scores", "running")
    again = run(*command, "--scores", "running", "--repeat", "import")
    run(*printed.split()[-3:])
    run(*again.split()[-3:])
    assert not any(api.standings().values())
    with pytest.raises(CommandError, match="can't be read"):
        run("import_sheet", "hechi", tmp_path / "missing.csv", "--game", "niugui")
