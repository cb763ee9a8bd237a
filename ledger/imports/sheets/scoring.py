"""A table's rows, brought to rounds in order of play that each add up to zero."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise, takewhile

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.imports.sheets import words
from ledger.imports.sheets.places import BadSheet
from ledger.imports.sheets.rows import Kind, Row, RowReader
from ledger.imports.sheets.running import is_running, own_scores
from ledger.imports.sheets.timing import When
from ledger.imports.sheets.totals import check_totals, find_unlabelled_totals

# So many draws in a row at the end of a table are rows that were never filled in.
UNUSED_ROWS = 4


def score_rows(
    reader: RowReader, rows: Sequence[Row], times: Mapping[int, When], earlier: dict[str, int], carried: dict[str, int]
) -> list[Row]:
    """The rounds and adjustments among `rows`. `earlier` is as for `check_totals`, and `carried` for `own_scores`."""
    rows = _in_order_of_play([row for row in rows if row.kind is not Kind.REMARK], times)
    if not any(row.kind is Kind.ROUND for row in rows):
        return []
    find_unlabelled_totals(reader, rows)
    rounds = [row for row in rows if row.kind is Kind.ROUND]
    if is_running(reader, rows):
        own_scores(reader, rows, {number: day for number, (day, _clock) in times.items()}, carried)
    else:
        for row in rows:
            if row.kind is Kind.OPENING and any(row.scores):
                reader.notices.add("opening_left_out", reader.place(row), _("Opening balances aren't imported."))
    _settle_shares(reader, rounds)
    for row in rounds:
        _require_zero(reader, row)
    check_totals(reader, rows, earlier)
    _look_over(reader, rounds)
    _drop_unused(reader, rounds)
    return [row for row in rows if row.kind in (Kind.ROUND, Kind.ADJUSTMENT)]


def _in_order_of_play(rows: list[Row], times: Mapping[int, When]) -> list[Row]:
    """Many apps put the newest round first."""
    if numbers := [row.number for row in rows if row.number is not None]:
        steps = [later - earlier for earlier, later in pairwise(numbers)]
        backwards = steps.count(-1) * 2 > len(steps) and 1 not in steps
    else:
        found = (times.get(row.line.number, (None, None)) for row in rows if row.kind is Kind.ROUND)
        # Counted from 06:00, so that midnight doesn't come between two rounds.
        moments = [(day, ((clock.hour + 18) % 24, clock) if clock else ()) for day, clock in found if day]
        backwards = len(moments) > 2 and all(later < earlier for earlier, later in pairwise(moments))
    return rows[::-1] if backwards else rows


def _drop_unused(reader: RowReader, rounds: Sequence[Row]) -> None:
    def unused(row: Row) -> bool:
        written = (row.line.cells[index] for index in (*reader.columns.dates, *reader.columns.others))
        return not any(row.scores) and set(written) <= {"", "0"}

    if len(last := list(takewhile(unused, reversed(rounds)))) >= UNUSED_ROWS:
        text = _("From here to the end nobody scores, so these rows were taken as unused and left out.")
        reader.notices.add("rows_unused", reader.place(last[-1]), text)
        for row in last:
            row.kind = Kind.REMARK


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
    for (before, earlier, above), (index, later, row) in pairwise(numbered):
        same_day = all(row.line.cells[at] in ("", above.line.cells[at]) for at in reader.columns.dates)
        if later - earlier not in (1, index - before) and (later != 1 or (earlier == 1 and same_day)):
            text = _("Round %(later)s follows round %(earlier)s. The rounds were imported as they stand.")
            reader.notices.add("round_numbers", reader.place(row), text % {"earlier": earlier, "later": later})
    for index in [*reader.columns.others, *([] if reader.columns.round is None else [reader.columns.round])]:
        for row in rounds:
            if note := row.line.cells[index]:
                _heed(reader, row, note)
        names_the_game = reader.table.names[index] in words.GAME
        if names_the_game and {"牛鬼", "牛牛"} <= {row.line.cells[index][-2:] for row in rounds}:
            text = _("This names both games, but all the rounds go into one. Give each game a file of its own.")
            reader.notices.add("two_games", reader.table.column(index), text)
    if at := _second_table(rounds):
        text = _("The scores from here on make zero by themselves, like a second table's, but were read as one table.")
        reader.notices.add("two_tables", reader.table.column(reader.players[at]), text)


def _heed(reader: RowReader, row: Row, note: str) -> None:
    if words.says_void(note):
        text = _("A note seems to call this round void, but it has scores and was imported.")
        reader.notices.add("maybe_void", reader.place(row), text)
    elif words.says_stand_in(note):
        text = _("A note speaks of a change of players, but the scores went to the names over the columns.")
        reader.notices.add("maybe_stand_in", reader.place(row), text)


def _second_table(rounds: Sequence[Row]) -> int | None:
    """The first player of it, where both tables score in the same rounds and never pay each other."""
    edges, shared = set(range(3, len(rounds[0].scores) - 2)), Counter[int]()
    for row in rounds:
        if not edges:
            return None
        so_far = list(accumulate(score or 0 for score in row.scores))
        edges = {at for at in edges if not so_far[at - 1]}
        shared.update(at for at in edges if any(row.scores[:at]) and any(row.scores[at:]))
    return min((at for at in edges if shared[at] > 1), default=None)
