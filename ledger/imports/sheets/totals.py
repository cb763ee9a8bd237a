"""A sheet's own totals are checked, and never imported."""

from collections.abc import Sequence
from itertools import pairwise
from operator import add, sub
from typing import Any

from django.utils.translation import gettext as _

from ledger.imports.sheets.places import Notices, Place, Question
from ledger.imports.sheets.rows import Kind, Row, RowReader, misses

# With this many rounds, a row equals their sum only by being their sum.
BEYOND_CHANCE = 5


def find_unlabelled_totals(reader: RowReader) -> None:
    """Totals add up to zero as a round does, so with no label they would be imported and double every score."""
    rounds = reader.of(Kind.ROUND)
    numbered, whole = sum(row.number is not None for row in rounds) * 2 >= len(rounds), reader.sums(rounds)
    accounted = not numbered and any(not misses(row.scores, whole) for row in reader.of(Kind.TOTALS))
    if len(rounds) < 2 or reader.choices.unlabelled == "round" or accounted:
        return
    if any(row.number is None for row in rounds):
        _find_subtotals(reader, rounds, numbered=numbered)
    for end in (-1, 0):
        others = reader.of(Kind.ROUND)
        row = others.pop(end)
        if row.number is None and others and any(row.scores) and _is_totals(reader, row, others, numbered=numbered):
            _take_for_totals(reader, row)
            if not numbered:
                return
    _doubt(reader, reader.of(Kind.ROUND), numbered=numbered)


def warn_of_totals(notices: Notices, place: Place) -> None:
    notices.add(
        "maybe_totals", place, _("This was read as a round, but it looks like totals. If it is, label it Total.")
    )


def _take_for_totals(reader: RowReader, row: Row) -> None:
    row.kind = Kind.TOTALS
    if not reader.choices.unlabelled:
        text = _("This has no round's label and equals the totals, so it was checked and not imported.")
        reader.warn("unlabelled_totals", row, text)


def _find_subtotals(reader: RowReader, rounds: Sequence[Row], *, numbered: bool) -> None:
    """They sum the table so far, or the rounds since the last subtotal, or since an empty row or a date."""
    so_far, since, block, with_sides, before = [reader.sums([])], 0, 0, 0, rounds[0]
    for row, after in zip(rounds, [*rounds[1:], None], strict=True):
        sided, now = reader.has_sides(row.scores), len(so_far) - 1
        starts = {0, since, block} if now and row.number is None and any(row.scores) else ()
        if counts := [now - at for at in starts if not misses(row.scores, list(map(sub, so_far[-1], so_far[at])))]:
            # No round of the game looks like these sums, or too many scores agree for chance.
            many = max(counts) >= BEYOND_CHANCE and sum(map(bool, row.scores)) > 3
            proved = not sided and (many or any(1 < count <= with_sides for count in counts))
            # Where each round has its date, a row with none stands out as one with no number does.
            undated = any(before.line.cells[at] and not row.line.cells[at] for at in reader.dates[:1])
            fills_gap = after and after.number == (before.number or 0) + 2
            if not fills_gap if numbered else proved or (undated and max(counts) > 1 < now - block):
                _take_for_totals(reader, row)
                row.checked, since, block = True, now, now
                continue
            if max(counts) > 1 and (_apart(reader, row, after) if after else now not in counts):
                warn_of_totals(reader.notices, reader.place(row))
        so_far.append([total + (score or 0) for total, score in zip(so_far[-1], row.scores, strict=True)])
        block, with_sides, before = now if _apart(reader, before, row) else block, (with_sides + 1) * sided, row


def _apart(reader: RowReader, row: Row, after: Row) -> bool:
    dated = any(after.line.cells[at] not in ("", row.line.cells[at]) for at in reader.dates[:1])
    return dated or abs(after.line.number - row.line.number) > 1


def _is_totals(reader: RowReader, row: Row, others: Sequence[Row], *, numbered: bool) -> bool:
    """Of a first or last row with no number."""
    adds_up, sided = not misses(row.scores, reader.sums(others)), reader.has_sides(row.scores)
    if numbered:
        if reader.choices.unlabelled or adds_up:
            return True
        if row.line.number < others[0].line.number and others[0].number == 2:
            return False
        if (repeated := not sided and row.scores == others[-1].scores) or row.sum not in (0, row.share, -row.share):
            return repeated
        text = _("This has no round number and doesn't equal the totals: it may be a round, or totals that are wrong.")
    elif reader.choices.unlabelled or not adds_up:
        return adds_up
    elif any(row.scores == each.scores for each in others) or len(others) == 1:
        if len(others) > 1:
            text = _("This equals the sum of the other rounds, but is like one of them, so it was read as a round.")
            reader.warn("maybe_totals", row, text)
        return False
    else:
        many = len(others) >= BEYOND_CHANCE and len(row.scores) > 2
        if not sided and (many or all(reader.has_sides(each.scores) for each in others)):
            return True
        text = _("This equals the sum of all the other rounds: it may be their totals, or a round.")
    raise Question("unlabelled_row", reader.place(row), text, "unlabelled")


def _doubt(reader: RowReader, rounds: Sequence[Row], *, numbered: bool) -> None:
    """Last week's result also makes zero, as do totals that are wrong or that have a round's number filled down."""
    if numbered:
        around = zip(
            [0, *(row.number for row in rounds)], rounds, [*(row.number for row in rounds[1:]), 0], strict=False
        )
        strays = [row for above, row, below in around if row.number is None and above and below in (above + 1, 1)]
    else:
        labels = [index for index in reader.others if len(reader.table.given) <= index < reader.players[0]]
        strays = [row for row in rounds if any(row.line.cells[index] for index in labels)]
    for row in strays if len(strays) * 3 <= len(rounds) else ():
        text = _("This isn't labelled like the other rounds, but was read as one. Remove it if it is no round.")
        reader.warn("stray_round", row, text)
    *others, last = rounds
    if last.number is None:
        odd = len(others) > 2 and all(reader.has_sides(each.scores) for each in others)
    else:
        odd = len(others) > 1 and not misses(last.scores, reader.sums(others))
    usual = not any(last.scores) or reader.has_sides(last.scores) or any(last.scores == each.scores for each in others)
    if odd and not usual and not reader.of(Kind.TOTALS):
        warn_of_totals(reader.notices, reader.place(last))


def check_totals(reader: RowReader, earlier: dict[str, int]) -> None:
    """A row of totals may cover the table, what is above it, or the rounds on either side up to the next such row.

    `earlier` is each name's total in the tables before this one, which a grand total includes.
    """
    rows = reader.of(Kind.ROUND, Kind.ADJUSTMENT, Kind.TOTALS)
    if not (marks := [index for index, row in enumerate(rows) if row.kind is Kind.TOTALS]):
        return
    stretches = [reader.sums(rows[start + 1 : end]) for start, end in pairwise([-1, *marks, len(rows)])]
    whole, above = reader.sums(reader.of(Kind.ROUND, Kind.ADJUSTMENT)), reader.sums([])
    grand = [total + earlier.get(name, 0) for total, name in zip(whole, reader.columns.players.values(), strict=True)]
    opened = list(map(add, whole, reader.sums(reader.of(Kind.OPENING))))
    readings = [whole, reader.sums(reader.of(Kind.ROUND)), grand, opened]
    for order, row in enumerate(rows[index] for index in marks):
        above = list(map(add, above, stretches[order]))
        near = filter(any, [*stretches[order : order + 2], above])
        wrong, sums = min(
            ((misses(row.scores, each), each) for each in (*readings, *near)), key=lambda fit: len(fit[0])
        )
        if wrong and not any(row.scores):
            # A program that writes formulas without calculating them leaves 0 in each.
            reader.warn("totals_empty", row, _("These totals are all 0, so they weren't checked."))
        elif wrong and not row.checked:
            place = reader.table.column(reader.players[at := wrong[0]], row.line)
            found: dict[str, Any] = {"written": row.scores[at], "expected": sums[at]}
            text = _("The total here is %(written)s, but the rounds add up to %(expected)s.") % found
            if reader.choices.totals != "ignore":
                raise Question("totals_disagree", place, text, "totals", **found)
            reader.notices.add("totals_disagree", place, text)
