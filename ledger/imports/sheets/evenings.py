"""What a sheet comes to: evenings, each of which becomes a session."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from ledger.imports.sheets.columns import Columns
from ledger.imports.sheets.places import Notice, Place


class SheetRound(NamedTuple):
    scores: Sequence[int | None]
    """In the order of its evening's names; None for whoever sat out."""
    club_share: int
    played_at: date | datetime
    """A club's day, or a time in the club's zone."""
    row: int | None
    column: int | None
    """One of the two says where the round is in its tab."""


@dataclass(slots=True)
class Evening:
    place: Place
    title: str
    day: date
    names: list[str]
    rounds: list[SheetRound] = field(default_factory=list)
    adjustments: list[tuple[str, int, str]] = field(default_factory=list)
    """A name, its points against the club's account, and the sheet's note."""
    dated: bool = True
    """False where `day` is today for want of any other."""
    running: bool = False
    """Its rounds were worked out from running totals."""

    def totals(self) -> Counter[str]:
        totals = Counter(
            {name: sum(each.scores[at] or 0 for each in self.rounds) for at, name in enumerate(self.names)}
        )
        for name, points, _note in self.adjustments:
            totals[name] += points
        return totals

    def move_to(self, day: date) -> None:
        self.rounds = [each._replace(played_at=each.played_at + (day - self.day)) for each in self.rounds]
        self.day, self.dated = day, True

    def place_of(self, played: SheetRound) -> Place:
        return Place(self.place.tab, self.place.tab_name, played.row, played.column)


class SheetTab(NamedTuple):
    number: int
    name: str
    read: bool


@dataclass(frozen=True, slots=True)
class Reading:
    evenings: list[Evening]
    notices: list[Notice]
    roles: dict[str, str]
    """What each heading over numbers was taken for: one of `choices.ROLES`."""
    tabs: list[SheetTab]
    tables: Sequence[Columns] = ()
    """Each table as it is written, with the roles of its columns."""

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for evening in self.evenings for name in evening.names))
