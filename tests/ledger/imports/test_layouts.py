"""Where the names, rounds and totals are."""

import random

import pytest

from tests.ledger.imports.made_up_sheets import (
    NAMES,
    ROUNDS,
    RUNNING,
    TOTALS,
    Read,
    beside,
    numbered,
    refusal,
    turned,
    with_column,
)

HEADING, *BODY = SHEET = numbered()
BARE = [NAMES, *ROUNDS]
LABELLED = numbered(corner="姓名", label="第{}局")
PLACES = ["名次", 2, 1, 3, 4]
PAIRED = [
    [number, *(cell for pair in zip(*rows, strict=True) for cell in pair)]
    for number, *rows in zip(range(1, 7), ROUNDS, RUNNING, strict=True)
]

SAME_ROUNDS = {
    "no round column": BARE,
    "a blank corner": numbered(corner=""),
    "an unknown word in the corner": numbered(corner="Runde"),
    "Chinese numerals": [HEADING, *([f"第{word}局", *row] for word, row in zip("一二三四五六", ROUNDS, strict=True))],
    "a slashed corner": numbered(corner="局数\\姓名"),
    "two counting columns": with_column(SHEET, "序号", range(101, 107), 0),
    "the round column last": with_column(BARE, "局", range(1, 7)),
    "newest first": [HEADING, *BODY[::-1], ["合计", *TOTALS]],
    "titles and facts": [
        ["周五记分"],
        ["地点", "老地方", "人数", 4, "底分", 1],
        ["导出时间", "2020-01-02"],
        [],
        *SHEET,
    ],
    "margins and gaps": [
        [],
        *(["", "", *row[:3], "", *row[3:]] for row in SHEET[:3]),
        [],
        *(["", "", *row[:3], "", *row[3:]] for row in SHEET[3:]),
    ],
    "group names above": [["", "一队", "", "二队", ""], *SHEET],
    "seats above": [["座位", "东", "南", "西", "北"], *SHEET],
    "seats below": [HEADING, ["", "东", "南", "西", "北"], *BODY],
    "nicknames under the names": [HEADING, ["外号", "光头", "芳姐", "杰哥", "林子"], *BODY],
    "units below": [HEADING, ["", "分", "分", "分", "分"], *BODY],
    "dashes below": [HEADING, ["-"] * 5, *BODY],
    "the corner merged from above": [["局", "得分", "", "", ""], ["", *NAMES], *BODY],
    "the heading again on each page": [*SHEET[:4], HEADING, *SHEET[4:]],
    "a remark between rounds": [*SHEET[:4], ["休息十分钟"], *SHEET[4:]],
    "a footer": [*SHEET, [], ["记录人：", "小芳"], ["共6局"]],
    "unused numbered rows": [*SHEET, [7], [8], [9]],
    "notes": with_column(SHEET, "备注", ["", "双牛", 3, "", "总分算错过", ""]),
    "a banker column": with_column(SHEET, "庄家", [*NAMES, *NAMES[:2]], 1),
    "a note that speaks of totals": with_column(numbered(label="第{}局"), "备注", ["总分重算", *[""] * 5]),
    "a multiplier column": with_column(SHEET, "倍数", [1, 3, 1, 2, 3, 2], 1),
    "a check column": with_column(SHEET, "合计", [0] * 6),
    "an unnamed check column": with_column(SHEET, "", [0] * 6),
    "an unknown column of text": with_column(SHEET, "天气", ["晴"] * 6),
    "totals below": [*SHEET, ["合 计：", *TOTALS], PLACES, ["平均", 0.83, 1.5, -0.17, -2.17], ["胜率", *["50%"] * 4]],
    "totals under the names": [HEADING, ["總分", *TOTALS], PLACES, *BODY],
    "totals above the names": [["Total", *TOTALS], *SHEET],
    "a label after the totals": [*([*row, ""] for row in BARE), [*TOTALS, "合计"]],
    "subtotals": [*SHEET[:3], ["小计", *RUNNING[1]], *SHEET[3:], ["小计", 7, -1, 3, -9], ["总计", *TOTALS]],
    "a running total after each round": [
        HEADING,
        *(row for pair in zip(BODY, RUNNING, strict=True) for row in (pair[0], ["累计", *pair[1]])),
    ],
    "scores named so": numbered(names=[f"{name}得分" for name in NAMES]),
    "running totals named so": numbered(RUNNING, [f"{name}（累計）" for name in NAMES]),
    "running totals in English": numbered(RUNNING, [f"{name} running total" for name in NAMES]),
    "running totals, newest first": [["局", *(f"累计 {name}" for name in NAMES)], *numbered(RUNNING)[:0:-1]],
    "running totals said below": [HEADING, ["", *["累计"] * 4], *numbered(RUNNING)[1:]],
    "both kinds of column": [["局", *(each for name in NAMES for each in (name, f"{name}累计"))], *PAIRED],
    "both kinds under merged names": [
        ["局", *(each for name in NAMES for each in (name, ""))],
        ["", *["本局", "累计"] * 4],
        *PAIRED,
    ],
    "players in rows": turned([*LABELLED, ["总分", *TOTALS], PLACES]),
    "in rows, under bare numbers": turned(numbered(corner="玩家")),
    "in rows, with a blank corner": turned(numbered(corner="")),
    "in rows, with no heading": turned(BARE),
    "in rows, totals first": [
        ["周五记分"],
        [],
        *turned([LABELLED[0], ["合计", *TOTALS], *LABELLED[1:]]),
        ["合计", *[0] * 7],
    ],
    "in rows, numbered": with_column(turned(LABELLED), "序号", range(1, 5), 0),
    "in rows, right to left": turned(LABELLED[::-1]),
    "in rows, with notes": turned(with_column(LABELLED, "备注", ["", "双牛", "", "", "", ""])),
    "a row for each score, sorted by name": [
        ["局", "玩家", "得分"],
        *([row[0], name, row[seat]] for seat, name in enumerate(NAMES, 1) for row in BODY),
    ],
    "a name beside each score": [
        ["局", *(f"{word}{seat}" for seat in range(1, 5) for word in ("玩家", "得分"))],
        *([row[0], *(cell for pair in zip(NAMES, row[1:], strict=True) for cell in pair)] for row in BODY),
    ],
    "names under the seats": [
        ["局", *"东南西北", "东分", "南分", "西分", "北分"],
        *([row[0], *NAMES, *row[1:]] for row in BODY),
    ],
    "placeholders under the names": [["", *NAMES], *numbered(names=["玩家1", "玩家2", "玩家3", "玩家4"])],
    "hands under each round": [
        HEADING,
        *(line for row in BODY for line in (row, ["", "牛九", "没牛", "牛牛", "牛一"])),
    ],
    "the banker marked": numbered([[f"{row[0]}（庄）", *row[1:]] for row in ROUNDS]),
    "a draw in words": [NAMES, *([cell or "平" for cell in row] for row in ROUNDS)],
    "typed into a chat": "\n".join(f"{name}：" + " ".join(map(str, row)) for name, *row in turned(BARE)),
    "newest first, by the clock": with_column(
        [NAMES, *ROUNDS[::-1]],
        "时间",
        [f"2024-03-0{day}" for day in ("2 0:30", "2 0:05", "1 23:40", "1 23:00", "1 22:10", "1 21:00")],
    ),
    "a row for each score": [
        ["局", "玩家", "得分"],
        *([row[0], *each] for row in BODY for each in zip(NAMES, row[1:], strict=True)),
    ],
}


@pytest.mark.parametrize("layout", SAME_ROUNDS)
def test_layouts_that_need_no_warning(layout):
    read = Read(SAME_ROUNDS[layout])
    assert (read.names, read.rounds, read.warnings) == (NAMES, ROUNDS, [])


WITH_A_REASON = {
    "unlabelled totals below": ([*SHEET, ["", *TOTALS]], "unlabelled_totals"),
    "unlabelled totals above": ([HEADING, ["", *TOTALS], *BODY], "unlabelled_totals"),
    "unlabelled totals above the names": ([["", *TOTALS], *SHEET], "unlabelled_totals"),
    "totals under an unknown word": ([*SHEET, ["战果", *TOTALS]], "unlabelled_totals"),
    "unlabelled totals and no round column": ([*BARE, TOTALS], "unlabelled_totals"),
    "unlabelled subtotals": ([*SHEET[:3], ["", *RUNNING[1]], *SHEET[3:]], "unlabelled_totals"),
    "unlabelled totals of players in rows": (turned([*LABELLED, ["", *TOTALS]]), "unlabelled_totals"),
    "totals never calculated": ([*SHEET, ["合计", 0, 0, 0, 0]], "totals_empty"),
    "running totals that the totals prove": ([*numbered(RUNNING), ["合计", *TOTALS]], "read_as_running"),
    "holdings from an opening row": (
        [HEADING, ["起始", *[100] * 4], *numbered([[100 + each for each in row] for row in RUNNING])[1:]],
        "read_as_running",
    ),
    "a balance brought forward": (
        [HEADING, ["上期结转", 10, -10, 0, 0], *BODY, ["合计", 15, -1, -1, -13]],
        "opening_left_out",
    ),
    "an unknown column of numbers": (with_column(SHEET, "用时", [12, 9, 15, 7, 11, 8]), "column_left_out"),
    "someone who never played": (with_column(SHEET, "老王", [""] * 6), "column_empty"),
    "a fee that no score pays": (with_column(SHEET, "茶水费", [5, "", "", "", "", ""]), "club_left_out"),
    "a ranking under the rounds": (
        [*SHEET, [], ["姓名", "总分", "名次"], *zip(NAMES, TOTALS, PLACES[1:], strict=True)],
        "table_left_out",
    ),
    "the totals as a table below": ([*SHEET, [], NAMES, TOTALS], "summary_left_out"),
    "the totals as a table beside": (beside(SHEET, [["合计", *NAMES], ["", *TOTALS]]), "summary_left_out"),
    "running totals beside": (beside(SHEET, [[f"{name}累计" for name in NAMES], *RUNNING]), "summary_left_out"),
    "a ranking beside": (beside(SHEET, [["玩家", "得分"], *zip(NAMES, TOTALS, strict=True)]), "column_left_out"),
    "holdings from a round 0": (
        [HEADING, [0, *[100] * 4], *numbered([[100 + each for each in row] for row in RUNNING])[1:]],
        "read_as_running",
    ),
    "a missing number": ([*SHEET[:-1], [8, *ROUNDS[-1]]], "round_numbers"),
    "zeros shown as dashes": (numbered([[cell or " - " for cell in row] for row in ROUNDS]), "dash_is_zero"),
}


@pytest.mark.parametrize("layout", WITH_A_REASON)
def test_layouts_whose_reading_is_explained(layout):
    sheet, warning = WITH_A_REASON[layout]
    read = Read(sheet)
    assert (read.names, read.rounds, read.warnings) == (NAMES, ROUNDS, [warning])


@pytest.mark.parametrize(
    "names",
    [
        ["007", "88", "阿杰", "Lin"],
        ["101", "102", "103", "104"],
        ["1号", "2号", "3号", "4号"],
        ["合计", "小芳", "阿杰", "Lin"],
        ["老陈", "备注", "Date", "Total"],
        ["No", "局长", "茶水", "十分"],
        ["东", "南", "西", "北"],
        ["小三", "十三", "王总", "Max"],
        ["A", "B", "X", "Y"],
        ["R1", "R2", "R3", "R4"],
        ["=1+1", "<b>", "@甲", "O'Neil, Jr"],
    ],
)
@pytest.mark.parametrize("layout", ["numbered", "bare", "in rows"])
def test_names_that_look_like_something_else(names, layout):
    sheet = {"numbered": numbered(names=names), "bare": [names, *ROUNDS]}.get(layout)
    read = Read(sheet or turned(numbered(names=names, corner="姓名", label="第{}局")))
    assert (read.names, read.rounds) == (names, ROUNDS)


@pytest.mark.parametrize(
    ("rounds", "heading", "cells"),
    [(ROUNDS, "炸弹", [0] * 6), ([*ROUNDS[:5], [2, -2, 2, -1]], "差额", [0, 0, 0, 0, 0, -1])],
)
def test_a_column_that_may_be_nobody_is_asked_about(rounds, heading, cells):
    sheet = with_column(numbered(rounds), heading, cells)
    asked = refusal(sheet)
    assert (asked.extra["option"], asked.extra["column"]) == ("columns", "F")
    assert Read(sheet, columns={heading: "player"}).names == [*NAMES, heading]
    assert Read(sheet, columns={heading: "club"}).names == NAMES


def test_a_player_whose_scores_count_up_is_no_round_column():
    rounds = [[1, 1, -1, -1], [2, -2, 2, -2], [3, 3, 3, -9]]
    assert Read([NAMES, *rounds]).rounds == rounds


@pytest.mark.parametrize("mark", ["", "-", "/", "轮空", "休", "x"])
def test_sitting_out(mark):
    rounds = [[1, 1, -1, -1, None], [None, 0, 0, 0, 0], [9, None, -3, -3, -3]]
    sheet = numbered([[mark if score is None else score for score in row] for row in rounds], [*NAMES, "老王"])
    assert Read(sheet).rounds == Read(turned(sheet)).rounds == rounds


def test_a_blank_in_running_totals_keeps_the_total():
    names = [f"{name}累计" for name in [*NAMES, "老王"]]
    sheet = numbered([[1, 1, -1, -1, ""], ["", 3, 1, -3, -2], [10, "", -2, -6, -5]], names)
    assert Read(sheet).rounds == [[1, 1, -1, -1, None], [None, 2, 2, -2, -2], [9, None, -3, -3, -3]]
    assert refusal([["局", *NAMES, "老王"], *sheet[1:]]).code == "maybe_running_totals"


@pytest.mark.parametrize(("fees", "warnings"), [([1, "", 2], []), ([-1, 0, -2], ["club_sign"]), ([1, 1, 3], [])])
def test_the_clubs_column(fees, warnings):
    rounds = [[8, -3, -3, -3], [1, 1, -1, -1], [1, 1, -2, -2]]
    sheet = with_column(numbered(rounds), "茶水费", fees, 3)
    for read in (Read(sheet), Read(turned(sheet))):
        assert (read.names, read.rounds, read.shares, read.warnings) == (NAMES, rounds, [1, 0, 2], warnings)


def test_a_column_can_be_given_its_role():
    sheet = with_column(numbered([[8, -3, -3, -3]]), "水果", [1])
    assert Read(sheet).names == [*NAMES, "水果"]
    assert Read(sheet, columns={"水果": "club"}).shares == [1]
    assert refusal(sheet, columns={"水果": "ignore"}).extra["off_by"] == -1


def test_penalties_and_fees_in_rows_of_their_own():
    read = Read([*SHEET, ["罚分", "", -5, "", ""], ["茶水费", -1, -1, "", ""], ["合计", 4, 3, -1, -13]])
    assert read.rounds == ROUNDS
    assert [each[:2] for each in read.evenings[0].adjustments] == [("小芳", -5), ("老陈", -1), ("小芳", -1)]


def test_a_new_row_of_names_starts_another_table():
    read = Read([*SHEET, ["合计", *TOTALS], [], *numbered(ROUNDS[:2], ["老王", *NAMES[1:]])])
    assert [evening.names[0] for evening in read.evenings] == ["老陈", "老王"]
    assert read.rounds == ROUNDS + ROUNDS[:2]


@pytest.mark.parametrize(
    ("sheet", "option", "readings"),
    [
        (numbered(RUNNING), "scores", {"running": ROUNDS, "rounds": RUNNING}),
        (turned(numbered(RUNNING, label="第{}局")), "scores", {"running": ROUNDS}),
        (turned(numbered(RUNNING, label="第{}局累计")), "scores", {"running": ROUNDS}),
        ([["累计积分表"], *numbered(RUNNING)], "scores", {"running": ROUNDS}),
        (numbered([[2, -2, 2, -2], [4, -4, 4, -4], [6, -6, 6, -6]]), "scores", {"running": [[2, -2, 2, -2]] * 3}),
        (numbered([[5, -5], [8, -8], [6, -6]], "AB"), "scores", {"running": [[5, -5], [3, -3], [-2, 2]]}),
        (numbered([[5, -5], [8, -8], [6, -6], [9, -9]], "AB"), "scores", {"rounds": [[n, -n] for n in (5, 8, 6, 9)]}),
        (
            numbered([[100 + each for each in row] for row in RUNNING], [f"{name}余额" for name in NAMES]),
            "scores",
            {"running": ROUNDS},
        ),
        ([*SHEET, ["", 6, 8, -1, -13]], "unlabelled", {"round": [*ROUNDS, [6, 8, -1, -13]]}),
        ([["A", "B"], [5, -5], [-2, 2], [3, -3]], "unlabelled", {"totals": [[5, -5], [-2, 2]]}),
        ([*SHEET, [7, *TOTALS]], "unlabelled", {"totals": ROUNDS, "round": [*ROUNDS, TOTALS]}),
        ([*BARE, [6, 8, -1, -13]], "unlabelled", {"round": [*ROUNDS, [6, 8, -1, -13]]}),
        ([*BARE[:3], RUNNING[1], [], *BARE[3:]], "unlabelled", {"totals": ROUNDS}),
        (numbered(ROUNDS + [[0] * 4] * 4), "closing_zeros", {"ignore": ROUNDS, "rounds": ROUNDS + [[0] * 4] * 4}),
        ([*SHEET, ["合计", 6, 8, -1, -13]], "totals", {"ignore": ROUNDS}),
        ([HEADING, ["合计", 6, 8, -1, -13], *BODY], "totals", {"ignore": ROUNDS}),
    ],
)
def test_two_readings_are_asked_about(sheet, option, readings):
    asked = refusal(sheet)
    assert asked.extra["option"] == option
    assert set(readings) <= set(asked.extra["choices"])
    assert {answer: Read(sheet, **{option: answer}).rounds for answer in readings} == readings


def test_running_totals_of_niuniu_are_noticed_and_plain_rounds_are_not_suspected():
    chance = random.Random(2)
    for _ in range(20):
        rounds = [[*(row := [chance.randint(-9, 9) for _seat in range(4)]), -sum(row)] for _round in range(30)]
        running = [[sum(column) for column in zip(*rounds[:count], strict=True)] for count in range(1, 31)]
        read = Read(numbered(rounds, "ABCDE"))
        assert (read.rounds, read.warnings) == (rounds, [])
        assert refusal(numbered(running, "ABCDE")).code == "maybe_running_totals"


@pytest.mark.parametrize(
    ("sheet", "code", "detail"),
    [
        (numbered([ROUNDS[0], [-3, 9, -3, -2]]), "not_zero_sum", "Row 3 (round 2): The scores add up to +1,"),
        (numbered([[2, -2, 2, -3]]), "not_zero_sum", "Row 2 (round 1): The scores add up to -1,"),
        (numbered([[2, 2, 2, 2], *ROUNDS]), "not_zero_sum", "Row 2 (round 1): The scores add up to +8,"),
        (numbered([[5, 3, 8, 2], [1, 7, 2, 9]]), "not_zero_sum", "Row 2 (round 1): The scores add up to +18,"),
        (numbered([*ROUNDS, [9, -3, -3, ""]]), "not_zero_sum", "Row 8 (round 7): The scores add up to +3,"),
        ([*BARE, [9, "", "", ""]], "not_zero_sum", "Row 8: The scores add up to +9,"),
        (turned(numbered([*ROUNDS, [9, -3, -3, -2]], label="第{}局")), "not_zero_sum", "Column H (round 7):"),
        (numbered([*ROUNDS, ["赢", "输", "赢", "输"]]), "not_a_number", "Row 8, column B (round 7, 老陈): “赢”"),
        ([*SHEET, ["合计", 5, 9, -1, -12]], "totals_disagree", "Row 8, column E (Lin): The total here is -12, but"),
        (ROUNDS, "no_names", "Row 1:"),
        (BODY, "no_names", "Row 1:"),
        (numbered(names=["老陈", "", "阿杰", "Lin"]), "no_name", "Row 1, column C:"),
        (numbered(names=["老陈", "lin", "阿杰", "Lin"]), "name_twice", "Row 1, column E (Lin):"),
        ([[*row, *row] for row in BARE], "name_twice", "Row 1, column E (老陈):"),
        (beside(SHEET, numbered([*ROUNDS, [1, 1, 1, "?"]])), "not_a_number", "Row 8, column K (round 7, Lin):"),
        ("甲 乙 丙\n1 1 -2\n  3 -3\n", "blank_unclear", "Row 3:"),
        ("Old Chen Fang Lin\n1 1 -2\n", "blank_unclear", "Column D (Lin):"),
        (numbered(names=["长" * 65, *NAMES[1:]]), "bad_name", "Row 1, column B"),
    ],
)
def test_refusals_name_the_place(sheet, code, detail):
    refused = refusal(sheet)
    assert (refused.code, refused.detail[: len(detail)]) == (code, detail)


def test_where_most_rounds_fail_the_columns_are_asked_about():
    asked = refusal([row[:-1] for row in SHEET])
    assert (asked.extra["option"], asked.extra["column_roles"]["局"]) == ("columns", "round")


def test_a_row_of_totals_may_add_up_the_round_numbers_too():
    assert Read([*with_column(SHEET, "日期", ["2025-05-02"] * 6, 0), ["Total", 21, *TOTALS]]).rounds == ROUNDS


def test_sides_prove_nothing_in_a_game_that_has_none():
    sheet = numbered([[3, -1, -1, -1], [4, 0, -2, -2]])
    assert refusal(sheet, game="niugui").code == "maybe_running_totals"
    read = Read(sheet, game="niuniu")
    assert (read.rounds, read.warnings) == ([[3, -1, -1, -1], [4, 0, -2, -2]], [])
