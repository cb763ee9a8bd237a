"""Brings a table's rows to rounds in order of play that each add up to zero. Every layout passes these checks."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from django.utils.translation import gettext as _

from games.contract import MAX_SCORE
from ledger.imports.sheets import words
from ledger.imports.sheets.places import BadSheet, Question
from ledger.imports.sheets.rows import Row, RowReader, RowRole
from ledger.imports.sheets.running import is_running, own_scores
from ledger.imports.sheets.totals import check_totals, find_unlabelled_totals
from ledger.refusals.codes import InvalidCode

# So many draws in a row at the end of a table may be rows that were never filled in.
UNUSED_ROWS = 4


def score_rows(reader: RowReader, earlier: dict[str, int], carried: dict[str, int]) -> None:
    """Settles each row's role and scores, or refuses. `earlier` is for `check_totals`, `carried` for `own_scores`."""
    reader.rows = _in_order_of_play(reader, reader.rows)
    if not reader.table.exported:
        find_unlabelled_totals(reader)
    if reader.of(RowRole.ROUND) and not reader.table.exported and is_running(reader):
        own_scores(reader, carried)
    rounds = reader.of(RowRole.ROUND)
    _settle_shares(reader, rounds)
    _require_zero(reader, rounds)
    check_totals(reader, earlier)
    _look_over(reader, rounds)
    _ask_of_unused(reader, rounds)
    # A last column that never loses, beside a full table, may be what the players pay.
    last, scores = (
        reader.columns.every[reader.players[-1]],
        [row.scores[-1] for row in rounds if row.scores[-1] is not None],
    )
    if min(len(reader.players), len(scores)) > 4 and min(scores) >= 0 and not (last.chosen or reader.table.given):
        raise reader.columns.question(last)


def _in_order_of_play(reader: RowReader, rows: list[Row]) -> list[Row]:
    """Many apps put the newest round first, and the rounds of several sessions may be mixed."""
    if numbers := [row.number for row in rows if row.number is not None]:
        steps = [later - earlier for earlier, later in pairwise(numbers)]
        backwards = steps.count(-1) * 2 > len(steps) and 1 not in steps
    else:
        moments = [str(reader.calendar.moment(row.day, row.clock)) for row in reader.of(RowRole.ROUND) if row.day]
        backwards = len(moments) > 2 and all(later < earlier for earlier, later in pairwise(moments))
    rows = rows[::-1] if backwards else rows
    sessions = {key: at for at, key in enumerate(dict.fromkeys((row.day, row.session) for row in rows))}
    return sorted(rows, key=lambda row: sessions[row.day, row.session]) if reader.columns.of("session") else rows


def _ask_of_unused(reader: RowReader, rounds: Sequence[Row]) -> None:
    def unused(row: Row) -> bool:
        return not any(row.scores) and all(row.line.cells[at] in ("", "0") for at in (*reader.dates, *reader.others))

    if len(last := list(takewhile(unused, reversed(rounds)))) >= UNUSED_ROWS:
        if not reader.choices.closing_zeros:
            text = _("From here to the end nobody scores: these may be draws, or rows that were never filled in.")
            raise Question("closing_zeros", reader.place(last[-1]), text, "closing_zeros")
        for row in last if reader.choices.closing_zeros == "ignore" else ():
            row.role, row.left_out = RowRole.REMARK, "chosen"


def _settle_shares(reader: RowReader, rounds: Sequence[Row]) -> None:
    """The club's column may be what it takes or what the players pay, by round or so far, or only a memo."""
    if not any(written := [row.share for row in rounds]):
        return
    steps = [now - before for before, now in pairwise(accumulate(written, lambda held, now: now or held, initial=0))]
    needed, place = [-row.sum for row in rounds], reader.table.column(reader.club[0])
    readings = [written, [-share for share in written], steps, [-share for share in steps], [0] * len(rounds)]
    shares = max(readings, key=lambda reading: sum(map(int.__eq__, reading, needed)))
    for each in reader.columns.of("club") if shares is readings[-1] and not any(needed) else ():
        each.role = "ignore"
    if sum(shares) * sum(written) < 0:
        reader.notices.add("club_sign", place, _("The sign of these points was turned, so that each round makes zero."))
    for row, share in zip(rounds, written if shares is readings[-1] and any(needed) else shares, strict=True):
        row.share = share


def _require_zero(reader: RowReader, rounds: Sequence[Row]) -> None:
    """Refuses a round that doesn't make zero. Where most fail, the likelier fault is in how the columns were read."""
    if faulty := [row for row in rounds if row.sum + row.share]:
        if faulty[0].stands_out and not faulty[0].chosen:
            raise reader.question(faulty[0])
        place, off_by, listed = reader.place(faulty[0]), faulty[0].sum + faulty[0].share, reader.table.given
        spare = [each for each in reader.columns.of("ignore") if each.numeric and not (each.known or each.chosen)]
        losses = any(each.losses for each in (reader.columns.of("player") if listed else spare))
        most = len(faulty) * 2 > len(rounds) and (spare or len(rounds) > 2) and sum(map(bool, faulty[0].scores)) > 1
        if most or (not losses if listed else losses):
            text = _("This round makes %(sum)s, and not 0. A column may have the wrong role, or be missing.")
            code: InvalidCode = "unclear_columns" if spare or listed else "not_zero_sum"
            raise Question(code, place, text % {"sum": f"{off_by:+}"}, "columns", off_by=off_by)
        text = _("The scores add up to %(sum)s, and must add up to 0.") % {"sum": f"{off_by:+}"}
        raise BadSheet("not_zero_sum", place, text, off_by=off_by)
    for row in (row for row in rounds if row.running or row.share):
        if max(abs(score or 0) for score in (*row.scores, row.share)) > MAX_SCORE:
            raise BadSheet("score_too_large", reader.place(row), _("A score is beyond the largest, which is 10^12."))


def _look_over(reader: RowReader, rounds: Sequence[Row]) -> None:
    """Asks about a round that may not be meant to count as written, unless the sheet's own totals count it."""
    doubts, numbered = [], [(index, row.number, row) for index, row in enumerate(rounds) if row.number is not None]
    for (before, earlier, above), (index, later, row) in pairwise(numbered):
        restarts = later == 1 and (earlier != 1 or (row.day, row.clock) != (above.day, above.clock))
        if later - earlier not in (1, index - before) and not restarts and row.session == above.session:
            text = _("Round %(later)s follows round %(earlier)s. The rounds were imported as they stand.")
            reader.warn("round_numbers", row, text % {"earlier": earlier, "later": later})
            if row.line.cells == above.line.cells:
                doubts.append((row, _("This round is written twice.")))
    notes = [each.index for each in reader.columns.of("round", "ignore") if each.numbers < each.counts.total()]
    for row, note in ((row, row.line.cells[index]) for index in notes for row in rounds if any(row.scores)):
        if words.says_void(note) or words.says_stand_in(note):
            doubts.append((row, _("A note says that this round is void, or that someone else played it.")))
    if (doubt := next((each for each in doubts if not each[0].chosen), None)) and not reader.totals_agree():
        raise reader.question(*doubt)
