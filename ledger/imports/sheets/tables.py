"""Finds the tables in a tab: each is a row of headings, with titles above it and rounds below."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from ledger.clubs.names import clean_text, name_key
from ledger.imports.sheets import words
from ledger.imports.sheets.dates import date_in, date_of_play, is_date_line, is_short_date
from ledger.imports.sheets.grid import Line, Tab
from ledger.imports.sheets.numbers import has_loss, is_number, is_round_label, numbers_in, round_number
from ledger.imports.sheets.places import BadSheet, Place
from ledger.refusals import Invalid

# How far above the first scores the names are looked for.
REACH = 30
_SCORE_AND_WORD = re.compile(r"[-+]\d|\d+[^\d号號]")
_BESIDE_A_NAME = {*words.SCORE, *words.RUNNING, "running total", "total so far", "so far"}
_BESIDE_A_NAME |= {"筹码", "金额", "盈亏", "chips"}
_QUALIFIER = "|".join(sorted(_BESIDE_A_NAME, key=len, reverse=True))
_AFTER = re.compile(rf"(?P<name>.+?)的?[\s_\-:：(（\[【]*(?<![a-z])(?P<word>{_QUALIFIER})[)）\]】.]?", re.I)
_GLUED = re.compile(rf"(?P<name>.+?)的?(?P<word>(?![a-z])(?:{_QUALIFIER}))", re.I)
_BEFORE = re.compile(rf"[(（\[【]?(?P<word>{_QUALIFIER})[\s_\-:：(（)）\]】]+(?P<name>.+?)[)）]?", re.I)


@dataclass(slots=True)
class Table:
    tab: Tab
    heading: Line
    names: list[str]
    """The heading's cells, completed from the lines next to it."""
    running: bool = False
    """It was gathered from a list whose scores are headed as running totals."""
    titles: list[Line] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    given: Sequence[Any] = ()
    """Where it was gathered from a list of names and scores: that list's columns, which come before the players'."""
    origins: dict[int, list[tuple[int, Line, int]]] = field(default_factory=dict)
    """By a gathered line's number: each score's index, and the line and index at which it is written."""
    exported: bool = False
    """It is a session's export, whose columns are known by their places, whatever the players are called."""

    def column(self, index: int, line: Line | None = None) -> Place:
        if not self.given or index < len(self.given):
            return self.tab.place(line, index, self.names[index])
        origins = (self.origins.get(line.number, []) if line else [], *self.origins.values())
        return self.tab.place(*next(one[1:] for each in origins for one in each if one[0] == index), self.names[index])

    def keys(self) -> list[str]:
        """What the option `columns` calls each: its heading or, where that is blank or comes twice, its letter."""
        counts, places = Counter(self.names), (self.tab.place(None, at) for at in range(len(self.names)))
        named = zip(self.names, places, strict=True)
        return [name if name and counts[name] == 1 else f"[{place.letter or place.row}]" for name, place in named]


def first_table(tab: Tab) -> tuple[Table, Sequence[Line]]:
    """The tab from its likeliest line of headings, if any, down to other headings over names; and the lines left."""
    lines = tab.lines
    top = lines[: next((at for at, line in enumerate(lines[:REACH]) if has_loss(line.cells)), REACH)]
    ranked = [
        (sum(words.is_heading_word(cell) or words.is_score_heading(cell) for cell in cells), len(cells), at)
        for at, cells in enumerate(line.filled for line in top)
        if len(cells) > 1 and not numbers_in(cells) and not any(map(date_in, cells))
    ]
    start = max(ranked)[-1] + 1 if ranked else next((at for at, line in enumerate(top) if len(line.filled) > 1), 0)
    heading = [] if ranked else [Line(0, ("",) * len(lines[0].cells))]
    table = _begin(tab, [*lines[:start], *heading], start - bool(ranked), None)
    heads = (at for at in range(start, len(lines)) if not any(map(is_number, lines[at].cells)))
    heads = (at for at in heads if lines[at].cells != table.heading.cells and len(lines[at].filled) > 1)
    end = next((at for at in heads if any(map(words.is_corner, lines[at].cells))), len(lines))
    while start < end < len(lines) and len(lines[end - 1].filled) == 1:
        end -= 1
    table.lines = list(lines[start:end])
    return table, lines[end:]


def tables_in(tab: Tab, titles: Sequence[Line]) -> list[Table]:
    # Only a sheet with no loss beside a gain needs the later looks, and its rounds will be refused by their sums.
    tables = _split(tab, wanting_loss=True) or _split(tab, wanting_loss=False)
    if tab.lines and not tables and len((table := first_table(tab)[0]).heading.filled) > 1:
        tables = [table]
    return [replace(each, titles=[*titles, *each.titles]) for each in tables[:1]] + tables[1:]


def _split(tab: Tab, *, wanting_loss: bool) -> list[Table]:
    """Lines wait until the next scores show whether one of them was a row of names."""
    tables, waiting, nameless = list[Table](), list[Line](), list[Line]()
    for line in tab.lines:
        values = numbers_in(line.cells)
        if len(values) < 2 or (wanting_loss and min(values) > 0) or (not tables and _is_summary(line)):
            waiting.append(line)
            continue
        at = _best_heading(waiting, line, first=not tables) if waiting else None
        if at is None and not tables:
            # One such line may be the totals, above the names.
            waiting, nameless = [*waiting, line], [*nameless, line]
            if len(nameless) > 1:
                break
            continue
        if at is not None and not (tables and _is_next_page(tables[-1], waiting[at], line)):
            tables.append(_begin(tab, waiting, at, tables[-1] if tables else None))
            waiting = []
        tables[-1].lines += [*(each for index, each in enumerate(waiting) if index != at), line]
        waiting = []
    if tables:
        tables[-1].lines += waiting
    elif nameless and wanting_loss:
        text = _("These scores have no row of names above them. Add one, with a name over each player's scores.")
        raise BadSheet("no_names", tab.place(nameless[0]), text)
    return tables


def _is_next_page(table: Table, heading: Line, scores: Line) -> bool:
    """The same headings again, and the round numbers go on."""
    again = heading.cells == table.heading.cells and words.is_corner(heading.filled[0])
    return again and round_number(scores.filled[0]) == (round_number(table.lines[-1].filled[0]) or -1) + 1 > 0


def _is_summary(line: Line) -> bool:
    ends = line.filled[0], line.filled[-1]
    summed = any(words.says_total(cell) or words.plain(cell) in words.STATISTIC for cell in ends)
    return summed and not any(map(is_round_label, ends))


def _is_generic(cell: str) -> bool:
    return words.plain(cell) in words.SCORE or words.plain(cell) in words.RUNNING


def _is_subheading(line: Line) -> bool:
    """Whether a line has the same words under each name, such as 得分 and 累计."""
    own = [cell for cell in line.filled if _is_generic(cell) or not words.is_heading_word(cell)]
    return len(own) > 1 and any(map(_is_generic, own)) and all(_is_generic(cell) or own.count(cell) > 1 for cell in own)


def _names(lines: Sequence[Line], at: int) -> list[str]:
    names = list(lines[at].cells)
    if at + 1 < len(lines) and _is_subheading(below := lines[at + 1]):
        above = ""
        for index, cell in enumerate(below.cells):
            # A merged cell has its text in its first column alone.
            above = names[index] or above
            names[index] = (
                f"{above} {cell}" if above and below.cells.count(cell) > 1 < len(cell) + 1 else names[index] or cell
            )
    for index, cell in enumerate(lines[at - 1].cells if at and len(lines[at - 1].filled) > 1 else ()):
        if not names[index] and (words.is_heading_word(cell) or words.is_club(cell)):
            names[index] = cell
    return names


def _best_heading(waiting: Sequence[Line], scores: Line, *, first: bool) -> int | None:
    scored = [index for index, cell in enumerate(scores.cells) if is_number(cell)]
    near = range(max(len(waiting) - REACH, 0), len(waiting))
    ranked = [(rank, at) for at in near if (rank := _rank(_names(waiting, at), scored, first=first))]
    return max(ranked)[1] if ranked else None


def _rank(names: Sequence[str], scored: Sequence[int], *, first: bool) -> tuple[int, ...] | None:
    """How well a line would name the scores under it. Past the first table, it must leave no doubt."""
    over = [names[index] for index in scored if names[index] and not words.is_dash(names[index])]
    filled = [name for name in names if name]
    if len(over) < max(2, len(scored) / 2) or has_loss(over):
        return None
    corner = any(map(words.is_corner, filled))
    own = {name for name in over if not (words.is_heading_word(name) or _is_generic(name) or words.is_no_score(name))}
    texts = {name for name in own if not is_number(name) and not words.is_placeholder(name)}
    covers = len(scored) - len(over) <= 1
    if not corner and not texts and any(map(is_number, filled)):
        # Names that are all numbers, such as 101 and 102, are all different and have no label beside them.
        distinct = len(set(filled)) == len(filled) and all(map(is_number, filled))
        return (covers, 0, False, -1) if first and distinct else None
    remark = words.plain(filled[0]) in words.NOTES | words.STATISTIC or round_number(filled[0]) is not None
    of_a_round = all(words.is_of_a_hand(cell) or _SCORE_AND_WORD.match(cell) for cell in texts or own or [""])
    if not first and (of_a_round or not covers or not (corner or (len(texts) > 1 and not remark))):
        return None
    # The label of a line of nicknames stands where the corner does, and is no name.
    return covers, len(texts) + sum(map(is_number, own)) + (corner and len(texts) > 1), corner, len(texts)


def _begin(tab: Tab, waiting: list[Line], at: int, previous: Table | None) -> Table:
    table = Table(tab, waiting[at], _names(waiting, at))
    for index, name in enumerate(table.names):
        if (name and not is_number(name) and date_in(name)) or (not index and is_short_date(name)):
            table.names[index], waiting = "", [*waiting[:at], Line(table.heading.number, (name,)), *waiting[at:]]
            at += 1
    for line in waiting[:at]:
        owner = table if not previous or any(date_of_play(each.filled) for each in table.titles) else previous
        (table.titles if _is_title(line, after_a_table=bool(previous)) else owner.lines).append(line)
    below = waiting[at + 1 :]
    table.lines += below[bool(below and _is_subheading(below[0])) :]
    return table


def _is_title(line: Line, *, after_a_table: bool) -> bool:
    """Whether a line above the names holds no scores. Between two tables, only a date or a known fact doesn't."""
    if not (numbers := numbers_in(line.cells)) or has_loss(line.cells) or any(map(words.is_adjustment, line.filled)):
        return not numbers
    if not after_a_table or _is_summary(line):
        return len(numbers) < 2 or not _is_summary(line)
    facts = (words.is_heading_word(label) for label, cell in pairwise(["", *line.filled]) if is_number(cell))
    return all(facts) or is_date_line(line.filled)


def _parts(heading: str) -> tuple[str, str]:
    """The name, and the word beside it: 王 累计, 王(得分), Mei running total."""
    folded = words.simplified(heading) if len(heading) <= 2 * words.LONGEST_LABEL else ""
    if found := [match for pattern in (_AFTER, _GLUED, _BEFORE) if (match := pattern.fullmatch(folded))]:
        best = min(found, key=lambda match: len(match["name"]))
        return heading[best.start("name") : best.end("name")], words.plain(best["word"])
    return heading, ""


def name_columns(table: Table, indexes: Sequence[int]) -> tuple[dict[int, str], set[int]]:
    """The name over each column, and which of the columns are running totals."""
    # One apostrophe in front is how a CSV keeps =1+1 or 007 as text.
    quote = "'" if table.tab.number is None else ""
    headings = {at: " ".join(table.names[at].split()).removeprefix(quote) or table.names[at] for at in indexes}
    parts = {index: _parts(heading) for index, heading in headings.items()}
    running = set(indexes if table.running else ())
    # A word beside only some of the names, as in 十分, is part of them.
    said = [word for _name, word in parts.values()]
    if table.exported or (not all(said) and sum(word in words.RUNNING for word in said) < max(2, len(said) / 2 - 1)):
        return headings, running
    running |= {index for index, (_name, word) in parts.items() if word in words.RUNNING}
    return {index: name for index, (name, _word) in parts.items()}, running


def several_each(headings: Sequence[str]) -> bool:
    """Whether names each head several columns, with the same words beside them: 甲 得分, 甲 筹码, 乙 得分, 乙 筹码."""
    for texts in ([each[::step] for each in headings] for step in (1, -1) if len(headings) > 3):
        for ending in {text[cut:] for text in texts[:3] for cut in range(1, min(len(text), words.LONGEST_LABEL))}:
            names = [text.removesuffix(ending) for text in texts if text.endswith(ending)]
            worded = len(ending) > 1 - _is_generic(ending) and not any(map(str.isdigit, [*ending, *names]))
            beside = ({text.removeprefix(name) for text in texts if text.startswith(name)} for name in names[:3])
            if worded and len(names) > 1 and all(names) and len(set.intersection(*beside)) > 1:
                return True
    return False


def check_names(table: Table, names: dict[int, str]) -> dict[int, str]:
    clean, keys = dict[int, str](), set()
    for index, name in names.items():
        place = table.column(index, table.heading)
        if not name_key(name):
            raise BadSheet("no_name", place, _("These scores have no name."))
        if re.search(r"\ufffd|^\?+$|^#[A-Z/0]+[!?]?$", name) and not table.exported:
            text = _("This name was lost when the file was saved. Save it again as XLSX, or as CSV in UTF-8.")
            raise BadSheet("bad_name", place, text)
        try:
            clean[index] = clean_text(name, _("name"))
        except Invalid as refusal:
            raise BadSheet("bad_name", place, refusal.detail) from None
        if name_key(name) in keys:
            text = _("This name comes twice. Tell the two apart, or leave an empty column between two tables.")
            raise BadSheet("name_twice", place, text)
        keys.add(name_key(name))
    return clean
