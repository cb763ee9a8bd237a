"""A night's result in words and columns. The printed sheet, the public page, the workbook and the picture share it."""

from dataclasses import dataclass
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.nights.models import Night
from ledger.nights.results import Correction, Figures, Result, result_of
from ledger.nights.standings import NightStanding, TeamStanding
from ledger.nights.state import NightState

IN_THE_PICTURE = 12


def criterion_names() -> dict[str, str]:
    """The name of each of `ranking.CRITERIA`, in the reader's language."""
    return {
        "finalist": _("The final"),
        "final": _("Total in the final"),
        "cut": pgettext("night", "Cut"),
        "played": _("Didn't play"),
        "match_points": _("Match points"),
        "opponents_points": _("Opponents' points"),
        "total": pgettext("night", "Total"),
        "draw": pgettext("night", "Draw"),
    }


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def when_and_where(night: Night) -> str:
    when = date_format(night.day) + (f" {night.start_time:%H:%M}" if night.start_time else "")
    return " · ".join(filter(None, [night.get_game_display(), when, night.place]))


@dataclass(frozen=True, slots=True)
class SheetRow:
    place: int
    name: str
    team: str
    """For a team's row, its members."""
    figures: list[int | None]
    """One for each of the sheet's `criteria`. The draw is None where it decided nothing."""
    seatings: list[tuple[int | None, int | None, bool]]
    """Total, match points and whether it was a bye."""
    decided_by: str
    corrected: bool = False
    played: bool = True
    replaces: str = ""
    """The names of those whose place a substitute took over."""
    cut_above: int | None = None
    """On the first row of those who were cut after a seating: its number."""


@dataclass(frozen=True, slots=True)
class Sheet:
    result: Result
    criteria: list[str]
    """The columns of figures: the night's own order, the total in any case, and the draw if it placed anyone."""
    rows: list[SheetRow]
    teams: list[SheetRow]

    @property
    def night(self) -> Night:
        return self.result.night

    @property
    def facts(self) -> str:
        return when_and_where(self.night)

    @property
    def headings(self) -> list[str]:
        return [criterion_names()[each] for each in self.criteria]

    @property
    def has_notes(self) -> bool:
        return any(each.decided_by for each in [*self.rows, *self.teams])

    @property
    def status(self) -> str:
        if not self.night.ended_at:
            return _("Provisional standings")
        return _("Corrected result") if self.result.corrections else _("Final standings")

    @property
    def method(self) -> str:
        night, names = self.night, criterion_names()
        order = " → ".join(names[each] for each in [night.ranking, *night.tie_breaks_in_force])
        sentences = [_("Ranked by: %(order)s.") % {"order": order}]
        if any(each.line.finalist for each in self.result.rows):
            alone = _("The finalists take the first places, by their totals in the final.")
            sentences.append(alone if night.final_decides else _("The finalists take the first places."))
        if any(each.line.cut_after for each in self.result.rows):
            sentences.append(_("Those who were cut follow all who went further, in their order at the cut."))
        if self.teams and self.result.team_seatings < len(self.result.seatings):
            text = _("Teams are ranked on the seatings that were open to all, up to seating %(number)s.")
            sentences.append(text % {"number": self.result.team_seatings})
        if night.bye_points_in_force and any(each.line.byes for each in self.result.rows):
            sentences.append(_("A bye scores %(points)s match points.") % {"points": night.bye_points_in_force})
        if "draw" in self.criteria:
            sentences.append(_("Numbers were drawn at check-in, and the lower wins."))
        return " ".join(sentences)

    @property
    def corrections(self) -> list[str]:
        return [self._in_words(each) for each in self.result.corrections]

    def _in_words(self, correction: Correction) -> str:
        def words(figures: Figures | None) -> str:
            if figures is None:
                return _("not placed")
            values = {"place": figures.place, "points": figures.match_points, "total": signed(figures.total)}
            if self.night.by_match_points:
                return _("place %(place)s (match points %(points)s, total %(total)s)") % values
            return _("place %(place)s (total %(total)s)") % values

        values = {"name": correction.player, "was": words(correction.was), "now": words(correction.now)}
        return _("%(name)s: announced as %(was)s, now %(now)s.") % values

    @property
    def picture(self) -> dict[str, Any]:
        """The data from which results.js paints the picture."""
        shown = [at for at, each in enumerate(self.criteria) if each != "draw"]

        def cells(row: SheetRow) -> list[str]:
            return [(signed if self.criteria[at] == "total" else str)(row.figures[at] or 0) for at in shown]

        return {
            "club": self.night.club.name,
            "title": str(self.night),
            "facts": self.facts,
            "status": self.status,
            "headings": [self.headings[at] for at in shown],
            "rows": [{"place": row.place, "name": row.name, "cells": cells(row)} for row in self.rows[:IN_THE_PICTURE]],
            "more": max(0, len(self.rows) - IN_THE_PICTURE),
        }


def sheet_of(state: NightState) -> Sheet:
    """The night's result as rows to show.

    Call it in one snapshot. A row names what decided its place only where the night's ranking alone didn't.
    """
    result, night = result_of(state), state.night
    placed: list[NightStanding | TeamStanding] = [*(row.line for row in result.rows if row.line.rounds), *result.teams]
    drew = any(each.decided_by == "draw" for each in placed)
    criteria = [
        each for each in dict.fromkeys([night.ranking, *night.tie_breaks_in_force, "total"]) if drew or each != "draw"
    ]
    unnamed = (night.ranking, "played", "finalist", "cut")
    names = {key: name for key, name in criterion_names().items() if key not in unnamed}
    replaced = state.players(state.replaced)
    first_cut = {row.line.cut_after: row for row in reversed(result.rows)}

    def figures(line: NightStanding | TeamStanding) -> list[int | None]:
        return [getattr(line, each) if each != "draw" or line.decided_by == "draw" else None for each in criteria]

    corrected = {each.player.pk for each in result.corrections}
    rows = [
        SheetRow(
            row.line.place,
            str(row.player),
            row.line.team,
            figures(row.line),
            [(each.total, each.match_points, each.bye) for each in row.seatings],
            names.get(row.line.decided_by or "", "") if row.line.rounds else criterion_names()["played"],
            row.player.pk in corrected,
            bool(row.line.rounds),
            " · ".join(str(replaced[each]) for each in row.line.substitute_for),
            row.line.cut_after if first_cut[row.line.cut_after] is row else None,
        )
        for row in result.rows
    ]
    players = {row.player.pk: row for row in result.rows}
    teams = [
        SheetRow(
            team.place,
            team.name,
            " · ".join(str(players[each].player) for each in team.members),
            figures(team),
            [],
            names.get(team.decided_by or "", ""),
        )
        for team in result.teams
    ]
    return Sheet(result, criteria, rows, teams)
