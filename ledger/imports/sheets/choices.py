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
ROW_ROLES: dict[str, Label] = {"round": _("A round"), "adjustment": _("A penalty or bonus, as signed")}
ROW_ROLES |= {"penalty": _("Points taken away"), "total": _("The totals"), "ignore": ROLES["ignore"]}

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
    "penalties": (_("A penalty with no sign"), {"minus": _("Takes points away"), "as_written": _("Adds points")}),
    "closing_zeros": (_("Closing rows of 0 are"), {"rounds": _("Draws"), "ignore": _("Unused rows")}),
    "dashes": (_("A dash means"), {"out": _("Sat out"), "zero": _("No points")}),
    "decimal": (_("Decimal mark"), {"point": _("A point: 1.000 is one"), "comma": _("A comma: 1.000 is a thousand")}),
    "scale": (_("Multiply every score by"), {"1": "×1", "10": "×10", "100": "×100"}),
    "date_order": (
        _("The order of dates"),
        {"ymd": _("Year, month, day"), "dmy": _("Day, month, year"), "mdy": _("Month, day, year")},
    ),
    "new_year": (_("Dates with no year"), {"cross": _("Run across New Year"), "same": _("Are all in one year")}),
    "short_days": (_("A date such as 3.1 among later days is"), {"ones": _("The 1st"), "tens": _("The 10th")}),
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
    penalties: str = ""
    closing_zeros: str = ""
    dashes: str = ""
    decimal: str = ""
    scale: int | str = ""
    date_order: str = ""
    new_year: str = ""
    short_days: str = ""
    encoding: str = ""
    day: date | None = None
    """For rounds that the sheet doesn't date."""
    year: int | None = None
    """Of the first date that has none."""
    tabs: Sequence[int] = ()
    """Counted from 1. Empty for every tab that holds rounds."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """One of `COLUMN_ROLES`, by heading, or by a letter in brackets such as [C]."""
    rows: Mapping[str, str] = field(default_factory=dict)
    """One of `ROW_ROLES`, by label, by number, or by `Tab.address`."""
    dates: Mapping[int | str, date] = field(default_factory=dict)
    """In place of an evening's own day, by its number, counted from 1, or its `key`."""
