"""From a file's bytes to evenings of rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, tzinfo

from django.utils.translation import gettext as _

from games.contract import MAX_SEATS
from ledger.imports.sheets import words
from ledger.imports.sheets.accounting import Account, list_left_out
from ledger.imports.sheets.choices import ROLES, Choices
from ledger.imports.sheets.columns import Columns
from ledger.imports.sheets.dates import Calendar, date_in, hints_at_a_date
from ledger.imports.sheets.evenings import Evening, Reading, SheetRound, SheetTab
from ledger.imports.sheets.files import tabs_in
from ledger.imports.sheets.gathering import gather
from ledger.imports.sheets.grid import Tab
from ledger.imports.sheets.layouts import own_export, side_by_side, tables_of
from ledger.imports.sheets.limits import MAX_EVENINGS, MAX_NAMES, MAX_PLACES, too_large
from ledger.imports.sheets.numbers import has_loss, is_round_label, numbers_in
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices, Question
from ledger.imports.sheets.rows import RowReader, RowRole
from ledger.imports.sheets.scoring import score_rows
from ledger.imports.sheets.summaries import without_summaries
from ledger.imports.sheets.tables import Table, first_table
from ledger.imports.sheets.timing import date_rows
from ledger.refusals import Invalid, Refusal

Evenings = dict[tuple[date, str], Evening]
"""By day and session."""


def read_sheet(
    data: bytes, choices: Choices, today: date, *, file_name: str = "", day_turns_at: int = 0, zone: tzinfo = UTC
) -> Reading:
    """Refuses with a `BadSheet` that says where the fault is, or a `Question` that names the option to settle it."""
    reader = _FileReader(Calendar(choices, today, Notices(), zone, day_turns_at), file_name)
    tabs = tabs_in(data, choices.encoding, reader.notices)
    try:
        evenings = reader.read(tabs)
    except Refusal as refusal:
        # So that whoever is refused can leave out a tab, or give a column another role.
        if reader.tables:
            refusal.extra |= {"columns": reader.roles, "column_roles": column_roles(reader.tables)}
        if len(tabs) > 1:
            refusal.extra["tabs"] = [{"number": tab.number, "name": tab.name} for tab in tabs]
        for guess in reader.notices.by_code.get("encoding_guessed", ()):
            refusal.extra |= {"warnings": [guess.say()], "warning_codes": [guess.code]}
        if isinstance(refusal, BadSheet):
            refusal.tables = reader.tables
        raise
    read = {evening.place.tab for evening in evenings}
    listed = [SheetTab(tab.number or 1, tab.name, tab.number in read) for tab in tabs]
    left_out = list_left_out(list(reader.accounts.values()), reader.notices)
    found = reader.notices.all(), reader.roles, listed, reader.tables, left_out, reader.calendar.chinese, file_name
    reading = Reading(evenings, *found)
    if len(reading.names) > MAX_NAMES:
        raise too_large("names")
    if len(reading.names) * sum(len(evening.rounds) for evening in evenings) > MAX_PLACES:
        raise too_large("places")
    return reading


def column_roles(tables: Iterable[Columns]) -> dict[str, str]:
    """The role of every column that holds anything. Where tables differ, it is the first's."""
    columns = [each for table in tables for each in table.every if each.counts]
    return {each.key: each.role for each in (*columns, *reversed(columns))}


class _FileReader:
    def __init__(self, calendar: Calendar, file_name: str) -> None:
        self.calendar, self.choices, self.notices = calendar, calendar.choices, calendar.notices
        self.file_name, self.hinted, self.evenings = file_name, hints_at_a_date(file_name), 0
        self.tables: list[Columns] = []
        self.roles: dict[str, str] = {}
        self.carried: dict[str, int] = {}
        self.accounts: dict[int | None, Account] = {}

    def read(self, tabs: Sequence[Tab]) -> list[Evening]:
        self.accounts = {tab.number: Account(tab) for tab in tabs}
        tops = {cell for tab in tabs for line in (*tab.lines[:30], *tab.lines[-3:]) for cell in line.cells}
        tests = words.is_heading_word, words.is_score_heading, is_round_label, date_in
        self.calendar.chinese = any(test(cell) for cell in tops if max(cell, default="") >= "一" for test in tests)
        self.calendar.learn([date_in(tab.name, expected=True) for tab in tabs], [self.file_name])
        wanted = self._wanted(tabs)
        evenings = without_summaries([self._read_tab(tab) for tab in wanted], self.choices, self.notices)
        if not evenings:
            text = _("No rounds were found. A sheet needs a row of names, and under it a row of scores for each round.")
            for tab in (tab for tab in wanted if any(has_loss(line.cells) for line in tab.lines)):
                self.tables = self.tables or [Columns(first_table(tab)[0], self.choices)]
                text = _("The scores need a column for each player, or one of names beside them. Say what each holds.")
                raise Question("unclear_columns", tab.place(), text, "columns")
            raise BadSheet("no_rounds", NOWHERE, text)
        doubted = self.hinted or any(each.dated for each in evenings)
        for evening in (each for each in evenings if doubted and not each.dated):
            evening.doubt = _("The sheet speaks of dates, but none could be read for this evening.")
        return evenings

    def _wanted(self, tabs: Sequence[Tab]) -> list[Tab]:
        if unknown := set(self.choices.tabs) - {tab.number or 1 for tab in tabs}:
            raise Invalid("unknown_tab", _("The file has no tab %(number)s.") % {"number": min(unknown)}, at=["tabs"])
        scored = [tab for tab in tabs if any(numbers_in(line.cells) for line in tab.lines)]
        plain = [tab for tab in scored if not tab.hidden and not words.says_summary(words.simplified(tab.name))]
        wanted = [tab for tab in tabs if (tab.number or 1) in self.choices.tabs] or plain or scored
        for tab in tabs:
            why = "chosen" if self.choices.tabs else "tab_hidden" if tab.hidden else "tab_summary"
            self.accounts[tab.number].otherwise = why
        return wanted

    def _read_tab(self, tab: Tab) -> list[Evening]:
        evenings, earlier, exported = list[Evening](), Counter[str](), own_export(tab, self.choices)
        for block in [tab] if exported else side_by_side(tab):
            # A table takes its neighbour's date, if that has only one.
            days = {evening.day for evening in evenings if evening.dated}
            day = days.pop() if len(days) == 1 else None
            for columns in [exported] if exported else tables_of(block, self.choices):
                self.tables.append(columns)
                found: Evenings = {}
                for part in gather(columns, self.choices) if columns.listed else [None]:
                    self._read_table(Columns(part, self.choices) if part else columns, earlier, day, found)
                    # A new row of names with no date is the same evening, with someone else at the table.
                    if last := next(reversed(found.values()), None):
                        day = last.day if last.dated else None
                evenings += found.values()
        self.accounts[tab.number].otherwise = "outside" if evenings else "tab_left_out"
        return evenings

    def _read_table(self, columns: Columns, earlier: Counter[str], day_before: date | None, found: Evenings) -> None:
        columns.pick_players(self.notices)
        for each in columns.of(*ROLES):
            if each.heading and (each.role != "ignore" or (each.numbers and (each.numeric or each.chosen))):
                self.roles.setdefault(each.heading, each.role)
        account = self.accounts[columns.table.tab.number]
        reader = RowReader(columns, self.calendar) if columns.players else None
        if not reader or not reader.of(RowRole.ROUND):
            for row in reader.of(RowRole.ADJUSTMENT) if reader else ():
                raise BadSheet("no_rounds", columns.table.tab.place(row.line), _("This penalty has no rounds."))
            for line in self.tables[-1].table.lines if not found else ():
                account.mark(columns.table, line, "table_left_out")
            return
        try:
            day = date_rows(reader, day_before, self.file_name)
            score_rows(reader, earlier, self.carried)
        finally:
            others = (row for row in reader.rows if row.role is not RowRole.ROUND)
            self.tables[-1].row_roles |= {row.line.number: row.role.value for row in others}
        titles = [*(" ".join(line.filled) for line in reversed(columns.table.titles)), columns.table.tab.name]
        remarks = [" ".join(row.line.filled) for row in reader.of(RowRole.REMARK)]
        self.hinted |= any(each.word in ("年", "月", "年份", "月份", "year", "month") for each in columns.every)
        self.hinted |= any(map(hints_at_a_date, [*titles, *remarks]))
        account.mark_table(reader)
        self._by_day(reader, day, found)
        totals = reader.sums(reader.of(RowRole.ROUND, RowRole.ADJUSTMENT))
        earlier.update(dict(zip(columns.players.values(), totals, strict=True)))

    def _by_day(self, reader: RowReader, otherwise: date | None, evenings: Evenings) -> None:
        table, names = reader.table, list(reader.columns.players.values())
        for row in reader.of(RowRole.ROUND):
            day = row.day or otherwise or self.calendar.today
            if (key := (day, row.session)) not in evenings:
                title, many = f"{_title(table)} {row.session}".strip(), table.given and len(names) > MAX_SEATS
                new = evenings[key] = Evening(table.tab.place(row.line), title, day, [] if many else names)
                new.dated, new.doubt, new.running = bool(row.day or otherwise), reader.date_doubt, row.running
                new.key = f"{table.tab.address(table.heading)} {row.day or ''} {row.session}"
                self.evenings += 1
                if self.evenings > MAX_EVENINGS:
                    raise too_large("evenings")
            at = (None, row.line.number) if table.tab.turned else (row.line.number, None)
            evenings[key].add(names, SheetRound(row.scores, row.share, self.calendar.moment(day, row.clock), *at))
        for row in reader.of(RowRole.ADJUSTMENT) if evenings else ():
            note = " ".join(filter(None, (row.line.cells[index] for index in reader.others)))
            note = (note or "".join(reader.labels_of(row.line)[:1])).removeprefix("" if table.tab.number else "'")
            # One that is dated between two evenings goes with the earlier.
            key = row.day or otherwise or self.calendar.today, row.session
            key = key if key in evenings else max((each for each in evenings if each < key), default=min(evenings))
            for name, points in ((name, each) for name, each in zip(names, row.scores, strict=True) if each):
                evenings[key].adjustments.append((name, points, note))
                evenings[key].seat([name])


def _title(table: Table) -> str:
    alone = (line.filled[0] for line in table.titles if len(line.filled) == 1 and line.number != table.heading.number)
    title = next((text for text in alone if text[0].isalnum() and not text.startswith("sep=")), "")
    return title or ("" if words.is_default_tab_name(table.tab.name) else table.tab.name)
