"""From a file's bytes to evenings of rounds."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from django.utils.translation import gettext as _

from games.text import clip
from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.blocks import side_by_side
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.columns import Columns, read_columns
from ledger.imports.sheets.dates import Calendar, date_in, date_of_play, hints_at_a_date
from ledger.imports.sheets.evenings import Evening, Reading, SheetRound, SheetTab
from ledger.imports.sheets.files import tabs_in
from ledger.imports.sheets.grid import Tab
from ledger.imports.sheets.limits import MAX_CELLS, MAX_EVENINGS, MAX_NAMES, too_large
from ledger.imports.sheets.numbers import is_number
from ledger.imports.sheets.orientation import upright
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.scoring import score_rows
from ledger.imports.sheets.summaries import totals_of, without_summaries
from ledger.imports.sheets.tables import Table, tables_in
from ledger.imports.sheets.timing import When, date_rows, day_in_footer, day_in_titles, mentions_dates, moment_of
from ledger.refusals import Invalid, Refusal


def read_sheet(data: bytes, choices: Choices, today: date, *, file_name: str = "", day_turns_at: int = 0) -> Reading:
    reader = _FileReader(choices, today, file_name, day_turns_at)
    tabs = tabs_in(data, choices.encoding, reader.notices)
    try:
        evenings = reader.read(tabs)
    except Refusal as refusal:
        # So that whoever is refused can leave out a tab, or give a column another role.
        if reader.roles:
            refusal.extra["columns"] = reader.roles
        if len(tabs) > 1:
            refusal.extra["tabs"] = [{"number": tab.number, "name": tab.name} for tab in tabs]
        raise
    read = {evening.place.tab for evening in evenings}
    listed = [SheetTab(tab.number or 1, tab.name, tab.number in read) for tab in tabs]
    reading = Reading(evenings, reader.notices.all(), reader.roles, listed)
    if len(reading.names) > MAX_NAMES:
        raise too_large("names")
    # A preview has a place for every name in every round.
    if len(reading.names) * sum(len(evening.rounds) for evening in evenings) > 4 * MAX_CELLS:
        raise too_large("cells")
    return reading


class _FileReader:
    def __init__(self, choices: Choices, today: date, file_name: str, day_turns_at: int) -> None:
        self.choices, self.today, self.file_name, self.day_turns_at = choices, today, file_name, day_turns_at
        self.notices = Notices()
        self.calendar = Calendar(choices, today, self.notices)
        self.roles: dict[str, str] = {}
        self.headings: set[str] = set()
        self.evenings = 0
        self.carried: dict[str, int] = {}
        self.hinted = hints_at_a_date(file_name)

    def read(self, tabs: Sequence[Tab]) -> list[Evening]:
        self.calendar.learn([date_in(tab.name, expected=True) for tab in tabs], [self.file_name])
        evenings = without_summaries([self._read_tab(tab) for tab in self._wanted(tabs)], self.choices, self.notices)
        if not evenings:
            text = _("No rounds were found. A sheet needs a row of names, and under it a row of scores for each round.")
            raise BadSheet("no_rounds", NOWHERE, text)
        for heading in self.choices.columns:
            if name_key(heading) not in self.headings:
                detail = _("The sheet has no heading “%(heading)s”.") % {"heading": clip(heading)}
                raise Invalid("not_in_sheet", detail, at=["columns", heading])
        for evening in evenings if self.hinted or len(evenings) > 1 else ():
            if not evening.dated:
                self.notices.add("undated", evening.place, _("No date could be read for this, so it was dated today."))
        return evenings

    def _wanted(self, tabs: Sequence[Tab]) -> list[Tab]:
        if unknown := set(self.choices.tabs) - {tab.number or 1 for tab in tabs}:
            raise Invalid("unknown_tab", _("The file has no tab %(number)s.") % {"number": min(unknown)}, at=["tabs"])
        if self.choices.tabs:
            return [tab for tab in tabs if (tab.number or 1) in self.choices.tabs]
        scored = [tab for tab in tabs if any(sum(map(is_number, line.cells)) for line in tab.lines)]
        plain = [tab for tab in scored if not tab.hidden and not words.says_summary(tab.name)]
        for tab in scored if plain else ():
            if tab.hidden:
                self.notices.add("tab_hidden", tab.place(), _("This tab is hidden, so it was left out."))
            elif words.says_summary(tab.name):
                self.notices.add("tab_summary", tab.place(), _("This tab is named as a summary, so it was left out."))
        return plain or scored

    def _read_tab(self, tab: Tab) -> list[Evening]:
        evenings: list[Evening] = []
        earlier: Counter[str] = Counter()
        for block in side_by_side(tab):
            # A table takes its neighbour's date, if that has only one.
            days = {evening.day for evening in evenings if evening.dated}
            day = days.pop() if len(days) == 1 else None
            for titles, part in upright(block, self.choices.players_in):
                for table in tables_in(part, titles):
                    if found := self._read_table(table, earlier, day):
                        # A new row of names with no date is the same evening, with someone else at the table.
                        day = found[-1].day if found[-1].dated else None
                    else:
                        text = _("No rounds were found under these headings, so they were left out.")
                        self.notices.add("table_left_out", part.place(table.heading), text)
                    earlier.update(totals_of(found))
                    evenings += found
        if not evenings and sum(sum(map(is_number, line.cells)) for line in tab.lines) > 3:
            self.notices.add("tab_left_out", tab.place(), _("No rounds were found in this tab."))
        return evenings

    def _read_table(self, table: Table, earlier: dict[str, int], day_before: date | None) -> list[Evening]:
        self.headings.update(map(name_key, table.names))
        columns = read_columns(table, self.choices, self.notices)
        if not columns.players:
            return []
        self._note_roles(table, columns)
        reader = RowReader(table, columns, self.choices, self.notices)
        rows = reader.rows()
        titled = day_in_titles(table, self.calendar, needed=not columns.dates)
        times = date_rows(reader, rows, self.calendar, self.day_turns_at)
        days = {times.get(row.line.number, (None, None))[0] for row in rows if row.kind is Kind.ROUND}
        if titled and any(days) and titled not in days and len(days) * 2 > len(times) > 2:
            text = _("Each round has a date of its own, and none is the title's, %(day)s.") % {"day": titled}
            self.notices.add("dates_differ", table.column(columns.dates[0]) if columns.dates else NOWHERE, text)
        if not titled and not any(days):
            titled = day_in_footer(reader, rows, self.calendar)
        day = self._day_of_undated(reader, titled, day_before) if None in days else titled
        self.hinted = self.hinted or (day is None and mentions_dates(reader, rows))
        return self._by_day(reader, score_rows(reader, rows, times, earlier, self.carried), times, day)

    def _note_roles(self, table: Table, columns: Columns) -> None:
        for role, indexes in (("player", columns.players), ("club", columns.club), ("ignore", columns.unused)):
            for index in indexes:
                self.roles.setdefault(table.names[index], role)

    def _day_of_undated(self, reader: RowReader, titled: date | None, before: date | None) -> date | None:
        given = self.choices.day
        if titled and given and titled != given:
            text = _("The sheet's own date, %(day)s, was used in place of the one given.") % {"day": titled}
            self.notices.add("own_date", reader.table.tab.place(), text)
        day = titled or before or given
        if not day and (written := date_of_play([self.file_name.rpartition(".")[0]])):
            with suppress(BadSheet):
                day = self.calendar.day(written, NOWHERE)
                text = _("The date %(day)s was taken from the file's name.") % {"day": day}
                self.notices.add("file_date", NOWHERE, text)
        return day

    def _by_day(
        self, reader: RowReader, rows: Sequence[Row], times: dict[int, When], otherwise: date | None
    ) -> list[Evening]:
        table, names = reader.table, list(reader.columns.players.values())
        evenings: dict[date, Evening] = {}
        adjustments = []
        for row in rows:
            day, clock = times.get(row.line.number, (None, None))
            day, dated = day or otherwise or self.today, bool(day or otherwise)
            if row.kind is Kind.ADJUSTMENT:
                adjustments.append((day, row))
                continue
            if day not in evenings:
                evenings[day] = Evening(
                    table.tab.place(row.line), _title(table), day, names, dated=dated, running=row.running
                )
                self.evenings += 1
                if self.evenings > MAX_EVENINGS:
                    raise too_large("evenings")
            at = (None, row.line.number) if table.tab.turned else (row.line.number, None)
            evenings[day].rounds.append(
                SheetRound(row.scores, row.share, moment_of(day, clock, self.day_turns_at), *at)
            )
        for day, row in adjustments if evenings else ():
            note = " ".join(filter(None, (row.line.cells[index] for index in reader.columns.others)))
            note = note.removeprefix("'") if table.tab.number is None else note
            evening = evenings.get(day) or evenings[max(evenings)]
            evening.adjustments += [
                (name, points, note) for name, points in zip(names, row.scores, strict=True) if points
            ]
        return list(evenings.values())


def _title(table: Table) -> str:
    alone = (line.filled[0] for line in table.titles if len(line.filled) == 1)
    title = next((text for text in alone if text[0].isalnum() and not text.startswith("sep=")), "")
    return title or ("" if words.is_default_tab_name(table.tab.name) else table.tab.name)
