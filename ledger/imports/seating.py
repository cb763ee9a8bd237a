"""An evening of a sheet, with its names turned into people in seats."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger.imports.matching import Match
from ledger.imports.sheets.evenings import Evening, SheetRound
from ledger.imports.sheets.places import BadSheet


@dataclass(frozen=True, slots=True)
class Sitting:
    evening: Evening
    seats: list[Match]
    scores: list[Sequence[int | None]]
    """By round, then by seat."""
    adjustments: list[tuple[int, int, str]]
    """A seat, its points and the sheet's note."""

    def totals(self) -> list[int]:
        """Each seat's total, of the rounds alone."""
        return [sum(filter(None, column)) for column in zip(*self.scores, strict=True)]

    def totals_with_adjustments(self) -> list[int]:
        totals = self.totals()
        for seat, points, _note in self.adjustments:
            totals[seat] += points
        return totals


def seat_evening(evening: Evening, matches: Mapping[str, Match], fewest: int) -> Sitting:
    """Whoever has no score all evening gets no seat, unless the table would be too small without them."""
    columns: dict[int | str, list[int]] = {}
    for index, name in enumerate(evening.names):
        columns.setdefault(matches[name].person, []).append(index)
    adjusted = {matches[name].person for name, _points, _note in evening.adjustments}
    for person, indexes in reversed(list(columns.items())):
        played = any(each.scores[index] is not None for index in indexes for each in evening.rounds)
        if not played and person not in adjusted and len(columns) > fewest:
            del columns[person]
    seats = [matches[evening.names[indexes[0]]] for indexes in columns.values()]
    adjustments = [
        (list(columns).index(matches[name].person), points, note) for name, points, note in evening.adjustments
    ]
    if len(seats) == len(evening.names):
        return Sitting(evening, seats, [each.scores for each in evening.rounds], adjustments)
    scores = ([_score(evening, each, indexes) for indexes in columns.values()] for each in evening.rounds)
    return Sitting(evening, seats, list(scores), adjustments)


def _score(evening: Evening, played: SheetRound, indexes: Sequence[int]) -> int | None:
    """Two names may be one person, if they never played the same round."""
    scored = [index for index in indexes if played.scores[index] is not None]
    if len(scored) > 1:
        text = _("“%(one)s” and “%(other)s” both have a score, but are matched to the same player.")
        text %= {"one": evening.names[scored[0]], "other": evening.names[scored[1]]}
        raise BadSheet("player_twice", evening.place_of(played), text)
    return played.scores[scored[0]] if scored else None
