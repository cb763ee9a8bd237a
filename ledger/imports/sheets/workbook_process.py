"""Run as a script: takes a workbook on standard input and prints its rows, one JSON value a line.

A damaged workbook can make the native reader abort or take all memory, so it gets a process of its own. That
process loads neither Django nor the project.
"""

import io
import json
import posixpath
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MEMORY_BYTES = 1536 * 1024**2
_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,7})(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")
_ERROR = re.compile(rb"""<c r="([A-Z]+)(\d+)"[^<>]*\bt="e"[^<>]*>(?:<f[^<>]*>(?:[^<]*</f>)?)?<v>([^<]*)""")
_UNCALCULATED = re.compile(
    rb"""<c r="([A-Z]+)(\d+)"(?![^<>]*\bt="str")[^<>]*><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>"""
)

Unread = dict[int, dict[int, str]]


class PastLimit(Exception):
    pass


def _column(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))


def _span(xml: bytes) -> int:
    """The native reader sets memory aside for every cell between the first value and the last."""
    columns, last_row = set(), 0
    for match in _CELL.finditer(xml):
        columns.add(match[1])
        last_row = max(last_row, int(match[2]))
    return last_row * max(map(_column, columns), default=0)


def _unread_cells(xml: bytes) -> Unread:
    """Errors, and formulas never calculated. The native reader gives both as blanks, which would mean sitting out."""
    found = _ERROR.findall(xml) if b't="e"' in xml else []
    found += [(*cell, b"#FORMULA") for cell in _UNCALCULATED.findall(xml)] if b"<f" in xml else []
    cells: Unread = {}
    for letters, row, text in found:
        cells.setdefault(int(row), {})[_column(letters) - 1] = text.decode(errors="replace")
    return cells


def _attributes(archive: zipfile.ZipFile, member: str, tag: str) -> Iterator[dict[str, str]]:
    with suppress(KeyError):
        for element in re.findall(rf"<{tag}\s[^<>]*>", archive.read(member).decode(errors="replace")):
            yield {name: unescape(value) for name, value in re.findall(r'([\w:]+)="([^"]*)"', element)}


def inspect(data: bytes, limits: dict[str, int]) -> dict[str, Unread]:
    """Holds a zipped workbook to the limits before it is opened, and gives each tab's unread cells."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        if sum(member.file_size for member in members) > limits["unpacked"]:
            raise PastLimit("unpacked")
        unread = {}
        for member in members:
            # Reading fails where a member is longer than it claims, having unpacked no more than the claim.
            with archive.open(member) as stream:
                xml = stream.read(member.file_size + 1)
            if b"sheetData" in xml:
                if xml.count(b"</row>") > 6 * limits["rows"]:
                    raise PastLimit("rows")
                if _span(xml) > limits["cells"]:
                    raise PastLimit("cells")
                unread[posixpath.basename(member.filename)] = _unread_cells(xml)
        links = _attributes(archive, "xl/_rels/workbook.xml.rels", "Relationship")
        files = {link.get("Id"): posixpath.basename(link.get("Target", "")) for link in links}
        tabs = _attributes(archive, "xl/workbook.xml", "sheet")
        return {tab.get("name", ""): unread.get(files.get(tab.get("r:id"), ""), {}) for tab in tabs}


def _text(value: object) -> str:
    if isinstance(value, float):
        # A formula's 2.9999999999999996 is the 3 that the sheet shows. A fourth decimal keeps 1.125 from being 1,125.
        value = round(value, 9)
        text = str(int(value)) if value.is_integer() else repr(value)
        return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text
    return str(value)


def records(data: bytes, limits: dict[str, int]) -> Iterator[Any]:
    """A dict starts a tab, and each list after it is a row's number and its cells."""
    unread = inspect(data, limits) if data.startswith(b"PK") else {}
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    if len(workbook.sheets_metadata) > limits["tabs"]:
        raise PastLimit("tabs")
    cells = rows = 0
    for number, about in enumerate(workbook.sheets_metadata, 1):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        yield {"number": number, "name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}
        sheet, missing = workbook.get_sheet_by_name(about.name), unread.get(about.name, {})
        last_row, last_column = sheet.end or (0, 0)
        if (cells := cells + (last_row + 1) * (last_column + 1)) > limits["cells"]:
            raise PastLimit("cells")
        values = sheet.to_python(skip_empty_area=False)
        if (rows := rows + sum(row.count("") < len(row) for row in values)) > limits["rows"]:
            raise PastLimit("rows")
        for row_number, row in enumerate(values, 1):
            texts = [_text(value) for value in row]
            for index, text in missing.get(row_number, {}).items():
                texts += [""] * (index + 1 - len(texts))
                texts[index] = text
            if any(texts):
                yield [row_number, texts]


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


def main() -> None:
    _limit_memory()
    limits, written = json.loads(sys.argv[1]), 0
    # Standard output may have been left unbuffered, which would cost a system call a row.
    with open(sys.stdout.fileno(), "w", encoding="ascii", closefd=False) as out:
        try:
            for record in records(sys.stdin.buffer.read(), limits):
                # One long shared string can stand in any number of cells.
                if (written := written + out.write(json.dumps(record) + "\n")) > limits["unpacked"]:
                    raise PastLimit("unpacked")
        except PastLimit as limit:
            out.write(json.dumps(str(limit)) + "\n")
        except PasswordError:
            out.write('"password"\n')


if __name__ == "__main__":
    main()
