"""A sheet's own totals are checked, and never imported."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from ledger.imports.sheets.places import Question
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.running import agree, has_sides, sums

# With this many rounds, a row equals their sum only by being their sum.
BEYOND_CHANCE = 5


def find_unlabelled_totals(reader: RowReader, rows: Sequence[Row]) -> None:
    """Totals add up to zero as a round does, so with no label they would be imported and double every score."""
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if len(rounds) < 2 or reader.choices.unlabelled == "round":
        return
    numbered = sum(row.number is not None for row in rounds) * 2 >= len(rounds)
    if numbered:
        _find_subtotals(reader, rounds)
    elif any(row.kind is Kind.TOTALS and agree(row.scores, sums(rounds, len(row.scores))) for row in rows):
        return
    for end in (-1, 0):
        rounds = [row for row in rounds if row.kind is Kind.ROUND]
        if len(rounds) < 2 or (row := rounds[end]).number is not None or not any(row.scores):
            continue
        others = [each for each in rounds if each is not row]
        if (_stands_out if numbered else _sums_the_others)(reader, row, others):
            _take_for_totals(reader, row)
            if not numbered:
                return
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
        text = _("This was read as a round, but it looks like totals. If it is, label it Total.")
        reader.notices.add("maybe_totals", reader.place(last), text)


def _take_for_totals(reader: RowReader, row: Row) -> None:
    row.kind = Kind.TOTALS
    if not reader.choices.unlabelled:
        text = _("This has no round's label and equals the totals, so it was checked and not imported.")
        reader.notices.add("unlabelled_totals", reader.place(row), text)


def _find_subtotals(reader: RowReader, rounds: Sequence[Row]) -> None:
    since: list[Row] = []
    for row, after in zip(rounds, [*rounds[1:], None], strict=True):
        if row.number is not None:
            since.append(row)
            continue
        fills_gap = since and after and after.number == (since[-1].number or 0) + 2
        if len(since) > 1 and not fills_gap and any(row.scores) and agree(row.scores, sums(since, len(row.scores))):
            _take_for_totals(reader, row)
        since = []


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
    if not has_sides(row.scores) and (len(others) >= BEYOND_CHANCE or all(has_sides(each.scores) for each in others)):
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
        if not any(agree(rows[index].scores, reading) for reading in readings):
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
