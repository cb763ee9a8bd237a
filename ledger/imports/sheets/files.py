"""A file's tabs. Its kind is told from its bytes, since names such as .xls are often wrong."""

import json
import logging
import subprocess
import sys
import threading
from pathlib import Path

import chardet
from django.conf import settings
from django.utils.translation import gettext as _

from ledger.imports.sheets import limits
from ledger.imports.sheets.delimited import delimited_tab
from ledger.imports.sheets.grid import Gatherer, Tab
from ledger.imports.sheets.markup import is_markup, markup_tables
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices, Question

logger = logging.getLogger(__name__)

WORKBOOK_SECONDS = 120
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_KINDS = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"Rar!", b"7z\xbc", b"\x1f\x8b", b"{\\rtf")
# By the option `encoding`.
_CODECS = {"utf-8": "utf-8-sig", "utf-16": "utf-16", "gbk": "gb18030", "big5": "big5hkscs", "windows-1252": "cp1252"}
_LIKELY = [*_CODECS.values(), "utf-8", "utf-16-le", "utf-16-be", "utf-32"]
# Each may take a great deal of memory.
_workbooks_at_once = threading.Semaphore(2)


def tabs_in(data: bytes, encoding: str, notices: Notices) -> list[Tab]:
    if len(data) > settings.MAX_UPLOAD_BYTES:
        raise limits.too_large("bytes")
    if data.startswith(_WORKBOOKS):
        return _workbook_tabs(data)
    if data.startswith(_OTHER_KINDS):
        text = _("This is a picture, a document or an archive. A score sheet must be CSV, TSV, XLSX or XLS.")
        raise BadSheet("not_a_sheet", NOWHERE, text)
    codec = (
        _CODECS.get(encoding) or chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_LIKELY)["encoding"]
    )
    try:
        text, gatherer = data.decode(codec or "utf-8"), Gatherer()
    except UnicodeError:
        text = _("The file can't be read as text. Choose its encoding, or save it again as XLSX or as CSV in UTF-8.")
        raise Question("bad_encoding", NOWHERE, text, "encoding") from None
    if codec and not (encoding or text.isascii() or codec.lower().startswith("utf")):
        warning = _("The file was read as %(encoding)s. If the names look wrong, choose another encoding.")
        notices.add("encoding_guessed", NOWHERE, warning % {"encoding": codec.upper()})
    if is_markup(text):
        return [Tab(gatherer.lines(rows), number, name) for number, (name, rows) in enumerate(markup_tables(text), 1)]
    return [delimited_tab(text)]


def _workbook_tabs(data: bytes) -> list[Tab]:
    """XLSX, XLS, XLSB and ODS, read by `workbook_process`."""
    allowed = limits.MAX_ROWS, limits.MAX_CELLS, limits.MAX_TABS, limits.MAX_UNPACKED_BYTES
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(Path(__file__).with_name("workbook_process.py")), *map(str, allowed)]
    try:
        with _workbooks_at_once:
            done = subprocess.run(command, input=data, capture_output=True, timeout=WORKBOOK_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
        logger.warning("A workbook couldn't be read. %s\n%s", error, said[-2000:])
        raise _refusal(said) from None
    gatherer, printed = Gatherer(), iter(done.stdout.splitlines())
    return [Tab(gatherer.lines(map(json.loads, iter(printed.__next__, b""))), **json.loads(tab)) for tab in printed]


def _refusal(stderr: str) -> Exception:
    if stderr in ("rows", "cells", "tabs", "unpacked"):
        return limits.too_large(stderr)
    if "memory allocation of" in stderr or "MemoryError" in stderr:
        return limits.too_large("cells")
    if "PasswordError" in stderr:
        return BadSheet("password", NOWHERE, _("The workbook has a password. Save a copy without one."))
    text = _("The file is damaged, or isn't a workbook. Open it in a spreadsheet and save it again as XLSX or CSV.")
    return BadSheet("unreadable_workbook", NOWHERE, text)
