"""A table's rows, brought to rounds in order of play that each add up to zero."""

from collections.abc import Sequence
from itertools import pairwise

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.imports.sheets import words
from ledger.imports.sheets.places import BadSheet
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.running import changes, is_running
from ledger.imports.sheets.totals import check_totals, find_unlabelled_totals


def score_rows(reader: RowReader, rows: Sequence[Row], earlier: dict[str, int]) -> list[Row]:
    """The rounds and adjustments among `rows`. `earlier` is as for `check_totals`."""
    rows = _in_order_of_play([row for row in rows if row.kind is not Kind.REMARK])
    if not any(row.kind is Kind.ROUND for row in rows):
        return []
    find_unlabelled_totals(reader, rows)
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if is_running(reader, rows):
        for row, scores in zip(rounds, changes(rows), strict=True):
            row.scores = scores
    else:
        for row in rows:
            if row.kind is Kind.OPENING and any(row.scores):
                reader.notices.add("opening_left_out", reader.place(row), _("Opening balances aren't imported."))
    _settle_shares(reader, rounds)
    for row in rounds:
        _require_zero(reader, row)
    check_totals(reader, rows, earlier)
    _look_over(reader, rounds)
    return [row for row in rows if row.kind in (Kind.ROUND, Kind.ADJUSTMENT)]


def _in_order_of_play(rows: list[Row]) -> list[Row]:
    """Many apps put the newest round first."""
    numbers = [row.number for row in rows if row.number is not None]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    backwards = steps.count(-1) * 2 > len(steps) and 1 not in steps
    return rows[::-1] if backwards else rows


def _settle_shares(reader: RowReader, rounds: Sequence[Row]) -> None:
    """The club's column may be what it takes or what the players pay, by round or so far, or only a memo."""
    written = [row.share for row in rounds]
    if not any(written):
        return
    held, steps = 0, []
    for share in written:
        steps.append(share - held if share else 0)
        held = share or held
    needed = [-sum(filter(None, row.scores)) for row in rounds]
    readings = [written, [-share for share in written], steps, [-share for share in steps], [0] * len(rounds)]
    shares = max(readings, key=lambda reading: sum(map(int.__eq__, reading, needed)))
    place = reader.table.column(reader.columns.club[0])
    if shares is readings[-1] and any(needed):
        shares = written
    elif shares is readings[-1]:
        text = _("The players' scores add up to zero without this, so nothing went to the club's account.")
        reader.notices.add("club_left_out", place, text)
    elif shares is not written and sum(shares) * sum(written) < 0:
        reader.notices.add("club_sign", place, _("The sign of these points was turned, so that each round makes zero."))
    for row, share in zip(rounds, shares, strict=True):
        row.share = share


def _require_zero(reader: RowReader, row: Row) -> None:
    if off_by := sum(filter(None, row.scores)) + row.share:
        text = _("The scores add up to %(sum)s, and must add up to 0.") % {"sum": f"{off_by:+}"}
        raise BadSheet("not_zero_sum", reader.place(row), text, off_by=off_by)
    if max(abs(score or 0) for score in (*row.scores, row.share)) > MAX_SCORE:
        raise BadSheet("score_too_large", reader.place(row), _("A score is beyond the largest, which is 10^12."))


def _look_over(reader: RowReader, rounds: Sequence[Row]) -> None:
    """What is imported as written, but may not be what was meant."""
    numbered = [(index, row.number, row) for index, row in enumerate(rounds) if row.number is not None]
    for (before, earlier, _row), (index, later, row) in pairwise(numbered):
        if later - earlier not in (1, index - before) and (later != 1 or earlier == 1):
            text = _("Round %(later)s follows round %(earlier)s. The rounds were imported as they stand.")
            reader.notices.add("round_numbers", reader.place(row), text % {"earlier": earlier, "later": later})
    for index in reader.columns.others:
        for row in rounds:
            if (note := row.line.cells[index]) and words.says_void(note):
                text = _("A note seems to call this round void, but it has scores and was imported.")
                reader.notices.add("maybe_void", reader.place(row), text)
