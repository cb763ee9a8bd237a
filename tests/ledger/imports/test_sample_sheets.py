"""Made-up sheets as clubs keep them, sent through the API. In them a semicolon ends a row."""

import pytest

from tests.ledger.imports.made_up_sheets import numbered, preview, turned, upload
from tests.ledger.imports.saving import text, workbook

NAMES, TOTALS = ["王", "张三", "阿强", "Mei"], [11, -1, -7, -3]
ROUNDS = [[2, -2, 2, -2], [-1, -1, 1, 1], [9, -3, -3, -3], [0, 0, 0, 0], [3, 3, -9, 3], [-2, 2, 2, -2]]
RUNNING = [[sum(column) for column in zip(*ROUNDS[:count], strict=True)] for count in range(1, 7)]
SIGNED = numbered([[f"{score:+}" if score else 0 for score in row] for row in ROUNDS], NAMES, "轮次", "第{}轮")
FULL_WIDTH = str.maketrans("-0123456789", "－０１２３４５６７８９")
SAME_EVENING = {
    "clean": lambda: numbered(ROUNDS, NAMES, "round"),
    "GBK, a title, totals on top": lambda: text(
        [["周五牛鬼记分表"], [], SIGNED[0], ["累计", *TOTALS], ["名次", 1, 2, 4, 3], *SIGNED[1:]]
    ).encode("gbk"),
    "running totals": lambda: text(numbered(RUNNING, [f"{name} 累计" for name in NAMES], "局数")).encode("utf-8-sig"),
    "full width, UTF-16": lambda: (
        text([*numbered(ROUNDS, ["王\u3000", *NAMES[1:]]), ["合计", *TOTALS]], "\t").translate(FULL_WIDTH)
    ).encode("utf-16"),
    "players in rows": lambda: turned([*numbered(ROUNDS, NAMES, "姓名", "第{}局"), ["总分", *TOTALS]]),
    "a workbook with formulas": lambda: workbook(
        {"记分": [["周五"], *numbered(ROUNDS, [*NAMES, "备注"]), ["合计", *(("=SUM(B3:B8)", each) for each in TOTALS)]]}
    ),
}


def sheet(rows):
    return rows.replace(";", "\n")


def totals(api, rows, game="niuniu", **options):
    upload(api, sheet(rows), game=game, **options)
    return api.standings(game)


def days(api, rows, **options):
    shown = preview(api, sheet(rows), game="niuniu", **options)
    assert shown["warnings"] == []
    return [each["day"] for each in shown["evenings"]]


@pytest.mark.parametrize("kind", SAME_EVENING)
def test_one_evening_saved_in_six_ways(api, kind):
    assert upload(api, SAME_EVENING[kind]())["rounds"] == ROUNDS
    assert api.standings() == dict(zip(NAMES, TOTALS, strict=True))


def test_a_round_that_is_off_by_one(api):
    refused = upload(api, numbered([*ROUNDS[:2], [9, -3, -3, -2], *ROUNDS[3:]], NAMES), 422)
    assert (refused["row"], refused["off_by"], api.all("players/")) == (4, 1, [])


def test_a_closing_penalty(api):
    rows = "日期,局,甲,乙,丙,丁;2025/4/5,1,1,1,-1,-1;2025/4/5,2,-3,9,-3,-3;2025/4/5,扣分,,-5,,"
    assert totals(api, rows)["乙"] == 5


def test_a_penalty_each_evening(api):
    rows = "2023年3月4日;局,甲,乙,丙,丁;1,1,1,-1,-1;2,-3,9,-3,-3;迟到,,-5,,;;"
    rows += "2023年3月11日;局,甲,乙,丙,丁;1,2,2,-2,-2;迟到,,-5,,"
    assert "迟到" in upload(api, sheet(rows), 422)["detail"]
    upload(api, sheet(rows), rows='{"迟到": "adjustment"}')
    assert [api.standings(query=f"to={day}")["乙"] for day in ("2023-03-04", "2023-03-11")] == [5, 2]


def test_an_unsigned_penalty(api):
    rows = "日期,局,甲,乙,丙,丁,备注;2025/3/1,1,1,1,-1,-1,;2025/3/1,2,2,-2,2,-2,;2025/3/1,罚分,,5,,,迟到罚5分"
    asked = upload(api, sheet(rows), 422)
    assert [asked[key] for key in ("option", "choices", "row", "column")] == [
        "penalties",
        ["minus", "as_written"],
        4,
        "D",
    ]
    assert totals(api, rows, penalties="minus")["乙"] == -6


def test_two_columns_each(api):
    rows = "日期,局,甲 得分,甲 筹码,乙 得分,乙 筹码,丙 得分,丙 筹码;"
    rows += "2024-03-01,1,10,1,-4,-2,-6,1;2024-03-01,2,-3,0,8,1,-5,-1"
    assert upload(api, sheet(rows), 422, game="niuniu")["option"] == "columns"
    chips = '{"甲 筹码": "ignore", "乙 筹码": "ignore", "丙 筹码": "ignore"}'
    assert totals(api, rows, columns=chips) == {"甲": 7, "乙": 4, "丙": -11}


def test_four_surnames_in_gbk(api):
    assert upload(api, sheet("局,黄,韦,徐,李;1,2,2,-2,-2;2,1,-1,1,-1").encode("gbk"))["players"] == list("黄韦徐李")


def test_newest_first(api):
    over_new_year = "日期,甲,乙,丙;1月11日,5,-2,-3;1月4日,-3,1,2;12月28日,1,1,-2;12月21日,2,1,-3"
    assert days(api, over_new_year, year=2024) == ["2023-12-21", "2023-12-28", "2024-01-04", "2024-01-11"]
    spring = "日期,甲,乙,丙;3/15,5,-2,-3;3/8,-3,1,2;3/2,1,1,-2;2/24,2,1,-3"
    assert days(api, spring, year=2024) == ["2024-02-24", "2024-03-02", "2024-03-08", "2024-03-15"]


def test_a_late_row_in_a_titled_year(api):
    rows = "2025年;日期,甲,乙;3月15日,4,-4;11月8日,-2,2;2月1日,7,-7"
    assert days(api, rows) == ["2025-03-15", "2025-11-08", "2025-02-01"]


def test_days_under_a_month(api):
    assert days(api, "2025年3月;日期,甲,乙;1日,1,-1;8日,2,-2") == ["2025-03-01", "2025-03-08"]


def test_two_tables(api):
    scores = zip("11112222", "甲乙丙丁戊己庚辛", [2, 2, -2, -2, 1, 1, -1, -1], strict=True)
    rows = [["日期", "桌", "局", "玩家", "得分"], *(["2025-03-01", table, 1, *each] for table, *each in scores)]
    sessions = [api.get(f"sessions/{each}/") for each in upload(api, rows)["import"]["sessions"]]
    assert [(each["title"], len(each["players"])) for each in sessions] == [("桌 1", 4), ("桌 2", 4)]


@pytest.mark.parametrize("options", [{}, {"columns": '{"参加次数": "ignore"}'}])
def test_an_attendance_column(api, options):
    rows = "姓名,总分,参加次数,2024-03-01,2024-03-08,2024-03-15;甲,10,3,5,-3,8;乙,-1,2,-2,1,;丙,-9,3,-3,2,-8"
    shown = preview(api, sheet(rows), game="niuniu", **options)
    assert (len(shown["evenings"]), [each["column"] for each in shown["left_out"]]) == (3, ["C"])
    assert totals(api, rows, **options) == {"甲": 10, "乙": -1, "丙": -9}


def test_someone_who_came_back(api):
    rows = "日期,玩家,盈亏;2024-03-01,甲,30;2024-03-01,乙,-50;2024-03-01,丙,40;2024-03-01,甲,-20"
    assert totals(api, rows) == {"甲": 10, "乙": -50, "丙": 40}


def test_only_the_winners_scores(api):
    refused = upload(api, sheet("甲,乙,丙,丁;,,2,;3,,,;,1,,;,,,4"), 422, game="niuniu")
    assert (refused["code"], refused["row"]) == ("not_zero_sum", 2)


@pytest.mark.parametrize("closing", ["合计,,10,-4,0,-6,", ""])
def test_namesakes_told_apart_by_their_seats(api, closing):
    rows = (
        "局,日期,王（东）,王（西）,乙,丙,备注;1,2025-12-30,9,-3,-3,-3,;2,2025-12-30,2,-2,2,-2,;3,2025-12-30,-1,1,1,-1,"
    )
    assert totals(api, f"{rows};{closing}") == {"王（东）": 10, "王（西）": -4, "乙": 0, "丙": -6}
