from collections.abc import Sequence
from copy import copy

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.clubs.game_choice import game_choices
from ledger.play.models import Round
from ledger.reports.documents import Column, Holds, Row, Table
from ledger.reports.models import Report
from ledger.reports.naming import period_of
from ledger.stats.periods import Period
from ledger.stats.standings import Standing, standings_in


def standings_tables(report: Report) -> list[Table]:
    """A table for each game, since their points are never added together."""
    return [_table(report, game, name) for game, name in game_choices() if report.game in ("", game)]


def _table(report: Report, game: str, name: str) -> Table:
    period = period_covered(report)
    lines = standings_in(report.club, game, period, retired=not report.hide_retired)
    return standings_table(name, period, lines, _note(report, game, period))


def standings_table(name: str, period: Period, lines: Sequence[Standing], note: str = "") -> Table:
    columns = [
        Column(pgettext("column", "Place"), Holds.NUMBERS, 8),
        Column(pgettext("column", "Player"), width=26),
        *([Column(_("League points"), Holds.NUMBERS, 14)] if period.league else []),
        Column(pgettext("column", "Total"), Holds.SCORES, 12),
        Column(pgettext("column", "Rounds"), Holds.NUMBERS),
        Column(pgettext("column", "Per round"), Holds.NUMBERS, 12),
    ]
    return Table(name, columns, [_row(line) for line in lines], len(lines), note)


def period_covered(report: Report) -> Period:
    """The report's days as a `Period`. A league is scored by its own rules, over those days."""
    if season := copy(report.season):
        season.first_day, season.last_day = report.first_day or season.first_day, report.last_day
    name = season.name if season else period_of(report) or _("All time")
    return Period("", name, report.first_day, report.last_day, report.min_rounds, season)


def _row(line: Standing) -> Row:
    # Adding zero turns -0.0 into 0.0.
    average = round(line.total / line.rounds, 2) + 0.0 if line.rounds else None
    return [line.place, str(line.player), *([line.score] if line.league else []), line.total, line.rounds, average]


def _note(report: Report, game: str, period: Period) -> str:
    days = {"day__gte": report.first_day, "day__lte": report.last_day}
    rounds = Round.objects.standing().filter(
        session__club=report.club, session__game=game, **{lookup: day for lookup, day in days.items() if day}
    )
    counts = {"rounds": rounds.count_played(), **rounds.aggregate(sessions=Count("session", distinct=True))}
    facts = [period_of(report) or _("All time"), _("Sessions: %(sessions)s, rounds: %(rounds)s") % counts]
    if report.min_rounds:
        facts.append(_("Rounds needed for a place: %(count)s") % {"count": report.min_rounds})
    if report.hide_retired:
        facts.append(_("Without retired players"))
    return " · ".join(filter(None, [*facts, period.scoring]))
