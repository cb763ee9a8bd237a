"""From a file's bytes to evenings of rounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import UTC, date, tzinfo

from django.utils.translation import gettext as _

from games import GAMES
from games.text import clip
from ledger.clubs.names import name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.choices import ROLES, Choices
from ledger.imports.sheets.columns import Columns
from ledger.imports.sheets.dates import Calendar, date_in, hints_at_a_date
from ledger.imports.sheets.evenings import Evening, Reading, SheetRound, SheetTab
from ledger.imports.sheets.files import tabs_in
from ledger.imports.sheets.games import games_named
from ledger.imports.sheets.gathering import gather
from ledger.imports.sheets.grid import Tab
from ledger.imports.sheets.layouts import side_by_side, tables_of
from ledger.imports.sheets.limits import MAX_CELLS, MAX_EVENINGS, MAX_NAMES, too_large
from ledger.imports.sheets.numbers import has_loss, numbers_in
from ledger.imports.sheets.places import NOWHERE, BadSheet, Notices, Question
from ledger.imports.sheets.rows import Kind, RowReader
from ledger.imports.sheets.scoring import score_rows
from ledger.imports.sheets.summaries import totals_of, without_summaries
from ledger.imports.sheets.tables import Table, first_table
from ledger.imports.sheets.timing import date_rows
from ledger.refusals import Invalid, Refusal, reader_language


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
    reading = Reading(evenings, reader.notices.all(), reader.roles, listed, reader.tables)
    if len(reading.names) > MAX_NAMES:
        raise too_large("names")
    # A preview has a place for every name in every round.
    if len(reading.names) * sum(len(evening.rounds) for evening in evenings) > 4 * MAX_CELLS:
        raise too_large("cells")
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

    def read(self, tabs: Sequence[Tab]) -> list[Evening]:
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
        headings = [name for table in self.tables for each in table.every for name in (each.key, each.heading)]
        known = set(map(name_key, [*headings, *self.roles] if self.choices.columns else ()))
        for heading in (each for each in self.choices.columns if name_key(each) not in known):
            detail = _("The sheet has no heading “%(heading)s”.") % {"heading": clip(heading)}
            raise Invalid("not_in_sheet", detail, at=["columns", heading])
        for number, day in self.choices.dates.items():
            if not 0 < number <= len(evenings):
                raise Invalid("not_in_sheet", _("The sheet has no evening %(n)s.") % {"n": number}, at=["dates"])
            evenings[number - 1].move_to(day)
        for evening in evenings if self.hinted or len(evenings) > 1 else ():
            if not evening.dated:
                self.notices.add("undated", evening.place, _("No date could be read for this, so it was dated today."))
        return evenings

    def _wanted(self, tabs: Sequence[Tab]) -> list[Tab]:
        if unknown := set(self.choices.tabs) - {tab.number or 1 for tab in tabs}:
            raise Invalid("unknown_tab", _("The file has no tab %(number)s.") % {"number": min(unknown)}, at=["tabs"])
        if self.choices.tabs:
            return [tab for tab in tabs if (tab.number or 1) in self.choices.tabs]
        scored = [tab for tab in tabs if any(numbers_in(line.cells) for line in tab.lines)]
        plain = [tab for tab in scored if not tab.hidden and not words.says_summary(words.simplified(tab.name))]
        for tab in scored if plain else ():
            if tab.hidden:
                self.notices.add("tab_hidden", tab.place(), _("This tab is hidden, so it was left out."))
            elif words.says_summary(words.simplified(tab.name)):
                self.notices.add("tab_summary", tab.place(), _("This tab is named as a summary, so it was left out."))
        return plain or scored

    def _read_tab(self, tab: Tab) -> list[Evening]:
        evenings: list[Evening] = []
        earlier: Counter[str] = Counter()
        for block in side_by_side(tab):
            # A table takes its neighbour's date, if that has only one.
            days = {evening.day for evening in evenings if evening.dated}
            day = days.pop() if len(days) == 1 else None
            for columns in tables_of(block, self.choices):
                if found := self._read_table(columns, earlier, day):
                    # A new row of names with no date is the same evening, with someone else at the table.
                    day = found[-1].day if found[-1].dated else None
                else:
                    text = _("No rounds were found under these headings, so they were left out.")
                    self.notices.add("table_left_out", columns.table.tab.place(columns.table.heading), text)
                earlier.update(totals_of(found))
                evenings += found
        if not evenings and sum(len(numbers_in(line.cells)) for line in tab.lines) > 3:
            self.notices.add("tab_left_out", tab.place(), _("No rounds were found in this tab."))
        return evenings

    def _read_table(self, columns: Columns, earlier: dict[str, int], day_before: date | None) -> list[Evening]:
        self.tables.append(columns)
        if columns.listed:
            columns = Columns(gather(columns, self.notices), self.choices)
        columns.pick_players(self.notices)
        for each in columns.of(*ROLES):
            if each.heading and (each.role != "ignore" or (each.numbers and (each.numeric or each.chosen))):
                self.roles.setdefault(each.heading, each.role)
        if not columns.players or not (reader := RowReader(columns, self.calendar)).of(Kind.ROUND):
            return []
        day = date_rows(reader, day_before, self.file_name)
        titles = [*(" ".join(line.filled) for line in reversed(columns.table.titles)), columns.table.tab.name]
        if not day and not all(row.day for row in reader.of(Kind.ROUND)):
            notes = [cell for each in columns.of("ignore") for cell in each.counts]
            notes += [" ".join(row.line.filled) for row in reader.of(Kind.REMARK)]
            self.hinted = self.hinted or any(map(hints_at_a_date, [*titles, *notes]))
        self._check_game(columns, [*titles, self.file_name])
        score_rows(reader, earlier, self.carried)
        return self._by_day(reader, day)

    def _check_game(self, columns: Columns, titles: Sequence[str]) -> None:
        """A column that names games counts most, and then the title nearest the scores."""
        game, names, tab = self.choices.game, set(columns.players.values()), columns.table.tab
        notes = columns.of("round", "session", "ignore")
        found = [(games_named(each.counts.keys() - names, whole=True), each.index) for each in notes]
        named, at = next((each for each in found if each[0]), (set[str](), None))
        if at is not None and len(named) > 1:
            text = _("This names both games, but all the rounds go into one. Give each game a file of its own.")
            self.notices.add("two_games", columns.table.column(at), text)
        named = named or next(filter(None, (games_named([title], whole=False) for title in titles)), set())
        if game and named and game not in named:
            text = _("The sheet seems to be of %(game)s, which isn't the game that was chosen.")
            self.notices.add("other_game", tab.place(), text % {"game": GAMES[min(named)].name.say(reader_language())})

    def _by_day(self, reader: RowReader, otherwise: date | None) -> list[Evening]:
        table, names = reader.table, list(reader.columns.players.values())
        evenings: dict[tuple[date, str], Evening] = {}
        for row in reader.of(Kind.ROUND):
            day = row.day or otherwise or self.calendar.today
            if (key := (day, row.session)) not in evenings:
                title, dated = f"{_title(table)} {row.session}".strip(), bool(row.day or otherwise)
                evenings[key] = Evening(table.tab.place(row.line), title, day, names, dated=dated, running=row.running)
                self.evenings += 1
                if self.evenings > MAX_EVENINGS:
                    raise too_large("evenings")
            at = (None, row.line.number) if table.tab.turned else (row.line.number, None)
            evenings[key].rounds.append(SheetRound(row.scores, row.share, self.calendar.moment(day, row.clock), *at))
        for row in reader.of(Kind.ADJUSTMENT) if evenings else ():
            note = " ".join(filter(None, (row.line.cells[index] for index in reader.others)))
            note = note.removeprefix("'") if table.tab.number is None else note
            evening = evenings.get((row.day or otherwise or self.calendar.today, row.session), evenings[max(evenings)])
            evening.adjustments += [(name, each, note) for name, each in zip(names, row.scores, strict=True) if each]
        return list(evenings.values())


def _title(table: Table) -> str:
    alone = (line.filled[0] for line in table.titles if len(line.filled) == 1 and line.number != table.heading.number)
    title = next((text for text in alone if text[0].isalnum() and not text.startswith("sep=")), "")
    return title or ("" if words.is_default_tab_name(table.tab.name) else table.tab.name)
