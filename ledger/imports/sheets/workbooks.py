"""XLSX, XLS, XLSB and ODS, read by `workbook_process`."""

import io
import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from ledger.imports.sheets import limits
from ledger.imports.sheets.grid import Gatherer, Tab
from ledger.imports.sheets.places import NOWHERE, BadSheet

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SECONDS = 120
_SCRIPT = Path(__file__).with_name("workbook_process.py")
# Each may take a great deal of memory.
_at_once = threading.Semaphore(2)


def workbook_tabs(data: bytes) -> list[Tab]:
    printed = _run(data)
    if printed.endswith((b'"\n', b'"\r\n')):
        reason = json.loads(printed.rsplit(b"\n", 2)[-2])
        if reason != "password":
            raise limits.too_large(reason)
        raise BadSheet("password", NOWHERE, _("The workbook has a password. Save a copy without one."))
    tabs: list[tuple[dict[str, Any], list[bytes]]] = []
    for line in io.BytesIO(printed):
        if line.startswith(b"{"):
            tabs.append((json.loads(line), []))
        else:
            tabs[-1][1].append(line)
    gatherer = Gatherer()
    return [Tab(gatherer.lines(map(json.loads, rows)), **about) for about, rows in tabs]


def _run(data: bytes) -> bytes:
    allowed = {
        "rows": limits.MAX_ROWS,
        "cells": limits.MAX_CELLS,
        "tabs": limits.MAX_TABS,
        "unpacked": limits.MAX_UNPACKED_BYTES,
    }
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(_SCRIPT), json.dumps(allowed)]
    try:
        with _at_once:
            done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS, check=False)
    except subprocess.TimeoutExpired:
        raise _unreadable() from None
    if done.returncode == 0:
        return done.stdout
    if b"memory allocation of" in done.stderr or b"MemoryError" in done.stderr:
        raise limits.too_large("cells")
    raise _unreadable()


def _unreadable() -> BadSheet:
    text = _("The file is damaged, or isn't a workbook. Open it in a spreadsheet and save it again as XLSX or CSV.")
    return BadSheet("unreadable_workbook", NOWHERE, text)
