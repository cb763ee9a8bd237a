from datetime import date, datetime

import pytest

from ledger.clubs.models import Club
from ledger.reports.documents import Column, Document, Holds, Table
from ledger.reports.formats import workbook, write_document
from tests.ledger.reports.reading import csv_rows, members, page_rows, tabs

MISREAD = ["=1+1", "+1", "-3", "@SUM(A1)", "\t=1", " =1", "＝1+1", "007", "1-2", "1e5", "'王", "'=1"]
AWKWARD = ["王", "{=1+1}", "<r>&</r>", "<b>x</b>", "<!--rows-->", 'a,"b"', "http://x.example", "_x0041_", "3号", "🐂"]


@pytest.fixture
def written(tmp_path):
    def write(extension, rows, heading="name"):
        table = Table("表", [Column(heading), Column("points", Holds.SCORES)], iter(rows), len(rows))
        write_document(Document(Club(name="河池"), heading, [table]), extension, tmp_path / "file")
        assert [each.name for each in tmp_path.iterdir()] == ["file"]
        return (tmp_path / "file").read_bytes()

    return write


@pytest.mark.parametrize("text", MISREAD + AWKWARD)
def test_text_stays_text_and_a_loss_stays_a_number(written, text):
    book = written("xlsx", [[text, -3]], text)
    assert tabs(book)["表"][2:] == [[text, "points"], [text, -3]]
    assert b"<f" not in members(book)["xl/worksheets/sheet1.xml"]

    in_csv = f"'{text}" if text in MISREAD else text
    assert csv_rows(written("csv", [[text, -3]], text)) == [[in_csv, "points"], [in_csv, "-3"]]
    assert csv_rows(members(written("zip", [[text, -3]]))["表.csv"])[1] == [in_csv, "-3"]
    assert page_rows(written("html", [[text, -3]], text)) == [[text, "points"], [text, "−3"]]


def test_dates_are_dates_and_no_number_is_rounded(written):
    evening = datetime.fromisoformat("2026-03-20 21:30:05")
    rows = [[date(2026, 3, 20), 10**15 - 1], [evening, 10**16 + 1], [None, 0]]

    assert tabs(written("xlsx", rows))["表"][3:] == [rows[0], [evening, "10000000000000001"], ["", 0]]
    assert csv_rows(written("csv", rows))[2:] == [["2026-03-20 21:30:05", "10000000000000001"], ["", "0"]]


@pytest.mark.parametrize(("count", "names"), [(4, ["表", "表 (2)"]), (5, ["表", "表 (2)", "表 (3)"])])
def test_a_table_too_long_for_a_tab_goes_on_in_the_next(written, monkeypatch, count, names):
    monkeypatch.setattr(workbook, "ROWS_PER_TAB", 5)
    rows = [["x", number] for number in range(count)]

    found = tabs(written("xlsx", rows))

    assert list(found) == names
    assert all(tab[2] == ["name", "points"] and len(tab) <= 5 for tab in found.values())
    assert [row for tab in found.values() for row in tab[3:]] == rows
