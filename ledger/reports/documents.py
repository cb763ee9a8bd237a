"""A report's content, before it has a format. Rows are read as they are written, so size costs no memory."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import Enum, auto
from typing import Any

from ledger.clubs.models import Club

Cell = str | int | float | date | datetime | None
"""A string is always text, whatever it looks like. A datetime is the club's wall clock, with no zone."""

Row = Sequence[Cell]


class Closing(tuple[Cell, ...]):
    """A row that sums up those above it."""


class Holds(Enum):
    TEXT = auto()
    NUMBERS = auto()
    SCORES = auto()
    """Numbers that are shown with their sign, in the club's colours."""


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    holds: Holds = Holds.TEXT
    width: int = 10
    """In Latin letters. A long heading widens it."""


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    columns: Sequence[Column]
    rows: Iterable[Row]
    row_count: int
    """Near enough to show progress."""
    note: str = ""
    charted: bool = False
    """Whether a workbook also draws each column as a line, against the first."""


@dataclass(frozen=True, slots=True)
class Document:
    club: Club
    title: str
    tables: Sequence[Table]
    parted_by: str = ""
    """Where the tables have the same columns, what tells them apart: CSV joins them under this heading."""
    template: str = "reports/page.html"
    context: Mapping[str, Any] = field(default_factory=dict)
    """A printable page that is more than tables has a template of its own, which is given this."""


def wall_clock(club: Club, moment: datetime) -> datetime:
    return moment.astimezone(club.zone).replace(tzinfo=None, microsecond=0)
