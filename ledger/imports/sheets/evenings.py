"""What a sheet comes to: evenings, each of which becomes a session."""

from collections import Counter
from collections.abc import Iterable, Sequence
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
    doubt: str = ""
    """Why its day can't be trusted. It isn't imported until it is given one."""
    key: str = ""
    """Unlike its number, this stays the same when other rows and columns change their roles."""
    running: bool = False
    """Its rounds were worked out from running totals."""

    def seat(self, names: Iterable[str]) -> None:
        if new := [name for name in names if name not in self.names]:
            self.names = [*self.names, *new]
            self.rounds = [each._replace(scores=[*each.scores, *[None] * len(new)]) for each in self.rounds]

    def add(self, names: list[str], played: SheetRound) -> None:
        """Adds a round whose scores are in the order of `names`. Of another table's names, only who scores joins."""
        if names is not self.names:
            scored = {name: score for name, score in zip(names, played.scores, strict=True) if score is not None}
            self.seat(scored)
            played = played._replace(scores=list(map(scored.get, self.names)))
        self.rounds.append(played)

    def totals(self) -> Counter[str]:
        columns = zip(self.names, *(each.scores for each in self.rounds), strict=True)
        totals = Counter({name: sum(filter(None, scores)) for name, *scores in columns})
        for name, points, _note in self.adjustments:
            totals[name] += points
        return totals

    def move_to(self, day: date) -> None:
        self.rounds = [each._replace(played_at=each.played_at + (day - self.day)) for each in self.rounds]
        self.day, self.dated, self.doubt = day, True, ""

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
    tables: Sequence[Columns]
    """Each table as it is written, with the roles of its columns."""
    left_out: list[Notice]
    chinese: bool
    """It has a Chinese heading that we know, which proves a guessed encoding."""
    file_name: str

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for evening in self.evenings for name in evening.names))
