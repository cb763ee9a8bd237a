"""What the person importing may say about a sheet. Whatever they leave out is worked out, or asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise as Label

ROLES: dict[str, Label] = {"player": _("A player"), "club": _("The club's account"), "ignore": _("Leave it out")}
"""The roles of a column that may hold a player's scores."""
COLUMN_ROLES = ROLES | {"name": _("Names"), "score": _("The named player's score"), "round": _("Which round")}
COLUMN_ROLES |= {"session": _("Which session"), "date": _("The date"), "time": _("The time of day")}

# The API, the command and the admin all build their fields from this: the question, and its answers.
QUESTIONS: dict[str, tuple[Label, dict[str, Label]]] = {
    "scores": (_("Each row holds"), {"rounds": _("That round's scores"), "running": _("The totals so far")}),
    "each_evening": (
        _("With each evening, running totals"),
        {"restart": _("Start again"), "carry": _("Carry on from the last")},
    ),
    "players_in": (_("Each player has"), {"columns": _("A column"), "rows": _("A row")}),
    "totals": (_("Totals that disagree"), {"refuse": _("Stop the import"), "ignore": _("Import the rounds anyway")}),
    "unlabelled": (_("An unlabelled first or last row is"), {"totals": _("The totals"), "round": _("A round")}),
    "dashes": (_("A dash means"), {"out": _("Sat out"), "zero": _("No points")}),
    "decimal": (_("Decimal mark"), {"point": _("A point: 1.000 is one"), "comma": _("A comma: 1.000 is a thousand")}),
    "scale": (_("Multiply every score by"), {"1": "×1", "10": "×10", "100": "×100"}),
    "date_order": (
        _("The order of dates"),
        {"ymd": _("Year, month, day"), "dmy": _("Day, month, year"), "mdy": _("Month, day, year")},
    ),
    "encoding": (
        _("Text encoding"),
        {"utf-8": "UTF-8", "utf-16": "UTF-16", "gbk": "GBK", "big5": "Big5", "windows-1252": "Windows-1252"},
    ),
}


@dataclass(frozen=True, slots=True)
class Choices:
    game: str = ""
    scores: str = ""
    each_evening: str = ""
    players_in: str = ""
    totals: str = ""
    unlabelled: str = ""
    dashes: str = ""
    decimal: str = ""
    scale: int | str = ""
    date_order: str = ""
    encoding: str = ""
    day: date | None = None
    """For rounds that the sheet doesn't date."""
    year: int | None = None
    """For dates that have none."""
    tabs: Sequence[int] = ()
    """Counted from 1. Empty for every tab that holds rounds."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """One of `COLUMN_ROLES`, by heading, or by a letter in brackets such as [C]."""
    dates: Mapping[int, date] = field(default_factory=dict)
    """In place of an evening's own day, by its number, counted from 1."""
