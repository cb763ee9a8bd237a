"""A sheet's own totals are checked, and never imported."""

from collections.abc import Sequence
from itertools import pairwise
from operator import add, sub
from typing import Any

from django.utils.translation import gettext as _

from ledger.imports.sheets.places import Question
from ledger.imports.sheets.rows import Row, RowReader, RowRole, misses

# With this many rounds, a row equals their sum only by being their sum.
BEYOND_CHANCE = 5


def find_unlabelled_totals(reader: RowReader) -> None:
    """Finds totals with no label, or asks. They make zero as a round does, and would double every score."""
    rounds, answer, zeros = reader.of(RowRole.ROUND), reader.choices.unlabelled, reader.sums([])
    if len(rounds) < 2 or answer == "round" or reader.totals_agree():
        return
    # A row may add up the table so far, or the rounds since the last subtotal, or since an empty row or a date.
    held, count, since, block, blocks, suspects = zeros, 0, (zeros, 0), (zeros, 0), 1, list[Row]()
    for before, row, after in zip([rounds[0], *rounds], rounds, [*rounds[1:], None], strict=False):
        if _apart(reader, before, row):
            block, blocks = (held, count), blocks + 1
        at_end, undated = not after or row is before, any(before.line.cells[at] for at in reader.dates[:1])
        undated = undated and not row.line.cells[reader.dates[0]] and count - block[1] > 1
        own_day = row.day not in (before is not row and before.day, after and after.day, None)
        if any(row.scores) and not (row.chosen or own_day) and (row.number is None or not after):
            sums = [(list(map(sub, held, start)), count - at) for start, at in ((zeros, 0), since, block)]
            if row is before:
                sums = [(reader.sums([each for each in rounds[1:] if not each.stands_out]), len(rounds) - 1)]
            span = max((length for each, length in sums if each == [score or 0 for score in row.scores]), default=0)
            # No round of the game looks like it, and too many scores agree for chance.
            unlike, scored = not reader.has_sides(row.scores), sum(map(bool, row.scores))
            proved = unlike and span >= BEYOND_CHANCE and scored > 3 and row.number is None
            closes = span > 1 and (not after or row is before or _apart(reader, row, after))
            if (span > 1 and (row.stands_out or undated or proved)) or (answer and (closes or row.stands_out)):
                row.role, row.checked, since, block = RowRole.TOTALS, span > 1, (held, count), (held, count)
                if not answer:
                    text = _("This has no round's label and equals the totals, so it was checked and not imported.")
                    reader.warn("unlabelled_totals", row, text)
                continue
            if closes and (row.number is None or (unlike and scored > 2)):
                suspects += [row] * (len(rounds) if at_end and span == len(rounds) - 1 else 1)
        held, count = [total + (score or 0) for total, score in zip(held, row.scores, strict=True)], count + 1
    # Among many evenings, a few end by chance with a round that equals the ones before it.
    if len(suspects) * 2 >= blocks:
        raise _question(reader, suspects[0], _("This equals the sum of other rounds: it may be totals, or a round."))
    _ask_of_strays(reader, reader.of(RowRole.ROUND))


def _question(reader: RowReader, row: Row, text: str) -> Question:
    return Question("unlabelled_row", reader.place(row), text, "unlabelled", key=reader.table.tab.address(row.line))


def _apart(reader: RowReader, row: Row, after: Row) -> bool:
    dated = any(after.line.cells[at] not in ("", row.line.cells[at]) for at in reader.dates[:1])
    return dated or abs(after.line.number - row.line.number) > 1


def _ask_of_strays(reader: RowReader, rounds: Sequence[Row]) -> None:
    """Asks about a row that is unlike the rounds. Last week's result makes zero too, as do totals that are wrong."""
    *others, last = rounds
    odd = len(others) > 2 and last.number is None and all(reader.has_sides(each.scores) for each in others)
    for row in (row for row in rounds if any(row.scores) and not row.chosen):
        if row.stands_out and (abs(row.sum) not in (0, abs(row.share)) or row not in (rounds[0], last)):
            raise reader.question(row)
        if row.stands_out or (row is last and odd and not (reader.has_sides(row.scores) or row.sum)):
            raise _question(reader, row, _("This is unlike the other rounds: it may be one, or totals that are wrong."))


def check_totals(reader: RowReader, earlier: dict[str, int]) -> None:
    """Checks each row of totals against the table, what is above it, and the rounds on either side up to the next.

    `earlier` is each name's total in the tables before this one, which a grand total includes.
    """
    rows = reader.of(RowRole.ROUND, RowRole.ADJUSTMENT, RowRole.TOTALS)
    if not (marks := [index for index, row in enumerate(rows) if row.role is RowRole.TOTALS]):
        return
    stretches = [reader.sums(rows[start + 1 : end]) for start, end in pairwise([-1, *marks, len(rows)])]
    whole, above = reader.sums(reader.of(RowRole.ROUND, RowRole.ADJUSTMENT)), reader.sums([])
    grand = [total + earlier.get(name, 0) for total, name in zip(whole, reader.columns.players.values(), strict=True)]
    opened = list(map(add, whole, reader.sums(reader.of(RowRole.OPENING))))
    readings = [whole, reader.sums(reader.of(RowRole.ROUND)), grand, opened]
    for order, row in enumerate(rows[index] for index in marks):
        above = list(map(add, above, stretches[order]))
        near = filter(any, [*stretches[order : order + 2], above])
        fits = ((misses(row.scores, each), each) for each in (*readings, *near))
        wrong, sums = min(fits, key=lambda fit: len(fit[0]))
        if wrong and not row.checked:
            # A program that writes formulas without calculating them leaves 0 in each.
            row.left_out = "totals_disagree" if any(row.scores) else "totals_empty"
            if any(row.scores) and reader.choices.totals != "ignore":
                place = reader.table.column(reader.players[at := wrong[0]], row.line)
                found: dict[str, Any] = {"written": row.scores[at], "expected": sums[at]}
                text = _("The total here is %(written)s, but the rounds add up to %(expected)s.") % found
                raise Question("totals_disagree", place, text, "totals", **found)
