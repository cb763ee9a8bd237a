"""Finds a tab's tables, however they are laid out: side by side, turned, or as lists of names and scores."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from ledger.imports.sheets import words
from ledger.imports.sheets.choices import Choices
from ledger.imports.sheets.columns import Columns, could_be_name
from ledger.imports.sheets.dates import date_in
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import has_loss, is_number, is_round_label, numbers_in, share_at_zero
from ledger.imports.sheets.tables import Table, first_table, tables_in

SAMPLE = 300
# In each language: an export's own headings, and that of the club's column.
_EXPORTS = {
    "局 日期 备注 合计": "俱乐部账户",
    "局 日期 備註 合計": "俱樂部帳戶",
    "Round Date Notes Total": "Club account",
}


def own_export(tab: Tab, choices: Choices) -> Columns | None:
    """The table of a session's export, if the tab is one: 局, 日期, the players, 备注, and totals that are right."""
    at = next((at for at, line in enumerate(tab.lines[:4]) if len(line.filled) > 1), len(tab.lines))
    if len(tab.lines) < at + 3 or len(tab.lines[at].cells) < 5:
        return None
    heading, *body, last = tab.lines[at:]
    frame = " ".join([*heading.cells[:2], heading.cells[-1], last.cells[0]])
    if frame not in _EXPORTS or any(sum(numbers_in(each.cells[2:-1])) or not each.cells[1] for each in body):
        return None
    sums = (sum(numbers_in(column)) for column in zip(*(each.cells[2:-1] for each in body), strict=True))
    if list(map(str, sums)) != list(last.cells[2:-1]):
        return None
    roles = ["round", "date", *["player"] * (len(heading.cells) - 3), "ignore"]
    roles[-2] = "club" if heading.cells[-2] == _EXPORTS[frame] else "player"
    table = Table(tab, heading, list(heading.cells), titles=list(tab.lines[:at]), lines=[*body, last], exported=True)
    return Columns(table, choices, roles)


def side_by_side(tab: Tab) -> list[Tab]:
    """Parts a tab at a second 局, or at an empty column where three or more players on both sides make zero."""
    rows = [line.cells for line in tab.lines[:SAMPLE]]
    tops = [next(filter(words.is_heading_word, cells), "") for cells in zip(*rows, strict=True)]
    edges = [at for at, top in enumerate(tops) if at and (words.is_corner(top) or not any(row[at - 1] for row in rows))]
    starts = []
    for start, end in pairwise([0, *edges, len(tops)] if edges else ()):
        again = end - start > 2 and words.plain(tops[start]) in words.ROUND and tops.count(tops[start]) > 1
        if again or share_at_zero([row[start:end] for row in rows], fewest=3) > 0.6:
            # Its dates or its round numbers may come first.
            leading = (words.is_corner(top) or words.is_date_heading(top) for top in reversed(tops[:start]))
            starts.append(start - [*leading, False].index(False))
    if len(starts) < 2:
        return [tab]
    return [tab.part(start, end) for start, end in pairwise([0, *starts[1:], len(tops)])]


def tables_of(tab: Tab, choices: Choices) -> Iterator[Columns]:
    """Each table's columns. In a list, the names and scores have their roles; elsewhere no player is picked yet."""
    whole = tab
    while tab.lines and not choices.players_in:
        table, rest = first_table(tab)
        if not table.lines or not (columns := Columns(table, choices)).pick_names_and_scores():
            break
        # With nothing to label rounds, it may be a ranking above or below them.
        names = () if columns.labelled else columns.indexes("name")[:1]
        unnamed = (each.cells for at in names for each in tab.lines[:SAMPLE] if not could_be_name(each.cells[at]))
        if any(has_loss(cells) and len(numbers_in(cells)) > 1 for cells in unnamed):
            break
        yield Columns(table, choices) if names and tab is not whole and not choices.columns else columns
        tab = replace(tab, lines=rest)
    turned = choices.players_in == "rows" or (not choices.players_in and _players_in_rows(tab))
    for titles, part in _turned_parts(tab) if turned else [((), tab)]:
        yield from (Columns(table, choices) for table in tables_in(part, titles))


def _names_rounds(line: Line) -> bool:
    filled = line.filled[:SAMPLE]
    return not numbers_in(filled) and sum(map(is_round_label, filled)) > (not any(map(words.is_corner, filled)))


def _counts_rounds(line: Line) -> bool:
    """姓名, 1, 2, 3, either way round."""
    numbers = sorted(numbers_in(line.cells))
    cornered = any(map(words.is_corner, line.filled)) or (len(numbers) > 3 and not could_be_name(line.cells[0]))
    return len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1)) and cornered


def _players_in_rows(tab: Tab) -> bool:
    rows = [line.cells[:SAMPLE] for line in tab.lines[:SAMPLE]]
    down, across = share_at_zero(rows), share_at_zero(zip(*rows, strict=True))
    scored = filter(numbers_in, rows)
    named = any(sum(map(could_be_name, cells)) >= max(2, len(cells) - 2) for cells in zip(*scored, strict=True))
    if any(_names_rounds(line) or (named and _counts_rounds(line)) for line in tab.lines[:SAMPLE]):
        return down <= max(across, 0.5)
    return named and across >= 0.5 and across > down


def _heads_a_part(line: Line) -> bool:
    filled = line.filled
    named = len(filled) > 1 and any(words.plain(cell) in words.NAME for cell in (*filled[:2], filled[-1]))
    return not has_loss(filled) and (named or _names_rounds(line) or _counts_rounds(line))


def _turned_parts(tab: Tab) -> Iterator[tuple[Sequence[Line], Tab]]:
    """Each after the title lines that were set aside to transpose it."""
    lines = tab.lines
    starts = [index for index, line in enumerate(lines) if _heads_a_part(line)]
    if not starts:
        scored = (at for at, line in enumerate(lines) if has_loss(line.cells) or sum(map(is_number, line.cells)) > 1)
        first = next(scored, 0)
        starts = [first - 1 if first and len(lines[first - 1].filled) > 1 else first]
    starts = [at - 1 if at and sum(bool(date_in(cell)) for cell in lines[at - 1].filled) > 1 else at for at in starts]
    titles = lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        yield titles, _names_first(tab.transposed([line for line in lines[start:end] if len(line.filled) > 1]))
        titles = [line for line in lines[start:end] if len(line.filled) == 1]


def _names_first(tab: Tab) -> Tab:
    """The names may stand to the right of the scores."""
    first = next((index for index, line in enumerate(tab.lines) if has_loss(line.cells)), 0)
    names = [line for line in tab.lines if not has_loss(line.cells) and sum(map(could_be_name, line.cells)) > 1]
    if not names or tab.lines.index(names[0]) < first:
        return tab
    return replace(tab, lines=[*names, *(line for line in tab.lines if line not in names)])
