"""When each round was played. A date holds until the next one."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import takewhile

from django.utils.translation import gettext as _

from games.text import clip
from ledger.imports.sheets import words
from ledger.imports.sheets.columns import Column
from ledger.imports.sheets.dates import date_in, date_of_play, is_late_night, time_in
from ledger.imports.sheets.places import NOWHERE, BadSheet, Place, Question
from ledger.imports.sheets.rows import Row, RowReader, RowRole


def date_rows(reader: RowReader, day_before: date | None, file_name: str) -> date | None:
    """Gives each row the day and time that the table does, and returns the day of any rounds that have none."""
    titled, given, calendar = _day_in_titles(reader), reader.choices.day, reader.calendar
    _read_rows(reader)
    days = {row.day for row in reader.of(RowRole.ROUND)}
    for row in takewhile(lambda each: each.role is not RowRole.ROUND, () if any(days) else reversed(reader.rows)):
        if not titled and row.role is RowRole.REMARK and (written := date_of_play(row.line.filled)):
            titled = calendar.day(written, reader.place(row))
    if None not in days:
        return titled
    if titled and given and titled != given:
        text = _("The sheet's own date, %(day)s, was used in place of the one given.") % {"day": titled}
        reader.notices.add("own_date", reader.table.tab.place(), text)
    if not (day := titled or day_before or given) and (written := date_of_play([file_name.rpartition(".")[0]])):
        with suppress(BadSheet):
            day = calendar.day(written, NOWHERE)
            text = _("The date %(day)s was taken from the file's name.") % {"day": day}
            reader.notices.add("file_date", NOWHERE, text)
    return day


def _day_in_titles(reader: RowReader) -> date | None:
    """The title nearest the names wins, and then the tab's name. Beside a column of dates, an unclear one won't do."""
    table, tab, needed = reader.table, reader.table.tab, not reader.columns.of("date")
    reader.calendar.learn([], [tab.name, *(" ".join(line.filled) for line in table.titles)])
    found = [(line.number, date_of_play(line.filled)) for line in reversed(table.titles)]
    # A tab may be called 2 for its table.
    on_tab = date_in(tab.name, expected=len(tab.name) > 2 or not tab.name.isdecimal())
    for row, written in ((row, written) for row, written in [*found, (None, on_tab)] if written):
        place = Place(tab.number, tab.name, None if tab.turned else row)
        try:
            day = reader.calendar.day(written, place)
        except BadSheet as refusal:
            # A tab may be called 13-20 for its rounds.
            if needed and (isinstance(refusal, Question) or (written.in_order and written.month)):
                raise
            continue
        if needed and on_tab and on_tab.month and {on_tab.month, on_tab.day} != {day.month, day.day}:
            reader.date_doubt = _("The title says %(day)s, but the tab's name gives another date.") % {"day": day}
        return day
    return None


def _read_rows(reader: RowReader) -> None:
    columns, above, calendar, before = reader.columns.of("date", "time"), None, reader.calendar, None
    for column in columns:
        own = dict.fromkeys(row.line.cells[column.index] for row in reader.of(RowRole.ROUND))
        calendar.learn(date_in(cell, expected=column.role == "date") for cell in own)
    for row in reader.rows:
        if row.role is RowRole.REMARK:
            calendar.learn([], row.line.filled if len(row.line.filled) == 1 else ())
            if not row.chosen and row.left_out != "not_scores" and (written := date_of_play(row.line.filled)):
                above, before = calendar.day(written, reader.place(row)), None
            continue
        cells = [row.line.cells[each.index] for each in columns if row.role in (RowRole.ROUND, RowRole.ADJUSTMENT)]
        if not cells or (cells, None) == before:
            row.day = above
            continue
        found = [_read_cell(reader, row, each) for each in columns]
        day, own_clock = next((each for each in found if each[0]), (None, None))
        row.clock = own_clock or next((clock for _day, clock in found if clock), None)
        if row.clock and row.clock.tzinfo:
            moment = datetime.combine(day or above or calendar.today, row.clock).astimezone(calendar.zone)
            day, row.clock, own_clock = (day or above) and moment.date(), moment.time(), row.clock
        # A timestamp's date is the calendar's. A date of its own is the evening's, unless it has just turned.
        if day and row.clock and row.clock.hour < calendar.day_turns_at and (own_clock or day - timedelta(1) == above):
            day -= timedelta(1)
        row.day = above = day or above
        before = cells, row.clock


def _as_time(cell: str) -> str:
    return re.sub(r"^([0-2]?\d)\.?([0-5]\d)$", r"\1:\2", cell)


def _read_cell(reader: RowReader, row: Row, column: Column) -> tuple[date | None, time | None]:
    if words.is_no_score(cell := row.line.cells[column.index]) or cell in words.DITTO:
        return None, None
    written, place = date_in(cell, expected=column.role == "date"), reader.table.column(column.index, row.line)
    zone = " UTC" if words.says_utc(column.heading) else ""
    clock = time_in((cell if written else _as_time(cell)) + zone, expected=True)
    if written is None and clock is None and row.role is RowRole.ROUND and not row.chosen:
        if row.stands_out and row.sum:
            raise reader.question(row)
        raise BadSheet("bad_date", place, _("“%(cell)s” isn't a date such as 2026-03-20.") % {"cell": clip(cell)})
    late = bool(clock and is_late_night(cell, clock))
    day = reader.calendar.day(written, place) + timedelta(late) if written else None
    # Spreadsheets save a bare date as its midnight.
    return day, None if day and clock == time() and not late else clock
