"""Every number is imported, checked or listed as left out. In these made-up sheets a semicolon ends a row."""

import json
import tracemalloc

import pytest

from tests.ledger.imports.made_up_sheets import Read, preview, refusal, upload
from tests.ledger.imports.saving import workbook

TWO = "局,甲,乙,丙,丁;1,1,1,-1,-1;2,-3,9,-3,-3"
DATED = "日期,局,甲,乙,丙,丁,备注;2025/3/1,1,1,1,-1,-1;2025/3/1,2,-3,9,-3,-3"
LISTED = "日期,局,玩家,得分;2025/3/1,1,甲,7;2025/3/1,1,乙,-7;2025/3/1,2,甲,-17;2025/3/1,2,乙,17"
TURNED = "姓名,第1局,第2局,{};甲,1,-3,;乙,1,9,{};丙,-1,-3,;丁,-1,-3,"


def sheet(rows):
    return rows.replace(";", "\n")


@pytest.mark.parametrize(
    "rows",
    [
        f"{TWO};扣分,,-5,,",
        f"{TWO};迟到扣分,,扣5,,",
        f"{TWO};Penalty,,-5,,;合计,-2,5,-4,-4",
        f"{TWO};奖励,,3,,;罚款,,-8,,",
        f"扣分,,-5,,;{TWO}",
        f"{DATED};2025/3/1,扣分,,-5,,",
        f"{DATED};扣分,,,-5,,",
        f"{DATED};2025/3/2,罰分,,-5,,",
        f"2023年3月4日;{TWO};扣分,,-7,,;;2023年3月11日;局,甲,乙,丙,丁;1,2,2,-2,-2",
        f"{LISTED};2025/3/1,扣分,乙,-5",
        TURNED.format("扣分", -5),
    ],
)
def test_a_penalty_counts_wherever_it_stands(rows):
    read = Read(sheet(rows))
    assert (read.totals["乙"], read.left_out) == (5, {})


@pytest.mark.parametrize(
    "rows", [f"{TWO};罚分,,5,,", f"{TWO};茶水费,,5,,", f"{LISTED};2025/3/1,扣分,乙,5", TURNED.format("fine", 5)]
)
def test_a_penalty_with_no_sign_is_asked_about(rows):
    assert refusal(sheet(rows)).extra["option"] == "penalties"
    assert [Read(sheet(rows), penalties=each).totals["乙"] for each in ("minus", "as_written")] == [5, 15]


@pytest.mark.parametrize("row", ["罚分,,+5,,", "奖励,,5,,", "奖罚,,5,,", "罚分,-5,5,,"])
def test_a_sign_a_bonus_or_a_payment_between_players_needs_no_question(row):
    assert Read(sheet(f"{TWO};{row}")).totals["乙"] == 15


@pytest.mark.parametrize(
    ("rows", "key", "cell"),
    [
        (f"{TWO};迟到,,-5,,", "A4", "C4"),
        (f"{TWO};,,-5,,", "A4", "C4"),
        (f"{TWO};备注,,-5,,", "A4", "C4"),
        (f"{TWO};迟到,,-5,,;;{TWO.replace(',1,1,', ',2,0,').replace('-3,9,-3', '3,0,0')}", "A4", "C4"),
        (f"{DATED};2025/3/1,,,-5,,,来晚了", "A4", "D4"),
        (f"{DATED};迟到,,,-5,,", "A4", "D4"),
        (f"{LISTED};2025/3/1,迟到,乙,-5", "A6", "D6"),
        (TURNED.format("迟到", -5), "D1", "D3"),
    ],
)
def test_a_number_in_a_players_column_is_never_left_out_on_a_guess(rows, key, cell):
    asked = refusal(sheet(rows))
    assert (asked.code, asked.extra["option"], asked.extra["key"]) == ("unclear_row", "rows", key)
    counted, ignored = (Read(sheet(rows), rows={key: role}) for role in ("adjustment", "ignore"))
    assert (counted.totals["乙"], counted.left_out) == (5, {})
    assert (ignored.totals["乙"], ignored.left_out) == (10, {cell: "chosen"})


@pytest.mark.parametrize(
    "rows",
    [
        "局,甲,乙,备注;1,10,-10;2,3,-3,作废;3,-1,1",
        "局,甲,乙,备注;1,10,-10;2,3,-3,老王替甲;3,-1,1",
        "局,甲,乙;1,10,-10;上周,3,-3;2,-1,1",
        "局,甲,乙;1,3,-3;1,3,-3;2,6,-6",
    ],
)
def test_a_row_that_makes_zero_but_may_not_count_is_asked_about(rows):
    assert refusal(sheet(rows)).extra["key"] == "A3"
    assert [Read(sheet(rows), rows={"3": role}).totals["甲"] for role in ("round", "ignore")] == [12, 9]
    assert Read(sheet(f"{rows};合计,12,-12")).totals["甲"] == 12


@pytest.mark.parametrize("rows", [",老王;2,3,-3", "局,戊,己;扣分,,-5", "迟到,,罚5", "乙迟到扣5分", ",,10.5"])
def test_a_new_name_or_points_in_words_are_asked_about(rows):
    assert refusal(sheet(f"局,甲,乙;1,1,-1;{rows}")).extra["row"] == 3


def test_a_name_or_a_score_is_not_taken_for_a_label_or_a_date():
    assert Read(sheet("地主,Max,Jo;Max,4,-4;Jo,-1,1;Jo,2,-2")).totals["Max"] == 5
    assert refusal(sheet("日期,甲,乙;2024-3-1,1,-1;2024-3-8,2000,")).extra["off_by"] == 2000


def test_a_few_dates_among_many_other_columns_are_still_dates():
    read = Read(sheet("姓名,总分,场次,胜率,2024-03-01,2024-03-08;甲,2,2,50%,5,-3;乙,-2,2,50%,-5,3"))
    assert (read.times, read.left_out) == (["2024-03-01", "2024-03-08"], {"C": "not_scores"})


@pytest.mark.parametrize(
    "heading",
    [
        "局,甲得分,甲筹码,乙得分,乙筹码",
        "局,甲,甲筹码,乙,乙筹码",
        "局,甲,甲 $,乙,乙 $",
        "局,得分(甲),金额(甲),得分(乙),金额(乙)",
        "局,甲 points,甲 chips,乙 points,乙 chips",
        "局,甲,,乙,;,得分,筹码,得分,筹码",
    ],
)
def test_two_columns_each_are_not_twice_the_players(heading):
    rows = sheet(f"{heading};1,10,1,-10,-1;2,-3,2,3,-2")
    asked = refusal(rows)
    assert asked.extra["option"] == "columns"
    read = Read(rows, columns=dict.fromkeys(list(asked.extra["column_roles"])[2::2], "ignore"))
    assert (read.totals, read.left_out) == ({"甲": 7, "乙": -7}, {"C": "chosen", "E": "chosen"})


@pytest.mark.parametrize("names", ["大王,小王,大李,小李", "张三,张四,李三,李四", "A1,A2,B1,B2", "Ann,Anna,Jo,Joanna"])
def test_names_that_are_alike_are_still_players(names):
    assert Read(sheet(f"局,{names};1,10,1,-10,-1")).names == names.split(",")


@pytest.mark.parametrize(
    "rows",
    [
        "局,甲,乙,老王;1,1,-1,4;2,3,-3,-2;3,-2,2,5",
        "日期,玩家,得分,罚分;2025/3/1,甲,2,5;2025/3/1,乙,-2,",
        "局,甲,乙;1,2,-2;;姓名,罚分;甲,5;乙,2",
    ],
)
def test_a_column_that_may_hold_points_is_never_left_out_on_a_guess(rows):
    assert refusal(sheet(rows)).status == 422


def test_a_column_under_the_name_of_one_of_the_clubs_players_is_asked_about(api):
    rows = sheet("局,甲,乙,老王;1,1,-1,4;2,3,-3,2;3,-2,2,5")
    assert [each["column"] for each in preview(api, rows, game="niuniu")["left_out"]] == ["D"]
    api.create("players/", {"name": "老王"})
    assert preview(api, rows, 422, game="niuniu")["option"] == "columns"


def test_a_lone_penalty_or_a_one_round_evening_proves_nothing_about_totals():
    assert refusal(sheet(f"{TWO};3,2,-12,5,5;迟到,,-2,,")).code == "unclear_row"
    rows = "日期,局,甲,乙;2024-3-1,1,3,-3;,2,8,-8;,合计,11,-11;2024-3-8,1,-10,10;,合计,-10,10"
    assert Read(sheet(rows)).totals["甲"] == 1


@pytest.mark.parametrize(
    ("rows", "left_out"),
    [
        (f"{TWO};合计,-2,10,-4,-4", {}),
        (f"人数,4;{TWO}", {"B1": "outside"}),
        (f"{TWO};名次,2,1,,", {"B4": "not_scores", "C4": "not_scores"}),
        (f"{TWO};3,,,,0", {"E4": "empty_round"}),
        ("局,甲,乙;上期结转,8,-8;1,1,-1;2,3,-3", {"B2": "opening_left_out", "C2": "opening_left_out"}),
        ("局,倍数,甲,乙,用时;1,2,1,-1,12;2,1,-3,3,9", {"B": "not_scores", "E": "column_left_out"}),
        ("局,甲,乙,台费;1,1,-1,5;2,-3,3,5", {"D": "club_left_out"}),
        ("局,玩家,得分,筹码;1,甲,1,5;1,乙,-1,-5", {"D": "column_left_out"}),
        ("局,玩家,得分;1,甲,1;1,乙,-1;合计,,0", {"C4": "outside"}),
        ("姓名,第1局,第2局,名次;甲,1,3,1;乙,-1,-3,2", {"D": "not_scores"}),
    ],
)
def test_what_is_left_out_is_listed(rows, left_out):
    assert Read(sheet(rows)).left_out == left_out


def test_the_list_is_in_a_preview_and_in_an_import(api):
    rounds = [["局", "甲", "乙", "倍数"], [1, 1, -1, 2], [2, -3, 3, 1], ["名次", 2]]
    book = workbook({"记分": rounds, "草稿": [[1], [2]]}, hidden=["草稿"])
    shown, done = preview(api, book, game="niuniu")["left_out"], upload(api, book, game="niuniu")["left_out"]
    assert [(each["tab"], each.get("row"), each["column"]) for each in shown] == [
        (1, 4, "B"),
        (1, None, "D"),
        (2, None, "A"),
    ]
    assert shown == done
    assert shown[2]["why"] == "This tab is hidden, so it was left out."


def test_rows_are_given_roles_by_label_and_a_key_that_fits_nothing_is_refused(api):
    rows = sheet(f"{TWO};迟到,,-5,,;迟到,-1,,,")
    assert upload(api, rows, 422, rows='{"迟到": "adjustment", "早退": "ignore"}')["code"] == "not_in_sheet"
    upload(api, rows, 400, rows='{"迟到": "player"}')
    upload(api, rows, rows=json.dumps({"迟到": "adjustment"}))
    assert api.standings() == {"甲": -3, "乙": 5, "丙": -4, "丁": -4}
    assert [each["reason"] for each in api.all("adjustments/")] == ["迟到"] * 2


def test_with_a_row_for_each_player_a_column_of_the_sheet_can_be_left_out():
    rows = sheet("姓名,红包,2024-03-01,2024-03-08;甲,3,5,-3;乙,2,-2,1;丙,3,-3,2")
    assert refusal(rows).extra["column"] == "B"
    for key in ("红包", "[B]"):
        read = Read(rows, columns={key: "ignore"})
        assert (read.totals, read.left_out) == ({"甲": 2, "乙": -1, "丙": -1}, {"B": "chosen"})


@pytest.mark.parametrize("heading", ["桌号", "Table", "房间"])
def test_each_table_is_a_session(heading):
    rows = [
        f"2025-03-01,{number},{table},{name},{score * number}"
        for number in (1, 2)
        for table, names in (("A", "甲乙"), ("B", "丙丁"))
        for name, score in zip(names, (3, -3), strict=True)
    ]
    read = Read("\n".join([f"日期,局,{heading},玩家,得分", *rows]))
    assert [(len(each.rounds), +each.totals()) for each in read.evenings] == [(2, {"甲": 9}), (2, {"丙": 9})]


def test_someone_who_came_back_has_both_results_and_a_refusal_gives_the_true_sum():
    rows = "日期,玩家,盈亏;2024-03-01,甲,30;,甲,-20;,乙,-50;,丙,{};2024-03-08,甲,1;,乙,-1"
    assert Read(sheet(rows.format(40))).rounds == [[10, -50, 40], [1, -1, None]]
    assert refusal(sheet(rows.format(41))).extra["off_by"] == 1


def long_list(names, rounds):
    yield "日期,桌,局,玩家,得分"
    for at in range(rounds):
        table, scores = at // 2, (3, -1, -1, -1) if at % 2 else (-2, 2, 2, -2)
        start = f"2024-{table // 250 + 1}-1,{table % 250},{at % 2 + 1}"
        yield from (f"{start},P{(table * 4 + seat) % names},{score}" for seat, score in enumerate(scores))


@pytest.mark.slow
def test_a_list_of_many_names_takes_memory_by_its_cells():
    peaks = []
    for names in (40, 1000):
        tracemalloc.start()
        read = Read("\n".join(long_list(names, 4200)))
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
        assert (len(read.totals), len(read.rounds), len(read.evenings)) == (names, 4200, 2100)
    assert peaks[1] < 1.5 * peaks[0]


def test_a_list_that_is_read_in_parts_loses_nothing():
    read = Read("\n".join([*long_list(400, 300), "2024-1-1,0,扣分,P1,-5"]))
    assert [read.totals[f"P{at}"] for at in (0, 1, 3, 399)] == [2, -3, -6, -3]
    assert (len(read.evenings), read.left_out, read.warnings) == (150, {}, [])
