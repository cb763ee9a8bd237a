"""The name in a player's heading, and whether the heading says that the column is a running total."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from ledger.clubs.names import clean_text, name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.places import BadSheet
from ledger.imports.sheets.tables import Table
from ledger.refusals import Invalid

_QUALIFIER = "|".join(
    sorted({*words.SCORE, *words.RUNNING, "running total", "total so far", "so far"}, key=len, reverse=True)
)
_AFTER = re.compile(rf"(?P<name>.+?)的?[\s_\-:：(（\[【]*(?<![a-z])(?P<word>{_QUALIFIER})[)）\]】.]?", re.I)
_GLUED = re.compile(rf"(?P<name>.+?)的?(?P<word>(?![a-z])(?:{_QUALIFIER}))", re.I)
_BEFORE = re.compile(rf"[(（\[【]?(?P<word>{_QUALIFIER})[\s_\-:：(（)）\]】]+(?P<name>.+?)[)）]?", re.I)


def _parts(heading: str) -> tuple[str, str]:
    """The name, and the word beside it: 王 累计, 王(得分), Mei running total."""
    if len(heading) <= 2 * words.LONGEST_LABEL:
        found = [match for pattern in (_AFTER, _GLUED, _BEFORE) if (match := pattern.fullmatch(heading))]
        if found:
            best = min(found, key=lambda match: len(match["name"]))
            return best["name"], words.plain(best["word"])
    return heading, ""


def name_columns(table: Table, indexes: Sequence[int]) -> tuple[dict[int, str], set[int]]:
    """The name over each column, and which of the columns are running totals."""
    # One apostrophe in front is how a CSV keeps =1+1 or 007 as text.
    headings = {index: " ".join(table.names[index].split()) for index in indexes}
    if table.tab.number is None:
        headings = {index: heading.removeprefix("'") or heading for index, heading in headings.items()}
    parts = {index: _parts(heading) for index, heading in headings.items()}
    running = table.running & set(indexes)
    # A word beside only some of the names, as in 十分, is part of them.
    said = [word for _name, word in parts.values()]
    if not all(said) and sum(word in words.RUNNING for word in said) < max(2, len(said) / 2 - 1):
        return headings, running
    running |= {index for index, (_name, word) in parts.items() if word in words.RUNNING}
    return {index: name for index, (name, _word) in parts.items()}, running


def check_names(table: Table, names: dict[int, str]) -> dict[int, str]:
    clean: dict[int, str] = {}
    keys = set()
    for index, name in names.items():
        place = table.column(index, table.heading)
        if not name_key(name):
            raise BadSheet("no_name", place, _("These scores have no name."))
        if "\ufffd" in name or re.fullmatch(r"\?+|#[A-Z/0]+[!?]?", name):
            text = _("This name was lost when the file was saved. Save it again as XLSX, or as CSV in UTF-8.")
            raise BadSheet("bad_name", place, text)
        try:
            clean[index] = clean_text(name, _("name"))
        except Invalid as refusal:
            raise BadSheet("bad_name", place, refusal.detail) from None
        if name_key(name) in keys:
            text = _("This name comes twice. Tell the two apart, or leave an empty column between two tables.")
            raise BadSheet("name_twice", place, text)
        keys.add(name_key(name))
    return clean
