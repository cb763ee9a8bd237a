"""A sheet's own totals are checked, and never imported."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from ledger.imports.sheets.places import Notices, Place, Question
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.running import Scores, agree, has_sides, sums

# With this many rounds, a row equals their sum only by being their sum.
BEYOND_CHANCE = 5


def find_unlabelled_totals(reader: RowReader, rows: Sequence[Row]) -> None:
    """Totals add up to zero as a round does, so with no label they would be imported and double every score."""
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if len(rounds) < 2 or reader.choices.unlabelled == "round":
        return
    numbered = sum(row.number is not None for row in rounds) * 2 >= len(rounds)
    whole = sums(rounds, len(reader.players))
    if not numbered and any(row.kind is Kind.TOTALS and agree(row.scores, whole) for row in rows):
        return
    if any(row.number is None for row in rounds):
        _find_subtotals(reader, rounds, numbered=numbered)
    for end in (-1, 0):
        rounds = [row for row in rounds if row.kind is Kind.ROUND]
        if len(rounds) < 2 or (row := rounds[end]).number is not None or not any(row.scores):
            continue
        others = [each for each in rounds if each is not row]
        if (_stands_out if numbered else _sums_the_others)(reader, row, others):
            _take_for_totals(reader, row)
            if not numbered:
                return
    _doubt_strays(reader, [row for row in rounds if row.kind is Kind.ROUND], numbered=numbered)
    if not any(row.kind is Kind.TOTALS for row in rows):
        _doubt_the_last(reader, rounds)


def _doubt_the_last(reader: RowReader, rounds: Sequence[Row]) -> None:
    """Round numbers get filled down over the totals, and totals with no label can be wrong."""
    *others, last = rounds
    if len(others) < 2 or has_sides(last.scores) or any(last.scores == each.scores for each in others):
        return
    if last.number is None:
        odd = len(others) > 2 and all(has_sides(each.scores) for each in others)
    else:
        odd = agree(last.scores, sums(others, len(last.scores)))
    if odd and any(last.scores):
        warn_of_totals(reader.notices, reader.place(last))


def warn_of_totals(notices: Notices, place: Place) -> None:
    text = _("This was read as a round, but it looks like totals. If it is, label it Total.")
    notices.add("maybe_totals", place, text)


def _take_for_totals(reader: RowReader, row: Row) -> None:
    row.kind = Kind.TOTALS
    if not reader.choices.unlabelled:
        text = _("This has no round's label and equals the totals, so it was checked and not imported.")
        reader.notices.add("unlabelled_totals", reader.place(row), text)


@dataclass(slots=True)
class _Stretch:
    """Rounds in a row, of which the next row may be the sum."""

    sums: list[int]
    count: int = 0
    sided: bool = True

    def add(self, scores: Scores, *, sided: bool) -> None:
        self.sums = [total + (score or 0) for total, score in zip(self.sums, scores, strict=True)]
        self.count, self.sided = self.count + 1, self.sided and sided

    def proves(self, scores: Scores) -> bool:
        """No round of Niugui looks like these sums, or too many scores agree for chance."""
        many = self.count >= BEYOND_CHANCE and sum(map(bool, scores)) > 3
        return self.count > 1 and not has_sides(scores) and (self.sided or many)


def _find_subtotals(reader: RowReader, rounds: Sequence[Row], *, numbered: bool) -> None:
    """They sum the table so far, or the rounds since the last subtotal, empty row or date."""
    width = len(reader.players)
    whole, since, block = (_Stretch([0] * width) for _each in range(3))
    before: Row | None = None
    for row, after in zip(rounds, [*rounds[1:], None], strict=True):
        if before and row.number is None and any(row.scores):
            summed = [each for each in (whole, since, block) if agree(row.scores, each.sums)]
            fills_gap = after and after.number == (before.number or 0) + 2
            # Where each round has its date, a row with none stands out as one with no number does.
            undated = any(before.line.cells[at] and not row.line.cells[at] for at in reader.columns.dates[:1])
            proved = any(each.proves(row.scores) or (undated and each.count > 1 < block.count) for each in summed)
            if summed and (not fills_gap if numbered else proved):
                _take_for_totals(reader, row)
                row.checked = True
                since, block = _Stretch([0] * width), _Stretch([0] * width)
                continue
            ends = _apart(reader, row, after) if after else whole not in summed
            if ends and any(each.count > 1 for each in summed):
                warn_of_totals(reader.notices, reader.place(row))
        if before and _apart(reader, before, row):
            block = _Stretch([0] * width)
        sided = has_sides(row.scores)
        for each in (whole, since, block):
            each.add(row.scores, sided=sided)
        before = row


def _apart(reader: RowReader, row: Row, after: Row) -> bool:
    dates = ((row.line.cells[index], after.line.cells[index]) for index in reader.columns.dates[:1])
    return abs(after.line.number - row.line.number) > 1 or any(new and new != old for old, new in dates)


def _doubt_strays(reader: RowReader, rounds: Sequence[Row], *, numbered: bool) -> None:
    """Last week's result, or the totals at some rate, also make zero."""
    if numbered:
        numbers = [0, *(row.number for row in rounds), None]
        strays = [
            row for at, row in enumerate(rounds) if row.number is None and _in_a_row(numbers[at], numbers[at + 2])
        ]
    else:
        labels = [index for index in reader.columns.others if index < reader.players[0]]
        strays = [row for row in rounds if any(row.line.cells[index] for index in labels)]
    for row in strays if len(strays) * 3 <= len(rounds) else ():
        text = _("This isn't labelled like the other rounds, but was read as one. Remove it if it is no round.")
        reader.notices.add("stray_round", reader.place(row), text)


def _in_a_row(earlier: int | None, later: int | None) -> bool:
    return bool(earlier) and later in ((earlier or 0) + 1, 1)


def _stands_out(reader: RowReader, row: Row, others: Sequence[Row]) -> bool:
    """The other rounds are numbered, and this first or last row isn't."""
    first = row.line.number < others[0].line.number
    if reader.choices.unlabelled or agree(row.scores, sums(others, len(row.scores))):
        return True
    if first and others[0].number == 2:
        return False
    if not has_sides(row.scores) and row.scores == others[-1].scores:
        return True
    if sum(filter(None, row.scores)) not in (0, row.share, -row.share):
        return False
    text = _("This has no round number and doesn't equal the totals: it may be a round, or totals that are wrong.")
    raise Question("unlabelled_row", reader.place(row), text, "unlabelled")


def _sums_the_others(reader: RowReader, row: Row, others: Sequence[Row]) -> bool:
    if not agree(row.scores, sums(others, len(row.scores))):
        return False
    if reader.choices.unlabelled:
        return True
    if len(others) == 1 or any(row.scores == each.scores for each in others):
        if len(others) > 1:
            text = _("This equals the sum of the other rounds, but is like one of them, so it was read as a round.")
            reader.notices.add("maybe_totals", reader.place(row), text)
        return False
    many = len(others) >= BEYOND_CHANCE and len(row.scores) > 2
    if not has_sides(row.scores) and (many or all(has_sides(each.scores) for each in others)):
        return True
    text = _("This equals the sum of all the other rounds: it may be their totals, or a round.")
    raise Question("unlabelled_row", reader.place(row), text, "unlabelled")


def check_totals(reader: RowReader, rows: Sequence[Row], earlier: dict[str, int]) -> None:
    """A row of totals may cover the table, what is above it, or the rounds on either side up to the next such row.

    `earlier` is each name's total in the tables before this one, which a grand total includes.
    """
    width, names = len(reader.players), list(reader.columns.players.values())
    marks = [index for index, row in enumerate(rows) if row.kind is Kind.TOTALS]
    if not marks:
        return
    opening = sums([row for row in rows if row.kind is Kind.OPENING], width)
    stretches = [
        sums([row for row in rows[start + 1 : end] if row.kind is not Kind.OPENING], width)
        for start, end in zip([-1, *marks], [*marks, len(rows)], strict=True)
    ]
    whole, above = _plus(*stretches), [0] * width
    played = sums([row for row in rows if row.kind is Kind.ROUND], width)
    grand = _plus(whole, [earlier.get(name, 0) for name in names])
    for order, index in enumerate(marks):
        above = _plus(above, stretches[order])
        near = [stretch for stretch in stretches[order : order + 2] if any(stretch)]
        readings = [whole, played, grand, _plus(whole, opening), *near, *([above] if any(above) else [])]
        if not rows[index].checked and not any(agree(rows[index].scores, reading) for reading in readings):
            _disagree(reader, rows[index], min(readings, key=lambda each: _misses(rows[index], each)))


def _plus(*rows: Sequence[int]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def _misses(row: Row, reading: Sequence[int]) -> int:
    return sum(total not in (None, expected) for total, expected in zip(row.scores, reading, strict=True))


def _disagree(reader: RowReader, row: Row, expected: Sequence[int]) -> None:
    if not any(row.scores):
        # A program that writes formulas without calculating them leaves 0 in each.
        reader.notices.add("totals_empty", reader.place(row), _("These totals are all 0, so they weren't checked."))
        return
    at = next(index for index, total in enumerate(row.scores) if total not in (None, expected[index]))
    place = reader.table.column(reader.players[at], row.line)
    text = _("The total here is %(written)s, but the rounds add up to %(expected)s.")
    text %= {"written": row.scores[at], "expected": expected[at]}
    if reader.choices.totals != "ignore":
        raise Question("totals_disagree", place, text, "totals", written=row.scores[at], expected=expected[at])
    reader.notices.add("totals_disagree", place, text)
