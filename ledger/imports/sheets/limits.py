"""How large a sheet may be. The file's own size is `settings.MAX_UPLOAD_BYTES`."""

from django.conf import settings
from django.utils.translation import gettext as _

from ledger.refusals import TooLarge

MAX_ROWS = 200_000
"""Rows that hold something, over all tabs."""
MAX_CELLS = 4_000_000
"""Rows times columns, over all tabs."""
MAX_TABS = 1_000
MAX_NAMES = 1_000
MAX_EVENINGS = 5_000
"""Each becomes a session."""
MAX_PLACES = 16_000_000
"""Names times rounds: an answer's `rounds` has a place for each."""
MAX_LEFT_OUT = 100_000
MAX_UNPACKED_BYTES = 128 * 1024**2


def too_large(what: str) -> TooLarge:
    limit, detail = {
        "bytes": (settings.MAX_UPLOAD_BYTES, _("The file is larger than the limit of %(limit)s MiB.")),
        "unpacked": (MAX_UNPACKED_BYTES, _("Unpacked, the workbook is larger than the limit of %(limit)s MiB.")),
        "rows": (MAX_ROWS, _("The sheet has more than the limit of %(limit)s rows. Split it into several files.")),
        "tabs": (MAX_TABS, _("The workbook has more than the limit of %(limit)s tabs. Split it into several files.")),
        "evenings": (MAX_EVENINGS, _("The sheet has more than the limit of %(limit)s evenings. Split it by year.")),
        "names": (MAX_NAMES, _("The sheet has more than the limit of %(limit)s names.")),
        "places": (MAX_PLACES, _("The sheet's names times its rounds pass the limit of %(limit)s. Split it by year.")),
        "left_out": (MAX_LEFT_OUT, _("Over %(limit)s numbers in the sheet aren't scores. Remove their rows.")),
        "cells": (MAX_CELLS, _("The sheet spans over %(limit)s cells. Look for a stray value far from the scores.")),
    }[what]
    shown = limit // 1024**2 if what in ("bytes", "unpacked") else limit
    return TooLarge("too_large", detail % {"limit": f"{shown:,}"}, at=["file"], limit=limit)
