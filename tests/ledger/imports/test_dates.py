from datetime import date

import pytest

from tests.ledger.imports.made_up_sheets import NAMES, ROUNDS, RUNNING, Read, numbered, refusal, turned, with_column
from tests.ledger.imports.saving import workbook


def dated(*cells, heading="日期"):
    return with_column(numbered(ROUNDS[: len(cells)]), heading, cells, 0)


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2024-03-15",
            "2024/3/15",
            "2024.3.15",
            "20240315",
            "2024年3月15日",
            "２０２４年３月１５日 周五",
            "24年3月15号",
        ),
        *("二〇二四年三月十五日", "113/03/15", "民國113年3月15日", "15/03/2024", "3/15/2024", "3/15/24", "15.03.2024"),
        *("15-Mar-24", "March 15, 2024", "45366", "2024-03-15 00:00:00"),
    ],
)
def test_dates_as_people_write_them(cell):
    read = Read(dated(cell, cell))
    assert (read.times, read.rounds, read.warnings) == (["2024-03-15"] * 2, ROUNDS[:2], [])


def test_a_date_holds_until_the_next_and_each_day_is_an_evening():
    sheet = dated("2024-03-15", "", "同上", "2024-03-22", "", "")
    days = [("2024-03-15", 3), ("2024-03-22", 3)]
    assert Read(sheet, day=date(2020, 1, 1)).days == days
    assert (
        Read(turned([["日期", "姓名", *NAMES], *([row[0], f"第{row[1]}局", *row[2:]] for row in sheet[1:])])).days
        == days
    )
    assert Read([["", *NAMES], *([row[0] or "", *row[2:]] for row in dated("2024-03-15", "2024-03-22")[1:])]).days == [
        ("2024-03-15", 1),
        ("2024-03-22", 1),
    ]


def test_dates_on_lines_of_their_own():
    heading, *body = numbered()
    read = Read([heading, ["2024年3月15日"], *body[:2], ["3月22日 周五"], *body[2:]])
    assert (read.days, read.warnings) == ([("2024-03-15", 2), ("2024-03-22", 4)], [])


def test_running_totals_start_again_with_each_evenings_first_round():
    heading, *body = numbered(RUNNING[:2], [f"{name}累计" for name in NAMES])
    assert (
        Read([heading, ["2024-03-15"], *body, ["2024-03-22"], *body], each_evening="restart").rounds == ROUNDS[:2] * 2
    )


def test_the_small_hours_belong_to_the_evening_before():
    times = ["2024-03-15 23:50:00", "2024-03-16 00:10:00"]
    stamped = dated("2024-03-15 23:50", "2024/3/16 上午12:10:00", heading="时间")
    apart = with_column(dated("2024-03-15", "2024-03-15"), "时间", ["23:50", "0:10"])
    turning = with_column(dated("2024-03-15", "2024-03-16"), "时间", ["23:50", "0:10"])
    for read in (*map(Read, (stamped, apart, turning)), Read(dated("23:50", "0:10"), day=date(2024, 3, 15))):
        assert (read.times, read.days) == (times, [("2024-03-15", 2)])


def test_day_or_month_first():
    assert refusal(dated("01/02/2024")).extra["option"] == "date_order"
    assert Read(dated("01/02/2024"), date_order="mdy").times == ["2024-01-02"]
    assert Read(dated("01/02/2024", "13/02/2024")).times == ["2024-02-01", "2024-02-13"]


def test_a_missing_year():
    sheet = dated("12月29日", "1月5日")
    assert refusal(sheet).extra["option"] == "year"
    for read in (Read(sheet, year=2019), Read([["2019年冬季赛"], *sheet])):
        assert (read.times, read.warnings) == (["2019-12-29", "2020-01-05"], [])


def test_which_date_an_undated_round_gets():
    sheet, given = numbered(ROUNDS[:1]), date(2023, 5, 6)
    assert Read(sheet).times == ["2026-06-15"]
    assert Read(sheet, "2022-01-02 牛鬼.csv").times == ["2022-01-02"]
    assert Read(sheet, "2022-01-02 牛鬼.csv", day=given).times == ["2023-05-06"]
    for title in ("导出时间：2024-03-15", "2024-03-01 至 2024-03-31"):
        assert Read([[title], *sheet], day=given).times == ["2023-05-06"]
    titled = Read([["2024年3月15日 牛鬼"], *sheet], day=given)
    assert (titled.times, titled.warnings) == (["2024-03-15"], ["own_date"])


@pytest.mark.parametrize("cell", ["2024-02-30", "1899-12-30", "上周"])
def test_a_bad_date_is_named(cell):
    refused = refusal(dated("2024-03-15", cell))
    assert (refused.code, refused.extra["row"], refused.extra["column"]) == ("bad_date", 3, "A")


@pytest.mark.parametrize(
    ("moment", "cells"),
    [
        ("05-02 11:00", ["2025-05-02T03:00:00Z", "2025-05-01T22:00-05:00", "2025-05-02 04:00 GMT+1", "1746154800"]),
        ("05-02 11:00", ["2025-05-02 03:00:00.250+0000", "Fri, 02 May 2025 03:00:00 GMT", "20250502T030000Z"]),
        ("05-02 13:15", ["2025-05-02 中午1:15", "2025年5月2日下午1点15", "2025-05-02 1.15 PM"]),
        ("05-02 20:30", ["2025-05-02 晚8:30", "2025年5月2日 傍晚八点半", "202505022030", "2025-05-02 20:30-01:00"]),
        ("05-02 23:45", ["2025-05-02 夜里11:45", "2025-05-02 深夜23:45", "20250502 234500", "45779.989583333"]),
        ("05-03 00:30", ["2025-05-02 晚上12:30", "2025-05-02 半夜0:30", "2025-05-03 凌晨12:30", "2025-05-02T16:30Z"]),
    ],
)
def test_times_mean_what_they_say(moment, cells):
    read = Read(dated(*cells, heading="时间"))
    assert (read.times, read.days) == ([f"2025-{moment}:00"] * len(cells), [("2025-05-02", len(cells))])


def test_a_zone_in_the_heading_and_a_timestamp_beside_the_evenings_date():
    assert Read(dated("2025-05-01 23:00", heading="time (UTC)")).times == ["2025-05-02 07:00:00"]
    assert Read(with_column(dated("2025-05-02"), "时间", ["2025-05-03 00:10"])).times == ["2025-05-03 00:10:00"]


def test_newest_first_is_seen_whenever_the_day_turns():
    times = [f"2025-05-02 {hour}:00" for hour in (7, 6, 5, 4)]
    assert Read(with_column([NAMES, *ROUNDS[3::-1]], "时间", times), turn=3).rounds == ROUNDS[:4]


@pytest.mark.parametrize(
    ("title", "cells", "choices", "days"),
    [
        ("", "1/4 12/28", {"year": 2024}, "240104 231228"),
        ("", "3.15 3.8 3.2 2.24", {"year": 2024}, "240315 240308 240302 240224"),
        ("", "1月5日 2月3日 10月1日", {"year": 2024}, "240105 240203 241001"),
        ("", "1月4日 2023-12-28 12月21日", {}, "240104 231228 231221"),
        ("", "2023-12-28 1月4日", {}, "231228 240104"),
        ("2025年", "8月1日 1月10日", {}, "250801 250110"),
        ("2025年", "1月5日 1月12日 12月28日", {}, "250105 250112 251228"),
        ("2025年", "12月20日 12月13日 12月6日 1月3日", {}, "251220 251213 251206 250103"),
        ("2025年", "3月15日 12月20日 1月10日", {"new_year": "same"}, "250315 251220 250110"),
        ("2025年", "3月15日 12月20日 1月10日", {"new_year": "cross"}, "250315 251220 260110"),
        ("2024-2025赛季", "9月7日 12月28日 1月4日", {}, "240907 241228 250104"),
        ("2024-2025赛季", "1月11日 1月4日 12月28日 12月21日", {}, "250111 250104 241228 241221"),
        ("2025年三月", "1号 八号 15日(周六)", {}, "250301 250308 250315"),
        ("2025-03", "1 8", {}, "250301 250308"),
        ("March 2025", "1st 8th", {}, "250301 250308"),
        ("3月记分", "8日 1日", {"year": 2025}, "250308 250301"),
        ("2025年", "3月1日 8日 4月5日 12日", {}, "250301 250308 250405 250412"),
        ("2024年", "3.3 3.1 3.17", {"short_days": "tens"}, "240303 240310 240317"),
        ("2024年", "3.27 3.2 3.13 3.6", {"short_days": "tens"}, "240327 240320 240313 240306"),
    ],
)
def test_a_date_that_lacks_its_year_or_month(title, cells, choices, days):
    read = Read([[title], *dated(*cells.split())], **choices)
    assert (" ".join(each[2:].replace("-", "") for each in read.times), read.warnings) == (days, [])


@pytest.mark.parametrize(
    ("title", "cells", "code"),
    [
        ("2025年", "3月15日 12月20日 1月10日", "ambiguous_year"),
        ("2025年", "1月11日 1月4日 12月28日", "ambiguous_year"),
        ("2025年", "1日 8日", "bad_date"),
        ("2025年3-4月", "29日 5日", "bad_date"),
        ("2025年", "3月29日 5日", "bad_date"),
        ("2025年2月", "22日 30日", "bad_date"),
        ("2024年", "3.18 3.2", "date_cut_short"),
        ("", "上周 本周", "bad_date"),
    ],
)
def test_a_day_that_could_come_out_wrong_is_never_guessed(title, cells, code):
    assert refusal([[title], *dated(*cells.split())]).code == code


def test_days_under_their_months_in_every_layout():
    days, rows = ["2025-03-01", "2025-04-05"], [["1日", *ROUNDS[0]], ["5日", *ROUNDS[1]]]
    for sheet in (
        [["2025年"], ["日期", *NAMES], ["3月"], rows[0], ["4月"], rows[1]],
        [["2025年3月"], NAMES, ["1日"], ROUNDS[0], ["2025年4月"], NAMES, ["5日"], ROUNDS[1]],
        workbook({"2025年3月": [["日期", *NAMES], rows[0]], "4月": [["日期", *NAMES], rows[1]]}),
    ):
        assert Read(sheet).times == days
    for suffix in "日号":
        sheet = turned([["姓名", *NAMES], [f"1{suffix}", *ROUNDS[0]], [f"8{suffix}", *ROUNDS[1]]])
        assert Read([["2025年3月"], *sheet]).times == ["2025-03-01", "2025-03-08"]


def test_only_a_sheet_in_chinese_is_sure_to_put_the_month_first():
    assert Read(dated("3/5", "3/8"), year=2024).times == ["2024-03-05", "2024-03-08"]
    assert refusal("Date,Ann,Bo\n3/5,1,-1\n", year=2024).extra["option"] == "date_order"
