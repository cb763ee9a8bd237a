"""Reading exports back with other code than wrote them."""

import csv
import io
import zipfile
from html.parser import HTMLParser

from python_calamine import CalamineWorkbook


def csv_rows(content):
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def tabs(content):
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def members(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def page_rows(content):
    rows = []

    class Cells(HTMLParser):
        inside = False

        def handle_starttag(self, tag, attributes):
            if tag == "span":
                return
            self.inside = tag in ("td", "th")
            if tag == "tr":
                rows.append([])
            elif self.inside:
                rows[-1].append("")

        def handle_endtag(self, tag):
            self.inside = False

        def handle_data(self, data):
            if self.inside:
                rows[-1][-1] += data

    Cells().feed(content.decode())
    return rows
