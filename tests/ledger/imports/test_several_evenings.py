"""Sheets that hold more than one evening: each keeps its own day, and nothing counts twice."""

from datetime import date

import pytest

from tests.ledger.imports.made_up_sheets import (
    NAMES,
    ROUNDS,
    TOTALS,
    Read,
    beside,
    numbered,
    preview,
    refusal,
    turned,
    upload,
)
from tests.ledger.imports.saving import workbook

LATER = [[-2, 2, 2, -2], [9, -3, -3, -3], [-1, 1, -1, 1], [-3, -3, -3, 9], [1, -1, -1, 1]]
LATER_TOTALS = [4, -4, -6, 6]
FIRST, SECOND = numbered(), numbered(LATER)
ONE, OTHER = "2024-03-01", "2024-03-15"
DAYS = [(ONE, 6), (OTHER, 5)]
SO_FAR = [f"{name}累计" for name in NAMES]


def running(rounds):
    return [[sum(column) for column in zip(*rounds[: at + 1], strict=True)] for at in range(len(rounds))]


def under_titles(one=ONE, other=OTHER):
    return [[one], *FIRST, [], [other], *SECOND]


def in_a_column(one=ONE, other=OTHER, heading="日期", rows=ROUNDS + LATER, names=NAMES):
    return [[heading, *names], *([one if at < 6 else other, *row] for at, row in enumerate(rows))]


def in_tabs(one=ONE, other=OTHER, **more):
    return workbook({one: FIRST, other: SECOND, **more})


LAYOUTS = {
    "side by side": lambda: beside([[ONE], *FIRST], [[OTHER], *SECOND]),
    "side by side, with no round column": lambda: beside([[ONE], NAMES, *ROUNDS], [[OTHER], NAMES, *LATER]),
    "the date in the corner": lambda: [*numbered(corner=ONE), *numbered(LATER, corner=OTHER)],
    "in rows, the date in the corner": lambda: [*turned(numbered(corner=ONE)), *turned(numbered(LATER, corner=OTHER))],
    "short titles": lambda: [["2024年"], *under_titles("3.1", "3/15 周五")],
    "labelled titles": lambda: under_titles("日期：24.3.1   制表人：小芳", "日期：45366"),
    "talk of next time": lambda: [[ONE], *FIRST[:4], ["下次3月15日"], *FIRST[4:], [OTHER], *SECOND],
    "the year first, in two digits": lambda: in_a_column("24/3/1", "24/3/15"),
    "six digits": lambda: in_a_column(240301, 240315, "比赛日期"),
    "a year on a line of its own": lambda: [["日期", *NAMES], ["2024年"], *in_a_column("3月1日", "3月15日")[1:]],
    "tabs with short names": lambda: in_tabs("240301", "周五3.15"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_evening_has_its_day(layout):
    read = Read(LAYOUTS[layout]())
    assert (read.days, read.rounds, read.warnings) == (DAYS, ROUNDS + LATER, [])


def test_a_row_for_each_players_evening():
    evenings = ((ONE, TOTALS), (OTHER, LATER_TOTALS))
    rows = [[day, *each] for day, totals in evenings for each in zip(NAMES, totals, strict=True)]
    read = Read([["日期", "姓名", "输赢"], *rows])
    assert (read.times, read.rounds) == ([ONE, OTHER], [TOTALS, LATER_TOTALS])


def test_two_digits_at_each_end_are_asked_about():
    sheet = in_a_column("24-3-13", "24-3-15")
    assert refusal(sheet).extra["choices"] == ["ymd", "dmy", "mdy"]
    assert [Read(sheet, date_order=order).times[-1] for order in ("ymd", "dmy")] == [OTHER, "2015-03-24"]


def test_each_tab_keeps_its_own_year():
    tab = in_a_column("3月1日", "3月15日")
    assert Read(workbook({"2023": tab, "24年": tab})).days == [("2023-03-01", 6), ("2023-03-15", 5), *DAYS]


@pytest.mark.parametrize(
    ("sheet", "answer"),
    [
        (lambda: [["2024年正月初三"], *FIRST], {"date": OTHER}),
        (lambda: in_tabs(other="Sheet2"), {"date": OTHER}),
        (lambda: workbook({OTHER: [[ONE], *FIRST]}), {"dates": f'{{"1": "{OTHER}"}}'}),
    ],
)
def test_a_day_in_doubt_is_shown_in_a_preview_and_asked_for_by_an_import(api, sheet, answer):
    assert preview(api, sheet())["warning_codes"] == ["undated"]
    assert [upload(api, sheet(), 422)["option"]] == list(answer)
    assert upload(api, sheet(), **answer)["import"]["last_day"] == OTHER


SUMMARY = [["日期", *NAMES], [ONE, *TOTALS], [OTHER, *LATER_TOTALS]]
ADDED_UP = {
    "a table below": lambda: [*under_titles(), [], *SUMMARY],
    "a tab that lacks an evening": lambda: in_tabs(三月=SUMMARY[:2]),
    "a row under each day": lambda: [*in_a_column()[:7], ["", *TOTALS], *in_a_column()[7:], ["", *LATER_TOTALS]],
}


@pytest.mark.parametrize("layout", ADDED_UP)
def test_an_evenings_totals_are_not_another_round(layout):
    read = Read(ADDED_UP[layout]())
    assert (read.days, read.rounds, bool(read.warnings)) == (DAYS, ROUNDS + LATER, True)


def test_a_summary_tab_can_be_asked_for():
    assert Read(in_tabs(三月=SUMMARY), tabs=[1, 2, 3]).rounds == [*ROUNDS, *LATER, TOTALS, LATER_TOTALS]


def test_running_totals_may_carry_on_or_start_again():
    carried, restarted = running(ROUNDS + LATER), running(ROUNDS) + running(LATER)
    for rows, answer in ((carried, "carry"), (restarted, "restart")):
        tabs = workbook({ONE: numbered(rows[:6], SO_FAR), OTHER: numbered(rows[6:], SO_FAR)})
        for sheet in (tabs, in_a_column(rows=rows, names=SO_FAR)):
            assert refusal(sheet).extra["option"] == "each_evening"
            read = Read(sheet, each_evening=answer)
            assert (read.rounds, read.warnings) == (ROUNDS + LATER, [])


def test_running_totals_that_fit_both_ways_can_be_settled():
    sheet = [["日期", "甲累计", "乙累计"], [ONE, 20, -20], [OTHER, 23, -23]]
    assert refusal(sheet).extra["option"] == "each_evening"
    assert Read(sheet, each_evening="carry").rounds[-1] == [3, -3]
    assert Read(sheet, each_evening="restart").rounds[-1] == [23, -23]


def test_a_date_in_a_footer_and_a_heading_on_each_page():
    read = Read([*FIRST[:4], FIRST[0], *FIRST[4:], [f"日期：{ONE}"]], day=date(2024, 3, 1))
    assert (read.days, Read([*FIRST, [f"日期：{ONE}"]]).days) == (DAYS[:1], DAYS[:1])
