"""Encodings, separators and numbers."""

import csv
import random

import pytest

from ledger.imports.sheets.numbers import number_in, round_number
from ledger.refusals import Refusal
from tests.ledger.imports.made_up_sheets import NAMES, ROUNDS, Read, numbered, preview, refusal, upload
from tests.ledger.imports.saving import text

PLAIN = text(numbered())


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"])
def test_encodings(codec):
    read = Read(PLAIN.encode(codec))
    assert (read.names, read.rounds, read.warnings) == (NAMES, ROUNDS, ["encoding_guessed"] * (codec == "gb18030"))


@pytest.mark.parametrize(
    ("names", "codec", "answer"),
    [
        ("王 李 张 刘", "gbk", "gbk"),
        ("韦 覃 蒙 农", "gbk", "gbk"),
        ("許功蓋 淑芬 志豪 雅婷", "big5", "big5"),
        ("Ann Bob Cy 黃", "gbk", "gbk"),
        ("José Müller Zoë Ann", "cp1252", "windows-1252"),
    ],
)
def test_no_player_is_made_on_a_guess_at_the_encoding(api, names, codec, answer):
    api.create("players/", {"name": "Ann"})
    sheet = text([names.split(), *ROUNDS])
    assert preview(api, sheet)["players"] == names.split()
    assert upload(api, sheet.encode(codec), 422)["option"] == "encoding"
    assert upload(api, sheet.encode(codec), encoding=answer)["players"] == names.split()


def test_a_known_heading_or_name_bears_out_the_guess(api):
    assert preview(api, PLAIN.encode("gbk"))["players"] == NAMES
    api.create("players/", {"name": "小芳"})
    assert preview(api, text([NAMES, *ROUNDS]).encode("gbk"))["players"] == NAMES


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_a_guessed_encoding_is_pointed_out_and_can_be_chosen(encoding):
    sheet = text([list("甲乙丙丁"), *ROUNDS]).encode(encoding)
    assert Read(sheet).warnings == ["encoding_guessed"]
    chosen = Read(sheet, encoding=encoding)
    assert (chosen.names, chosen.warnings) == (list("甲乙丙丁"), [])
    assert refusal(sheet + b"9,9,9,9").extra["warning_codes"] == ["encoding_guessed"]
    assert refusal(sheet, encoding="utf-8").code == "bad_encoding"


def test_damaged_utf8_makes_no_players(api):
    assert upload(api, PLAIN.encode().replace(b"\n3,", b"\n3\xff,"), 422)["option"] == "encoding"


def test_names_that_a_western_code_page_lost_are_refused():
    assert refusal(PLAIN.encode("cp1252", "replace")).code == "bad_name"


@pytest.mark.parametrize(
    "sheet",
    [
        *(text(numbered(), separator) for separator in "\t;|，；、 "),
        *(text(numbered(), end=end) for end in ("\n", "\r", "\r\r\n")),
        text(numbered(), quoting=csv.QUOTE_ALL),
        text(numbered(), " ").removeprefix("局"),
        "sep=;\n" + text(numbered(), ";"),
        PLAIN.replace(",", ", "),
        PLAIN.replace(",", "，", 7),
        PLAIN.replace(",", "，", 4),
        PLAIN.replace(",", "\u3000  "),
        PLAIN.replace("\r\n", ",,\r\n") + ",,,,\n" * 3 + "\x1a",
        f"```csv\n{PLAIN}```\n",
        "周五, 牛鬼, 老地方\n" + text(numbered(), "\t"),
        "\n".join(f"| {' | '.join(map(str, row))} |" for row in [numbered()[0], ["---"] * 5, *numbered()[1:]]),
        "<html><table>" + "".join(f"<tr><td>{'<td>'.join(map(str, row))}" for row in numbered()) + "</table>",
    ],
)
def test_separators_and_line_ends(sheet):
    read = Read(sheet)
    assert (read.names, read.rounds, read.warnings) == (NAMES, ROUNDS, [])


def test_an_unclosed_quote_cannot_swallow_rounds():
    refused = refusal(PLAIN.replace("0,0,0,0", '0,0,0,0,"流局'))
    assert (refused.code, refused.extra["row"]) == ("bad_quotes", 4)
    assert Read(PLAIN.replace("0,0,0,0", '0,0,0,0,"流局\n再来"')).rounds == ROUNDS


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (-3, "-3|−3|－３|–3|—3|——3|﹣3|一3|(3)|（3）|(-3)|3-|- 3|负3|負3|输3|輸3|输了3分|减3|负三"),
        (
            -3,
            '-3分|\'-3|="-3"|-3.0|-3,00',
        ),
        (-3, "-3E+00|-¥3.00|¥-3|(¥3)|-3。0"),
        (3, "3|+3|＋３|赢3|贏3|正3|加3|三|3分|3.00|3,0|3.|03|3 pts"),
        (0, "0|-0|０|零|〇|0.00|+0"),
        (12000, "12,000|12 000|12\xa0000|12'000|1.2万|1.2E+04|12,000.00|12.000,00|１２，０００"),
        (150, "一百五|一百五十"),
        (105, "一百零五"),
        (None, "|三哥|3-3|1,2,3|12,34,56|NaN|inf|约3|#DIV/0!|3%|(3|1e999|2024-03-15|٣|-|1 2"),
    ],
)
def test_numbers(value, spellings):
    assert {each: number_in(each) for each in spellings.split("|")} == dict.fromkeys(spellings.split("|"), value)


def test_round_labels():
    labels = ["12", "12.0", "第12局", "第 12 輪", "第十二局", "R12", "Round 12", "#12", "12、", "1.2E+01", "１２"]
    assert {round_number(label) for label in labels} == {12}


def test_a_point_before_three_digits_is_asked_about_unless_the_sheet_shows_what_it_is():
    sheet = "A;B\n1.000;-1.000\n2.000;-2.000\n"
    assert refusal(sheet).extra["option"] == "decimal"
    assert Read(sheet, decimal="comma").rounds[0] == [1000, -1000]
    assert Read(sheet + "0.000;0.000\n").rounds[0] == [1, -1]
    assert Read(sheet + "-5,00;5,00\n").rounds[0] == [1000, -1000]
    assert Read(sheet.replace(".", ",")).rounds[0] == [1000, -1000]


@pytest.mark.parametrize(
    ("cell", "code"), [("九分多", "not_a_number"), ("9.5", "not_whole"), ("1" + "0" * 13, "score_too_large")]
)
def test_a_bad_cell_is_named(cell, code):
    refused = refusal(PLAIN.replace(",9,", f",{cell},"))
    assert refused.code == code
    assert refused.detail.startswith(f"Row 3, column C (round 2, 小芳): “{cell}”")


@pytest.mark.parametrize("sheet", [b"", b"\n\n", "局,甲,乙\n".encode(), b"hello", b"%PDF-1.4", bytes(range(256)) * 4])
def test_what_is_no_sheet_is_refused(sheet):
    assert refusal(sheet).status == 422


@pytest.mark.slow
def test_a_mangled_sheet_is_refused_or_read_as_rounds_that_make_zero():
    chance = random.Random(5)
    pieces = [
        "",
        "",
        "合计",
        "累计",
        "姓名",
        "局",
        "第1局",
        "茶水费",
        "日期",
        "3/5",
        "2024-02-30",
        "-",
        "7",
        "-7",
        "0",
        '"',
    ]
    pieces += ["奖罚", "起始", "得分", "\n", ",", "1.000", "\0", "21:30", "名次"]
    outcomes = set()
    for _ in range(500):
        rows = [[str(cell) for cell in row] for row in numbered(ROUNDS[: chance.randint(1, 6)])]
        if chance.random() < 0.5:
            rows = [[*row, ""] for row in rows]
        for _change in range(chance.randint(1, 6)):
            row = chance.choice(rows)
            row[chance.choice([0, -1, chance.randrange(len(row))])] = chance.choice(pieces)
        rows = list(zip(*rows, strict=True)) if chance.random() < 0.3 else rows
        try:
            read = Read("\n".join(map(",".join, rows)))
        except Refusal as refused:
            outcomes.add(refused.code)
        else:
            assert [-sum(filter(None, row)) for row in read.rounds] == read.shares
            outcomes.add("read")
    assert {"read", "not_zero_sum", "not_a_number"} <= outcomes
