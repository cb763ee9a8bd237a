import io
import re
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest

from ledger.imports.sheets import grid, limits
from tests.ledger.imports.made_up_sheets import NAMES, ROUNDS, TOTALS, Read, numbered, refusal, with_column
from tests.ledger.imports.saving import workbook

# Made-up rounds, saved by LibreOffice as Excel 97-2003: the tabs 2024-03-15 and 2024-03-22.
OLD_FORMAT = Path(__file__).with_name("two-evenings.xls").read_bytes()
FIRST_TAB = "xl/worksheets/sheet1.xml"


def rewritten(data, change, member=FIRST_TAB):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return out.getvalue()


def test_formulas_dates_and_numeric_names():
    sheet = with_column(numbered(ROUNDS[:2], [88, *NAMES[1:]]), "时间", [datetime(2024, 3, 15, 21, 30), ""])  # noqa: DTZ001
    sheet[2][2] = ("=0.9/0.1", 8.999999999999998)
    read = Read(workbook({"Sheet1": [["周五"], *sheet, ["合计", ("=SUM(B3:B4)", -2), 10, -4, -4]]}))
    assert (read.names[0], read.rounds, read.warnings) == ("88", ROUNDS[:2], [])
    assert (read.times, read.evenings[0].title) == (["2024-03-15 21:30:00", "2024-03-15"], "周五")


def test_a_tab_for_each_evening():
    other = ["老王", *NAMES[1:]]
    book = workbook(
        {
            "说明": [["每晚一页"]],
            "2024.3.15": numbered(),
            "3月22日": numbered(ROUNDS[:2], other),
            "草稿": numbered(),
            "汇总": [["姓名", "总分"], *zip(NAMES, TOTALS, strict=True)],
            "Sheet6": [],
        },
        hidden=["草稿"],
    )
    read = Read(book)
    assert read.days == [("2024-03-15", 6), ("2024-03-22", 2)]
    assert ([evening.names for evening in read.evenings], read.warnings) == (
        [NAMES, other],
        ["tab_hidden", "tab_summary"],
    )
    assert Read(book, tabs=[4], day=date(2020, 1, 2)).days == [("2020-01-02", 6)]


def test_a_tab_that_adds_up_the_others_is_left_out():
    overview = [["", *NAMES], ["第一晚", -2, 10, -4, -4], ["第二晚", 7, -1, 3, -9]]
    read = Read(workbook({"全年": overview, "甲": numbered(ROUNDS[:2]), "乙": numbered(ROUNDS[2:])}))
    assert (read.rounds, read.warnings) == (ROUNDS, ["tab_summary"])


def test_a_fault_names_its_tab():
    refused = refusal(workbook({"甲": numbered(), "乙": [[], ["", *NAMES], ["", 1, 1, -1, 0]]}))
    assert refused.detail.startswith("Tab “乙”, row 3: The scores add up to +1")
    assert [tab["name"] for tab in refused.extra["tabs"]] == ["甲", "乙"]


def test_an_error_or_an_uncalculated_formula_is_not_taken_for_sitting_out():
    book = workbook({"甲": numbered([ROUNDS[0], [0, 0, 0, ("=1/0", "#DIV/0!")]])})
    assert "row 3, column E (round 2, Lin): “#DIV/0!”" in refusal(book).detail
    uncalculated = rewritten(book, lambda xml: xml.replace(b' t="e"', b"").replace(b"<v>#DIV/0!</v>", b"<v/>"))
    assert "row 3, column E (round 2, Lin): This formula was never" in refusal(uncalculated).detail


def test_the_old_format():
    read = Read(OLD_FORMAT)
    assert (read.names, read.rounds, read.days) == (NAMES, ROUNDS, [("2024-03-15", 4), ("2024-03-22", 2)])


def test_excel_2003_xml():
    rows = "".join(
        "<Row>"
        + "".join(f'<Cell ss:Index="{at}"><Data>{cell}</Data></Cell>' for at, cell in enumerate(row, 2))
        + "</Row>"
        for row in numbered()
    )
    read = Read(f'<?xml version="1.0"?><Workbook><Worksheet ss:Name="2024-03-15"><Table>{rows}</Table></Worksheet>')
    assert (read.names, read.rounds, read.days) == (NAMES, ROUNDS, [("2024-03-15", 6)])


@pytest.mark.parametrize(
    "damage",
    [
        lambda book: book[:-200],
        lambda book: rewritten(book, lambda xml: b"<worksheet><sheetData><row><c r='A1' t='s'><v>99999</v></c>"),
        lambda book: rewritten(book, lambda xml: b"nothing", "xl/workbook.xml"),
        lambda book: OLD_FORMAT[:1500],
        lambda book: OLD_FORMAT[:30] + b"\xff" * 60 + OLD_FORMAT[90:],
    ],
)
def test_a_damaged_workbook_is_refused(damage):
    assert refusal(damage(workbook({"甲": numbered()}))).status in (413, 422)


def test_a_tiny_workbook_with_a_far_cell_is_refused_but_a_mere_claim_is_not():
    book = workbook({"甲": numbered()})
    far = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    assert refusal(rewritten(book, lambda xml: xml.replace(b"</sheetData>", far))).extra["limit"] == limits.MAX_CELLS
    claim = rewritten(book, lambda xml: re.sub(rb'ref="A1:\w+"', b'ref="A1:XFD1048576"', xml))
    assert Read(claim).rounds == ROUNDS


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1024**2)
    padded = rewritten(workbook({"甲": numbered()}), lambda xml: xml + b" " * 1024**2)
    assert "Unpacked" in refusal(padded).detail
    assert "Unpacked" in refusal(workbook({"甲": [["长" * 30_000] * 10]})).detail


@pytest.mark.slow
def test_rows_are_limited(monkeypatch):
    assert limits.MAX_ROWS > 100_000
    assert refusal("A,B\n" + "1,-1\n" * limits.MAX_ROWS).extra["limit"] == limits.MAX_ROWS
    for module in (limits, grid):
        monkeypatch.setattr(module, "MAX_ROWS", 10)
    assert refusal(workbook({"甲": numbered(), "乙": numbered()})).status == 413


def test_why_a_workbook_could_not_be_read_is_logged(caplog):
    assert refusal(workbook({"甲": numbered()})[:-200]).code == "unreadable_workbook"
    assert "BadZipFile" in caplog.text
