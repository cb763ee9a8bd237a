"""When each round was played. A date holds until the next one."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import takewhile

from django.utils.translation import gettext as _

from games.text import clip
from ledger.imports.sheets import words
from ledger.imports.sheets.dates import Calendar, date_in, date_of_play, hints_at_a_date, time_in
from ledger.imports.sheets.places import BadSheet, Place, Question
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.tables import Table

_DITTO = {'"', "〃", "同上", "同", "”", "“", "''", "ditto"}

When = tuple[date | None, time | None]
"""The club's day, and the time on the clock."""


def day_in_titles(table: Table, calendar: Calendar, *, needed: bool) -> date | None:
    """The title nearest the names wins, and then the tab's name. Unless `needed`, an unclear date is passed over."""
    tab = table.tab
    calendar.learn([], [tab.name, *(" ".join(line.filled) for line in table.titles)])
    titles = [*table.titles, table.beside_names] if table.beside_names else table.titles
    found = [(line.number, date_of_play(line.filled)) for line in reversed(titles)]
    on_tab = date_in(tab.name, expected=True)
    for row, written in [*found, (None, on_tab)]:
        place = Place(tab.number, tab.name, None if tab.turned else row)
        try:
            if written:
                day = calendar.day(written, place)
                if needed and on_tab and {on_tab.month, on_tab.day} != {written.month, written.day}:
                    text = _("The tab's name gives another date. This one, %(day)s, was used.") % {"day": day}
                    calendar.notices.add("dates_differ", place, text)
                return day
        except Question:
            if needed:
                raise
        except BadSheet:
            # A tab may be called 13-20 for its rounds.
            if needed and written and written.in_order:
                calendar.notices.add("dates_unread", place, _("No date could be read here."))
    return None


def day_in_footer(reader: RowReader, rows: Sequence[Row], calendar: Calendar) -> date | None:
    for row in takewhile(lambda each: each.kind is not Kind.ROUND, reversed(rows)):
        if row.kind is Kind.REMARK and (written := date_of_play(row.line.filled)):
            return calendar.day(written, reader.place(row))
    return None


def mentions_dates(reader: RowReader, rows: Sequence[Row]) -> bool:
    table = reader.table
    lines = [*table.titles, *(row.line for row in rows if row.kind is Kind.REMARK)]
    notes = {row.line.cells[index] for row in rows for index in reader.columns.others}
    return any(map(hints_at_a_date, [table.tab.name, *(" ".join(line.filled) for line in lines), *notes]))


def date_rows(reader: RowReader, rows: Sequence[Row], calendar: Calendar, day_turns_at: int) -> dict[int, When]:
    """By the number of the row's line. Rows that the table doesn't date are left out."""
    clock = _Clock(reader, rows, calendar, day_turns_at)
    found = {}
    for row in rows:
        when = clock.read(row)
        if when != (None, None):
            found[row.line.number] = when
    return found


def moment_of(day: date, clock: time | None, day_turns_at: int) -> date | datetime:
    """The small hours of a club's day fall on the calendar's next."""
    return day if clock is None else datetime.combine(day + timedelta(clock.hour < day_turns_at), clock)


class _Clock:
    def __init__(self, reader: RowReader, rows: Sequence[Row], calendar: Calendar, day_turns_at: int) -> None:
        self.reader, self.calendar, self.day_turns_at = reader, calendar, day_turns_at
        self.day: date | None = None
        self.columns = []
        for index in reader.columns.dates:
            cells = {row.line.cells[index] for row in rows if row.kind is Kind.ROUND}
            calendar.learn(date_in(cell, expected=True) for cell in cells)
            if any(date_in(cell, expected=True) or time_in(cell) for cell in cells):
                self.columns.append(index)
            elif any(cells):
                text = _("No date could be read here.")
                reader.notices.add("dates_unread", reader.table.column(index), text)

    def read(self, row: Row) -> When:
        if row.kind is Kind.REMARK:
            self.calendar.learn([], row.line.filled if len(row.line.filled) == 1 else ())
            if written := date_of_play(row.line.filled):
                self.day = self.calendar.day(written, self.reader.place(row))
            return None, None
        if row.kind is Kind.TOTALS or not self.columns:
            return self.day, None
        day = clock = None
        stamped = False
        for index in self.columns:
            its_day, its_clock = self._cell(row, index)
            day, clock, stamped = day or its_day, clock or its_clock, stamped or bool(its_day and its_clock)
        # A timestamp's date is the calendar's. A date of its own is the evening's, unless it has just turned.
        if day and clock and clock.hour < self.day_turns_at and (stamped or day - timedelta(1) == self.day):
            day -= timedelta(1)
        self.day = day or self.day
        return self.day, clock

    def _cell(self, row: Row, index: int) -> When:
        cell = row.line.cells[index]
        if words.is_no_score(cell) or cell in _DITTO:
            return None, None
        written, clock = date_in(cell, expected=True), time_in(cell)
        place = self.reader.table.column(index, row.line)
        if written is None and clock is None and row.kind is Kind.ROUND:
            raise BadSheet("bad_date", place, _("“%(cell)s” isn't a date such as 2026-03-20.") % {"cell": clip(cell)})
        # Spreadsheets save a bare date as its midnight.
        return self.calendar.day(written, place) if written else None, None if written and clock == time() else clock
