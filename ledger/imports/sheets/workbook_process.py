"""Run as a script: takes a workbook on standard input, and prints each tab, its rows and an empty line, as JSON.

A damaged workbook can make the native reader abort or take all memory, so it gets a process of its own, which loads
neither Django nor the project. The arguments are the limits, and past one it exits with that limit's name.
"""

import io
import json
import posixpath
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import fromstring

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlsxwriter.utility import xl_cell_to_rowcol

MEMORY_BYTES = 1536 * 1024**2
_CELL = re.compile(r"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,10})["'][^<>]*(?<!/)>(?!</)""")
_FORMULA = r"<f[^<>]*>(?:[^<]*</f>)?"
# The native reader gives errors, and formulas never calculated, as blanks, which would mean sitting out.
_ERROR = re.compile(rf'<c r="(\w+)"[^<>]*\bt="e"[^<>]*>(?:{_FORMULA})?<v>([^<]*)')
_UNCALCULATED = re.compile(rf'<c r="(\w+)"(?![^<>]*\bt="str")[^<>]*>{_FORMULA}()(?:<v ?/>|<v></v>)?</c>')


def _within(limit: int, amount: int, name: str) -> int:
    return amount if amount <= limit else sys.exit(name)


def unread_cells(data: bytes, rows: int, cells: int, unpacked: int) -> dict[str, list[tuple[str, str]]]:
    """By tab, each such cell and its error. Holds a zipped workbook to the limits before it is opened."""
    archive, parts, unread = zipfile.ZipFile(io.BytesIO(data)), {}, {}
    _within(unpacked, sum(member.file_size for member in archive.infolist()), "unpacked")
    for member in archive.infolist():
        # Reading fails where a member is longer than it claims, having unpacked no more than the claim.
        xml = archive.open(member).read(member.file_size + 1).decode(errors="replace")
        if member.filename in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
            parts[member.filename] = [element.attrib for element in fromstring(xml).iter()]
        elif "sheetData" in xml:
            _within(6 * rows, xml.count("</row>"), "rows")
            # The native reader sets memory aside for every cell between the first value and the last.
            last = {match[1]: int(match[2]) for match in _CELL.finditer(xml)}
            width = max((xl_cell_to_rowcol(f"{letters}1")[1] + 1 for letters in last), default=0)
            _within(cells, width * max(last.values(), default=0), "cells")
            found = _ERROR.findall(xml) if 't="e"' in xml else []
            unread[posixpath.basename(member.filename)] = found + (_UNCALCULATED.findall(xml) if "<f" in xml else [])
    links = parts.get("xl/_rels/workbook.xml.rels", [])
    files = {link["Id"]: unread.get(posixpath.basename(link["Target"]), []) for link in links if "Target" in link}
    tabs = (each for each in parts.get("xl/workbook.xml", []) if "sheetId" in each and "name" in each)
    return {tab["name"]: files.get(link, []) for tab in tabs for key, link in tab.items() if key.endswith("}id")}


def _text(value: object) -> str:
    if isinstance(value, float):
        # A formula's 2.9999999999999996 is the 3 that the sheet shows. A fourth decimal keeps 1.125 from being 1,125.
        value = round(value, 9)
        text = str(int(value)) if value.is_integer() else repr(value)
        return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text
    return str(value)


def lines(data: bytes, most_rows: int, most_cells: int, most_tabs: int, unpacked: int) -> Iterator[str]:
    unread = unread_cells(data, most_rows, most_cells, unpacked) if data.startswith(b"PK") else {}
    workbook, cells, rows = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0, 0
    _within(most_tabs, len(workbook.sheets_metadata), "tabs")
    for number, about in enumerate(workbook.sheets_metadata, 1):
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        yield json.dumps({"number": number, "name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible})
        sheet = workbook.get_sheet_by_name(about.name)
        last_row, last_column = sheet.end or (0, 0)
        cells = _within(most_cells, cells + (last_row + 1) * (last_column + 1), "cells")
        values = sheet.to_python(skip_empty_area=False)
        rows = _within(most_rows, rows + sum(row.count("") < len(row) for row in values), "rows")
        for cell, error in unread.get(about.name, ()):
            at, index = xl_cell_to_rowcol(cell)
            for row in values[at : at + 1]:
                row += [""] * (index + 1 - len(row))
                row[index] = error or "#FORMULA"
        yield from (json.dumps([at, list(map(_text, row))]) for at, row in enumerate(values, 1) if set(row) != {""})
        yield ""


def main() -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    limits, written = [int(each) for each in sys.argv[1:]], 0
    # Standard output may have been left unbuffered, which would cost a system call a row.
    with open(sys.stdout.fileno(), "wb", closefd=False) as out:
        for line in lines(sys.stdin.buffer.read(), *limits):
            # One long shared string can stand in any number of cells.
            written = _within(limits[-1], written + out.write(f"{line}\n".encode()), "unpacked")


if __name__ == "__main__":
    main()
