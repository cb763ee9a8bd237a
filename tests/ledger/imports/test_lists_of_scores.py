"""A row for each score, or a name beside each score. In these made-up sheets a semicolon ends a row."""

import pytest

from tests.ledger.imports.made_up_sheets import Read, refusal
from tests.ledger.imports.saving import workbook

FIRST, SECOND, OTHERS = {"赵": 7, "钱": -7}, {"赵": -2, "钱": 2}, {"孙": 4, "李": -4}


def sheet(rows):
    return rows.replace(";", "\n")


def played(read):
    return [
        {name: score for name, score in zip(evening.names, each.scores, strict=True) if score is not None}
        for evening in read.evenings
        for each in evening.rounds
    ]


TWO_ROUNDS = {
    "a label in full width": ("局,玩家,得分;1,赵,7;１,钱,-7;第2局,赵,-2;2.0,钱,2", SECOND),
    "an id": ("match_id,player,points;a9,赵,7;a9,钱,-7;b7,孙,4;b7,李,-4", OTHERS),
    "a table": ("桌号,姓名,输赢;1,赵,7;1,钱,-7;2,孙,4;2,李,-4", OTHERS),
    "rows that are counted": ("序号,对局编号,姓名,得分;1,31,赵,7;2,31,钱,-7;3,35,孙,4;4,35,李,-4", OTHERS),
    "merged cells": ("局,玩家,得分;1,赵,7;,钱,-7;2,孙,4;,李,-4", OTHERS),
    "a label left blank": ("局,玩家,得分;,赵,7;1,钱,-7;2,赵,-2;2,钱,2", SECOND),
    "no label": ("玩家,得分;赵,7;钱,-7;赵,-2;钱,2", SECOND),
    "someone new comes first": ("玩家,得分;赵,7;钱,-7;孙,3;赵,-3", {"孙": 3, "赵": -3}),
    "the headings again": ("玩家,得分;赵,7;钱,-7;玩家,得分;孙,4;李,-4", OTHERS),
    "no headings": ("2025-05-02,赵,7;2025-05-02,钱,-7;2025-05-09,赵,-2;2025-05-09,钱,2", SECOND),
    "unknown headings": ("日期,牌手,战果;2025-05-02,赵,7;2025-05-02,钱,-7;2025-05-09,孙,4;2025-05-09,李,-4", OTHERS),
    "a time on each row": ("时间,玩家,得分;21:00:02,赵,7;21:00:09,钱,-7;21:08:00,孙,4;21:08:05,李,-4", OTHERS),
    "in no order": ("局,玩家,得分;1,赵,7;2,钱,2;2,赵,-2;1,钱,-7", SECOND),
    "totals for each name": ("局,玩家,得分;1,赵,7;1,钱,-7;2,赵,-2;2,钱,2;合计,赵,5;合计,钱,-5", SECOND),
    "a total so far as well": ("局,玩家,累计,得分;1,赵,7,7;1,钱,-7,-7;2,赵,5,-2;2,钱,-5,2", SECOND),
    "a part beside each name": ("玩家,身份,得分;赵,庄家,7;钱,闲家,-7;赵,闲家,-2;钱,庄家,2", SECOND),
    "a name beside each score": ("玩家1,盈亏1,玩家2,盈亏2;赵,7,钱,-7;孙,4,李,-4", OTHERS),
}


@pytest.mark.parametrize("case", TWO_ROUNDS)
def test_where_rounds_part(case):
    rows, second = TWO_ROUNDS[case]
    read = Read(sheet(rows))
    assert (played(read), read.warnings) == ([FIRST, second], [])


def test_a_round_of_four_is_not_cut_where_two_of_its_scores_make_zero():
    read = Read(sheet("时间,玩家,得分;21:00:01,赵,2;21:00:03,钱,-2;21:00:20,孙,2;21:00:22,李,-2"))
    assert read.rounds == [[2, -2, 2, -2]]


def test_a_name_is_one_player_in_any_case_or_width():
    assert played(Read(sheet("Round,Name,Score;1,Kim,7;1,Jo,-7;2,KIM,1;2,Ｊｏ,-1")))[1] == {"Kim": 1, "Jo": -1}


@pytest.mark.parametrize(
    ("rows", "days"),
    [
        ("时间,日期,玩家,得分;19:05,2025-05-02,赵,7;19:05,2025-05-02,钱,-7;19:05,2025-05-09,孙,4;,,李,-4", [2, 9]),
        ("日期,时间,玩家,得分;2025-05-02,23:40,赵,7;,,钱,-7;2025-05-03,00:20,赵,-2;,,钱,2", [2]),
        ("时间,玩家,得分;2025-05-02 23:59:58,赵,7;2025-05-03 00:00:02,钱,-7", [2]),
        ("玩家,得分;2025年5月2日;赵,7;钱,-7;2025年5月9日;孙,4;李,-4", [2, 9]),
        ("2025-05-02;局,玩家,得分;1,赵,7;1,钱,-7;;2025-05-09;局,玩家,得分;1,赵,-2;1,钱,2", [2, 9]),
    ],
)
def test_every_date_and_time_counts(rows, days):
    read = Read(sheet(rows))
    assert ([evening.day.day for evening in read.evenings], read.warnings) == (days, [])


@pytest.mark.parametrize(
    ("rows", "warning"),
    [
        ("姓名,金额,得分;赵,35,7;钱,-35,-7", "column_left_out"),
        ("Player,Bought,Left,Result;赵,50,57,7;钱,50,43,-7", "column_left_out"),
        ("局,玩家,得分;1,赵,7;1,钱,-7;;名次,姓名,得分;1,赵,7;2,钱,-7", "table_left_out"),
    ],
)
def test_nothing_is_left_out_without_a_word(rows, warning):
    read = Read(sheet(rows))
    assert (played(read), set(read.warnings)) == ([FIRST], {warning})


def test_an_unknown_column_may_part_the_rounds():
    rows = sheet("批次,姓名,得分,天气;A,赵,7,晴;A,钱,-7,晴;B,孙,4,晴;B,李,-4,晴")
    read = Read(rows)
    assert (played(read), read.warnings) == ([FIRST, OTHERS], [])
    assert read.roles == {"批次": "round", "姓名": "name", "得分": "score", "天气": "ignore"}
    assert played(Read(rows, columns={"批次": "ignore"})) == [FIRST | OTHERS]
    assert [len(each.rounds) for each in Read(rows, columns={"批次": "session"}).evenings] == [1, 1]


def test_mixed_sessions_are_parted_in_any_layout():
    wide = sheet("牌桌,局,赵累计,钱累计;甲,1,7,-7;乙,1,1,-1;甲,2,5,-5;乙,2,4,-4")
    read = Read(f"2025-05-02\n{wide}", each_evening="restart")
    assert (read.rounds, read.warnings) == ([[7, -7], [-2, 2], [1, -1], [3, -3]], [])
    assert read.days == [("2025-05-02", 2)] * 2


@pytest.mark.parametrize("rows", ["局,玩家,得分;1,赵,7;1,钱,-8;1,茶水费,1", "局,玩家,得分,台费;1,赵,7,;1,钱,-8,1"])
def test_the_clubs_share(rows):
    read = Read(sheet(rows))
    assert (read.rounds, read.shares, read.warnings) == ([[7, -8]], [1], [])


@pytest.mark.parametrize(
    ("rows", "columns", "rounds"),
    [
        ("姓名,战绩,筹码;赵,7,70;钱,-7,-70", {"战绩": "score"}, [FIRST]),
        ("日期,玩家,战果,彩头;2025-05-02,赵,1,7;2025-05-02,钱,-1,-7", {"彩头": "score"}, [FIRST]),
        ("局,地区,牌手,得分;1,河池,赵,7;1,南宁,钱,-7", {"牌手": "name"}, [FIRST]),
        ("局,玩家,,;1,赵,1,7;1,钱,-1,-7", {"[D]": "score"}, [FIRST]),
        ("局,玩家,累计;1,赵,7;1,钱,-7;2,赵,5;2,钱,-5", {"累计": "score"}, [FIRST, SECOND]),
    ],
)
def test_unclear_columns_are_asked_about(rows, columns, rounds):
    asked = refusal(sheet(rows))
    assert (asked.code, asked.extra["option"]) == ("unclear_columns", "columns")
    assert set(columns) <= set(asked.extra["column_roles"])
    assert played(Read(sheet(rows), columns=columns)) == rounds


@pytest.mark.parametrize(
    ("rows", "code", "place"),
    [
        ("局,玩家,得分;1,赵,7;1,钱,-7;2,赵,-2;2,钱,3;3,赵,1;3,钱,-1", "not_zero_sum", (4, None)),
        ("日期,玩家,得分;2025-05-02,赵,;,钱,-7;,孙,3;,赵,1;,钱,-1", "not_zero_sum", (2, None)),
        ("局,玩家,得分;1,赵,7;1,钱,差不多", "not_a_number", (3, "C")),
        ("局,玩家,得分;1,赵,7;1,钱,-3;1,赵,-4", "name_twice", (4, None)),
        ("局,玩家,得分;1,赵,7;1,,-7", "no_name", (3, "B")),
        ("局,玩家,得分;1,赵,7;l,钱,-3;1,孙,-4;2,赵,1;2,钱,1;2,孙,-2", "unclear_row", (3, None)),
        ("日期,赢家,输家,分数;2025-05-02,赵,钱,7;2025-05-02,钱,孙,3", "unclear_columns", (2, None)),
        ("日期,局,得分;2025-05-02,1,7;2025-05-02,1,-7", "unclear_columns", (None, None)),
    ],
)
def test_a_refusal_names_the_cause_and_its_cell(rows, code, place):
    refused = refusal(sheet(rows))
    assert (refused.code, (refused.extra.get("row"), refused.extra.get("column"))) == (code, place)


def test_a_tab_of_members_does_not_hold_up_the_scores():
    members = [["姓名", "电话", "入会日期"], ["赵", 5550101, "2024-01-02"], ["钱", 5550102, "2024-02-03"]]
    scores = [["局", "玩家", "得分"], [1, "赵", 7], [1, "钱", -7]]
    assert played(Read(workbook({"名单": members, "记分": scores}))) == [FIRST]
