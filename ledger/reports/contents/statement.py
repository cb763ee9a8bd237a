from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from ledger.clubs.game_choice import game_choices
from ledger.reports.documents import Closing, Column, Holds, Row, Table
from ledger.reports.models import Report
from ledger.reports.naming import period_of
from ledger.stats.statement import Statement


def statement_tables(report: Report) -> list[Table]:
    return [_table(report, game, name) for game, name in game_choices() if report.game in ("", game)]


def _table(report: Report, game: str, name: str) -> Table:
    assert report.player_id
    statement = Statement(report.club, report.player_id, game, report.first_day, report.last_day)
    columns = [
        Column(pgettext("column", "Date"), width=14),
        Column(pgettext("column", "Entry"), width=18),
        Column(pgettext("column", "Session"), Holds.NUMBERS),
        Column(pgettext("column", "Round number"), Holds.NUMBERS),
        Column(pgettext("column", "Points"), Holds.SCORES),
        Column(pgettext("column", "Balance"), Holds.SCORES),
        Column(pgettext("column", "Reason"), width=28),
    ]
    # A balance brought forward is worth showing even where nothing was played.
    count = statement.count() + bool(statement.opening_balance)
    return Table(name, columns, _rows(statement), count, period_of(report) or _("All time"))


def _rows(statement: Statement) -> Iterator[Row]:
    kinds = {"round": pgettext("row", "Round"), "adjustment": pgettext("row", "Penalty or bonus")}
    reversal = pgettext("row", "Reversal")
    opening = balance = statement.opening_balance
    if statement.first_day:
        yield [statement.first_day, pgettext("row", "Brought forward"), None, None, None, opening, None]
    for line in statement.lines():
        balance = line.balance
        kind = reversal if line.reverses else kinds[line.kind]
        yield [line.day, kind, line.session, line.round, line.amount, balance, line.reason]
    yield Closing([None, pgettext("row", "Total"), None, None, balance - opening, balance, None])
